"""A round at a table, as a ruleset states it. Each answer of the ruleset's is checked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from numbers import Integral, Real
from typing import NoReturn, cast

from more_itertools import take

from handrank.casino.paytables import MAX_PAYOUT, Paytable
from handrank.engine.decisions.tree import CASES, Choice, Fold, Node, RoundEnd, needs_dealer
from handrank.rules.categories import Category
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rules.faults import fault, running_plugin
from handrank.rules.game import Game
from handrank.rules.hand import Hand, shape_in, strength_of

MAX_BET, MAX_OPTIONS, MAX_WAYS = 1000, 20, 2000
LATER_BETS = "bets"
"""The name of a gain that isn't given by name."""

Option = int | None
"""The antes bet, or None to fold."""


@dataclass(frozen=True)
class Round:
    """The `Ruleset` explains the fields."""

    game: Game
    opening_bets: Mapping[str, int]
    decisions: Sequence[int]
    dealer_needs: Category | str
    dealer_shows: int
    pays: Paytable
    bets_allowed: Callable[[int, Bets], Iterable[int | str]]
    gain: Callable[[Ending], Gain]

    def staked(self, bets: Bets) -> int:
        return sum(self.opening_bets.values()) + sum(bets)

    def options(self, bets: Bets) -> list[Option]:
        """Returns those of the decision after these bets: any fold, and then from the least."""
        seen = self.decisions[len(bets)]
        with running_plugin(self.game.ruleset._defined_at, f"in bets_allowed({seen}, {bets})"):
            given = self.bets_allowed(seen, bets)
            is_list = isinstance(given, Iterable) and not isinstance(given, str)
            found = take(MAX_OPTIONS + 1, given) if is_list else []
        amounts = [it for it in found if it != FOLD]
        if len(found) > MAX_OPTIONS or not (amounts and all(map(_is_amount, amounts))):
            self._refuse(
                f"bets_allowed gave {found or given!r:.60} for seen={seen} and bets={bets};"
                f" expected a tuple of up to {MAX_OPTIONS} choices: FOLD if it is allowed, and at"
                f" least one whole number of antes, from 0 to {MAX_BET:,}"
            )
        folding: list[Option] = [None] if FOLD in found else []
        return [*folding, *sorted(set(map(int, amounts)))]

    def least_bets(self, decisions: int, made: Bets = ()) -> Bets:
        """Returns the bets `made`, and then the least allowed, up to so many decisions."""
        while len(made) < decisions:
            made += (min(it for it in self.options(made) if it is not None),)
        return made

    def gains(self, bets: Bets, rung: int, qualified: bool, result: int) -> Mapping[str, float]:
        """Returns the gain of each bet, by name."""
        staked = self.staked(bets)
        ending = Ending(bets, staked, result, qualified, rung, self.game.rungs, self.pays)
        with running_plugin(self.game.ruleset._defined_at, "in gain"):
            given = self.gain(ending)
        gains = given if isinstance(given, Mapping) else {LATER_BETS: given}
        if not all(isinstance(name, str) and _is_gain(it) for name, it in gains.items()):
            expected = "a number of antes, or a dict of them by each bet's name"
        elif sum(gains.values()) < -staked:
            expected = f"a loss of at most the {staked} staked"
        else:
            return gains
        raise fault(
            self.game.ruleset,
            f"gain gave {given!r:.60} for {ending.category}, with bets={bets}, result={result} and"
            f" dealer_qualifies={qualified}; expected {expected}",
        )

    def losses(self, bets: Bets) -> Mapping[str, float]:
        """Like `gains`, for a fold after these bets."""
        later = {LATER_BETS: -sum(bets)} if any(bets) else {}
        return later | {name: later.get(name, 0) - it for name, it in self.opening_bets.items()}

    @cached_property
    def whole(self) -> Choice:
        """The first decision, and all that may follow."""
        return self.decision_after(())

    @cached_property
    def has_dealer(self) -> bool:
        return needs_dealer(self.whole)

    @cached_property
    def most_staked(self) -> int:
        def most_in(node: Node) -> float:
            return max(map(most_in, node.options)) if isinstance(node, Choice) else node.staked

        return int(most_in(self.whole))

    def decision_after(self, made: Bets) -> Choice:
        ways = count(1)

        def after(bets: Bets) -> Node:
            if len(bets) < len(self.decisions):
                fold = Fold(self.staked(bets))
                options = [fold if it is None else after((*bets, it)) for it in self.options(bets)]
                is_forced = len(options) == 1 and bets != made
                return options[0] if is_forced else Choice(self.decisions[len(bets)], (*options,))
            if next(ways) > MAX_WAYS:
                self._refuse(
                    f"bets_allowed gives too many ways to bet; expected {MAX_WAYS:,} at most"
                )
            return RoundEnd(self.staked(bets), tuple(self._by_case(bets, it) for it in rungs))

        rungs = range(len(self.game.rungs))
        return cast(Choice, after(made))

    def _by_case(self, bets: Bets, rung: int) -> tuple[float, ...]:
        cases = ((qualified or not self.dealer_needs, result) for qualified, result in CASES)
        return tuple(float(sum(self.gains(bets, rung, *case).values())) for case in cases)

    def _refuse(self, problem: str) -> NoReturn:
        raise fault(self.game.ruleset, problem)


def qualifies(game: Game, needs: Category | str, hand: Hand) -> bool:
    """Whether a dealer's hand is at least what it `needs`; or with ranks in lowball, at most."""
    rung, _ = strength_of(hand)
    if not isinstance(needs, str):
        return rung >= game.rungs.index(needs)
    needed = sorted((game.deck.values[label] for label in needs), reverse=True)
    ranks = list(shape_in(hand).ranks[: len(needed)])
    if game.lowest_wins:
        return not needed or (rung == len(game.ladder) - 1 and ranks <= needed)
    return rung > 0 or ranks >= needed


def _is_amount(value: object) -> bool:
    return isinstance(value, Integral) and 0 <= int(value) <= MAX_BET


def _is_gain(value: object) -> bool:
    return isinstance(value, Real) and value < MAX_PAYOUT * MAX_BET and not value < -MAX_PAYOUT
