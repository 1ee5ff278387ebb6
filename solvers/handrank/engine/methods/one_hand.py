"""Two methods for counting every way to deal one hand, as `solve odds` does.

Both judge far fewer hands than there are deals. With six decks, `As Ks Qs` is dealt in 216 ways,
and `ByCensus` judges it once. Seven cards can be dealt from one deck in 134 million ways, but they
have only 49,205 multisets of ranks (lists whose order doesn't matter), and `ByRanks` judges those.

Both count the deals by *level*: the hand's category, or in a game with points, its score. A *slot*
is an unknown card of the hand, and the *stock* is the cards that are left to fill the slots.
"""

from collections import Counter
from collections.abc import Iterable
from math import comb

import numpy as np

from handrank.engine.breakdown_sums import with_slots_filled
from handrank.engine.census import census_of, distinct_hands, ways_from_copies
from handrank.engine.job import ONE_CHUNK, STRENGTHS, Job
from handrank.engine.strengths import score_columns
from handrank.engine.tally import Tally, exact_amounts
from handrank.lookup import multisets
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.lifting import lifted_tables_for_ranks
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.rules.pots import WHOLE


class ByCensus:
    """Judges each distinct hand once, and counts it as often as the deck can deal it."""

    compiled = False

    def __init__(self, job: Job) -> None:
        self._space = job.space
        self._wants = job.wants

    def chunks(self) -> Iterable[None]:
        """Returns a single chunk of work, None, since the whole count is done in one go."""
        return ONE_CHUNK

    def count(self, chunk: None) -> Tally:
        """Returns the tally of every deal, with the hand's count by level. `chunk` is unused."""
        deals = self._space.count
        levels = exact_amounts(self._deals_by_level())
        # With no rival, the hand wins every pot.
        return Tally(deals, deals, claims=[WHOLE], counts=[[deals]], levels={0: levels})

    def _deals_by_level(self) -> dict[int, float]:
        """Returns in how many deals the hand ends on each level."""
        space = self._space
        game = space.game
        if space.is_any_hand and space.slot_count == game.dealt_size:
            # This is a whole deal from the whole deck, which the game's cached census has scored.
            census = census_of(game)
            strengths = census.strengths
            levels = census.levels
            ways = census.ways
        else:
            drawn = distinct_hands(Counter(space.stock), space.slot_count)
            [strengths], levels = score_columns(game, [with_slots_filled(space.hands[0], drawn)])
            ways = ways_from_copies(np.bincount(space.stock), drawn)
        if self._wants == STRENGTHS:  # Each distinct strength is then a level of its own.
            levels = levels.by_strength_number
        return {
            level: round(deals) for level, deals in levels.count_by_level(strengths, ways).items()
        }


class ByRanks(ByCensus):
    """Judges each multiset of ranks once, for a hand such as seven cards of which five play.

    First every deal is counted as if it had no flush. Then each deal that has enough cards of one
    suit is taken off that count, and put back with the better of its flush and its ranks.
    """

    def _deals_by_level(self) -> dict[int, float]:
        """Returns in how many deals the hand ends on each level."""
        game = self._space.game
        hand_size = self._space.slot_count
        # These give a whole hand's strength by its multiset's number, and its best flush by the
        # bits of the ranks that it has in one suit.
        tables = lifted_tables_for_ranks(game, hand_size)
        lookup = lookup_of(game)
        assert tables
        assert lookup
        suit_count = len(game.deck.suits)
        symbols = _count_symbols(game)
        level_of = lookup.levels.indexes

        deals = np.zeros(len(lookup.levels.values), np.int64)
        np.add.at(deals, level_of[tables.strengths], _ways_to_deal(game, hand_size, suit_count))
        if tables.flushes is None:  # The game has no flushes.
            return lookup.levels.by_level(deals)

        for in_suit in range(game.size, hand_size + 1):  # A flush takes `game.size` cards.
            off_suit = hand_size - in_suit
            fits_one_suit = _ways_to_deal(game, in_suit, suit_count=1) > 0
            suited_ranks = multisets.list_all(symbols, in_suit)[:, fits_one_suit]
            rank_bits = (1 << suited_ranks.astype(int)).sum(axis=0)
            # These arrays have a row for the ranks in the suit, and a column for the other ranks.
            hands = multisets.join_columns(suited_ranks, multisets.list_all(symbols, off_suit))
            without_flush = tables.strengths[multisets.number_of(symbols, hands)]
            with_flush = np.maximum(without_flush, tables.flushes[rank_bits[:, None]])
            ways_off_suit = _ways_to_deal(game, off_suit, suit_count - 1)
            ways = np.tile(suit_count * ways_off_suit, (len(rank_bits), 1))
            np.subtract.at(deals, level_of[without_flush], ways)
            np.add.at(deals, level_of[with_flush], ways)
        return lookup.levels.by_level(deals)


def _ways_to_deal(game: Game, size: int, suit_count: int) -> Array:
    """Returns, for each multiset of `size` ranks, how many sets of cards in those suits have it.

    With four suits, A-A-K can be dealt in 6 * 4 ways. With one suit it can't be dealt.
    """
    hands = multisets.list_all(_count_symbols(game), size)
    ways = np.ones(hands.shape[1], np.int64)
    for label, symbol in game.deck.rank_code.items():
        # The wild card has a symbol, and so may ranks that this deck lacks. None can be dealt.
        cards_of_rank = suit_count if label in game.deck.ranks else 0
        ways_by_copies = np.array([comb(cards_of_rank, copies) for copies in range(size + 1)])
        ways *= ways_by_copies[(hands == symbol).sum(axis=0)]
    return ways


def _count_symbols(game: Game) -> int:
    """Returns how many symbols the lookup tables have: one for each rank, and a wild card."""
    return game.deck.rank_codes + 1
