// The Equity part: players, a board, dead cards and chips. `parts/equity.py` lists its fields.

import { cardPicker, cardsField, fieldWithPanels } from "../cards.js";
import { button, element, moveByArrows, percent } from "../dom.js";
import { folded, gameField, row, textField } from "../fields.js";
import { fieldsLike, numbersOf, pluginOr } from "../page.js";
import { rangeEditor } from "../range.js";

const MOST_PLAYERS = 10;
const FLOP = 3;
const FIRST_QUESTION = { player1: "Ah Qh", player2: "88+,ATs+,KQs,AJo+", board: "Jh 9h 4c" };
const CHIPS = ["pot", "call", "stacks", "posted", "prizes"];

export const equity = {
  title: "Equity",
  defaultGame: (games) => pluginOr("holdem", games),

  defaults(page) {
    const isUsual = (page.changed.game ?? equity.defaultGame(page.games)) === "holdem";
    return isUsual ? FIRST_QUESTION : (page.game?.example ?? { player1: "", player2: "" });
  },

  layout: (page) => numbersOf(page, "player"),

  form(page) {
    if (!page.game) return [gameField(page)];
    const numbers = numbersOf(page, "player");
    const addPlayer = () => page.change({ [`player${numbers.at(-1) + 1}`]: "" });
    return [
      gameField(page, undefined, (game) => chooseGame(page, game)),
      (page.game.board > 0 || page.text("board")) && boardField(page),
      numbers.map((number) => playerField(page, number)),
      numbers.length < MOST_PLAYERS && button("Add a player", addPlayer),
      cardsField(page, "dead", "Dead cards", { most: 60, placeholder: "folded or exposed cards" }),
      chipsFields(page),
    ];
  },

  questions: (page) => [
    {
      name: "equity",
      fields: () => page.fields,
      onAnswer: (answers) => linkNextCards(page, answers),
    },
  ],
};

/** Changes the game. The players stay if its hands are of the same size; otherwise Back has them. */
function chooseGame(page, game) {
  const isAlike = ["handSize", "board"].every((fact) => page.games[game][fact] === page.game[fact]);
  const dropped = isAlike ? [] : Object.keys(fieldsLike(page, /^(player|keep|board|dead)/));
  page.change({ game, ...Object.fromEntries(dropped.map((name) => [name, undefined])) });
}

function playerField(page, number) {
  const name = `player${number}`;
  const label = `Hand ${number}`;
  const { game } = page;
  const picker = cardPicker(page, name, {
    label: `Pick cards for ${label}`,
    most: game.largestHand,
    least: game.handSize,
  });
  const panels = { Cards: picker };
  if (game.takesRanges) panels.Range = rangeEditor(page, name, label);

  const share = element("output", { class: "equity", "aria-label": `Equity of ${label}` });
  let shownFor;
  page.register(name, {
    show() {
      if (shownFor !== JSON.stringify(page.fields)) share.value = "";
    },
    describe(facts) {
      if (!("equity" in facts) || !share.isConnected) return;
      share.value = percent(facts.equity);
      shownFor = JSON.stringify(page.fields);
    },
  });
  delete page.described[name]?.equity; // It was for the question before this form was made.

  const canLeave = numbersOf(page, "player").length > 2;
  const remove = button("Remove", () => removePlayer(page, number), {
    "aria-label": `Remove ${label}`,
  });
  const field = fieldWithPanels(page, name, label, {
    panels,
    placeholder: "random",
    extras: [canLeave && remove, share],
    open: game.grid && number === 2 ? "Range" : "",
  });
  field.append(handTypes(page, number));
  field.classList.add("player");
  return field;
}

/** Takes a player out, and moves up the fields of those after. */
function removePlayer(page, removed) {
  const changes = {};
  const moved = {};
  for (const [name, text] of Object.entries(fieldsLike(page, /^(player|keep)\d+/))) {
    const [, kind, digits, street] = name.match(/^(\D+)(\d+)(.*)/);
    const number = Number(digits);
    changes[name] = undefined;
    if (number !== removed)
      moved[`${kind}${number > removed ? number - 1 : number}${street}`] = text;
  }
  page.change({ ...changes, ...moved });
}

/** Returns the boxes that narrow a player's range to some hand types, on this street. */
function handTypes(page, number) {
  const name = `player${number}`;
  const boxes = element("div", { class: "types" });
  const earlier = element("div");
  const legend = element("legend", {}, "Keep only these hand types");
  const section = element("fieldset", { hidden: true }, legend, earlier, boxes);
  const fieldOn = (street) => `keep${number}-${street}`;
  const wordsOn = (street) => page.text(fieldOn(street)).split(", ").filter(Boolean);

  const box = (word, combos, street) => {
    const input = element("input", {
      type: "checkbox",
      value: word,
      checked: wordsOn(street).includes(word),
    });
    input.addEventListener("change", () => {
      const others = wordsOn(street).filter((other) => other !== word);
      const words = input.checked ? [...others, word] : others;
      page.change({ [fieldOn(street)]: words.join(", ") || undefined });
    });
    return element("label", {}, input, word, element("small", {}, combos.toLocaleString("en")));
  };
  const reminder = (street) => {
    const undo = button("Undo", () => page.change({ [fieldOn(street)]: undefined }));
    const text = `Kept with ${street} cards out: ${wordsOn(street).join(", ")}. `;
    return element("p", { class: "hint" }, text, undo);
  };

  let shown;
  page.onDescribed(() => {
    const street = page.cardsIn("board").length;
    // A ticked type that has no combos is still listed, so that it can be unticked.
    const ticked = Object.fromEntries(wordsOn(street).map((word) => [word, 0]));
    const types = page.described[name]?.types ?? {};
    const counts = { ...types, ...ticked, ...types };
    const earlierStreets = [...Array(street).keys()].filter((before) => wordsOn(before).length);
    const toShow = JSON.stringify([counts, street, fieldsLike(page, /^keep/)]);
    if (toShow === shown) return;
    shown = toShow;
    const focusedWord = boxes.contains(document.activeElement) && document.activeElement.value;
    boxes.replaceChildren(
      ...Object.entries(counts).map(([word, combos]) => box(word, combos, street)),
    );
    earlier.replaceChildren(...earlierStreets.map(reminder));
    section.hidden = !boxes.children.length && !earlierStreets.length;
    [...boxes.querySelectorAll("input")].find((input) => input.value === focusedWord)?.focus();
  });
  return section;
}

function boardField(page) {
  const back = button("◂ Previous street", () => {
    const cards = page.cardsIn("board");
    setBoard(page, cards.length > FLOP ? cards.slice(0, -1) : []);
  });
  page.onDescribed(() => (back.hidden = !page.cardsIn("board").length));
  const options = { most: page.game.board, placeholder: "none yet", extras: [back] };
  return cardsField(page, "board", "Board", options);
}

/** Goes to another street, and forgets what was ticked on any later one. */
function setBoard(page, cards) {
  const isLater = (name) => Number(name.split("-")[1]) > cards.length;
  const later = Object.keys(fieldsLike(page, /^keep/)).filter(isLater);
  page.changeCards(
    "board",
    cards,
    cards.join(" "),
    Object.fromEntries(later.map((name) => [name, undefined])),
  );
}

function chipsFields(page) {
  return folded(
    page,
    "Chips and prizes",
    CHIPS,
    element("p", { class: "hint" }, "For Hand 1's pot odds:"),
    row(
      textField(page, "pot", "Pot", { placeholder: "150", hint: "with the bet to be called" }),
      textField(page, "call", "Call", { placeholder: "50" }),
    ),
    element("p", { class: "hint" }, "Or for an all-in, with an amount for each hand in turn:"),
    textField(page, "stacks", "Stacks", { placeholder: "100, 25" }),
    row(
      textField(page, "posted", "Posted", {
        placeholder: "2, 1",
        hint: "already bet, such as blinds",
      }),
      textField(page, "prizes", "Prizes", { placeholder: "70, 30", hint: "for ICM" }),
    ),
  );
}

/** Makes each cell in the study's grids of next cards a button that deals that card. */
function linkNextCards(page, answers) {
  const deck = page.game?.cards.flat() ?? [];
  const board = page.cardsIn("board");
  const deal = (event) => {
    const card = event.target.closest("td[role=button]")?.dataset.name;
    if (!card) return;
    event.preventDefault();
    setBoard(page, [...board, card]);
  };
  answers.onclick = deal;
  answers.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") deal(event);
  };

  for (const table of answers.querySelectorAll("table.grid")) {
    const rows = [...table.rows].map(({ cells }) => {
      return [...cells].map((cell) => (deck.includes(cell.dataset.name) ? cell : null));
    });
    const cells = rows.flat().filter(Boolean);
    if (!cells.length) continue;
    for (const cell of cells) {
      cell.role = "button";
      cell.ariaLabel = `Deal ${cell.dataset.name}: ${cell.title}`;
    }
    moveByArrows(table, rows);
    table.nextElementSibling.append(element("span", {}, "Click a card to deal it."));
  }
}
