"""How long a page takes to redraw after an edit, measured inside a real browser."""

import statistics

from playwright.sync_api import Page, sync_playwright

from core.spots.saved import Saved
from pages.ui.presets import FINAL_TABLE
from tests.serving import launch_browser, serve

from .timing import report

# From the key press until the script has finished and the page's last change has been painted.
_WATCH = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  window.redrawn = new Promise((resolve) => {
    document.addEventListener("keydown", function pressed(event) {
      if (event.key !== "Enter") return;
      document.removeEventListener("keydown", pressed, true);
      const start = performance.now();
      let last = start, ran = false;
      const watcher = new MutationObserver((changes) => {
        ran ||= app.dataset.testScriptState !== "notRunning";
        // A table is painted at once; the hidden copy inside its canvas, for screen readers, follows later.
        if (changes.every(({target}) => (target.closest ? target : target.parentElement)?.closest("canvas"))) return;
        requestAnimationFrame(() => (last = performance.now()));
      });
      watcher.observe(app.querySelector("[data-testid=stMain]"), {subtree: true, childList: true, characterData: true});
      watcher.observe(app, {attributeFilter: ["data-test-script-state"]});
      const timer = setInterval(() => {
        if (!ran || app.dataset.testScriptState !== "notRunning" || performance.now() - last < 500) return;
        clearInterval(timer);
        watcher.disconnect();
        resolve(last - start);
      }, 50);
    }, true);
  });
}"""


def stack_edit(page: Page, run: int) -> None:
    """Type a new first stack into the table, ready for Enter."""
    page.get_by_test_id("stSidebar").locator(".dvn-scroller").click(position={"x": 230, "y": 48})
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(str(1_000_000 + 37_000 * run))


CASES = [
    (
        f"ICM calculator, {view}: a stack at a final table",
        Saved(FINAL_TABLE, "icm_calculator", {"view": view}),
        stack_edit,
    )
    for view in ("values", "places", "pressure", "deal", "monte_carlo")
]


def main() -> None:
    """Print the median of nine edits for each case. Every edit is new to the caches."""
    with sync_playwright() as playwright, serve() as address:
        browser = launch_browser(playwright)
        if browser is None:
            raise SystemExit("No Chromium was found. Set CHIPWORTH_BROWSER to its path.")
        for number, (case, saved, edit) in enumerate(CASES):
            page = browser.new_page(viewport={"width": 1366, "height": 1100})
            page.goto(f"{address}/{saved.page}?s={saved.to_link()}")
            page.wait_for_selector(".vega-embed svg")
            page.wait_for_timeout(1500)
            times = []
            for run in range(10):
                edit(page, 10 * number + run)
                page.wait_for_timeout(200)
                page.evaluate(_WATCH)
                page.keyboard.press("Enter")
                times.append(page.evaluate("window.redrawn") / 1000)
            report(case, statistics.median(times[1:]), f"slowest {1000 * max(times[1:]):.0f} ms")
            page.close()


if __name__ == "__main__":
    main()
