"""Every comparison that a rule makes, and pairs of hands that it decides.

A *comparison* is named in words. It is of two neighbouring categories, of two neighbouring ranks,
at one place of a category's tiebreak, or of one way in which wild cards make a category.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product

from more_itertools import map_reduce

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.errors import counted, ordinal
from handrank.lookup import multisets
from handrank.rules.game import Game, cached_in_game
from handrank.rules.memo import outlines
from handrank.tutoring.picking import HandPicker
from handrank.tutoring.solver import Showing, Solver
from handrank.tutoring.tiebreaks import digits_of, rank_digits

_MOST_OUTLINES, _MOST_ORDERS = 25_000, 4_000
_RANDOM_MATCHUPS, _EXAMPLES, _TRIES = 1500, 4, 40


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
                if a != b:
                    found.append(
                        f"the {ordinal(place)} card of the tiebreak in {game.rungs[low].name}"
                    )
                    found += filter(None, [self._ranks.get(frozenset([a, b]))])
                    break
        return found

    @cached_property
    def examples(self) -> dict[str, list[Showing]]:
        """A few matchups for each comparison. Most are of neighbours, whose later cards disagree."""
        pairs = defaultdict[str, list[Showing]](list)
        for pair in self._random or pairwise(self.ladder):
            for name in self.decided_by(pair):
                pairs[name].append(pair)
        examples = {name: self._some_dealt(name, each) for name, each in pairs.items()}
        for low, high in sorted(self._steps) if self.ladder else ():
            # With cards to spare, the very weakest and strongest hands may never be the best.
            name = f"{self.game.rungs[high].name} against {self.game.rungs[low].name}"
            near = zip(self.on_rung[low][::-1], self.on_rung[high], strict=False)
            examples[name] = self._some_dealt(name, list(near))
        return {name: each for name, each in examples.items() if each}

    @cached_property
    def on_rung(self) -> dict[int, list[Cards]]:
        return dict(map_reduce(self.ladder, lambda hand: self.strength(hand)[0]))

    def dealt(self, hands: Sequence[Cards]) -> list[Cards] | None:
        """Returns as many cards as a program is given, with the same strengths; None if it can't."""
        game, deck, random = self.game, self.game.deck, self._picker.random
        strengths, suits = list(map(self.strength, hands)), range(deck.suit_codes)
        if self._random or deck.endless:
            return list(hands)
        for attempt in range(_TRIES):
            # Seats can't share a card. Whole hands may, though it is better if they don't.
            are_apart, left, found = (
                not game.whole_sizes or attempt < _TRIES // 4,
                Counter(deck.copies),
                [],
            )
            for hand in hands:
                left = left if are_apart else Counter(deck.copies)
                cards = deck.with_suits(hand, dict(enumerate(random.sample(suits, len(suits)))))
                left.subtract(cards)
                cards += random.sample(
                    list(left.elements()), min(self._picker.size - len(cards), max(left.total(), 0))
                )
                left.subtract(cards[len(hand) :])
                if min(left.values()) >= 0 and len(cards) == self._picker.size:
                    found.append(cards if game.ordered else random.sample(cards, len(cards)))
            if list(map(self.strength, found)) == strengths:
                return list(found)
        return None

    def _some_dealt(self, name: str, pairs: list[Showing]) -> list[Showing]:
        """Takes the first pair and the last, and others at random."""
        others = self._picker.random.sample(pairs, min(len(pairs), _TRIES))
        found: list[Showing] = []
        for pair in (pairs[0], pairs[-1], *others) if len(pairs) > _EXAMPLES else pairs:
            if (
                len(found) < _EXAMPLES
                and (hands := self.dealt(pair))
                and name in self.decided_by(hands)
            ):
                found.append(hands)
        return found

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
        for outline, flush in kinds:
            left = {
                it: random.sample(cards_of[it], len(cards_of[it])) for it in dict.fromkeys(outline)
            }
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
