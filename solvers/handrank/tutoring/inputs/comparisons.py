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

A *matchup* is hands to compare. It is *clear* if it has a winner, and no card twice. Project
Euler's layout allows no others, so it can't decide every comparison: kickers never decide between
hands with four of a kind.

A hand's *strength* is its *rung* (its category's number, from 0 for the weakest) and its tiebreak,
which is read as *digits*, usually one for each card. A *seat* is a player's hole cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, cycle, islice, pairwise, permutations

from more_itertools import map_reduce, unique_justseen

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.errors import counted, ordinal
from handrank.lookup.disk_cache import cached_on_disk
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
_NEW_SEATS_PER_BOARD = 16


class Comparisons:
    """The comparisons of one game, and matchups that decide them. They depend on no user's seed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.strength = Solver(game).strength
        """Returns a hand's true strength, since this `Solver` is given no mistakes."""
        self._dealer = HandDealer(game, seed=0)
        self._rank_comparisons = _rank_comparisons(game)
        self.samples = sorted(samples_of(game, self._dealer.random), key=self.strength)
        """The game's samples, from the weakest. It is empty if the game has none."""
        self._random_matchups: list[MatchupHands] = []
        """What stands in for the samples, if there are none."""
        if not self.samples:
            self._random_matchups = [self._dealer.matchup() for _ in range(_RANDOM_MATCHUPS)]
        rungs = sorted(set(map(self._rung_of, chain(self.samples, *self._random_matchups))))
        self._neighbouring_rungs = set(pairwise(rungs))
        """The rungs of each two categories that have no reachable category between them."""

    def decided_by(self, pair: MatchupHands) -> list[str]:
        """Returns the names of the comparisons that two hands decide.

        Hands whose categories are far apart decide none, unless wild cards make those categories.
        """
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
        """Returns the comparisons decided at the first digit where two tiebreaks of a rung differ.

        One is for that place of the tiebreak. There is a second if the two ranks are neighbours.
        """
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

        It returns None if the hand has no wild card. It also does so if the hand has more cards
        than play, since the name is made from all of them.
        """
        game = self.game
        symbols = game.deck.symbols_of(hand)  # Each card's rank as a letter, or else `WILD`.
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
        return dict(map_reduce(self.samples, self._rung_of))

    # Examples, which are ready to give to a program.

    def find_examples(self, only_clear: bool) -> PairsByComparison:
        """Deals each comparison's candidate pairs, and keeps the first few that still decide it."""
        deal = self.deal_clear if only_clear else self.dealt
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
        """Turns samples into full hands of the same strengths, or returns None if that fails.

        A program must be given real suits, and any cards that don't play. Random matchups have
        those already, and an endless deck, which has no suits, needs neither.
        """
        if self._random_matchups or self.game.deck.endless:
            return list(hands)
        return fill_out(self.game, hands)

    def deal_clear(self, pair: MatchupHands) -> MatchupHands | None:
        """Returns two hands as `dealt` does, but with a winner and no card twice; or else None."""
        deck = self.game.deck
        needed_of_rank = Counter(map(deck.rank_of, chain(*pair)))
        # A rank has a card in each suit. Refusing a pair that needs more saves tries at dealing.
        if max(needed_of_rank.values()) > len(deck.suits):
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
        if self.samples:
            # Neighbouring samples alone won't do. They may need the same card, or be too weak to be
            # the best five of a larger hand.
            pairs = [*self._neighbours(), *self._across_categories(), *self._within_categories()]
        else:
            pairs = [*self._random_matchups, *self._at_shared_boards()]
        return self._group_by_comparison(sorted(pairs, key=self._sign_of_second_difference))

    def _group_by_comparison(self, pairs: Iterable[MatchupHands]) -> PairsByComparison:
        """Lists each pair under every comparison that it decides."""
        groups = defaultdict(list)
        for pair in pairs:
            for name in self.decided_by(pair):
                groups[name].append(pair)
        return dict(groups)

    def _sign_of_second_difference(self, pair: MatchupHands) -> int:
        """Returns a sort key that puts the most telling pairs first.

        At the second card that differs, it is 1 if the winner's is higher, and -1 if the loser's
        is. With no such card it is 0. A pair with -1, such as K-5 against Q-J, tells the most,
        since a program that skips the deciding card gets it wrong.
        """
        weak, strong = sorted(pair, key=self.strength)
        digits = zip(self._digits_of(strong), self._digits_of(weak), strict=False)
        signs = [
            1 if strong_digit > weak_digit else -1
            for strong_digit, weak_digit in unique_justseen(digits)  # A group counts as one card.
            if strong_digit != weak_digit
        ]
        return signs[1] if len(signs) > 1 else 0

    def _neighbours(self) -> Iterator[MatchupHands]:
        """Yields pairs of samples that are next to each other in strength.

        Of the pairs that decide each comparison, it takes the weakest, the strongest, and a random
        few of the rest.
        """
        for weakest, *others in self._group_by_comparison(pairwise(self.samples)).values():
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
        # With `whole_sizes`, as in hold'em, each hand of a matchup has all its cards to itself.
        shares_board = self.game.board and not self.game.whole_sizes
        if not shares_board:
            return
        hands_by_rung = map_reduce(chain(*self._random_matchups), self._rung_of)
        for hands in hands_by_rung.values():
            for hand in islice(cycle(hands), _BOARDS_FOR_A_CATEGORY):
                yield from self._matchups_at_board_of(hand)

    def _matchups_at_board_of(self, hand: Cards) -> Iterator[MatchupHands]:
        """Deals more seats at a hand's board, and yields each pair that shares only the board."""
        hands = [hand]
        for _ in range(_NEW_SEATS_PER_BOARD // 2):
            hands.append(self._dealer.challenger(hand))  # A seat that is unlike the hand's own.
            hands.append(self._dealer.rival(hand))  # A seat with mostly the same ranks.
        seat_size = self.game.dealt_size
        for first, second in combinations(hands, 2):
            if set(first[:seat_size]).isdisjoint(second[:seat_size]):
                yield [first, second]


@kept_in_game
def comparisons_of(game: Game) -> Comparisons:
    """Returns the game's comparisons. They are slow to find, so the game keeps them."""
    return Comparisons(game)


def examples_of(game: Game, only_clear: bool = False) -> PairsByComparison:
    """Returns a few matchups for each comparison, from which test inputs are built.

    A comparison is left out if no matchup is found for it; or with `only_clear`, no clear one.
    """
    return _cached_examples(game, only_clear)  # However it is passed, the argument is one key.


@cached_on_disk
def _cached_examples(game: Game, only_clear: bool) -> PairsByComparison:
    return comparisons_of(game).find_examples(only_clear)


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
