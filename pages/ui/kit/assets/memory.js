// This tab's work; this browser's drills and tournament set-ups; and an id for this browser, by which a student answers once.
const [TAB, BROWSER, DRILLS, SETUPS] = ["chipworth-tab", "chipworth-browser", "chipworth-drills", "chipworth-setups"];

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

function withDrills(drills) {
  const every = [...JSON.parse(localStorage.getItem(DRILLS) ?? "[]"), ...drills];
  const latest = [...new Map(every.map((drill) => [drill.id, drill])).values()].slice(-500);
  if (drills.length) localStorage.setItem(DRILLS, JSON.stringify(latest));
  return latest.length > drills.length ? latest : null;
}

// Streamlit drops a click if another request comes before its run has reached the button, so a report lets it finish.
const UNDER_WAY = 500;
let clickedAt = navigator.userActivation?.hasBeenActive ? performance.now() : -Infinity;
let waiting;
document.addEventListener("click", () => (clickedAt = performance.now()), true);

function afterAnyClick(send) {
  const running = clickedAt > -Infinity && document.querySelector('[data-test-script-state^="r"]');
  if (running || performance.now() - clickedAt < UNDER_WAY) waiting = setTimeout(afterAnyClick, 50, send);
  else send();
}

export default function ({ data, setStateValue }) {
  window.onbeforeunload = data.unsaved ? (event) => event.preventDefault() : null;
  const inherited = !data.known && window.chipworthSession !== data.session;
  const kept = inherited ? attempt(() => sessionStorage.getItem(TAB)) : null;
  const stored = inherited ? attempt(() => JSON.parse(localStorage.getItem(SETUPS))) : null;
  const setups = stored && Object.keys(stored).length ? stored : null;
  if (!kept && !setups) {
    // Only a change made in this tab is written, so that an idle one does not undo another's.
    const now = JSON.stringify(data.setups);
    if (window.chipworthSession === data.session && now !== window.chipworthSetups) attempt(() => localStorage.setItem(SETUPS, now));
    window.chipworthSetups = now;
    window.chipworthSession = data.session;
    attempt(() => sessionStorage.setItem(TAB, data.kept));
  }
  const browser = data.identify ? attempt(browserId) : null;
  const earlier = attempt(() => withDrills(data.drills));
  const history = data.recall ? earlier : null;
  const report = { session: data.session, kept, setups, browser, history };
  clearTimeout(waiting);
  if (kept || setups || browser || history) afterAnyClick(() => setStateValue("report", report));
}
