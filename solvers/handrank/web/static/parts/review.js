// The Review part. `parts/review.py` lists its fields.

import { button, element } from "../dom.js";
import {
  choiceInput,
  errorBox,
  fileDrop,
  group,
  labelled,
  textField,
  textInput,
} from "../fields.js";
import { fieldsLike } from "../page.js";

const ROOMS =
  "PokerStars, GGPoker, PokerNow, Winamax, CoinPoker, Ignition and Bovada, or PHH and OHH";
const MOST_NAMES_SHOWN = 5;

export const review = {
  title: "Review",
  defaultGame: () => "",
  defaults: () => ({}),
  layout: (page) => [page.text("batch"), page.text("file")],

  form(page) {
    const drop = fileDrop(page, {
      label: "Drop hand histories or a zip here, or choose files",
      multiple: true,
      onupload({ batch, names }) {
        page.described = {};
        const more =
          names.length > MOST_NAMES_SHOWN ? ` and ${names.length - MOST_NAMES_SHOWN} more` : "";
        const files = names.slice(0, MOST_NAMES_SHOWN).join(", ") + more;
        page.change({ ...withoutHand(page), player: undefined, batch, files });
      },
    });
    const about = `It reads ${ROOMS}; up to 500 MB. The files stay on this machine.`;
    const start = [
      drop,
      element("p", { class: "hint" }, page.text("files") || about),
      errorBox(page, "batch"),
    ];
    return page.text("batch") ? [start, playerField(page), handFields(page)] : start;
  },

  questions: (page) => [
    {
      name: "review",
      fields: () => (page.text("batch") ? page.fields : null),
      whenEmpty:
        "Drop your hand histories on the page, to see each player's winnings and all-in EV.",
    },
  ],
};

/** Returns the changes that close the open hand. */
function withoutHand(page) {
  const names = Object.keys(fieldsLike(page, /^(hand$|file$|range-)/));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

function playerField(page) {
  const select = choiceInput(page, "player", (player) =>
    page.change({ ...withoutHand(page), player }),
  );
  const list = ({ names = [] }) =>
    select.setChoices([["", "Everyone"], ...names.map((name) => [name, name])]);
  list({});
  page.register("player", { describe: list });
  return labelled(page, "player", "Player", select);
}

function handFields(page) {
  const number = textInput(page, "hand", {
    placeholder: "its number",
    oninput: () => page.change({ ...withoutHand(page), hand: number.value }, "hand"),
  });
  const close = button("◂ Back to the totals", () => page.change(withoutHand(page)));
  const rangeFields = element("div");
  const ranges = group("What a player might hold", rangeFields, errorBox(page, "ranges"));
  page.register("hand", { show: (hand) => (close.hidden = ranges.hidden = !hand) });

  let listed;
  page.register("ranges", {
    describe({ names }) {
      if (`${names}` === listed) return;
      listed = `${names}`;
      const fields = names.map((name) =>
        textField(page, `range-${name}`, name, { placeholder: "a range, such as TT+,AK" }),
      );
      rangeFields.replaceChildren(...fields);
      for (const input of rangeFields.querySelectorAll("input"))
        input.value = page.text(input.name);
    },
  });
  return [labelled(page, "hand", "Open a hand", number), close, ranges];
}
