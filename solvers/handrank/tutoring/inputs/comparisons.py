"""Lists every comparison that a rule makes, and finds pairs of hands that decide each.

A *comparison* is one thing that a right program must know. There are four kinds, named in words:

- two neighbouring categories: `flush against straight`;
- one place of a category's tiebreak: `the 3rd card of the tiebreak in pair`;
- two neighbouring ranks: `the rank K against Q`;
- one way in which wild cards make a category: `1 wild card, with groups of 2-2, as full house`.

Two hands *decide* a comparison if the winner depends on it. These have the same pair, and first
differ at a king against a queen:

>>> from handrank import registry
>>> draw = registry.find("draw")
>>> def hand(text):
...     return [draw.deck.codes[card] for card in text.split()]
>>> Comparisons(draw).decided_by([hand("9s 9h Kd 5c 2s"), hand("9d 9c Qd Jc 8s")])
['the 3rd card of the tiebreak in pair', 'the rank K against Q']

No ruleset lists its comparisons. They are found by trying many pairs of *samples*, which are hands
of every kind with just the cards that play, and noting what each pair decides. A game that has no
samples, such as Omaha, gets random matchups instead, which may miss the rarest comparisons.

A matchup is *clear* if it has a winner, and no card twice. Project Euler's layout allows no others,
so it can't decide every comparison: kickers never decide between hands with four of a kind.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, cycle, islice, pairwise, permutations

from more_itertools import map_reduce, unique_justseen

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.errors import counted, ordinal
from handrank.rules.game import Game, Tiebreak, kept_in_game
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.inputs.sample_hands import fill_out, samples_of
from handrank.tutoring.mistakes.solver import MatchupHands, Solver
from handrank.tutoring.mistakes.tiebreaks import digits_of, rank_digits

PairsByComparison = dict[str, list[MatchupHands]]
"""For the name of each comparison, some pairs of hands that decide it."""

_EXAMPLES_OF_A_COMPARISON = 4
_NEIGHBOURS_TRIED = 16
"""How many random pairs of neighbouring samples are tried for each comparison."""
_AIMED_PAIRS = 100
"""How many random pairs are tried for two neighbouring categories, or for a place of a tiebreak."""
_RANDOM_MATCHUPS = 1500
"""How many matchups are dealt in a game that has no samples."""
_BOARDS_FOR_A_CATEGORY = 30
_NEW_SEATS_AT_A_BOARD = 16


class Comparisons:
    """The comparisons of one game, and matchups that decide them. They depend on no user's seed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.strength = Solver(game).strength
        self._dealer = HandDealer(game, seed=0)
        self._rank_comparisons = _rank_comparisons(game)
        self.ladder = sorted(samples_of(game, self._dealer.random), key=self.strength)
        """The game's samples, from the weakest. It is empty if the game has none."""
        self._random_matchups: list[MatchupHands] = []
        """What stands in for the samples, if there are none."""
        if not self.ladder:
            self._random_matchups = [self._dealer.matchup() for _ in range(_RANDOM_MATCHUPS)]
        rungs = sorted(set(map(self._rung_of, chain(self.ladder, *self._random_matchups))))
        self._neighbouring_rungs = set(pairwise(rungs))
        """The rungs of each two categories that have no reachable category between them."""

    def decided_by(self, pair: MatchupHands) -> list[str]:
        """Returns the names of the comparisons that two hands decide."""
        names = []
        for hand in pair:
            wild_play = self._wild_play(hand)
            if wild_play:
                names.append(wild_play)
        (low_rung, low_tiebreak), (high_rung, high_tiebreak) = sorted(map(self.strength, pair))
        if (low_rung, high_rung) in self._neighbouring_rungs:
            categories = self.game.rungs
            names.append(f"{categories[high_rung].name} against {categories[low_rung].name}")
        elif low_rung == high_rung and low_tiebreak != high_tiebreak:
            names += self._decided_in_tiebreak(low_rung, low_tiebreak, high_tiebreak)
        return names

    def _decided_in_tiebreak(self, rung: int, low: Tiebreak, high: Tiebreak) -> list[str]:
        """Returns the comparisons that are decided where two tiebreaks of a rung first differ."""
        game = self.game
        digits = zip(digits_of(game, low), digits_of(game, high), strict=False)
        for place, (low_digit, high_digit) in enumerate(digits, 1):
            if low_digit == high_digit:
                continue
            if game.scoring:  # In a game with points, the first digit is the score.
                return ["the score" if place == 1 else "the tiebreak"]
            of_place = f"the {ordinal(place)} card of the tiebreak in {game.rungs[rung].name}"
            of_ranks = self._rank_comparisons.get(frozenset([low_digit, high_digit]))
            return [of_place, of_ranks] if of_ranks else [of_place]
        return []

    def _wild_play(self, hand: Cards) -> str | None:
        """Names the way in which a hand's wild cards make its category.

        It returns None if the hand has no wild card, or has spare cards, so that one may not play.
        """
        game = self.game
        symbols = game.deck.symbols_of(hand)
        if WILD not in symbols or len(hand) > game.size:
            return None
        wilds = counted(symbols.count(WILD), "wild card")
        category = game.rungs[self._rung_of(hand)].name
        groups = sorted(Counter(symbols.replace(WILD, "")).values(), reverse=True)
        if not groups:
            return f"{wilds} as {category}"
        return f"{wilds}, with groups of {'-'.join(map(str, groups))}, as {category}"

    def _rung_of(self, hand: Cards) -> int:
        rung, _ = self.strength(hand)
        return rung

    def _digits_of(self, hand: Cards) -> tuple[int, ...]:
        _, tiebreak = self.strength(hand)
        return digits_of(self.game, tiebreak)

    @cached_property
    def samples_by_rung(self) -> dict[int, list[Cards]]:
        """The samples of each category, by its rung. All are in order, from the weakest."""
        return dict(map_reduce(self.ladder, self._rung_of))

    # Examples, which are ready to give to a program.

    def examples(self, only_clear: bool = False) -> PairsByComparison:
        """Returns a few matchups for each comparison that can be decided; if asked, clear ones."""
        return self._clear_examples if only_clear else self._any_examples

    @cached_property
    def _any_examples(self) -> PairsByComparison:
        return self._find_examples(self.dealt)

    @cached_property
    def _clear_examples(self) -> PairsByComparison:
        return self._find_examples(self.deal_clear)

    def _find_examples(
        self, deal: Callable[[MatchupHands], MatchupHands | None]
    ) -> PairsByComparison:
        """Returns each comparison's first few candidates that still decide it after `deal`."""
        examples = defaultdict(list)
        for name, candidates in self._candidates.items():
            for candidate in candidates:
                matchup = deal(candidate)
                if matchup and name in self.decided_by(matchup):
                    examples[name].append(matchup)
                    if len(examples[name]) == _EXAMPLES_OF_A_COMPARISON:
                        break
        return dict(examples)

    def dealt(self, hands: Sequence[Cards]) -> list[Cards] | None:
        """Returns hands of the same strengths, as a program is given them; or None if it can't.

        Samples need suits and spare cards. Random matchups and hands without suits need nothing.
        """
        if self._random_matchups or self.game.deck.endless:
            return list(hands)
        return fill_out(self.game, hands)

    def deal_clear(self, pair: MatchupHands) -> MatchupHands | None:
        """Returns two hands as `dealt` does, but with a winner and no card twice; or else None."""
        deck = self.game.deck
        needed_of_rank = Counter(map(deck.rank_of, chain(*pair)))
        if max(needed_of_rank.values()) > len(deck.suits):  # This saves many tries at dealing.
            return None
        hands = self.dealt(pair)
        return self.make_clear(hands) if hands else None

    def make_clear(self, pair: MatchupHands) -> MatchupHands | None:
        """Returns the matchup with a winner and no card twice, or None if it can't have both.

        Only the second hand's suits are changed, and it keeps its strength.
        """
        deck = self.game.deck
        first, second = pair
        suits = sorted(set(map(deck.suit_of, deck.cards)))
        for new_suits in permutations(suits):
            changed = deck.with_suits(second, dict(zip(suits, new_suits, strict=True)))
            if self.is_clear([first, changed]) and self.strength(changed) == self.strength(second):
                return [first, changed]
        return None

    def is_clear(self, hands: MatchupHands) -> bool:
        """Whether no card is in the hands twice, and no two of them tie."""
        cards = list(chain(*hands))
        return len(set(cards)) == len(cards) and len(set(map(self.strength, hands))) == len(hands)

    # Candidates: the pairs of hands from which the examples are chosen.

    @cached_property
    def _candidates(self) -> PairsByComparison:
        """For each comparison, pairs of hands that decide it if they can be dealt, best first."""
        if self.ladder:
            # Neighbours alone won't do. They may need the same card, or be too weak to be the best
            # five of a larger hand.
            pairs = [*self._neighbours(), *self._across_categories(), *self._within_categories()]
        else:
            pairs = [*self._random_matchups, *self._at_shared_boards()]
        return self._group_by_comparison(sorted(pairs, key=self._lead_after_deciding_card))

    def _group_by_comparison(self, pairs: Iterable[MatchupHands]) -> PairsByComparison:
        """Lists each pair under every comparison that it decides."""
        groups = defaultdict(list)
        for pair in pairs:
            for name in self.decided_by(pair):
                groups[name].append(pair)
        return dict(groups)

    def _lead_after_deciding_card(self, pair: MatchupHands) -> int:
        """Says who leads at the second card that differs: 1 for the winner, -1 for the loser, or 0.

        A pair with -1 tells the most, since a program that skips the deciding card gets it wrong.
        K-5 against Q-J is such a pair.
        """
        weak, strong = sorted(pair, key=self.strength)
        digits = zip(self._digits_of(strong), self._digits_of(weak), strict=False)
        leads = [
            1 if strong_digit > weak_digit else -1
            for strong_digit, weak_digit in unique_justseen(digits)  # A group counts as one card.
            if strong_digit != weak_digit
        ]
        return leads[1] if len(leads) > 1 else 0

    def _neighbours(self) -> Iterator[MatchupHands]:
        """Yields each comparison's weakest and strongest neighbouring samples, and some others."""
        for weakest, *others in self._group_by_comparison(pairwise(self.ladder)).values():
            yield weakest
            if others:
                *between, strongest = others
                yield strongest
                yield from self._dealer.random.sample(between, min(len(between), _NEIGHBOURS_TRIED))

    def _across_categories(self) -> Iterator[MatchupHands]:
        """Yields random pairs of samples from each two neighbouring categories."""
        random = self._dealer.random
        for weak_samples, strong_samples in pairwise(self.samples_by_rung.values()):
            for _ in range(_AIMED_PAIRS):
                yield [random.choice(weak_samples), random.choice(strong_samples)]

    def _within_categories(self) -> Iterator[MatchupHands]:
        """Yields, for each place of each category's tiebreak, random pairs that tie before it."""
        random = self._dealer.random
        for samples in self.samples_by_rung.values():
            all_digits = [self._digits_of(sample) for sample in samples]
            for place in range(max(map(len, all_digits))):
                by_earlier_digits = defaultdict(list)
                for sample, digits in zip(samples, all_digits, strict=True):
                    by_earlier_digits[digits[:place]].append(sample)
                groups = [group for group in by_earlier_digits.values() if len(group) > 1]
                if not groups:
                    continue
                sizes = [len(group) for group in groups]
                for group in random.choices(groups, weights=sizes, k=_AIMED_PAIRS):
                    yield random.sample(group, 2)

    def _at_shared_boards(self) -> Iterator[MatchupHands]:
        """Yields more matchups on some of the boards where each category was seen.

        Two seats rarely make the same rare category, unless the board has been seen to allow it.
        """
        if self.game.whole_sizes or not self.game.board:
            return
        hands_by_rung = map_reduce(chain(*self._random_matchups), self._rung_of)
        for hands in hands_by_rung.values():
            for hand in islice(cycle(hands), _BOARDS_FOR_A_CATEGORY):
                yield from self._matchups_at_board_of(hand)

    def _matchups_at_board_of(self, hand: Cards) -> Iterator[MatchupHands]:
        """Deals more seats at a hand's board, and yields each two that share only the board."""
        hands = [hand]
        for _ in range(_NEW_SEATS_AT_A_BOARD // 2):
            hands.append(self._dealer.challenger(hand))
            hands.append(self._dealer.rival(hand))
        seat_size = self.game.dealt_size
        for first, second in combinations(hands, 2):
            if set(first[:seat_size]).isdisjoint(second[:seat_size]):
                yield [first, second]


@kept_in_game
def comparisons_of(game: Game) -> Comparisons:
    """Returns the game's comparisons. They are slow to find, so the game keeps them."""
    return Comparisons(game)


def _rank_comparisons(game: Game) -> dict[frozenset[int], str]:
    """Returns the name of each comparison of neighbouring ranks, by their two digits.

    There are none if the game's tiebreak is not a list of ranks.
    """
    digit_of = rank_digits(game).digit_by_label
    if not digit_of:
        return {}
    return {
        frozenset([digit_of[low], digit_of[high]]): f"the rank {high} against {low}"
        for low, high in pairwise(game.deck.ranks)
    }
