// The few things that only the browser can do. Buttons are ordinary Streamlit ones, found by their keys.
(() => {
  if (window.chipworthReady) return;
  window.chipworthReady = true;

  const hasSpot = () => new URLSearchParams(location.search).has("s");

  // A presentation clicker sends Page Down and Page Up.
  const CLICKER = { PageDown: ["reveal", "next_step"], PageUp: ["previous_step"] };
  document.addEventListener("keydown", (event) => {
    if (!document.querySelector("div.presenting") || event.target.closest?.("input, textarea")) return;
    const found = CLICKER[event.key]?.map((key) => document.querySelector(`.st-key-${key} button:enabled`)).find(Boolean);
    if (found) event.preventDefault();
    found?.click();
  });

  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // Browsers withhold the clipboard API from plain http, such as a laptop serving a classroom.
      const box = Object.assign(document.createElement("textarea"), { value: text });
      document.body.append(box);
      box.select();
      const copied = document.execCommand("copy");
      box.remove();
      return copied;
    }
  };

  const say = (button, words) => {
    const label = button.querySelector("p").firstChild;
    button.dataset.label ??= label.nodeValue;
    label.nodeValue = words;
    setTimeout(() => (label.nodeValue = button.dataset.label), 2000);
  };

  const closeSidebar = () => document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();

  // The second half of a double click would land on whatever the first had put there: the next row, or the next slide.
  let pressed = { timeStamp: -Infinity };
  const isRepeat = (event) => {
    if (!event.detail || !event.target.closest?.(".stButton button, .stFormSubmitButton button")) return false;
    const near = Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 20;
    if (near && event.timeStamp - pressed.timeStamp < (event.detail > 1 ? 500 : 280)) return true;
    pressed = event;
    return false;
  };

  const actions = {
    async copy_link(button) {
      if (!hasSpot()) return say(button, "Too large: use Save");
      say(button, (await copy(location.href)) ? "Copied" : "Copy the address bar");
    },
    open_sidebar() {
      document.querySelector('[data-testid="stExpandSidebarButton"]')?.click();
      // On a phone the sidebar starts with the list of pages.
      setTimeout(() => document.querySelector('[data-testid="stSidebarUserContent"]')?.scrollIntoView(), 100);
    },
    close_sidebar: closeSidebar,
    print_sheet() {
      const bytes = Uint8Array.from(atob(document.querySelector("[data-sheet]").dataset.sheet), (c) => c.charCodeAt(0));
      document.getElementById("chipworth-print")?.remove();
      const frame = Object.assign(document.createElement("iframe"), { id: "chipworth-print" });
      frame.style.cssText = "position:fixed;width:0;height:0;border:0";
      frame.srcdoc = new TextDecoder().decode(bytes);
      frame.onload = () => frame.contentWindow.print();
      document.body.append(frame);
    },
  };

  // A click that leaves a text box also sends its new text. Whatever hands out numbers must wait for the redraw.
  const EXPORTS = '[data-testid="stDownloadButton"] button, .st-key-copy_link button, .st-key-print_sheet button';
  let typed = false;
  let settledAt = 0;
  document.addEventListener("input", () => (typed = true), true);
  for (const type of ["focusout", "pointerdown"]) {
    document.addEventListener(
      type,
      () => {
        if (typed) settledAt = performance.now() + 600;
        if (type === "focusout") typed = false;
      },
      true,
    );
  }
  const busy = () =>
    performance.now() < settledAt || document.querySelector('[data-test-script-state^="r"]') !== null;
  const clickWhenSettled = (button) =>
    busy() ? setTimeout(() => clickWhenSettled(button), 50) : button.isConnected && button.click();

  const NEW_SCREEN = '[class*="st-key-start_"], [class*="st-key-Show_"], .st-key-next_step_below, .st-key-all_lessons';

  document.addEventListener(
    "click",
    (event) => {
      if (isRepeat(event)) return event.stopPropagation();
      if (innerWidth <= 768 && event.target.closest?.('[data-testid="stSidebarNavLink"]')) setTimeout(closeSidebar, 50);
      if (event.target.closest?.(NEW_SCREEN)) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
      const exporter = event.target.closest?.(EXPORTS);
      if (exporter && busy()) {
        event.stopPropagation();
        return clickWhenSettled(exporter);
      }
      for (const [key, action] of Object.entries(actions)) {
        const button = event.target.closest?.(`.st-key-${key} button`);
        if (button) {
          event.stopPropagation();
          action(button);
        }
      }
    },
    true,
  );
})();
