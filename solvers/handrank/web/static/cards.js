// The picker of cards, and the field that has one. The cards come from the game's own deck.

import { button, element, moveByArrows } from "./dom.js";
import { errorBox, textInput } from "./fields.js";

const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };

/** Returns the picker for a field. It takes `most` cards, and adds a `?` for each up to `least`. */
export function cardPicker(page, name, { label, most, least = 0 }) {
  const pick = (card) => {
    const chosen = page.cardsIn(name);
    const isTakenBack = chosen.includes(card) && (!page.game.hasCopies || chosen.length >= most);
    const cards = isTakenBack
      ? chosen.toSpliced(chosen.lastIndexOf(card), 1)
      : [...chosen, card].slice(-most);
    const unknown = Array(cards.length && Math.max(least - cards.length, 0)).fill("?");
    page.changeCards(name, cards, [...cards, ...unknown].join(" "));
  };
  const rows = page.game.cards.map((cards) => cards.map((card) => cardButton(card, pick)));
  const lines = rows.map((cells) => element("div", {}, cells));
  const picker = element("div", { class: "picker", role: "group", "aria-label": label }, lines);
  picker.style.setProperty("--columns", Math.max(rows[0].length, 10));
  moveByArrows(picker, rows);

  page.onDescribed(() => {
    const own = page.cardsIn(name);
    const others = page.game.hasCopies ? [] : page.cardsOutside(name);
    for (const cell of rows.flat()) {
      cell.setAttribute("aria-pressed", own.includes(cell.value));
      cell.classList.toggle("taken", others.includes(cell.value));
    }
  });
  return picker;
}

function cardButton(card, pick) {
  const suit = card.length === 2 ? SUITS[card[1]] : undefined;
  const attributes = suit ? { class: card[1], "aria-label": `${card[0]} of ${suit[1]}` } : {};
  return button(suit ? card[0] + suit[0] : card, () => pick(card), { value: card, ...attributes });
}

/**
 * Returns a field whose text may be typed, or made in one of some `panels`, which are by title.
 * Each has a button that opens it. `extras` go beside the label.
 */
export function fieldWithPanels(page, name, label, { panels, placeholder, extras = [], open }) {
  const input = textInput(page, name, { placeholder });
  const toggles = {};
  const showOnly = (chosen) => {
    page.openPanels.set(name, chosen);
    for (const [title, panel] of Object.entries(panels)) {
      panel.hidden = title !== chosen;
      toggles[title].setAttribute("aria-expanded", title === chosen);
    }
  };
  for (const [title, panel] of Object.entries(panels)) {
    const toggle = () => showOnly(panel.hidden ? title : "");
    toggles[title] = button(title, toggle, { "aria-label": `${title} for ${label}` });
  }
  showOnly(page.openPanels.get(name) ?? open);
  const clear = button("✕", () => page.changeCards(name, [], ""), {
    "aria-label": `Clear ${label}`,
    title: "Clear",
  });
  return element(
    "div",
    { class: "field" },
    element("div", { class: "heading" }, element("label", { for: input.id }, label), extras),
    element("div", { class: "joined" }, input, Object.values(toggles), clear),
    errorBox(page, name, input),
    Object.values(panels),
  );
}

export function cardsField(page, name, label, { most, placeholder, extras, open }) {
  const panels = { Cards: cardPicker(page, name, { label: `Pick cards for ${label}`, most }) };
  return fieldWithPanels(page, name, label, { panels, placeholder, extras, open });
}
