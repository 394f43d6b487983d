// The turns of a hand. Each button names the decision that it leads to, so a second click goes to the same place.
export default function ({ parentElement, data, setTriggerValue }) {
  const strip = parentElement.querySelector(".strip");
  const hadFocus = strip.contains(strip.getRootNode().activeElement);
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (place, properties, ...children) =>
    make("button", { disabled: !place, onclick: (event) => event.detail > 1 || setTriggerValue("click", place), ...properties }, ...children);

  strip.replaceChildren(...data.turns.map((turn) => {
    const title = button(turn.leads_to, { className: "title", title: turn.tip }, turn.title);
    if (turn.when === "now") title.ariaCurrent = "step";
    const choices = turn.choices.map(({ label, colour, leads_to, share, taken }) => {
      const often = share === null ? "" : share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
      const tip = leads_to ? "" : "This ends the betting.";
      const choice = button(leads_to, { className: taken ? "taken" : "", title: tip }, make("span", {}, label), make("small", {}, often));
      choice.style.cssText = `--colour: ${colour}; --share: ${100 * (share ?? 0)}%`;
      return choice;
    });
    return make("div", { className: `turn ${turn.when.replace(" ", "-")}` }, title, ...choices);
  }));
  const now = strip.querySelector(".now");
  strip.scrollLeft = now.offsetLeft - (strip.clientWidth - now.offsetWidth) / 2;
  if (hadFocus) now.firstChild.focus({ preventScroll: true });
}
