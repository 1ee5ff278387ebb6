"""The rules of a table game's round: what may be bet at each decision, and what each ending gains.

They come from the ruleset's own `bets_allowed` and `gain`, so every answer is checked. Asking about
all the ways that a round can go gives a tree, for `engine/decisions/` to value. Its nodes are a
`Choice` for a decision, a `Fold`, and a `RoundEnd` for a showdown.

All amounts are in antes. `Bets` are the amounts bet at each decision so far, with 0 for a check.
`bet.decisions` has how many of the board's cards are out at each decision. A *rung* is a category's
number, from 0 for the weakest. A showdown's *case* is whether the dealer qualifies, and who wins.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from numbers import Integral, Real

from more_itertools import take

from handrank.engine.decisions.tree import (
    SHOWDOWN_CASES,
    Choice,
    Fold,
    Node,
    RoundEnd,
    ShowdownCase,
    needs_dealer,
)
from handrank.rules.bets import ANY_HAND, MAX_BET, MAX_PAYOUT, TableBet
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rules.game import Game

MAX_OPTIONS = 20
"""The most options that one decision may have."""
MAX_WAYS_TO_BET = 2000
"""The most sequences of bets that may reach a showdown."""
UNNAMED_BETS = "bets"
"""The name under which `play` reports a gain, or a loss, that has no name of its own."""

BetOrFold = int | None
"""An option of a decision: the antes to bet, which are 0 for a check; or None to fold."""


@dataclass(frozen=True)
class TableRound:
    """A game's `TableBet`, with checked answers from its rule. A bad answer raises `RuleError`."""

    game: Game
    bet: TableBet

    def staked(self, bets: Bets) -> int:
        """Returns all that is staked after these bets, the opening bets included."""
        return sum(self.bet.opening_bets.values()) + sum(bets)

    def options(self, bets: Bets) -> list[BetOrFold]:
        """Returns the options of the decision after these bets: any fold, then rising amounts."""
        seen = self.bet.decisions[len(bets)]
        with self.game.running_rule(f"in bets_allowed({seen}, {bets})"):
            answer = self.bet.bets_allowed(seen, bets)
            is_list = isinstance(answer, Iterable) and not isinstance(answer, str)
            # A generator may never end, and one choice too many is enough to refuse it.
            choices = take(MAX_OPTIONS + 1, answer) if is_list else []
        amounts = [choice for choice in choices if choice != FOLD]
        if len(choices) > MAX_OPTIONS or not amounts or not all(map(_is_amount, amounts)):
            raise self.game.rule_error(
                f"bets_allowed gave {choices or answer!r:.60} for seen={seen} and bets={bets};"
                f" expected a tuple of up to {MAX_OPTIONS} choices: FOLD if it is allowed, and at"
                f" least one whole number of antes, from 0 to {MAX_BET:,}"
            )
        fold: list[BetOrFold] = [None] if FOLD in choices else []
        return [*fold, *sorted({int(amount) for amount in amounts})]

    def amounts_allowed(self, bets: Bets) -> list[int]:
        """Returns the options of the decision after these bets, without any fold."""
        return [option for option in self.options(bets) if option is not None]

    def with_least_bets(self, bets: Bets, length: int) -> Bets:
        """Returns these bets, made up to `length` with the least allowed at each later decision.

        They stand in for earlier bets that a user didn't state.
        """
        while len(bets) < length:
            bets += (min(self.amounts_allowed(bets)),)
        return bets

    def showdown_gains(self, bets: Bets, rung: int, case: ShowdownCase) -> Mapping[str, float]:
        """Returns the gain of each bet by name, for a player whose hand is on this rung.

        The gains are those that the ruleset's `gain` gives, with any ante bonus added.
        """
        staked = self.staked(bets)
        qualifies = case.dealer_qualifies
        result = case.result
        ending = Ending(bets, staked, result, qualifies, rung, self.game.rungs, self.bet.pays)
        with self.game.running_rule("in gain"):
            answer = self.bet.gain(ending)
        bonus = ending.payout(otherwise=0, pays=self.bet.bonus)
        if bonus:
            answer = {**_gains_by_name(answer), "ante bonus": bonus}
        gains = _gains_by_name(answer)
        if not all(isinstance(name, str) and _is_gain(gain) for name, gain in gains.items()):
            expected = "a number of antes, or a dict of them by each bet's name"
        elif sum(gains.values()) < -staked:
            expected = f"a loss of at most the {staked} staked"
        else:
            return gains
        raise self.game.rule_error(
            f"gain gave {answer!r:.60} for {ending.category}, with bets={bets}, result={result} and"
            f" dealer_qualifies={qualifies}; expected {expected}"
        )

    def fold_gains(self, bets: Bets) -> Mapping[str, float]:
        """Returns the gain of each bet by name, for a player who folds and so loses them all."""
        gains = {UNNAMED_BETS: -sum(bets)} if any(bets) else {}
        for name, antes in self.bet.opening_bets.items():
            gains[name] = gains.get(name, 0) - antes
        return gains

    @cached_property
    def tree(self) -> Choice:
        """The first decision, and all that may follow it."""
        return self.tree_after(())

    @cached_property
    def has_dealer(self) -> bool:
        """Whether the dealer gets a hand, which happens only if some gain depends on it."""
        return needs_dealer(self.tree)

    @cached_property
    def most_staked(self) -> int:
        """The most that a player can stake in one round."""
        return _most_staked_in(self.tree)

    def tree_after(self, bets: Bets) -> Choice:
        """Returns the decision that comes after these bets, and all that may follow it."""
        return self._choice_after(bets, showdown_numbers=count(1))

    def _choice_after(self, bets: Bets, showdown_numbers: Iterator[int]) -> Choice:
        """Returns the node for the decision that comes after these bets.

        Each showdown in the tree takes the next of the `showdown_numbers`, so that a tree that is
        too large is refused before it is finished.
        """
        options: list[Node] = []
        for option in self.options(bets):
            if option is None:
                options.append(Fold(self.staked(bets)))
            else:
                options.append(self._node_after((*bets, option), showdown_numbers))
        return Choice(self.bet.decisions[len(bets)], tuple(options))

    def _node_after(self, bets: Bets, showdown_numbers: Iterator[int]) -> Node:
        """Returns the next decision that has more than one option, or else the showdown."""
        if len(bets) < len(self.bet.decisions):
            choice = self._choice_after(bets, showdown_numbers)
            return choice if len(choice.options) > 1 else choice.options[0]
        if next(showdown_numbers) > MAX_WAYS_TO_BET:
            raise self.game.rule_error(
                f"bets_allowed gives too many ways to bet; expected {MAX_WAYS_TO_BET:,} at most"
            )
        gains = tuple(self._gain_by_case(bets, rung) for rung in range(len(self.game.rungs)))
        return RoundEnd(self.staked(bets), gains)

    def _gain_by_case(self, bets: Bets, rung: int) -> tuple[float, ...]:
        """Returns the whole gain in each of the `SHOWDOWN_CASES`, for a hand on this rung."""
        totals = []
        for case in SHOWDOWN_CASES:
            # If every dealer's hand qualifies, the ruleset isn't asked about one that doesn't.
            if self.bet.dealer_needs is ANY_HAND:
                case = case._replace(dealer_qualifies=True)
            totals.append(float(sum(self.showdown_gains(bets, rung, case).values())))
        return tuple(totals)


def _most_staked_in(node: Node) -> int:
    if isinstance(node, Choice):
        return max(_most_staked_in(option) for option in node.options)
    return int(node.staked)


def _gains_by_name(gain: Gain) -> Mapping[str, float]:
    """Returns a ruleset's answer as a mapping. It may have given one number for all the bets."""
    return gain if isinstance(gain, Mapping) else {UNNAMED_BETS: gain}


def _is_amount(value: object) -> bool:
    """Whether a value is a number of antes that may be bet."""
    return isinstance(value, Integral) and 0 <= int(value) <= MAX_BET


def _is_gain(value: object) -> bool:
    """Whether a value is a number within the limits of a gain. Infinity and NaN are not."""
    return isinstance(value, Real) and value < MAX_PAYOUT * MAX_BET and not value < -MAX_PAYOUT
