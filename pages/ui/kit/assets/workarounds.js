// Two things that Streamlit has no setting for. Both rest on the pinned version, and `test_shell.py` holds them.
(() => {
  if (window.chipworthWorkarounds) return;
  window.chipworthWorkarounds = true;

  // A page switch changes the address twice, the spot and the path. One action should be one step of Back.
  let acted = false;
  for (const type of ["pointerdown", "keydown", "input"]) {
    document.addEventListener(type, () => (acted = true), true);
  }
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    (acted ? push : history.replaceState.bind(history))(...entry);
    acted = false;
  };

  // Streamlit's table editor waits 150 ms for further edits before sending one, which is half of a redraw.
  // Enter means that the edit is finished, so for a moment that wait is skipped.
  const wait = window.setTimeout;
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || !event.target.closest?.("#portal")) return;
      window.setTimeout = (task, delay, ...rest) => wait(task, delay === 150 ? 0 : delay, ...rest);
      wait(() => (window.setTimeout = wait), 60);
    },
    true,
  );
})();
