"""How often each category is dealt, and what a bet on the categories is worth."""

from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from handrank.engine.effort import Effort
from handrank.engine.frequencies import frequencies_of
from handrank.engine.tally import Z95, margin_of
from handrank.errors import InputError, Notify
from handrank.rules.categories import Category
from handrank.rules.memo import memo_of
from handrank.rules.paytables import Paytable, by_rung
from handrank.rules.ruleset import Ruleset


class Odds(NamedTuple):
    rows: list[tuple[str, int]]
    """Each category's name and count, best first."""
    hands: int
    """How many the game has."""
    ordered: bool
    """Whether each order of the same cards is a hand of its own."""
    interrupted: bool

    @property
    def total(self) -> int:
        return sum(count for _, count in self.rows)

    @property
    def exact(self) -> bool:
        return self.total == self.hands

    def margin(self, count: int) -> float:
        """For a sample, of the chance of a category seen so often."""
        return margin_of(self.total, count, squares=count)


class Bet(NamedTuple):
    pays: Paytable
    edge: float
    """The house's, as a fraction of the stake."""
    margin: float | None


class OddsReport(NamedTuple):
    ruleset: Ruleset
    halves: list[Odds]
    bet: Bet | None
    seed: int


def odds_report(
    ruleset: Ruleset, pays: Paytable | None, effort: Effort, notify: Notify
) -> OddsReport:
    if ruleset.split_with:
        why = f"{ruleset.name} splits the pot, so it has no single ladder"
        if pays is not None:
            raise InputError(f"{why} for a paytable; leave out --pays for the odds of each half")
        notify(f"{why}; each half is counted by itself")
    halves = []
    for half in ruleset.halves:
        halves.append(odds := odds_of(half, effort, notify))
        if not odds.exact:
            notify(f"{ruleset.name} has {odds.hands:,} hands, too many to count; this is a sample")
        if odds.interrupted:
            break
    for note in _inversions(halves[0]):
        notify(note)
    bet = None if pays is None else bet_on(ruleset, halves[0], pays)
    return OddsReport(ruleset, halves, bet, effort.seed)


def odds_of(half: Ruleset, effort: Effort, notify: Notify) -> Odds:
    rule = _categories_alone(half, ordered=False)
    if half.ordered and not memo_of(rule).is_blind:
        rule = _categories_alone(half, ordered=True)
    counts, hands, interrupted = frequencies_of(rule, effort, notify)
    rows = zip((category.name for category in rule.rungs), counts, strict=True)
    return Odds(list(rows)[::-1], hands, rule.ordered or rule.deck.endless, interrupted)


def bet_on(ruleset: Ruleset, odds: Odds, pays: Paytable) -> Bet:
    """Payouts are to one, and the other categories lose the stake."""
    gains = list(zip(odds.rows[::-1], by_rung(ruleset, pays, otherwise=-1), strict=True))
    mean, square = (fsum(n * gain**p for (_, n), gain in gains) / odds.total for p in (1, 2))
    margin = None if odds.exact else Z95 * sqrt(max(square - mean**2, 0) / odds.total)
    return Bet(pays, 0.0 - mean, margin)


def _categories_alone(half: Ruleset, ordered: bool) -> Ruleset:
    """The same rule with no tiebreak, which often lets it have smaller tables."""
    kept = ["name", "ranks", "suits", "wild", "joker", "size", "hole", "board", "deals_up"]
    kept += ["choices", "ladder", "wheel", "lowest_wins", "_defined_at"]
    rule = Ruleset()
    vars(rule).update({name: getattr(half, name) for name in kept}, tiebreak=lambda shape: ())
    rule.ordered = ordered
    if half._is_second_half:
        none = Category("none", lambda shape: not any(each.fits(shape) for each in half.ladder))
        rule.ladder = (*half.ladder, none) if half.lowest_wins else (none, *half.ladder)
    return rule


def _inversions(odds: Odds) -> list[str]:
    """In a sample, only those that chance can't explain."""
    steps = list(pairwise(row for row in odds.rows if row[1]))
    notes = [
        f"{name} is commoner than {below}, which ranks below it"
        for (name, count), (below, fewer) in steps
        if count - fewer > (0 if odds.exact else Z95 * sqrt(count + fewer))
    ]
    everywhere = len(notes) == len(steps) > 1
    return ["each category is commoner than the one below it"] if everywhere else notes
