// A chart as a picture for a slide, in the theme's colours and at three times its size on screen.
(() => {
  if (window.chipworthPictures) return;
  window.chipworthPictures = true;
  const [SCALE, MARGIN, TITLE] = [3, 16, 34];

  async function download(chart, title) {
    // The page's web font does not reach an image, and its stand-in can be wider, so there is room to overflow.
    const box = chart.getBoundingClientRect();
    const [width, height] = [box.width + 6 * MARGIN, box.height + 2 * MARGIN];
    const copy = chart.cloneNode(true);
    const frame = { width, height, viewBox: `${-4 * MARGIN} ${-MARGIN} ${width} ${height}` };
    for (const entry of Object.entries(frame)) copy.setAttribute(...entry);
    const style = getComputedStyle(chart);
    copy.style.color = style.color;
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    const size = { width: SCALE * width, height: SCALE * (height + TITLE) };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const pen = canvas.getContext("2d");
    pen.scale(SCALE, SCALE);
    pen.fillStyle = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
    pen.fillRect(0, 0, width, height + TITLE);
    pen.drawImage(image, 0, TITLE, width, height);
    Object.assign(pen, { fillStyle: style.color, font: `600 18px ${style.fontFamily}` });
    pen.fillText(title, MARGIN, TITLE - 4, width - 2 * MARGIN);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "chipworth-chart.png" }).click();
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest?.(".chart-picture button");
    const chart = button?.closest('[data-testid="stElementContainer"]').previousElementSibling?.querySelector("svg.marks");
    if (chart) download(chart, button.dataset.title);
  });
})();
