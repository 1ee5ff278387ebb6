// Helpers for making elements. Text is always added as text, so a user's own is never markup.

/** Returns a new element. An attribute such as `onclick` adds a listener; false ones are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      made.addEventListener(name.slice(2), value);
    } else if (value !== false && value != null) {
      made.setAttribute(name, value === true ? "" : value);
    }
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function button(text, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, text);
}

/**
 * Makes an element's children like the `fresh` nodes, and changes no more than it must. Laying out
 * a whole new study takes the browser longer than the server takes to work it out.
 */
export function patchChildren(parent, fresh) {
  const old = [...parent.childNodes];
  if (old.length !== fresh.length) {
    parent.replaceChildren(...fresh);
    return;
  }
  old.forEach((node, index) => patch(node, fresh[index]));
}

function patch(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.nodeName !== fresh.nodeName || !node.tagName) {
    node.replaceWith(fresh);
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, [...fresh.childNodes]);
}

export function percent(share, decimals = 1) {
  return `${(100 * share).toFixed(decimals)}%`;
}

const STEPS_BY_KEY = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Makes some rows of buttons one stop for the Tab key, within which the arrow keys move. */
export function moveByArrows(container, rows) {
  const cells = rows.flat().filter(Boolean);
  const makeCurrent = (current) =>
    cells.forEach((cell) => (cell.tabIndex = cell === current ? 0 : -1));
  makeCurrent(cells[0]);
  // The handlers are set as properties, so that a second call takes the place of the first.
  cells.forEach((cell) => (cell.onfocus = () => makeCurrent(cell)));
  container.onkeydown = (event) => {
    const step = STEPS_BY_KEY[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    let row = rows.findIndex((inRow) => inRow.includes(event.target));
    let column = rows[row].indexOf(event.target);
    // A gap, such as a card that is on the board, is null, and is stepped over.
    do {
      row += step[0];
      column += step[1];
    } while (rows[row]?.[column] === null);
    rows[row]?.[column]?.focus();
  };
}
