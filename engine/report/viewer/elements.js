// The report holds users' text, so strings reach the page only as text nodes and attribute values.

const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const figure = (number) => number.toLocaleString("en-US");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (score) => (score === null ? "n/a" : `${score.toFixed(2)}%`);

/** Makes rows a page at a time, so that a long list costs no more to open than a short one. */
function showPaged(card, items, rowOf) {
  const pageSize = 100;
  const box = card.querySelector(".rows");
  const list = box.querySelector("tbody, ul");
  const more = html("button", { type: "button" });
  more.onclick = () => {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + pageSize).map(rowOf));
    const left = items.length - list.children.length;
    more.textContent = `Show more (${figure(left)} left)`;
    if (left === 0) more.remove();
  };
  list.replaceChildren();
  box.querySelector("button")?.remove();
  box.append(more);
  more.click();
  card.hidden = false;
}
