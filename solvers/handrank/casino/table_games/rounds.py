"""The rules of a table game's round: what may be bet at each decision, and what each ending gains.

They come from the ruleset's own `bets_allowed` and `gain`, so every answer is checked. Asking about
all the ways that a round can go gives a tree, for `engine/decisions/` to value. Its nodes are a
`Choice` for a decision, and a `RoundEnd` for a fold or a showdown.

All amounts are in antes. `Bets` are the amounts bet at each decision so far, with 0 for a check.
`bet.decisions` has how many of the board's cards are out at each decision. A showdown's *case* is
whether the dealer qualifies, and who wins.

A hand's *standing* says which thresholds it reaches. Hands that reach the same ones are a *grade*,
and the ruleset is asked about only the least standing of each.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from numbers import Integral, Real

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.engine.decisions.tree import (
    SHOWDOWN_CASES,
    Choice,
    Node,
    RoundEnd,
    ShowdownCase,
    ShowdownTerms,
    needs_dealer,
)
from handrank.feedback import note
from handrank.rules.bets import MAX_BET, MAX_PAYOUT, TableBet
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rules.game import Game
from handrank.rules.standings import standing_so_far
from handrank.rules.thresholds import ANY_HAND, Standing, threshold_of

MAX_OPTIONS = 20
"""The most options that one decision may have."""
MAX_WAYS_TO_BET = 2000
"""The most sequences of bets that may reach a showdown."""
MAX_GRADES = 500
UNNAMED_BETS = "bets"
"""The name under which `play` reports a gain, or a loss, that has no name of its own."""

BetOrFold = int | None
"""An option of a decision: the antes to bet, which are 0 for a check; or None to fold."""


@dataclass(frozen=True)
class TableRound:
    """A game's `TableBet`, with checked answers from its rule. A bad answer raises `RuleError`."""

    game: Game
    bet: TableBet
    _asked_by_gain: dict[object, Standing] = field(default_factory=dict, init=False)
    """The thresholds that `gain` has asked about so far, by how it stated them."""

    def staked(self, bets: Bets) -> int:
        """Returns all that is staked after these bets, the opening bets included."""
        return sum(self.bet.opening_bets.values()) + sum(bets)

    def options(self, bets: Bets, standing: Standing | None = None) -> list[BetOrFold]:
        """Returns the options of the decision after these bets: any fold, then rising amounts.

        With the `standing` of the player's cards so far, it leaves out the bets that need more.
        """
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
        options = [*fold, *sorted({int(amount) for amount in amounts})]
        if all(self.needs_of(option) > ANY_HAND.standing for option in options):
            raise self.game.rule_error(
                f"every choice for seen={seen} and bets={bets} is in bet_needs; expected one that"
                " any hand may take, such as FOLD"
            )
        if standing is None:
            return options
        return [option for option in options if standing >= self.needs_of(option)]

    def standing_for_bets(self, hand: Cards, board: Cards) -> Standing | None:
        """Returns the standing of the player's cards so far, or None if no bet needs one."""
        return standing_so_far(self.game, hand, board) if self.bet.bet_needs else None

    def needs_of(self, option: BetOrFold) -> Standing:
        threshold = ANY_HAND if option is None else self.bet.bet_needs.get(option, ANY_HAND)
        return threshold.standing

    def amounts_allowed(self, bets: Bets, standing: Standing | None = None) -> list[int]:
        """Returns the options of the decision after these bets, without any fold."""
        return [option for option in self.options(bets, standing) if option is not None]

    def with_least_bets(self, bets: Bets, length: int) -> Bets:
        """Returns these bets, made up to `length` with the least at each later decision."""
        while len(bets) < length:
            bets += (min(self.amounts_allowed(bets)),)
        return bets

    def showdown_gains(
        self, bets: Bets, standing: Standing, case: ShowdownCase
    ) -> Mapping[str, float]:
        """Returns the gain of each bet by name, for a player whose hand has this standing.

        The gains are those that the ruleset's `gain` gives, with any ante bonus added.
        """
        staked = self.staked(bets)
        qualifies = case.dealer_qualifies
        result = case.result
        rung, _ = standing
        reaches = partial(self._reaches, standing)
        ending = Ending(
            bets, staked, result, qualifies, rung, self.game.rungs, self.bet.pays, reaches
        )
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

    def _reaches(self, standing: Standing, stated: object) -> bool:
        """Answers `Ending.at_least`, and notes the threshold."""
        if stated not in self._asked_by_gain:
            try:
                self._asked_by_gain[stated] = threshold_of(self.game.ruleset, stated).standing
            except ValueError as error:
                raise ValueError(f"at_least was given {error}") from None
        return standing >= self._asked_by_gain[stated]

    def fold_gains(self, bets: Bets) -> Mapping[str, float]:
        """Returns the gain of each bet by name, for a player who folds and so loses them all."""
        gains = {UNNAMED_BETS: -sum(bets)} if any(bets) else {}
        for name, antes in self.bet.opening_bets.items():
            gains[name] = gains.get(name, 0) - antes
        return gains

    @cached_property
    def _graded_tree(self) -> tuple[tuple[Standing, ...], Choice]:
        """The least standing of each grade, and the tree with those grades.

        Only running `gain` shows which thresholds it asks about. So the tree is built again, with
        finer grades, until it has asked about no new one.
        """
        while True:
            grades = self._grades_so_far()
            if len(grades) > MAX_GRADES:
                raise self.game.rule_error(
                    f"it has too many categories and thresholds; expected {MAX_GRADES} at most"
                )
            builder = _TreeBuilder(self, grades)
            tree = builder.choice_after(bets=())
            if self._grades_so_far() == grades:
                self._note_unused_needs(builder.options_seen)
                return grades, tree

    def _note_unused_needs(self, options: set[BetOrFold]) -> None:
        """Tells of a likely slip in `bet_needs`. It is no error, since it may be inherited."""
        for bet in sorted(self.bet.bet_needs.keys() - options):
            note(f"bet_needs[{bet}] has no effect, since bets_allowed never gives {bet}")

    def _grades_so_far(self) -> tuple[Standing, ...]:
        categories: list[Standing] = [(rung, ()) for rung in range(len(self.game.rungs))]
        stated = [needs.standing for needs in (self.bet.dealer_needs, *self.bet.bet_needs.values())]
        return tuple(sorted({*categories, *stated, *self._asked_by_gain.values()}))

    @property
    def tree(self) -> Choice:
        """The first decision, and all that may follow it."""
        _, tree = self._graded_tree
        return tree

    @cached_property
    def showdown(self) -> ShowdownTerms:
        """What the engine needs to settle a showdown. A dealer who never matters gets no cards."""
        bet = self.bet
        grades, tree = self._graded_tree
        has_dealer = bet.dealer_shows or needs_dealer(tree)
        dealer_size = bet.dealer_hole if has_dealer else 0
        qualifying_grade = grades.index(bet.dealer_needs.standing)
        return ShowdownTerms(grades, dealer_size, bet.dealer_shows, qualifying_grade)

    @cached_property
    def most_staked(self) -> int:
        """The most that a player can stake in one round."""
        return _most_staked_in(self.tree)

    def nodes_after(self, bets: Bets, options: Iterable[BetOrFold]) -> list[Node]:
        """Returns what follows from some options of the decision after these bets."""
        builder = _TreeBuilder(self, self.showdown.grades)
        return [builder.node_after(bets, option, first_option=0) for option in options]


class _TreeBuilder:
    """Builds a round's tree for some grades. It refuses one that is too large before finishing."""

    def __init__(self, rules: TableRound, grades: tuple[Standing, ...]) -> None:
        self._rules = rules
        self._grades = grades
        self._showdown_count = 0
        self.options_seen: set[BetOrFold] = set()

    def choice_after(self, bets: Bets, first_option: int | None = None) -> Choice:
        """Returns the decision after these bets. `first_option` led to it, if it isn't first."""
        rules = self._rules
        options = rules.options(bets)
        self.options_seen.update(options)
        nodes = tuple(
            self.node_after(bets, option, index if first_option is None else first_option)
            for index, option in enumerate(options)
        )
        needs = tuple(self._grades.index(rules.needs_of(option)) for option in options)
        return Choice(rules.bet.decisions[len(bets)], nodes, needs)

    def node_after(self, bets: Bets, option: BetOrFold, first_option: int) -> Node:
        """Returns what follows an option: a decision that has several options, or else the end."""
        rules = self._rules
        if option is None:
            staked = rules.staked(bets)
            loss_by_case = (float(-staked),) * len(SHOWDOWN_CASES)
            return RoundEnd(staked, (loss_by_case,) * len(self._grades), first_option)
        bets = (*bets, option)
        if len(bets) < len(rules.bet.decisions):
            choice = self.choice_after(bets, first_option)
            return choice if len(choice.options) > 1 else choice.options[0]
        self._showdown_count += 1
        if self._showdown_count > MAX_WAYS_TO_BET:
            raise rules.game.rule_error(
                f"bets_allowed gives too many ways to bet; expected {MAX_WAYS_TO_BET:,} at most"
            )
        gains = tuple(self._gain_by_case(bets, standing) for standing in self._grades)
        return RoundEnd(rules.staked(bets), gains, first_option)

    def _gain_by_case(self, bets: Bets, standing: Standing) -> tuple[float, ...]:
        """Returns the whole gain in each of the `SHOWDOWN_CASES`, for a hand of this standing."""
        totals = []
        for case in SHOWDOWN_CASES:
            # If every dealer's hand qualifies, the ruleset isn't asked about one that doesn't.
            if self._rules.bet.dealer_needs is ANY_HAND:
                case = case._replace(dealer_qualifies=True)
            totals.append(float(sum(self._rules.showdown_gains(bets, standing, case).values())))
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
