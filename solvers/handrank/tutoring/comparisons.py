"""Every comparison that a rule makes, and pairs of hands that it decides.

A *comparison* is named in words. It is of two neighbouring categories, of two neighbouring ranks,
at one place of a category's tiebreak, or of one way in which wild cards make a category.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, pairwise, product, takewhile
from random import Random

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
_RANDOM_MATCHUPS, _EXAMPLES, _CANDIDATES, _TRIES = 1500, 4, 16, 6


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

    @cached_property
    def examples(self) -> dict[str, list[Showing]]:
        """A few matchups for each comparison. Neighbours go first: their later cards disagree."""
        ladder = self.ladder
        # With cards to spare, the weakest hands of a category are never anyone's best. So some
        # comparisons need hands that are further apart.
        further = [self._further_apart() for _ in range(len(ladder) // 2)]
        examples = defaultdict[str, list[Showing]](list)
        for source in self._random or pairwise(ladder), further:
            pairs = defaultdict[str, list[Showing]](list)
            for pair in source:
                for name in self.decided_by(pair):
                    pairs[name].append(pair)
            for name, each in pairs.items():
                examples[name] += islice(
                    self._dealt_for(name, each), _EXAMPLES - len(examples[name])
                )
        return {name: each for name, each in examples.items() if each}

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

    def _further_apart(self) -> Showing:
        """Returns two hands of the ladder. Each order of magnitude of distance is as likely."""
        ladder, random = self.ladder, self._picker.random
        distance = int((len(ladder) - 1) ** random.random())
        start = random.randrange(len(ladder) - distance)
        return ladder[start], ladder[start + distance]

    def _dealt_for(self, name: str, pairs: list[Showing]) -> Iterator[Showing]:
        """Deals the first pair and the last, and then others at random."""
        others = self._picker.random.sample(pairs[1:-1], min(max(len(pairs) - 2, 0), _CANDIDATES))
        for pair in pairs[0], pairs[-1], *others:
            if (hands := self.dealt(pair)) and name in self.decided_by(hands):
                yield hands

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
