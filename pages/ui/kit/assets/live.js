// A student's screen. It comes after `hand_grid.js`. Slides arrive as HTML in which users' text is already escaped.
const screens = new WeakMap();

function open(root, data) {
  const [live, rules] = ["div", "style"].map((tag) => root.appendChild(document.createElement(tag)));
  live.className = "live shut";
  const state = { ticket: data.ticket, closed: false };
  let [socket, slide] = [null, null];

  // What Streamlit draws below is hidden as soon as it is out of date, and asked for once it would be in view.
  const below = new IntersectionObserver(
    (entries) => {
      if (!entries.at(-1).isIntersecting) return;
      below.disconnect();
      if (!document.querySelector(`.st-key-more_${slide.name}`)) state.setStateValue("wanted", Date.now());
    },
    { rootMargin: "150px" },
  );

  // A class does this at scattered moments, since nobody is waiting for it.
  function dropStale() {
    const stale = document.querySelector(`[class*="st-key-more_"]:not(.st-key-more_${slide.name}) .stVegaLiteChart`);
    if (stale && slide.name !== "lost") state.setStateValue("wanted", Date.now());
  }

  function show(message) {
    if (message.slide && message.slide.name !== slide?.name) {
      slide = message.slide;
      live.innerHTML = `${slide.html}<div></div>`;
      live.classList.toggle("shut", slide.shut);
      rules.textContent = `[class*="st-key-more_"]:not(.st-key-more_${slide.name}) { display: none; }`;
      live.querySelectorAll(".hand-grid").forEach((host, index) => {
        host.attachShadow({ mode: "open" }).innerHTML = `<style>${data.css}</style>${data.html}`;
        drawGrid({ parentElement: host.shadowRoot, data: slide.grids[index] });
      });
      below.disconnect();
      if (slide.more) below.observe(live.lastChild);
      else setTimeout(() => slide.more || dropStale(), 3000 * Math.random());
    }
    const answers = live.querySelector(".answers");
    if (answers) answers.innerHTML = message.answers;
  }

  function connect() {
    if (state.closed) return;
    socket = new WebSocket(new URL(data.path, location).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(data.ticket);
    socket.onmessage = (event) => show(JSON.parse(event.data));
    socket.onclose = () => {
      if (state.closed) return;
      show({ slide: { name: "lost", html: '<div class="notice"><p>Reconnecting to the class…</p></div>', shut: true } });
      setTimeout(connect, 1000 + 1000 * Math.random());
    };
  }

  live.onclick = ({ target }) => {
    if (!target.dataset.poll) return;
    target.classList.add("chosen");
    socket.send(JSON.stringify({ poll: target.dataset.poll, choice: Number(target.value) }));
  };
  state.close = () => {
    state.closed = true;
    below.disconnect();
    socket.close();
    live.remove();
    rules.remove();
  };
  connect();
  return state;
}

export default function ({ parentElement, data, setStateValue }) {
  let state = screens.get(parentElement);
  if (state && state.ticket !== data.ticket) state.close();
  if (!state || state.closed) screens.set(parentElement, (state = open(parentElement, data)));
  state.setStateValue = setStateValue;
  return state.close;
}
