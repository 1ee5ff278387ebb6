"""A cache in front of the plain evaluator, keyed on the facts that the rule reads.

It saves most of the work for two kinds of rule. Any other gets the plain evaluator.

- A rule like poker's reads only a hand's *outline*: its sorted symbols (its ranks, with
  `*` for a wild card), and whether it is a flush.
- A *positional* rule like Camel Cards' ranks by the groups, and breaks ties by the order dealt.
"""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, combinations_with_replacement
from operator import le

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.rules.checks import MAX_CARDS
from handrank.rules.evaluator import (
    Play,
    Strength,
    best_of,
    best_play,
    by_strength,
    each_play,
    fit_in_a_suit,
    is_flush,
    rung,
    shapes,
    shapes_of_values,
    strongest,
    tiebreak,
)
from handrank.rules.game import Game, Places, kept_in_game
from handrank.rules.shape import HiddenFactError, Shape
from handrank.rules.wilds import natural_values, played_groups, played_values

Outline = tuple[str, bool]


class Memo:
    """Gives the same answers as `evaluator`, sooner. Its size depends on the game, not the job."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.outline_play = cache(self._find_outline_play)
        self._wild_play = cache(self._find_wild_play)
        self._unsuited_play = cache(self._find_unsuited_play)
        self.outline_rung = cache(self._find_outline_rung)
        self._groups_rung = cache(self._find_groups_rung)
        self._top_shape = cache(self._find_top_shape)
        self._full_play = lru_cache(1 << 15)(partial(best_play, game))
        self._terms, self._start, self._flush_bits, self._key_bits = _counters(game)
        self._plays_by_ranks: dict[int, Play] = {}
        """For hands that have too few cards of any suit for a flush."""

    @cached_property
    def needs_only_outlines(self) -> bool:
        return all(self.outline_play(*outline) for outline in outlines(self.game, self.game.size))

    def strength(self, cards: Cards, board: int = 0) -> Strength:
        game = self.game
        if len(cards) > game.size or not game.plays_any or game.allows:
            return self.best_choice(cards, board)[0][0]
        return (game.ordered and self._positional_strength(cards)) or self._best_play(cards)[0]

    def best_choice(self, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
        """Like `evaluator.best_choice`. If suits don't matter, it returns all the cards."""
        total, terms = self._start, self._terms
        for card in cards:
            total += terms[card]
        if play := self._plays_by_ranks.get(key := total & self._key_bits):
            return play, cards
        game = self.game
        if not game.plays_any or game.allows:
            return best_of(game, each_play(game, cards, board, self._best_play))
        if len(cards) == game.size and (key & self._flush_bits or game.deck.wild or game.ordered):
            return self._best_play(cards), cards
        if game.deck.wild or not (
            unsuited := self._unsuited_play(game.deck.symbols_of(sorted(cards)))
        ):
            return self._best_among(cards)
        if not key & self._flush_bits:
            self._plays_by_ranks[key] = unsuited
            return unsuited, cards
        suits = game.deck.suits_of(cards)
        long_suits = [suit for suit in game.deck.suits if suits.count(suit) >= game.size]
        suited = [card for card, suit in zip(cards, suits, strict=True) if suit in long_suits]
        flush = self._best_among(suited)
        return flush if flush[0][0] > unsuited[0] else self._best_among(cards)

    def rests_on_ranks(self, cards: Cards) -> bool:
        """Whether any natural cards of these ranks play alike, if they have no flush in reach."""
        return bool(self._unsuited_play(self.game.deck.symbols_of(sorted(cards))))

    def _best_among(self, cards: Cards) -> tuple[Play, Cards]:
        choices = combinations(cards, self.game.size)
        return max(((self._best_play(each), each) for each in choices), key=lambda best: best[0][0])

    def _best_play(self, cards: Cards, shared: Places = ()) -> Play:
        game = self.game
        outline = game.deck.symbols_of(sorted(cards)), is_flush(game, cards)
        if play := self.outline_play(*outline):
            return play
        if game.ordered and game.plays_any and (strength := self._positional_strength(cards)):
            return strength, self._top_shape(*outline)
        return self._full_play(tuple(cards if game.ordered or shared else sorted(cards)), shared)

    def _find_outline_play(self, symbols: str, flush: bool) -> Play | None:
        """The best play of any hand with this outline, or None if the rule reads more."""
        natural = tuple(sorted(natural_values(self.game.deck, symbols)))
        wilds = len(symbols) - len(natural)
        try:
            if flush and wilds:
                both = (self._wild_play(natural, wilds, suited) for suited in (True, False))
                return max(both, key=by_strength)
            return self._wild_play(natural, wilds, flush)
        except HiddenFactError as hidden:
            if hidden.args != ("wilds",):
                return None
        try:
            return strongest(self.game, shapes(self.game, symbols, flush))
        except HiddenFactError:
            return None

    def _find_wild_play(self, values: tuple[int, ...], wilds: int, flush: bool) -> Play:
        """The best play with wild cards, for a rule that doesn't read `shape.wilds`.

        They get values one at a time, so that hands share the work.
        """
        if not wilds:
            return strongest(self.game, shapes_of_values(self.game, values, flush, None, None))
        plays = (
            self._wild_play(
                tuple(sorted(more)), wilds - 1, flush and fit_in_a_suit(self.game.deck, more)
            )
            for more in played_values(self.game.deck, list(values), wilds=1)
        )
        return max(plays, key=by_strength)

    def _find_unsuited_play(self, labels: str) -> Play | None:
        """The best play among any number of sorted ranks, ignoring flushes."""
        if len(labels) == self.game.size:
            return self.outline_play(labels, False)
        best = None
        for label in dict.fromkeys(labels):
            if not (play := self._unsuited_play(labels.replace(label, "", 1))):
                return None
            if not best or play[0] > best[0]:
                best = play
        return best

    def _positional_strength(self, cards: Cards) -> Strength | None:
        place = self.outline_rung(
            self.game.deck.symbols_of(sorted(cards)), is_flush(self.game, cards)
        )
        if place is None:
            return None
        shape = Shape()
        shape.dealt = self.game.deck.labels_of(cards)
        try:
            return place, tiebreak(self.game, shape)
        except HiddenFactError:
            return None

    def _find_outline_rung(self, symbols: str, flush: bool) -> int | None:
        """The rung of any hand with this outline, or None if the rule reads more than groups."""
        natural = symbols.replace(WILD, "")
        if self.game.allows and WILD in symbols:
            return None
        groups = tuple(sorted(map(natural.count, set(natural))))
        flushes = {flush, flush and WILD not in symbols}
        try:
            rungs = set().union(*(self._groups_rung(groups, suited) for suited in flushes))
        except HiddenFactError:
            return None
        return max(rungs) if min(rungs) >= 0 else None

    def _find_groups_rung(self, groups: tuple[int, ...], flush: bool) -> set[int]:
        """The rungs that these groups can reach, if the hand's other cards are wild."""
        if sum(groups) < self.game.size:
            grown = played_groups(self.game.deck, groups)
            return set().union(*(self._groups_rung(each, flush) for each in grown))
        shape = Shape()
        shape.groups = groups[::-1]
        shape.flush = flush and (shape.groups[0] == 1 or self.game.deck.decks > 1)
        return {rung(self.game, shape)}

    def _find_top_shape(self, symbols: str, flush: bool) -> Shape:
        place = self.outline_rung(symbols, flush)
        return next(it for it in shapes(self.game, symbols, flush) if rung(self.game, it) == place)


def _counters(game: Game) -> tuple[list[int], int, int, int]:
    """Returns what it takes to count a hand's suits and ranks in one sum, with a field for each.

    That is a term for each card; the sum's start, from which `size` cards of a suit set the top bit
    of its field; those bits; and those together with the ranks' fields.
    """
    deck, width = game.deck, MAX_CARDS.bit_length()
    suits = [1 << width * suit for suit in range(deck.suit_codes)]
    ranks = [1 << width * (len(suits) + rank) for rank in range(deck.rank_codes + 1)]
    terms = [ranks[deck.rank_of(it)] + suits[deck.suit_of(it)] for it in range(deck.card_codes)]
    top = 1 << width - 1
    flush_bits = 0 if deck.endless else top * sum(suits)
    return terms, (top - game.size) * sum(suits), flush_bits, flush_bits | -ranks[0]


memo_of = kept_in_game(Memo)


def outlines(game: Game, size: int) -> Iterator[Outline]:
    """Yields the outline of every hand of `size` cards."""
    deck, counts = game.deck, game.deck.symbol_counts()
    for symbols in map("".join, combinations_with_replacement(counts, size)):
        if all(map(le, map(symbols.count, symbols), map(counts.__getitem__, symbols))):
            yield symbols, False
            natural = symbols.replace(WILD, "")
            if deck.suits and max(map(natural.count, natural), default=0) <= deck.decks:
                yield symbols, True
