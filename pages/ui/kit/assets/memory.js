// This tab's room, lesson and settings, and an id for this browser, by which a student answers once.
const [TAB, BROWSER] = ["chipworth-tab", "chipworth-browser"];

// Storage can be switched off or full. The page then works until it is reloaded.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function browserId() {
  const made = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16)).join("");
  if (!localStorage.getItem(BROWSER)) localStorage.setItem(BROWSER, made);
  return localStorage.getItem(BROWSER);
}

export default function ({ data, setStateValue }) {
  window.onbeforeunload = data.unsaved ? (event) => event.preventDefault() : null;
  const inherited = !data.known && window.chipworthSession !== data.session;
  const kept = inherited ? attempt(() => sessionStorage.getItem(TAB)) : null;
  if (!kept) {
    window.chipworthSession = data.session;
    attempt(() => (data.kept ? sessionStorage.setItem(TAB, data.kept) : sessionStorage.removeItem(TAB)));
  }
  const browser = data.identify ? attempt(browserId) : null;
  if (kept || browser) setStateValue("report", { session: data.session, kept, browser });
}
