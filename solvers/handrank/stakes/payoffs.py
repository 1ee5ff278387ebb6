"""What each outcome of a deal is worth to each player, in chips and in prizes."""

from collections.abc import Container, Sequence
from functools import cache

from handrank.deals import Stakes
from handrank.errors import InputError
from handrank.feedback import with_progress
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.pots import outcome_in, share
from handrank.stakes.all_in import AllIn, Claims

MAX_PRIZE_SECONDS = 120
Leads = tuple[int, ...]
"""One outcome of a deal, as in `Tally.outcomes`."""
_CALLED, _FOLDED = 0, 1


class Payoffs:
    def __init__(self, stakes: Stakes, seats: int, halves: int) -> None:
        self.stakes, self.seats, self._halves = stakes, range(seats), halves
        self.all_in = AllIn(stakes, self.seats)
        # If the first seat folds, the others play on. That matters to it only for the prizes.
        plays_on = stakes.posted and stakes.prizes
        self._deals = [self.all_in, *([AllIn(stakes, self.seats[1:])] if plays_on else [])]
        self.claims = cache(self._find_claims)
        self._stacks = cache(self._find_stacks)
        self._prizes = cache(self._find_prizes)

    @property
    def orders(self) -> tuple[tuple[int, ...], ...]:
        """Returns `Job.orders`. There are none if each hand's own claims tell enough."""
        is_simple = len(self.all_in.contested) == 1 and not self.stakes.prizes
        return () if len(self.seats) <= 2 or is_simple else tuple(it.order for it in self._deals)

    def outcome(self, halves: Sequence[Sequence[Strength]]) -> Leads:
        return outcome_in([deal.order for deal in self._deals], halves)

    def won_by(self, *winners: Container[int]) -> Leads:
        """Returns the outcome in which these seats win each half. A half left out has no winner."""
        halves = [[(int(seat in each), ()) for seat in self.seats] for each in winners]
        return self.outcome(halves + [[NOTHING] * len(self.seats)] * (self._halves - len(halves)))

    def chips(self, seat: int, leads: Leads) -> float:
        return self._stacks(leads, _CALLED)[seat]

    def prize(self, seat: int, leads: Leads) -> float:
        return self._prizes(self._stacks(leads, _CALLED))[seat]

    def prize_before(self, seat: int) -> float:
        return self._prizes(tuple(map(float, self.stakes.stacks)))[seat]

    def calling(self, leads: Leads) -> float:
        """Returns the first seat's prize, or else its chips. With no stacks, it is their change."""
        if self.stakes.prizes:
            return self.prize(0, leads)
        if (price := self.stakes.call) is None:
            return self.chips(0, leads)
        return float(self.stakes.pot + price) * share(self.claims(leads)[0].get(0, (0,))) - price

    def folding(self, leads: Leads) -> float:
        stacks, _, posted, _, prizes = self.stakes
        if prizes:
            return self._prizes(self._stacks(leads, _FOLDED))[0]
        return float(stacks[0] - posted[0]) if posted else 0.0

    def find_prizes(self, outcomes: Sequence[Leads]) -> None:
        """Works them all out now, with a progress bar; or refuses, if they would take too long."""
        from handrank.stakes.prize_model import seconds_for

        stacks, *_, prizes = self.stakes
        if len(outcomes) * seconds_for(len(stacks), len(prizes)) > MAX_PRIZE_SECONDS:
            raise InputError(
                f"the prizes for {len(outcomes):,} outcomes would take minutes; expected fewer"
                " hands in the deal, or fewer stacks or prizes"
            )
        for leads in with_progress(outcomes, "finding each outcome's prizes", 20):
            for deal in range(len(self._deals)):
                self._prizes(self._stacks(leads, deal))

    def _find_claims(self, leads: Leads, deal: int = _CALLED) -> Claims:
        cut = self._halves * len(self.seats)
        return self._deals[deal].claims(leads[cut:] if deal == _FOLDED else leads[:cut])

    def _find_stacks(self, leads: Leads, deal: int) -> tuple[float, ...]:
        return tuple(map(float, self._deals[deal].stacks_after(self.claims(leads, deal))))

    def _find_prizes(self, stacks: tuple[float, ...]) -> list[float]:
        from handrank.stakes.prize_model import prizes_after

        before, prizes = ([*map(float, it)] for it in (self.stakes.stacks, self.stakes.prizes))
        return prizes_after(stacks, before, prizes)
