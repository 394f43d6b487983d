// Asks the server for news, but never while its last answer is still arriving.
export default function ({ setStateValue }) {
  const busy = () => document.querySelector('[data-test-script-state^="r"]') !== null;
  clearInterval(window.chipworthTicker);
  window.chipworthTicker = setInterval(() => busy() || setStateValue("tick", Date.now()), 1200);
  return () => clearInterval(window.chipworthTicker);
}
