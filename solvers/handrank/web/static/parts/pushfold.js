// The Push or fold part. `parts/pushfold.py` lists its fields.

import { fieldWithPanels } from "../cards.js";
import { button, element } from "../dom.js";
import { choiceInput, folded, gameField, labelled, newId, row, textField } from "../fields.js";
import { numbersOf, pluginOr } from "../page.js";
import { rangeEditor } from "../range.js";

const suits = (game) => game.hasPushFold;
const MOST_GRIDS_AT_ONCE = 2;

export const pushfold = {
  title: "Push or fold",
  defaultGame: (games) => pluginOr("holdem", games, suits),
  defaults: () => ({ stacks: "10, 10" }),
  layout: (page) => numbersOf(page, "held"),

  form(page) {
    const numbers = numbersOf(page, "held");
    const next = (numbers.at(-1) ?? 0) + 1;
    const isTaken = (choice) => numbers.some((number) => page.text(`hold${number}`) === choice);
    const addHold = () => {
      const free = holdChoices(page).findLast((choice) => !isTaken(choice));
      page.change({ [`hold${next}`]: free ?? "BB calls", [`held${next}`]: "15%" });
    };
    return [
      gameField(page, suits),
      textField(page, "stacks", "Stacks", {
        hint: "In the order of action, ending with the small and the big blind. Up to 10 players.",
      }),
      row(
        textField(page, "blinds", "Blinds", { placeholder: "0.5/1" }),
        textField(page, "ante", "Ante", { placeholder: "0" }),
        textField(page, "big_blind_ante", "Big-blind ante", { placeholder: "0" }),
      ),
      folded(
        page,
        "Tournament: prizes and bounties",
        ["prizes", "others", "bounties"],
        textField(page, "prizes", "Prizes", {
          placeholder: "50, 30, 20",
          hint: "Those still to be won, for ICM.",
        }),
        textField(page, "others", "Other stacks", { hint: "Everyone left who is not in Stacks." }),
        textField(page, "bounties", "Bounties", {
          hint: "For knocking out each player, or one for all.",
        }),
      ),
      page.game?.hasPushFold && numbers.map((number) => holdField(page, number)),
      button("Hold a player to a range", addHold),
    ];
  },

  questions: (page) => [
    {
      name: "pushfold",
      // Choosing a decision to look at changes nothing that needs solving.
      fields: () => ({ ...page.fields, decision: undefined }),
      onAnswer: (answers) => browseDecisions(page, answers),
    },
  ],
};

function holdChoices(page) {
  const positions = page.described.stacks?.positions ?? ["SB", "BB"];
  const shoves = positions.slice(0, -1).map((position) => `${position} shoves`);
  const calls = positions.slice(1).map((position) => `${position} calls`);
  return [...shoves, ...calls];
}

function holdField(page, number) {
  const [who, name] = [`hold${number}`, `held${number}`];
  const select = choiceInput(page, who);
  const listChoices = () => select.setChoices(holdChoices(page).map((choice) => [choice, choice]));
  listChoices();
  page.register("stacks", { describe: listChoices });
  const remove = button("Remove", () => page.change({ [who]: undefined, [name]: undefined }));
  const panels = { Range: rangeEditor(page, name, `held range ${number}`) };
  return element(
    "div",
    { class: "player" },
    labelled(page, who, "Hold", select),
    fieldWithPanels(page, name, "To this range", {
      panels,
      placeholder: "no hands",
      extras: [remove],
      open: "Range",
    }),
  );
}

/** Shows one decision's grid at a time, with a list to choose from, if there are many. */
function browseDecisions(page, answers) {
  const sections = [...answers.querySelectorAll(".side-by-side > section")];
  if (sections.length <= MOST_GRIDS_AT_ONCE) return;
  const headings = sections.map((section) => section.querySelector("h2").textContent);
  const names = headings.map((heading) => heading.split(":")[0]);
  const options = names.map((name, index) => element("option", { value: name }, headings[index]));
  const select = element(
    "select",
    { id: newId(), onchange: () => choose(select.selectedIndex) },
    options,
  );
  const show = (name) => {
    select.selectedIndex = Math.max(names.indexOf(name), 0);
    sections.forEach((section, index) => (section.hidden = index !== select.selectedIndex));
  };
  const choose = (index) => page.change({ decision: names.at(index % names.length) }, "decision");
  const chooser = element(
    "div",
    { class: "chooser" },
    element("label", { for: select.id }, "Decision"),
    button("◂", () => choose(select.selectedIndex - 1), { "aria-label": "Previous decision" }),
    select,
    button("▸", () => choose(select.selectedIndex + 1), { "aria-label": "Next decision" }),
  );

  // The grids go together below the list, in place of the groups and headings that they came in.
  const groups = [...answers.querySelectorAll(".side-by-side")];
  groups[0].before(chooser, ...sections);
  for (const group of groups) {
    if (group.previousElementSibling.tagName === "H2") group.previousElementSibling.remove();
    group.remove();
  }
  page.register("decision", { show });
  show(page.text("decision"));
}
