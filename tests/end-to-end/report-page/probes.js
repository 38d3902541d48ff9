// Measurements that run in the browser. Each is sent there by itself, so none can call another.

/** Whether the element's box lies within the window, with nothing over its corners. */
function isInFullView(selector) {
  const element = document.querySelector(selector);
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [[left + 4, top + 4], [right - 4, bottom - 4]].every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}

/** What sticks out of the window's side, or can be scrolled sideways. Only the viewer may, since it does not wrap lines. */
function sidewaysOverflow() {
  const scrolls = (each) => getComputedStyle(each).overflowX === "auto" && each.scrollWidth > each.clientWidth;
  const sticksOut = (each) => each.matches("html, a, button, input, select, h2, p, .mutant") && each.getBoundingClientRect().right > innerWidth;
  const isCutShort = (each) => each.parentElement && (getComputedStyle(each.parentElement).textOverflow === "ellipsis" || isCutShort(each.parentElement));
  return [...document.querySelectorAll(":not(.viewer)")]
    .filter((each) => scrolls(each) || (sticksOut(each) && !isCutShort(each)) || (each.matches("html") && each.scrollWidth > innerWidth))
    .map((each) => each.cloneNode().outerHTML);
}

/** Every text that is drawn, the viewer's included, with its contrast as WCAG 2 defines it. */
function drawnTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminances = new Map();
  const luminanceOf = (layers) => {
    const key = layers.join();
    if (!luminances.has(key)) {
      for (const colour of layers) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
        .map((byte) => byte / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
      luminances.set(key, 0.2126 * red + 0.7152 * green + 0.0722 * blue);
    }
    return luminances.get(key);
  };
  const textsIn = (element, below) => {
    if (!element.checkVisibility()) return [];
    const style = getComputedStyle(element);
    const ground = style.backgroundColor === "rgba(0, 0, 0, 0)" ? below : [...below, style.backgroundColor];
    return [...(element.shadowRoot ?? element).childNodes].flatMap((node) => {
      if (node instanceof Element) return textsIn(node, ground);
      if (!(node instanceof Text) || node.data.trim() === "") return [];
      const [ink, paper] = [luminanceOf([...ground, element instanceof SVGElement ? style.fill : style.color]), luminanceOf(ground)];
      return { text: node.data, contrast: (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05) };
    });
  };
  return textsIn(document.body, []);
}

function elementCount() {
  const countIn = (root) => [...root.querySelectorAll("*")].reduce((sum, each) => sum + 1 + (each.shadowRoot ? countIn(each.shadowRoot) : 0), 0);
  return countIn(document);
}

module.exports = { isInFullView, sidewaysOverflow, drawnTexts, elementCount };
