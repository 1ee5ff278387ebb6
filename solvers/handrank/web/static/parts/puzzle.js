// The Puzzle part. `parts/puzzle.py` lists its fields.

import { button, element } from "../dom.js";
import { fileDrop, gameField, labelled, textField, textInput } from "../fields.js";
import { fieldsLike, pluginOr } from "../page.js";

const LONGEST_TEXT_IN_ADDRESS = 100_000; // A longer paste is sent as a file.

export const puzzle = {
  title: "Puzzle",
  // A game without suits, and so with one row of cards, is a puzzle like Camel Cards.
  defaultGame: (games) => pluginOr("camel", games, (game) => game.cards.length === 1),
  defaults: (page) => ({ text: page.game?.exampleText ?? "", explain: "off" }),
  layout: (page) => [page.text("batch")],

  form(page) {
    const drop = fileDrop(page, {
      label: "Drop a file here, or choose one",
      multiple: false,
      onupload: ({ batch, names }) => page.change({ batch, file: names[0] }),
    });
    const explain = element("input", {
      type: "checkbox",
      onchange: () => page.change({ explain: explain.checked ? "on" : "off" }),
    });
    page.register("explain", { show: (text) => (explain.checked = text === "on") });
    return [
      gameField(page),
      page.text("batch") ? chosenFile(page) : inputField(page),
      drop,
      element("label", { class: "check" }, explain, "Show the working"),
      textField(page, "got", "Your answer", {
        inputmode: "numeric",
        hint: "If your program's total is wrong, enter it to find the mistake.",
      }),
    ];
  },

  questions(page) {
    const input = () =>
      fieldsLike(page, page.text("batch") ? /^(game|batch|file)$/ : /^(game|text)$/);
    const hasInput = () => page.text("batch") || page.text("text").trim();
    return [
      {
        name: "diagnose",
        fields: () =>
          hasInput() && page.text("got").trim() ? { ...input(), got: page.text("got") } : null,
      },
      {
        name: "puzzle",
        fields: () => (hasInput() ? { ...input(), explain: page.text("explain") } : null),
        whenEmpty: "Paste your input, or drop its file on the page.",
      },
    ];
  },
};

function inputField(page) {
  const onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (text.length <= LONGEST_TEXT_IN_ADDRESS) return;
    event.preventDefault();
    page.onFiles([new File([text], "input.txt")]);
  };
  // The example is selected on entry, so that a paste takes its place.
  const onfocus = () => page.changed.text === undefined && setTimeout(() => area.select());
  const area = textInput(page, "text", { rows: 12, wrap: "off", onpaste, onfocus }, "textarea");
  return labelled(
    page,
    "text",
    "Input",
    area,
    "Your puzzle input, or anything else that solve reads.",
  );
}

function chosenFile(page) {
  const remove = button(
    `${page.text("file")} ✕`,
    () => page.change({ batch: undefined, file: undefined }),
    {
      id: "chosen-file",
      title: "Go back to typed input",
    },
  );
  return labelled(page, "text", "Input", remove);
}
