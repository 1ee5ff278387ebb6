// The form's plain controls. Each registers with the page, which keeps it in step with the address.
//
// A control may have `show(text)` for its field's text, `describe(facts)` for what the server says
// of that text, and `errorBox` for an error in it.

import { element } from "./dom.js";
import { upload } from "./server.js";

let idCount = 0;
export function newId() {
  idCount += 1;
  return `id${idCount}`;
}

export function errorBox(page, name, input) {
  const box = element("p", { class: "error", id: newId(), role: "alert", hidden: true });
  input?.setAttribute("aria-errormessage", box.id);
  page.register(name, { errorBox: box, input });
  return box;
}

/** Returns an input whose text is the field `name`. */
export function textInput(page, name, attributes = {}, tag = "input") {
  const input = element(tag, {
    id: newId(),
    name,
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => page.change({ [name]: input.value }, name),
    ...attributes,
  });
  page.register(name, {
    show(text) {
      if (input.value !== text) input.value = text; // Setting it anyway would move the cursor.
    },
  });
  return input;
}

/** Returns an input with its label above, and any hint and its error below. */
export function labelled(page, name, label, input, hint = "") {
  const hintText = hint && element("p", { class: "hint", id: newId() }, hint);
  if (hintText) input.setAttribute("aria-describedby", hintText.id);
  const title = element("label", { for: input.id }, label);
  return element("div", { class: "field" }, title, input, hintText, errorBox(page, name, input));
}

export function textField(page, name, label, { hint, ...attributes } = {}) {
  return labelled(page, name, label, textInput(page, name, attributes), hint);
}

/** Returns a list to choose from, whose `setChoices` takes the text of each choice by its value. */
export function choiceInput(page, name, onchoice = (value) => page.change({ [name]: value })) {
  const select = element("select", { id: newId(), name, onchange: () => onchoice(select.value) });
  let choices = new Map();
  const show = (value) => {
    // The address may have a value that is not a choice. It is listed, so that it can be seen.
    const listed = choices.has(value) ? [...choices] : [...choices, [value, value]];
    select.replaceChildren(...listed.map(([key, text]) => element("option", { value: key }, text)));
    select.value = value;
  };
  select.setChoices = (entries) => {
    choices = new Map(entries);
    show(page.text(name));
  };
  page.register(name, { show: (value) => select.value === value || show(value) });
  return select;
}

/** Returns the list of games. It has those that `suit` the part, and every plugin. */
export function gameField(page, suits = () => true, onchoice = undefined) {
  const names = Object.keys(page.games).filter((name) => {
    const game = page.games[name];
    return game.isPlugin || (!game.error && suits(game));
  });
  const select = choiceInput(page, "game", onchoice);
  select.setChoices(names.map((name) => [name, name]));
  return labelled(page, "game", "Game", select, page.game?.description);
}

export function group(legend, ...contents) {
  return element("fieldset", {}, element("legend", {}, legend), ...contents);
}

export function row(...contents) {
  return element("div", { class: "row" }, ...contents);
}

/** Returns a section that is folded away, unless one of its fields has some text. */
export function folded(page, title, names, ...contents) {
  const details = element("details", {}, element("summary", {}, title), ...contents);
  for (const name of names) {
    page.register(name, { show: (text) => text && (details.open = true) });
  }
  return details;
}

/** Returns a place to choose files. They may be dropped anywhere on the page. */
export function fileDrop(page, { label, multiple, onupload }) {
  const status = element("p", { class: "hint", role: "status" });
  const send = async (files) => {
    status.className = "hint";
    status.textContent = "Reading…";
    try {
      const uploaded = await upload(multiple ? files : files.slice(0, 1));
      status.textContent = "";
      onupload(uploaded);
    } catch (error) {
      status.className = "error";
      status.textContent = error.message;
    }
  };
  const input = element("input", { type: "file", id: newId(), multiple, class: "unseen" });
  input.addEventListener("change", () => {
    if (input.files.length) send([...input.files]);
    input.value = ""; // The same file may then be chosen again, once it has been edited.
  });
  page.onFiles = send;
  return element(
    "div",
    { class: "drop" },
    input,
    element("label", { for: input.id }, label),
    status,
  );
}
