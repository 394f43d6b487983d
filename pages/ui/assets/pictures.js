// A chart as a picture for a slide, in the theme's colours and at three times its size on screen.
(() => {
  if (window.chipworthPictures) return;
  window.chipworthPictures = true;
  const [SCALE, MARGIN] = [3, 16];

  async function download(chart) {
    const { width, height } = chart.getBoundingClientRect();
    const copy = chart.cloneNode(true);
    copy.style.color = getComputedStyle(chart).color;
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    const size = { width: SCALE * (width + 2 * MARGIN), height: SCALE * (height + 2 * MARGIN) };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const pen = canvas.getContext("2d");
    pen.fillStyle = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, SCALE * MARGIN, SCALE * MARGIN, SCALE * width, SCALE * height);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "chipworth-chart.png" }).click();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest?.(".chart-picture button")?.closest('[data-testid="stElementContainer"]');
    const chart = link?.previousElementSibling?.querySelector("svg.marks");
    if (chart) download(chart);
  });
})();
