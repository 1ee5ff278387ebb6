"""The memo: a cache in front of the plain evaluator, keyed on the facts that the rule reads.

Hands are too many to cache, but a rule can't tell most of them apart. So the memo shows the rule a
shape with facts left out. If the rule answers, the answer is stored for every hand with the facts
shown. If it reads a missing fact, it raises `HiddenFactError`, and the hand goes to the *plain*
evaluator (`evaluator.py`), which shows it everything. Two kinds of rule gain:

- A rule like poker's reads only a hand's *outline*: its sorted *symbols* (its ranks, with `*` for a
  wild card), and whether it is a flush. As Ad Kc 7h 2s has the outline `("27KAA", False)`, and so
  have 383 other hands. One answer serves them all:

  >>> from handrank.registry import find
  >>> memo_of(find("draw")).outline_play("27KAA", flush=False).strength
  (1, (14, 14, 13, 7, 2))

- A *positional* rule like that of Camel Cards finds the category from the sizes of the groups, and
  breaks ties by the order dealt. An outline has no one answer, but it has one rung (category). So
  32T3K takes its rung from the memo, and only the tiebreak is asked:

  >>> memo = memo_of(find("camel"))
  >>> print(memo.outline_play("233TK", flush=False), memo.outline_rung("233TK", flush=False))
  None 1

The commonest job, to judge seven cards that hold no flush, takes one sum and one dict lookup: see
`_CardCounts`. Once a built-in game has met enough sets of ranks, it takes all the rest from
`saved_plays.py`.

A *choice* is the `game.size` cards that play, and `game.plays_any` says that they may be any of the
hand's. A *play* is a choice's strength (its rung and tiebreak), with the shape that gives it. A
*natural* card is one that isn't wild, and `game.allows` is a rule's limit on wild cards, if any.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.cards.spelling import WILD
from handrank.rules.checks import MAX_CARDS
from handrank.rules.evaluator import (
    NO_RUNG,
    Play,
    Strength,
    best_choice_by,
    best_play,
    by_strength,
    fit_in_a_suit,
    is_flush,
    rung,
    shapes,
    shapes_of_values,
    strongest,
    tiebreak,
)
from handrank.rules.game import Game, Places, kept_in_game
from handrank.rules.saved_plays import PlaysByRanks, saved_plays
from handrank.rules.shape import HiddenFactError, Shape
from handrank.rules.wilds import natural_values, played_groups, played_values

Outline = tuple[str, bool]
"""A hand's sorted symbols, and whether its cards can all be of one suit."""

_MOST_HANDS_CACHED = 1 << 15
_LEARNT_BEFORE_LOADING = 300
"""To ask the rule about this many sets of ranks takes about as long as to load them all."""
_MOST_CARDS_SAVED = 7
"""Larger hands have too many sets of ranks to be worth loading."""


class Memo:
    """Gives the same answers as `evaluator`, faster. Its size depends on the game, not the job."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # Each of these caches the `_find` method of its name. The caches are freed with the game.
        self.outline_play = cache(self._find_outline_play)
        self.outline_rung = cache(self._find_outline_rung)
        self._wild_play = cache(self._find_wild_play)
        self._unsuited_play = cache(self._find_unsuited_play)
        self._reachable_rungs = cache(self._find_reachable_rungs)
        self._shape_on_rung = cache(self._find_shape_on_rung)
        self._plain_play = lru_cache(_MOST_HANDS_CACHED)(partial(best_play, game))

        # These are copied out of the tuple, since `best_choice` is timed in nanoseconds.
        counts = _card_counts_for(game)
        self._card_terms = counts.card_terms
        self._empty_sum = counts.empty_sum
        self._flush_bits = counts.flush_bits
        self._rank_bits = counts.rank_bits
        self._key_bits = counts.flush_bits | counts.rank_bits
        self._plays_by_ranks: PlaysByRanks = {}
        """The plays of hands that hold no flush, by the counts of their ranks."""
        self._learnt_by_size: Counter[int] = Counter()

    @cached_property
    def needs_only_outlines(self) -> bool:
        """Whether the rule judges every hand by its outline. To find out, it is asked about all."""
        every_outline = outlines(self.game, self.game.size)
        return all(self.outline_play(symbols, flush) for symbols, flush in every_outline)

    def needs_only_ranks(self, cards: Cards) -> bool:
        """Whether the rule judges all natural cards of these ranks alike, if they hold no flush.

        If so, one such hand can be judged in place of all the others.
        """
        return self._unsuited_play(self.game.deck.symbols_of(sorted(cards))) is not None

    def strength(self, cards: Cards, board: int = 0) -> Strength:
        """Returns a hand's strength. The last `board` cards are shared."""
        game = self.game
        if len(cards) > game.size or not game.plays_any or game.allows:
            play, _ = self.best_choice(cards, board)
            return play.strength
        # All the cards play, so there is only one choice to judge.
        if game.ordered:  # The rule may be positional, and then no full shape need be found.
            symbols = game.deck.symbols_of(sorted(cards))
            strength = self._positional_strength(cards, symbols, is_flush(game, cards))
            if strength:
                return strength
        return self._best_play(cards).strength

    def best_choice(self, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
        """Returns a hand's best play, and its cards that play. The last `board` cards are shared.

        If suits make no difference, it returns all the cards. The play's shape says which count.
        """
        # The key holds the counts of the ranks, and a bit for each suit that has a flush.
        total = self._empty_sum
        card_terms = self._card_terms
        for card in cards:
            total += card_terms[card]
        key = total & self._key_bits
        play = self._plays_by_ranks.get(key)
        if play:
            return play, cards

        game = self.game
        deck = game.deck
        holds_a_flush = key & self._flush_bits
        if not game.plays_any or game.allows:  # The rule limits what may play, so try each choice.
            return best_choice_by(self._best_play, game, cards, board)
        # There is only one choice, and it can't be stored by its ranks alone.
        if len(cards) == game.size and (holds_a_flush or deck.wild or game.ordered):
            return self._best_play(cards), cards
        rank_key = key & self._rank_bits
        unsuited = self._plays_by_ranks.get(rank_key) or self._learn_ranks(rank_key, cards)
        if unsuited is None:
            return self._best_among(cards)
        if holds_a_flush:
            return self._best_with_a_flush(cards, unsuited)
        return unsuited, cards

    def _learn_ranks(self, rank_key: int, cards: Cards) -> Play | None:
        """Finds and stores the best play of these cards' ranks, flushes aside.

        Returns None if the deck has wild cards, or the rule reads more than outlines.
        """
        game = self.game
        play = None if game.deck.wild else self._unsuited_play(game.deck.symbols_of(sorted(cards)))
        if play is None:
            return None
        self._plays_by_ranks[rank_key] = play
        size = len(cards)
        self._learnt_by_size[size] += 1
        is_worth_loading = self._learnt_by_size[size] == _LEARNT_BEFORE_LOADING
        if is_worth_loading and game.identity and game.size < size <= _MOST_CARDS_SAVED:
            self._plays_by_ranks |= saved_plays(game, size, partial(self._find_all_ranks, size))
        return play

    def _find_all_ranks(self, size: int) -> PlaysByRanks:
        """Returns the play of every set of this many ranks that the rule judges by outlines."""
        deck = self.game.deck
        rank_terms = {
            deck.symbols_of([card]): self._card_terms[card] & self._rank_bits for card in deck.cards
        }
        return {
            sum(map(rank_terms.__getitem__, symbols)): play
            for symbols, flush in outlines(self.game, size)
            if not flush and (play := self._unsuited_play(symbols))
        }

    def _best_with_a_flush(self, cards: Cards, unsuited: Play) -> tuple[Play, Cards]:
        """Returns the best play of a hand that holds a flush, and the cards that make it.

        `unsuited` is the best play of the same ranks with no flush. If the cards of the flush's
        suit beat that, the other choices needn't be tried.
        """
        game = self.game
        suits = game.deck.suits_of(cards)
        long_suits = [suit for suit in game.deck.suits if suits.count(suit) >= game.size]
        suited = [card for card, suit in zip(cards, suits, strict=True) if suit in long_suits]
        play, choice = self._best_among(suited)
        if play.strength > unsuited.strength:
            return play, choice
        # The best ranks may be possible only as a flush, which some rules count against a hand.
        return self._best_among(cards)

    def _best_among(self, cards: Cards) -> tuple[Play, Cards]:
        """Tries every `size` of the cards, and returns the best play with its cards."""
        best: Play | None = None
        best_cards: Cards = ()
        for choice in combinations(cards, self.game.size):
            play = self._best_play(choice)
            if best is None or play.strength > best.strength:
                best = play
                best_cards = choice
        assert best
        return best, best_cards

    def _best_play(self, cards: Cards, shared: Places = ()) -> Play:
        """Returns the best play of one choice of cards, by the quickest way that the rule allows.

        `shared` has the indexes of the board's cards. For a positional rule, the play's shape may
        be that of the same cards in another order.
        """
        game = self.game
        symbols = game.deck.symbols_of(sorted(cards))
        flush = is_flush(game, cards)
        play = self.outline_play(symbols, flush)
        if play:
            return play
        if game.ordered and game.plays_any:
            strength = self._positional_strength(cards, symbols, flush)
            if strength:
                return Play(strength, self._shape_on_rung(symbols, flush))
        # Sorted cards share one entry in the cache, but sorting would spoil the indexes `shared`.
        order_matters = game.ordered or shared
        return self._plain_play(tuple(cards if order_matters else sorted(cards)), shared)

    # For a rule that reads only outlines.

    def _find_outline_play(self, symbols: str, flush: bool) -> Play | None:
        """Returns the best play of any hand with this outline, or None if the rule reads more."""
        natural = tuple(sorted(natural_values(self.game.deck, symbols)))
        wilds = len(symbols) - len(natural)
        try:
            if flush and wilds:  # A wild card may take the others' suit, or another.
                plays = [self._wild_play(natural, wilds, suited) for suited in (True, False)]
                return max(plays, key=by_strength)
            return self._wild_play(natural, wilds, flush)
        except HiddenFactError as error:
            if error.args != ("wilds",):
                return None
        # The rule reads `shape.wilds`, which `_wild_play` hides. Try again with that fact shown.
        try:
            return strongest(self.game, shapes(self.game, symbols, flush))
        except HiddenFactError:
            return None

    def _find_wild_play(self, values: tuple[int, ...], wilds: int, flush: bool) -> Play:
        """Returns the best play of sorted values and `wilds` wild cards, hiding `shape.wilds`.

        The wild cards get values one at a time, so that hands share the work: A-K-Q and two wild
        cards is the best of thirteen hands with one, such as A-K-Q-J, which are cached too.
        """
        game = self.game
        if not wilds:
            return strongest(game, shapes_of_values(game, values, flush, dealt=None, wilds=None))
        plays = []
        for with_one_more in played_values(game.deck, list(values), wilds=1):
            is_still_flush = flush and fit_in_a_suit(game.deck, with_one_more)
            plays.append(self._wild_play(tuple(sorted(with_one_more)), wilds - 1, is_still_flush))
        return max(plays, key=by_strength)

    def _find_unsuited_play(self, symbols: str) -> Play | None:
        """Returns the best play, flushes aside, among `size` or more sorted symbols.

        That is the best that is left after dropping one symbol. It is None if the rule reads more
        than outlines.
        """
        if len(symbols) == self.game.size:
            # A keyword would give this call a separate entry in the cache.
            return self.outline_play(symbols, False)
        best = None
        for dropped in dict.fromkeys(symbols):
            play = self._unsuited_play(symbols.replace(dropped, "", 1))
            if play is None:
                return None
            if best is None or play.strength > best.strength:
                best = play
        return best

    # For a positional rule.

    def _positional_strength(self, cards: Cards, symbols: str, flush: bool) -> Strength | None:
        """Returns the cards' strength: the rung of their outline, and the tiebreak of their order.

        `symbols` and `flush` are that outline. Returns None if the rule isn't positional: its
        category reads more than groups and flush, or its tiebreak more than the order dealt.
        """
        game = self.game
        outline_rung = self.outline_rung(symbols, flush)
        if outline_rung is None:
            return None
        shape = Shape()
        shape.dealt = game.deck.labels_of(cards)
        try:
            return outline_rung, tiebreak(game, shape)
        except HiddenFactError:
            return None

    def _find_outline_rung(self, symbols: str, flush: bool) -> int | None:
        """Returns the best rung of any hand with this outline, from its groups and flush alone.

        Returns None if the rule reads more than those, or if some way to play fits no category.
        """
        has_wilds = WILD in symbols
        if has_wilds and self.game.allows:  # The limit would need to see the wild cards' values.
            return None
        natural = symbols.replace(WILD, "")
        groups = tuple(sorted(natural.count(symbol) for symbol in set(natural)))
        # A wild card may take the suit of the other cards, or another.
        flush_values = (False, True) if flush and has_wilds else (flush,)
        rungs: set[int] = set()
        try:
            for suited in flush_values:
                rungs |= self._reachable_rungs(groups, suited)
        except HiddenFactError:
            return None
        return None if NO_RUNG in rungs else max(rungs)

    def _find_reachable_rungs(self, groups: tuple[int, ...], flush: bool) -> set[int]:
        """Returns every rung that a hand can reach, by playing its wild cards in different ways.

        `groups` counts the natural cards of each rank, smallest first, and the rest of the hand's
        `size` cards are wild. So `(2, 2)` in five cards reaches two pair and a full house.
        """
        game = self.game
        if sum(groups) < game.size:  # Place one wild card in each possible way, and recurse.
            rungs: set[int] = set()
            for with_one_more in played_groups(game.deck, groups):
                rungs |= self._reachable_rungs(with_one_more, flush)
            return rungs
        shape = Shape()
        shape.groups = groups[::-1]  # A shape has the largest group first.
        # With one deck, a flush can't have a pair in it.
        shape.flush = flush and (shape.groups[0] == 1 or game.deck.decks > 1)
        return {rung(game, shape)}

    def _find_shape_on_rung(self, symbols: str, flush: bool) -> Shape:
        """Returns the first of an outline's shapes that is on the outline's best rung.

        A positional strength is found without a full shape, but a hand needs one to be described.
        """
        best_rung = self.outline_rung(symbols, flush)
        every_shape = shapes(self.game, symbols, flush)
        return next(shape for shape in every_shape if rung(self.game, shape) == best_rung)


memo_of = kept_in_game(Memo)
"""Returns a game's one `Memo`."""


class _CardCounts(NamedTuple):
    """What it takes to count a hand's suits and ranks with one addition for each card.

    The sum is an integer with a field of five bits for each suit, and above those, one for each
    rank. A card adds 1 to two fields. The ranks' fields identify the hand's ranks, in any order.
    Five bits are enough, since a hand has at most `MAX_CARDS`, which is 16.

    A suit's field starts at 16 less the size of a flush, so its top bit is set just when the hand
    holds a flush. In poker it starts at 11: four spades make 01111, and five make 10000.
    """

    card_terms: list[int]
    """What each card adds to the sum, by its code."""
    empty_sum: int
    """The sum before any card is added."""
    flush_bits: int
    """A mask of the top bit of each suit's field."""
    rank_bits: int
    """A mask of all the ranks' fields."""


def _card_counts_for(game: Game) -> _CardCounts:
    """Lays out the bit fields of `_CardCounts` for a game's deck.

    A field's *unit* is the integer that adds 1 to that field.
    """
    deck = game.deck
    field_width = MAX_CARDS.bit_length()  # Five bits, which can count all of a hand's cards.
    top_bit = 1 << (field_width - 1)
    suit_units = [1 << (field_width * suit) for suit in range(deck.suit_codes)]
    lowest_rank_unit = 1 << (field_width * deck.suit_codes)
    rank_fields = deck.rank_codes + 1  # The joker has a rank of its own, after the others.
    rank_units = [lowest_rank_unit << (field_width * rank) for rank in range(rank_fields)]
    card_terms = [
        rank_units[deck.rank_of(card)] + suit_units[deck.suit_of(card)]
        for card in range(deck.card_codes)
    ]
    return _CardCounts(
        card_terms,
        empty_sum=(top_bit - game.size) * sum(suit_units),
        flush_bits=top_bit * sum(suit_units) if deck.suits else 0,
        rank_bits=~(lowest_rank_unit - 1),
    )


def outlines(game: Game, size: int) -> Iterator[Outline]:
    """Yields the outline of every hand of `size` cards that the deck can deal."""
    deck = game.deck
    in_deck = deck.symbol_counts()
    for combination in combinations_with_replacement(in_deck, size):
        symbols = "".join(combination)
        can_be_dealt = True
        can_be_flush = bool(deck.suits)
        for symbol in symbols:
            count = symbols.count(symbol)
            if count > in_deck[symbol]:
                can_be_dealt = False
            if count > deck.decks and symbol != WILD:  # One suit has too few of this rank.
                can_be_flush = False
        if can_be_dealt:
            yield symbols, False
            if can_be_flush:
                yield symbols, True
