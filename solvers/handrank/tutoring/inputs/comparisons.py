"""Every comparison that a rule makes, and pairs of hands that it decides.

A *comparison* is named in words. It is of two neighbouring categories, of two neighbouring ranks,
at one place of a category's tiebreak, or of one way in which wild cards make a category.

A matchup is *clear* if it has a winner, and no card twice. Some layouts allow no others, so they
can't decide every comparison: no two hands have the same four of a kind, for their kickers to part.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, cycle, islice, pairwise, permutations, product, takewhile
from random import Random

from more_itertools import map_reduce, unique_justseen

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.errors import counted, ordinal
from handrank.lookup import multisets
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import outlines
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.solver import Showing, Solver
from handrank.tutoring.mistakes.tiebreaks import digits_of, rank_digits

_MOST_OUTLINES, _MOST_ORDERS = 25_000, 4_000
_RANDOM_MATCHUPS, _EXAMPLES, _TRIES = 1500, 4, 6
_NEIGHBOURS_TRIED = 16
_AIMED_PAIRS = 100
"""How many random pairs to try for two neighbouring categories, or for one place of a tiebreak."""
_BOARDS_FOR_A_CATEGORY = 30
_SEATS_AT_A_BOARD = 16


class Comparisons:
    def __init__(self, game: Game) -> None:
        self.game, self._picker, self.strength = game, HandPicker(game, 0), Solver(game).strength
        digit_of, ranks = rank_digits(game).of_label, game.deck.ranks
        self._ranks = {
            frozenset([digit_of[a], digit_of[b]]): f"the rank {b} against {a}"
            for a, b in pairwise(ranks if digit_of else "")
        }
        self.ladder = sorted(self._every_kind(), key=self.strength)
        """Hands of every kind, from the weakest. None has cards to spare."""
        self._random = (
            [] if self.ladder else [self._picker.matchup() for _ in range(_RANDOM_MATCHUPS)]
        )
        hands = self.ladder or [hand for pair in self._random for hand in pair]
        self._steps = set(pairwise(sorted({self.strength(hand)[0] for hand in hands})))

    def decided_by(self, pair: Showing) -> list[str]:
        game = self.game
        (low, ours), (high, theirs) = sorted(map(self.strength, pair))
        found = [way for hand in pair if (way := self._wild_way(hand))]
        if (low, high) in self._steps:
            found.append(f"{game.rungs[high].name} against {game.rungs[low].name}")
        elif low == high and ours != theirs:
            digits = zip(digits_of(game, ours), digits_of(game, theirs), strict=False)
            for place, (a, b) in enumerate(digits, 1):
                if a != b and game.scoring:
                    found.append("the tiebreak" if place > 1 else "the score")
                    break
                if a != b:
                    found.append(
                        f"the {ordinal(place)} card of the tiebreak in {game.rungs[low].name}"
                    )
                    found += filter(None, [self._ranks.get(frozenset([a, b]))])
                    break
        return found

    def examples(self, only_clear: bool = False) -> dict[str, list[Showing]]:
        """Returns a few matchups for each comparison that can be decided."""
        return self._clear_examples if only_clear else self._any_examples

    def is_clear(self, hands: Showing) -> bool:
        cards = list(chain(*hands))
        return len(set(cards)) == len(cards) and len(set(map(self.strength, hands))) == len(hands)

    def made_clear(self, pair: Showing) -> Showing | None:
        """Returns the matchup with a winner and no card twice, or None if it can't have both.

        Only the second hand's suits are changed, and it keeps its strength.
        """
        deck = self.game.deck
        first, second = pair
        suits = sorted(set(map(deck.suit_of, deck.cards)))
        for order in permutations(suits):
            other = deck.with_suits(second, dict(zip(suits, order, strict=True)))
            if self.is_clear([first, other]) and self.strength(other) == self.strength(second):
                return [first, other]
        return None

    def dealt_clear(self, pair: Showing) -> Showing | None:
        deck = self.game.deck
        needed = Counter(map(deck.rank_of, chain(*pair)))
        if max(needed.values()) > len(deck.suits):  # This saves many tries at dealing.
            return None
        hands = self.dealt(pair)
        return self.made_clear(hands) if hands else None

    @cached_property
    def _any_examples(self) -> dict[str, list[Showing]]:
        return self._examples_dealt_by(self.dealt)

    @cached_property
    def _clear_examples(self) -> dict[str, list[Showing]]:
        return self._examples_dealt_by(self.dealt_clear)

    def _examples_dealt_by(
        self, deal: Callable[[Showing], Showing | None]
    ) -> dict[str, list[Showing]]:
        examples = {}
        for name, pairs in self._candidates.items():
            dealt = filter(None, map(deal, pairs))
            deciding = (hands for hands in dealt if name in self.decided_by(hands))
            if found := list(islice(deciding, _EXAMPLES)):
                examples[name] = found
        return examples

    @cached_property
    def _candidates(self) -> dict[str, list[Showing]]:
        """For each comparison, pairs of hands that decide it if they can be dealt, best first."""
        if self.ladder:
            # Neighbours may need the same card, or be too weak to be the best of a larger hand.
            pairs = [*self._neighbours(), *self._across_categories(), *self._within_categories()]
        else:
            pairs = [*self._random, *self._at_shared_boards()]
        return self._by_comparison(sorted(pairs, key=self._lead_in_later_cards))

    def _by_comparison(self, pairs: Iterable[Showing]) -> dict[str, list[Showing]]:
        found = defaultdict[str, list[Showing]](list)
        for pair in pairs:
            for name in self.decided_by(pair):
                found[name].append(pair)
        return dict(found)

    def _lead_in_later_cards(self, pair: Showing) -> int:
        """Says who leads at the second card that differs: 1 for the winner, -1 for the loser, or 0.

        A pair with -1 tells the most, since a program that skips the first such card gets it wrong.
        """
        weak, strong = (self._digits(hand) for hand in sorted(pair, key=self.strength))
        places = unique_justseen(zip(strong, weak, strict=False))  # A group counts as one card.
        leads = [1 if ours > theirs else -1 for ours, theirs in places if ours != theirs]
        return leads[1] if len(leads) > 1 else 0

    def _digits(self, hand: Cards) -> tuple[int, ...]:
        return digits_of(self.game, self.strength(hand)[1])

    def _neighbours(self) -> Iterator[Showing]:
        """Yields some neighbours in the ladder for each comparison, with the first and last."""
        for pairs in self._by_comparison(pairwise(self.ladder)).values():
            inner = pairs[1:-1]
            yield from pairs[:1] + pairs[1:][-1:]
            yield from self._picker.random.sample(inner, min(len(inner), _NEIGHBOURS_TRIED))

    def _across_categories(self) -> Iterator[Showing]:
        """Yields random pairs of hands from each two neighbouring categories."""
        choice = self._picker.random.choice
        for weak, strong in pairwise(self.on_rung.values()):
            for _ in range(_AIMED_PAIRS):
                yield [choice(weak), choice(strong)]

    def _within_categories(self) -> Iterator[Showing]:
        """Yields, for each place of each tiebreak, random pairs that are alike before it."""
        random = self._picker.random
        for hands in self.on_rung.values():
            digits = list(map(self._digits, hands))
            for place in range(max(map(len, digits))):
                alike = defaultdict[tuple[int, ...], list[Cards]](list)
                for hand, tiebreak in zip(hands, digits, strict=True):
                    alike[tiebreak[:place]].append(hand)
                if groups := [group for group in alike.values() if len(group) > 1]:
                    sizes = list(map(len, groups))
                    for group in random.choices(groups, sizes, k=_AIMED_PAIRS):
                        yield random.sample(group, 2)

    def _at_shared_boards(self) -> Iterator[Showing]:
        """Yields more matchups on some of the boards where each category was seen."""
        if self.game.whole_sizes or not self.game.board:
            return
        own = self.game.dealt_size
        seen = map_reduce(chain(*self._random), lambda hand: self.strength(hand)[0])
        for hands in seen.values():
            for hand in islice(cycle(hands), _BOARDS_FOR_A_CATEGORY):
                seats = [hand]
                for _ in range(_SEATS_AT_A_BOARD // 2):
                    seats += [self._picker.challenger(hand), self._picker.rival(hand)]
                for first, second in combinations(seats, 2):
                    if set(first[:own]).isdisjoint(second[:own]):
                        yield [first, second]

    @cached_property
    def on_rung(self) -> dict[int, list[Cards]]:
        return dict(map_reduce(self.ladder, lambda hand: self.strength(hand)[0]))

    def dealt(self, hands: Sequence[Cards]) -> list[Cards] | None:
        """Returns hands as a program is given them, with the same strengths; None if it can't."""
        deck = self.game.deck
        if self._random or deck.endless:
            return list(hands)
        random = Random(str(hands))  # So the same seed repeats a check, whatever came before.
        alone = list(takewhile(bool, (self._filled(it, deck.cards, random) for it in hands)))
        if len(alone) < len(hands):
            return None
        # Seats can't share a card. Whole hands may, though it is better if they don't.
        for _ in range(_TRIES):
            apart = alone[:1]
            for hand in hands[1:]:
                apart.append(self._filled(hand, deck.without(chain(*apart)), random))
            if all(apart):
                return apart
        return alone if self.game.whole_sizes else None

    def _filled(self, hand: Cards, left: Cards, random: Random) -> Cards:
        """Gives a hand random suits, and spare cards that change nothing, from `left`; or []."""
        deck, strength, others = self.game.deck, self.strength(hand), random.sample(left, len(left))
        suits = sorted(map(deck.coded_suits.index, deck.suits))
        renamed = deck.with_suits(
            hand, dict(zip(suits, random.sample(suits, len(suits)), strict=True))
        )
        cards = renamed if self.strength(renamed) == strength else list(hand)
        if any(cards.count(it) > others.count(it) for it in cards):
            return []
        for card in cards:
            others.remove(card)
        for card in others:
            if len(cards) < self._picker.size and self.strength([*cards, card]) == strength:
                cards.append(card)
        if len(cards) < self._picker.size:
            return []
        return cards if self.game.ordered else random.sample(cards, len(cards))

    def _wild_way(self, hand: Cards) -> str:
        game, symbols = self.game, self.game.deck.symbols_of(hand)
        if WILD not in symbols or len(hand) > game.size:
            return ""
        groups = sorted(Counter(symbols.replace(WILD, "")).values(), reverse=True)
        beside = f", with groups of {'-'.join(map(str, groups))}," * bool(groups)
        category = game.rungs[self.strength(hand)[0]].name
        return f"{counted(symbols.count(WILD), 'wild card')}{beside} as {category}"

    def _every_kind(self) -> Iterator[Cards]:
        """Yields nothing if the seats share a board, or if there are too many kinds."""
        game, deck, random = self.game, self.game.deck, self._picker.random
        symbols = deck.symbol_counts()
        if multisets.count(len(symbols), game.size) > _MOST_OUTLINES:
            return
        if (game.board and not game.whole_sizes) or (
            self._picker.size > game.size and not game.plays_any
        ):
            return
        kinds: Iterable[tuple[str, bool]] = list(outlines(game, game.size))
        if game.ordered:
            kinds = [("".join(random.sample(it, len(it))), flush) for it, flush in kinds]
            kinds += [(each, False) for each in self._orders(list(symbols))]
        cards_of = map_reduce(deck.cards, lambda card: deck.symbols_of([card]))
        cuts_of = {it: [c[n:] + c[:n] for n in range(len(c))] for it, c in cards_of.items()}
        for outline, flush in kinds:
            left = {it: random.choice(cuts_of[it]).copy() for it in outline}
            for options in left.values() if flush else ():
                options.sort(key=deck.suit_of)
            if deck.endless:
                yield [left[symbol][0] for symbol in outline]
            elif all(outline.count(it) <= len(left[it]) for it in left):
                yield [left[symbol].pop() for symbol in outline]

    def _orders(self, symbols: list[str]) -> Iterator[str]:
        """Yields every order of the lowest and the highest few symbols."""
        symbols.sort(key=self.game.deck.ranks.find)
        count = max(int(_MOST_ORDERS ** (1 / self.game.size)), 2)
        few = dict.fromkeys(symbols[: count - count // 2] + symbols[-(count // 2) :])
        return map("".join, product(few, repeat=self.game.size))


comparisons_of = cached_in_game()(Comparisons)
