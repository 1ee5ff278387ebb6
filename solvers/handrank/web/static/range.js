// The editor of a range: a grid to click or drag on, a weight, and a slider for the top percent.
//
// The field's text is the range. A click goes to the server, which writes the new text, and the
// grid shows what the server reads in that. So the two always agree.

import { button, element, moveByArrows, percent } from "./dom.js";
import { newId } from "./fields.js";
import { post } from "./server.js";

export function rangeEditor(page, name, label) {
  const top = slider("Top", {
    min: 1,
    max: 100,
    value: 1,
    "aria-label": `Top percent for ${label}`,
  });
  top.output.value = "";
  top.input.addEventListener("input", () => page.change({ [name]: `${top.input.value}%` }, name));
  if (!page.game.grid) return element("div", { class: "range" }, top.element);

  const weight = slider("Weight", {
    min: 5,
    max: 100,
    step: 5,
    value: 100,
    "aria-label": `Weight for ${label}`,
  });
  const grid = new Grid(page, name, label, () => weight.input.value / 100);
  const summary = element("p", { class: "hint" });
  page.register(name, {
    describe(facts) {
      if (!("grid" in facts)) return;
      const { shares = {}, combos = 0, share = 0 } = facts.grid ?? {};
      grid.show(shares);
      const count = combos.toLocaleString("en", { maximumFractionDigits: 1 });
      summary.textContent = facts.grid
        ? `${count} combos, ${percent(share)} of all. Click or drag to change.`
        : "";
      if (document.activeElement !== top.input) {
        top.input.value = 100 * share;
        top.output.value = percent(share, 0);
      }
    },
  });
  return element("div", { class: "range" }, grid.element, summary, top.element, weight.element);
}

function slider(title, attributes) {
  const input = element("input", { type: "range", id: newId(), ...attributes });
  const output = element("output", { for: input.id }, `${input.value}%`);
  input.addEventListener("input", () => (output.value = `${input.value}%`));
  const label = element("label", { for: input.id }, title);
  return { input, output, element: element("div", { class: "slider" }, label, input, output) };
}

class Grid {
  constructor(page, name, label, chosenWeight) {
    this.page = page;
    this.name = name;
    this.chosenWeight = chosenWeight;
    this.shares = {};
    this.drawn = new Map();
    this.stroke = null; // While the pointer is down: the hands that it has crossed, and their weight.
    this.sending = Promise.resolve();
    this.unanswered = 0;

    // A click from the keyboard has a `detail` of 0. One from a pointer has been dealt with already.
    const onKey = (event) => event.detail === 0 && this.clickOn(event.target.value);
    const rows = page.game.grid.map((hands) =>
      hands.map((hand) => button(hand, onKey, { value: hand })),
    );
    this.cells = new Map(rows.flat().map((cell) => [cell.value, cell]));
    this.element = element(
      "div",
      {
        class: "hands",
        role: "group",
        "aria-label": `Starting hands for ${label}`,
        onpointerdown: (event) => this.startStroke(event),
        onpointermove: (event) => this.extendStroke(event),
        onpointerup: () => this.endStroke(),
        onpointercancel: () => this.dropStroke(),
      },
      rows.flat(),
    );
    this.element.style.setProperty("--columns", rows.length);
    moveByArrows(this.element, rows);
  }

  show(shares) {
    if (this.unanswered) return; // These are from before the latest click.
    this.shares = { ...shares };
    this.draw();
  }

  draw() {
    for (const [hand, cell] of this.cells) {
      const share = this.stroke?.hands.has(hand) ? this.stroke.weight : (this.shares[hand] ?? 0);
      if (this.drawn.get(hand) === share) continue; // Restyling every cell would slow each click.
      this.drawn.set(hand, share);
      cell.style.setProperty("--held", percent(share && Math.max(share, 0.08)));
      cell.setAttribute("aria-pressed", share === 0 ? "false" : share > 0.999 ? "true" : "mixed");
      cell.title = share ? percent(share, 0) : "";
    }
  }

  /** Returns the weight that a click gives a hand: the chosen one, or if it has that already, 0. */
  weightAfterClick(hand) {
    const weight = this.chosenWeight();
    return Math.abs((this.shares[hand] ?? 0) - weight) < 0.001 ? 0 : weight;
  }

  clickOn(hand) {
    this.stroke = { hands: new Set([hand]), weight: this.weightAfterClick(hand) };
    this.endStroke();
  }

  startStroke(event) {
    const hand = event.target.value;
    if (event.button !== 0 || !hand) return;
    this.element.setPointerCapture(event.pointerId);
    this.stroke = {
      hands: new Set([hand]),
      weight: this.weightAfterClick(hand),
      x: event.clientX,
      y: event.clientY,
    };
    this.draw();
  }

  extendStroke({ clientX, clientY }) {
    const stroke = this.stroke;
    if (!stroke) return;
    // A quick pointer jumps over cells, so the line from its last place is followed.
    const steps = Math.ceil(Math.hypot(clientX - stroke.x, clientY - stroke.y) / 14);
    for (let step = 1; step <= steps; step += 1) {
      const along = (from, to) => from + ((to - from) * step) / steps;
      const cell = document.elementFromPoint(along(stroke.x, clientX), along(stroke.y, clientY));
      if (cell?.parentElement === this.element) stroke.hands.add(cell.value);
    }
    Object.assign(stroke, { x: clientX, y: clientY });
    this.draw();
  }

  dropStroke() {
    this.stroke = null;
    this.draw();
  }

  endStroke() {
    if (!this.stroke) return;
    const { hands, weight } = this.stroke;
    for (const hand of hands) this.shares[hand] = weight;
    this.dropStroke();
    this.unanswered += 1;
    this.page.expectChange();
    // Each stroke changes the text that the one before it left, so they are sent in turn.
    this.sending = this.sending.then(() => this.send([...hands], weight));
  }

  async send(hands, weight) {
    const { page, name } = this;
    const fields = {
      game: page.text("game"),
      text: page.text(name),
      hands: hands.join(" "),
      weight: `${weight}`,
    };
    // If the text can't be read it is kept, and asking again shows why.
    const { text } = await post("set-hands", JSON.stringify(fields)).catch(() => fields);
    this.unanswered -= 1;
    if (this.element.isConnected && page.text(name) === fields.text) {
      page.change({ [name]: text });
    } else {
      page.refresh();
    }
  }
}
