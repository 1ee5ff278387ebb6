"""This module finds what each outcome of a deal pays each player, in chips and in prizes.

An *outcome* says just enough about a showdown to settle every side pot. The seats are listed with
the largest stack first, and each has a *lead*: whether its hand is ahead of, even with or behind
the best hand before it. A pot is among the first few seats, so their leads show who wins it.

With stacks of 100, 60 and 25, the outcome (ahead, behind, ahead) gives the main pot to the 25, and
the side pot to the 100. Millions of deals have only a few outcomes, so each payoff is cached.

The first seat may have a choice, so there are two *scenarios*: it calls, or it folds and the others
play on. An outcome has the leads for the call, and then those for the fold if they are needed.

A *seat* is a player in the deal, by number from 0. `Stakes.posted` is what each stack has put in
already, and is given if the first seat may still fold. A high-low game divides each pot into two
*halves*. A winner's *claim* to a pot says, for each half, how many players share it.
"""

from collections.abc import Container, Sequence
from functools import cache

from handrank.deals import Stakes
from handrank.feedback import with_progress
from handrank.rules.evaluator import NOTHING, Strength
from handrank.rules.pots import Claim, outcome_in, share
from handrank.stakes.side_pots import AllIn, ClaimsByPot

Leads = tuple[int, ...]
"""One outcome of a deal, as in `Tally.outcomes`."""
NO_CLAIM: Claim = (0,)
"""The claim of a seat that wins none of a pot."""

# The scenarios, as indexes into `Payoffs._scenarios`.
_CALLED = 0
_FOLDED = 1


class Payoffs:
    """The chips and prizes that one spot's stakes give to each outcome.

    `seats` is how many seats are in the deal. `halves` is 2 in a split-pot game, and otherwise 1.
    """

    def __init__(self, stakes: Stakes, seats: int, halves: int) -> None:
        self.stakes = stakes
        self.seats = range(seats)
        self._halves = halves
        self.all_in = AllIn(stakes, self.seats)
        """The pots if the first seat calls."""
        self._scenarios = [self.all_in]
        # Once the first seat has folded, who wins can change its prize, but not its chips.
        if stakes.posted and stakes.prizes:
            self._scenarios.append(AllIn(stakes, self.seats[1:]))

        self.claims = cache(self._find_claims)
        """Returns the winners' claims to each pot, given an outcome."""
        self._stacks_after = cache(self._find_stacks_after)
        self._prizes_for = cache(self._find_prizes_for)

    @property
    def orders(self) -> tuple[tuple[int, ...], ...]:
        """For each scenario, its seats with the largest stack first. The engine counts their leads.

        There are no such lists if a seat's payoff follows from its own share of the main pot. The
        engine always counts those shares, and has faster methods when it needs nothing more.
        """
        is_one_pot_of_chips = len(self.all_in.contested) == 1 and not self.stakes.prizes
        if len(self.seats) <= 2 or is_one_pot_of_chips:
            return ()
        return tuple(scenario.order for scenario in self._scenarios)

    def outcome(self, halves: Sequence[Sequence[Strength]]) -> Leads:
        """Returns the outcome of one showdown, given every seat's strength for each half.

        This is for a spot whose cards are all known, so that the engine has no deals to count.
        """
        return outcome_in([scenario.order for scenario in self._scenarios], halves)

    def won_by(self, *winners_by_half: Container[int]) -> Leads:
        """Makes up an outcome in which the given seats share each half, and the losers tie.

        If the second half is left out, no hand qualifies for it, so the first half takes the pot.
        """
        # A strength is a category's number and a tiebreak. Winners get category 1, and losers 0.
        halves: list[list[Strength]] = [
            [(int(seat in winners), ()) for seat in self.seats] for winners in winners_by_half
        ]
        if len(halves) < self._halves:
            halves.append([NOTHING] * len(self.seats))
        return self.outcome(halves)

    def chips(self, seat: int, leads: Leads) -> float:
        """Returns a seat's stack after this outcome, if the first seat calls."""
        return self._stacks_after(leads, _CALLED)[seat]

    def prize(self, seat: int, leads: Leads) -> float:
        """Returns a seat's expected prize after this outcome, if the first seat calls."""
        return self._prizes_for(self._stacks_after(leads, _CALLED))[seat]

    def prize_before(self, seat: int) -> float:
        """Returns a seat's expected prize with the stacks as they are before the deal."""
        return self._prizes_for(tuple(map(float, self.stakes.stacks)))[seat]

    def value_of_calling(self, leads: Leads) -> float:
        """Returns what calling gives the first seat in this outcome.

        That is its prize if there are prizes, or else its stack. If there is only a price to call
        and no stacks, it is the chips won or lost.
        """
        if self.stakes.prizes:
            return self.prize(0, leads)
        price = self.stakes.call
        if price is None:
            return self.chips(0, leads)
        main_pot_claims = self.claims(leads)[0]
        share_won = share(main_pot_claims.get(0, NO_CLAIM))
        return float(self.stakes.pot + price) * share_won - price

    def value_of_folding(self, leads: Leads) -> float:
        """Returns what folding gives the first seat in this outcome, in the same unit as calling.

        That is its prize if there are prizes, which depends on who wins among the others. Otherwise
        it is its stack, less what it has posted. If there is only a price to call and no stacks, it
        is 0, since nothing more is won or lost.

        The first seat must have a choice: the stakes must have `posted` chips, or a `call`. Prizes
        never come with a `call`, so if there are prizes, the `_FOLDED` scenario exists.
        """
        stakes = self.stakes
        if stakes.prizes:
            return self._prizes_for(self._stacks_after(leads, _FOLDED))[0]
        if stakes.posted:
            return float(stakes.stacks[0] - stakes.posted[0])
        return 0.0

    def find_prizes(self, outcomes: Sequence[Leads]) -> None:
        """Works out and caches the prizes for these outcomes, before any is asked for.

        Doing them all at once lets it show progress, and refuse a job that would take too long.
        """
        from handrank.stakes.prize_model import check_time_for

        check_time_for(len(outcomes), len(self.stakes.stacks), len(self.stakes.prizes))
        for leads in with_progress(outcomes, "finding each outcome's prizes", step=20):
            for scenario in range(len(self._scenarios)):
                self._prizes_for(self._stacks_after(leads, scenario))

    def _find_claims(self, leads: Leads, scenario: int = _CALLED) -> ClaimsByPot:
        """Returns the winners' claims to each pot, from the leads that belong to the scenario."""
        end_of_call = self._halves * len(self.seats)  # The call has a lead for each half and seat.
        own_leads = leads[:end_of_call] if scenario == _CALLED else leads[end_of_call:]
        return self._scenarios[scenario].claims(own_leads)

    def _find_stacks_after(self, leads: Leads, scenario: int) -> tuple[float, ...]:
        """Returns every player's stack after this outcome, in one scenario."""
        stacks = self._scenarios[scenario].stacks_after(self.claims(leads, scenario))
        return tuple(map(float, stacks))

    def _find_prizes_for(self, stacks: tuple[float, ...]) -> list[float]:
        """Returns every player's expected prize, if the deal leaves these stacks."""
        # The model loads NumPy, which a question about chips alone may not need.
        from handrank.stakes.prize_model import prizes_after

        stacks_before = [float(stack) for stack in self.stakes.stacks]
        prizes = [float(prize) for prize in self.stakes.prizes]
        return prizes_after(stacks, stacks_before, prizes)
