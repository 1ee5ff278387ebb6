// The Casino part. `parts/casino.py` lists its fields.

import { cardsField } from "../cards.js";
import { button, element } from "../dom.js";
import { errorBox, gameField, group, newId, textField } from "../fields.js";
import { fieldsLike, pluginOr } from "../page.js";

const suits = (game) => game.paytables;
const TITLES = { pays: "Paytable", bonus: "Ante bonus", odds: "Side bet" };
const PAYOUT = /^(pays|bonus|odds)-/;

export const casino = {
  title: "Casino",
  defaultGame: (games) => pluginOr("jacks-or-better", games, suits),
  defaults: () => ({}),

  form(page) {
    // Another game has other categories and hands. Back has these.
    const cleared = () =>
      Object.fromEntries(Object.keys(page.changed).map((name) => [name, undefined]));
    const games = gameField(page, suits, (game) => page.change({ ...cleared(), game }));
    if (!page.game?.paytables) return [games];
    const tables = Object.entries(page.game.paytables).filter(
      ([, rows]) => Object.keys(rows).length,
    );
    return [games, adviceFields(page), tables.map(([use, rows]) => paytable(page, use, rows))];
  },

  questions: (page) => [
    { name: "advice", fields: () => fieldsLike(page, /^(game|hand|dealer|board|bets)$|^pays-/) },
    { name: "edge", fields: () => fieldsLike(page, /^game$|^(pays|bonus)-/) },
    {
      name: "side-bet",
      fields: () => (page.game?.paytables?.odds ? fieldsLike(page, /^game$|^odds-/) : null),
    },
  ],
};

function adviceFields(page) {
  const { game } = page;
  return group(
    "What should I hold, or bet?",
    cardsField(page, "hand", "Your hand", {
      most: game.handSize,
      placeholder: `${game.handSize} cards`,
      open: "Cards",
    }),
    game.dealerShows > 0 && cardsField(page, "dealer", "Dealer shows", { most: game.dealerShows }),
    game.board > 0 &&
      cardsField(page, "board", "Board", { most: game.board, placeholder: "none yet" }),
    game.hasEarlierBets &&
      textField(page, "bets", "Your earlier bets", { hint: "In antes; 0 is a check." }),
  );
}

function paytable(page, use, payouts) {
  const rows = Object.entries(payouts).map(([category, payout]) => {
    const name = `${use}-${category}`;
    const input = element("input", {
      id: newId(),
      name,
      inputmode: "decimal",
      oninput: () =>
        page.change({ [name]: input.value === `${payout}` ? undefined : input.value }, name),
    });
    page.register(name, {
      show() {
        const text = page.fields[name] ?? `${payout}`;
        if (input.value !== text) input.value = text;
        input.classList.toggle("changed", name in page.fields);
      },
    });
    return [element("label", { for: input.id }, category), input];
  });
  const ownChanges = () =>
    Object.keys(fieldsLike(page, PAYOUT)).filter((name) => name.startsWith(use));
  const reset = button("Reset", () =>
    page.change(Object.fromEntries(ownChanges().map((name) => [name, undefined]))),
  );
  page.register(use, { show: () => (reset.hidden = !ownChanges().length) });
  return group(
    TITLES[use],
    element("div", { class: "paytable" }, rows.flat()),
    errorBox(page, use),
    reset,
  );
}
