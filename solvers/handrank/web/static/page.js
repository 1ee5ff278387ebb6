// The page keeps three things in step: the address, the form's controls, and the panes of answers.
//
// A *part* is one tab. It has:
//   title
//   defaults(page)   the fields' text, where the address has none
//   layout(page)     whatever decides which controls there are; the form is remade if it changes
//   form(page)       the controls
//   questions(page)  what to ask: each has a `name`, and `fields()`, which may return null

import { readAddress, writeAddress } from "./address.js";
import { Pane } from "./pane.js";

export class Page {
  constructor(parts, form, panesElement) {
    this.parts = parts;
    this.form = form;
    this.panesElement = panesElement;
    this.games = {};
    this.panes = [];
    this.openPanels = new Map();
  }

  get part() {
    return this.parts[this.partName];
  }

  /** What is known of the chosen game, or undefined if it is unknown or doesn't load. */
  get game() {
    const game = this.games[this.changed.game ?? this.part.defaultGame(this.games)];
    return game?.error ? undefined : game;
  }

  text(name) {
    return this.fields[name] ?? "";
  }

  /** Takes a new list of games, as when a plugin has been saved, and asks everything again. */
  setGames(games) {
    this.games = games;
    this.layout = undefined;
    this.panes.forEach((pane) => pane.forget());
    this.followAddress();
  }

  followAddress() {
    const { part, fields } = readAddress();
    const partName = Object.hasOwn(this.parts, part) ? part : Object.keys(this.parts)[0];
    if (fields.hand !== this.changed?.hand) window.scrollTo(0, 0);
    this.changed = fields;
    if (partName !== this.partName) this.openPart(partName);
    // Each tab keeps its question, through a reload too.
    sessionStorage.setItem(partName, location.hash || `#${partName}`);
    this.refresh();
  }

  openPart(partName) {
    this.partName = partName;
    this.layout = undefined;
    this.openPanels.clear();
    this.described = {};
    this.panes.forEach((pane) => pane.stop());
    this.panes = this.part.questions(this).map((question) => new Pane(question, this));
    this.panesElement.replaceChildren(...this.panes.map((pane) => pane.element));
    document.title = `${this.part.title} · handrank`;
    this.panesElement.dataset.part = partName;
    window.scrollTo(0, 0);
  }

  /** Changes some fields. One that is set to undefined goes back to its default. */
  change(changes, typedIn = "") {
    const entries = Object.entries({ ...this.changed, ...changes });
    this.changed = Object.fromEntries(entries.filter(([, text]) => text !== undefined));
    sessionStorage.setItem(this.partName, writeAddress(this.partName, this.changed, typedIn));
    this.refresh();
  }

  /** Changes a field to some cards. The pickers follow at once, so that quick clicks add up. */
  changeCards(name, cards, text, otherChanges = {}) {
    this.change({ [name]: text, ...otherChanges });
    this.describe({ [name]: { cards } });
  }

  /** Stops the questions, since a change is on its way. */
  expectChange() {
    for (const pane of this.panes) {
      pane.stop();
      pane.forget();
      pane.setOutdated(true);
    }
  }

  refresh() {
    const game = this.changed.game ?? this.part.defaultGame(this.games);
    this.fields = { game, ...this.part.defaults(this), ...this.changed };
    const layout = JSON.stringify([game, this.part.layout?.(this)]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.makeForm();
    }
    for (const [name, control] of this.controls) control.show?.(this.text(name));
    for (const pane of this.panes) pane.update(pane.question.fields());
    this.showErrors();
  }

  makeForm() {
    const focused = this.form.contains(document.activeElement) && document.activeElement;
    this.controls = [];
    this.describedListeners = [];
    this.onFiles = undefined;
    this.form.replaceChildren(...this.part.form(this).flat().filter(Boolean));
    this.describe(this.described);
    if (focused) {
      const isSame = (other) =>
        (other.name || other.textContent) === (focused.name || focused.textContent);
      [...this.form.elements].find(isSame)?.focus();
    }
  }

  register(name, control) {
    this.controls.push([name, control]);
  }

  /** Takes what the server says of some fields, and passes it to their controls. */
  describe(factsByField) {
    for (const [name, facts] of Object.entries(factsByField)) {
      this.described[name] = { ...this.described[name], ...facts };
    }
    for (const [name, control] of [...this.controls]) {
      if (factsByField[name]) control.describe?.(factsByField[name]);
    }
    this.describedListeners.forEach((listener) => listener());
  }

  onDescribed(listener) {
    this.describedListeners.push(listener);
  }

  cardsIn(name) {
    return (this.text(name) && this.described[name]?.cards) || [];
  }

  cardsOutside(name) {
    return Object.keys(this.described).flatMap((other) =>
      other === name ? [] : this.cardsIn(other),
    );
  }

  hasField(name) {
    return this.controls.some(([own, control]) => own === name && control.errorBox);
  }

  goToError(name) {
    const [, { errorBox, input }] = this.controls.find(
      ([own, control]) => own === name && control.errorBox,
    );
    errorBox.scrollIntoView({ block: "center" });
    input?.focus();
  }

  showErrors() {
    for (const [name, { errorBox, input }] of this.controls) {
      if (!errorBox) continue;
      const error = this.panes.find((pane) => pane.error?.field === name)?.error;
      errorBox.hidden = !error;
      errorBox.textContent = error?.text ?? "";
      input?.setAttribute("aria-invalid", Boolean(error));
    }
  }
}

/** Returns the name of the first plugin that suits a part, or else the part's usual game. */
export function pluginOr(usual, games, suits = () => true) {
  return Object.keys(games).find((name) => games[name].isPlugin && suits(games[name])) ?? usual;
}

/** Returns the fields whose names match a pattern. */
export function fieldsLike(page, pattern) {
  return Object.fromEntries(Object.entries(page.fields).filter(([name]) => pattern.test(name)));
}

/** Returns the numbers of the fields such as `player1` and `player2`, in order. */
export function numbersOf(page, prefix) {
  const names = Object.keys(fieldsLike(page, new RegExp(`^${prefix}\\d{1,2}$`)));
  return names.map((name) => Number(name.slice(prefix.length))).sort((a, b) => a - b);
}
