"""Plays a `pushfold` result on real deals, in which folded cards stay out of the deck.

It shares no code with the solver, not even the side pots or ICM.
"""

from functools import cache
from itertools import combinations, product

import numpy as np

import handrank
from handrank.registry import find


class TrueGame:
    """One spot. `play` adds deals, and `gap` and `values` then say how the result fared."""

    def __init__(self, ruleset, stacks, ante=0, prizes=(), bounties=(), **held):
        given = {"ante": ante, "prizes": prizes or None, "bounties": bounties or None}
        self.result = handrank.pushfold(ruleset, stacks, **given, **held)
        self.game = find(ruleset)
        self.ruleset = ruleset
        self.stacks = stacks
        self.ante = ante
        self.prizes = prizes
        self.bounties = bounties or [0] * len(stacks)
        self.blinds = [0] * (len(stacks) - 2) + [0.5, 1]
        self.hands = list(self.result.decisions[0].hands)
        self.ranges = {
            (found.seat - 1, tuple(seat - 1 for seat in found.facing)): np.array(
                [found.hands[hand] for hand in self.hands]
            )
            for found in self.result.decisions
        }
        self.gain_sums = {decision: np.zeros(len(self.hands)) for decision in self.ranges}
        self.reach_sums = {decision: np.zeros(len(self.hands)) for decision in self.ranges}
        self.value_sums = np.zeros(len(stacks))
        self.deals = 0
        self.payoffs = cache(self._payoffs)

        spellings = self.game.deck.spellings
        self.hand_of = np.zeros((max(spellings) + 1,) * 2, int)
        for first, second in product(spellings, repeat=2):
            high, low = spellings[max(first, second)], spellings[min(first, second)]
            suffix = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
            self.hand_of[first, second] = self.hands.index(high[0] + low[0] + suffix)

    def play_every_deal(self):
        def deals_from(cards, sizes):
            if not sizes:
                yield ()
                return
            for chosen in combinations(range(len(cards)), sizes[0]):
                rest = [card for place, card in enumerate(cards) if place not in chosen]
                own = tuple(cards[place] for place in chosen)
                yield from (own + others for others in deals_from(rest, sizes[1:]))

        sizes = [2] * len(self.stacks) + [self.game.board]
        self.play(np.array(list(deals_from(self.game.deck.cards, sizes)), np.uint8))

    def play_random_deals(self, count):
        random = np.random.default_rng(1)
        decks = np.tile(np.array(self.game.deck.cards, np.uint8), (50_000, 1))
        for _ in range(count // len(decks)):
            self.play(random.permuted(decks, axis=1)[:, : 2 * len(self.stacks) + self.game.board])

    def play(self, deals):
        """Each row has the players' hole cards, and then the board."""
        seats = range(len(self.stacks))
        board = deals[:, 2 * len(seats) :]
        holes = [deals[:, 2 * seat : 2 * seat + 2] for seat in seats]
        hands = [self.hand_of[hole[:, 0], hole[:, 1]] for hole in holes]
        strengths = [handrank.evaluate_many(self.ruleset, np.hstack([h, board])) for h in holes]

        def value_from(seat, all_in, reach):
            if seat == len(seats) - 1 and not all_in:
                all_in = (seat,)
            if (seat, all_in) not in self.ranges:
                beaten_by = [sum(strengths[b] > strengths[a] for b in all_in) for a in all_in]
                outcomes = np.ravel_multi_index(beaten_by, (3,) * len(all_in))
                return self.payoffs(all_in).take(outcomes, axis=1)
            chance = self.ranges[seat, all_in][hands[seat]]
            going_in = value_from(seat + 1, (*all_in, seat), reach * chance)
            folding = value_from(seat + 1, all_in, reach * (1 - chance))
            gain = going_in - folding
            size = len(self.hands)
            self.gain_sums[seat, all_in] += np.bincount(hands[seat], reach * gain[seat], size)
            self.reach_sums[seat, all_in] += np.bincount(hands[seat], reach, size)
            return folding + chance * gain

        self.value_sums += value_from(0, (), np.ones(len(deals))).sum(axis=1)
        self.deals += len(deals)

    @property
    def values(self):
        return self.value_sums / self.deals

    @property
    def gap(self):
        """What the best reply gains. In a sample it fits the luck too, so this errs high."""
        by_seat = np.zeros(len(self.stacks))
        for (seat, all_in), sums in self.gain_sums.items():
            by_seat[seat] += (np.maximum(sums, 0) - sums * self.ranges[seat, all_in]).sum()
        return by_seat.max() / self.deals

    def _payoffs(self, all_in):
        outcomes = product(range(3), repeat=len(all_in))
        return np.array([self._payoff(dict(zip(all_in, o, strict=True))) for o in outcomes]).T

    def _payoff(self, beaten_by):
        seats = range(len(self.stacks))
        bets = [self.stacks[s] - self.ante if s in beaten_by else self.blinds[s] for s in seats]
        stacks = [self.stacks[seat] - self.ante - bets[seat] for seat in seats]
        pot = self.ante * len(seats)
        left = dict(beaten_by)
        knocked_out_by = {}
        while left:
            layer = min(bets[seat] for seat in left)
            pot += sum(min(bet, layer) for bet in bets)
            bets = [max(bet - layer, 0) for bet in bets]
            winners = [seat for seat in left if left[seat] == min(left.values())]
            for seat in winners:
                stacks[seat] += pot / len(winners)
            knocked_out_by |= dict.fromkeys(left, winners)
            left = {seat: place for seat, place in left.items() if bets[seat]}
            pot = 0
        if not self.prizes:
            return stacks

        survivors = frozenset(seat for seat in seats if stacks[seat] > 1e-9)
        values = icm_by_recursion(stacks, survivors, self.prizes)
        busted = sorted(set(seats) - survivors, key=lambda seat: -self.stacks[seat])
        for place, seat in enumerate(busted, len(survivors)):
            values[seat] = self.prizes[place] if place < len(self.prizes) else 0
            values[knocked_out_by[seat]] += self.bounties[seat] / len(knocked_out_by[seat])
        return values


def icm_by_recursion(stacks, survivors, prizes):
    @cache
    def among(left):
        values = np.zeros(len(stacks))
        place = len(survivors) - len(left)
        if place < len(prizes):
            for seat in left:
                chance = stacks[seat] / sum(stacks[other] for other in left)
                values[seat] += chance * prizes[place]
                values += chance * among(left - {seat})
        return values

    return among(survivors)
