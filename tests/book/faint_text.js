// Returns every visible text whose contrast with what lies behind it is under 2 to 1.
// axe-core passes over the worst case: it takes equal colours for text that is hidden on purpose.
() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity = 1) => {
    pixel.globalAlpha = opacity;
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
  };
  const luminance = () => {
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map(level => (level / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const lineage = element => (element ? [...lineage(element.parentElement), element] : []);

  // The filled boxes of a diagram that lie under the middle of a label.
  const boxesUnder = label => {
    const { x, y, width, height } = label.getBoundingClientRect();
    const [across, down] = [x + width / 2, y + height / 2];
    return [...label.closest("svg").querySelectorAll(":scope > rect")].filter(box => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return left < across && across < right && top < down && down < bottom;
    });
  };

  const contrast = element => {
    const styles = lineage(element).map(each => getComputedStyle(each));
    const drawn = element instanceof SVGElement;
    paint("white");
    styles.forEach(style => paint(style.backgroundColor));
    for (const box of drawn ? boxesUnder(element) : []) {
      const { fill, fillOpacity } = getComputedStyle(box);
      paint(fill, fillOpacity);
    }
    const behind = luminance();
    paint(styles.at(-1)[drawn ? "fill" : "color"], styles.reduce((product, style) => product * style.opacity, 1));
    const [darker, lighter] = [behind, luminance()].sort((a, b) => a - b);
    return (lighter + 0.05) / (darker + 0.05);
  };

  return [...document.body.querySelectorAll("*")]
    .filter(element => [...element.childNodes].some(node => node instanceof Text && node.data.trim()))
    .filter(element => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .filter(element => contrast(element) < 2)
    .map(element => element.textContent.trim());
}
