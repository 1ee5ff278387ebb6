"""Puts a game's starting hands in order of their equity against one random hand.

A range such as `15%` needs this order. Hands that differ only in the names of their suits have the
same equity, and form a *class*, such as AKs. Each hand of a class is a *combo*. For two hole cards,
each class's equity is exact: it comes from a *sweep*, which sorts all the combos on every board.
With more hole cards there are too many deals, so each class's equity comes from a sample with a
fixed seed.

Either way is slow, so the result is kept in the cache, under a checksum of all that decides who
wins. An edited plugin therefore never gets its old order.
"""

from collections.abc import Sequence
from hashlib import sha256
from itertools import permutations
from math import comb

import numpy as np

from handrank.cache import cached_bytes
from handrank.cards.deck import Deck
from handrank.deals import UNKNOWN, Combo, Player, Spot
from handrank.engine import costs
from handrank.engine.abilities import can_be_swept, runs_compiled
from handrank.engine.breakdown_sums import BreakdownSums, combos_numbered, starting_hand_classes
from handrank.engine.deal_space import DealSpace
from handrank.engine.job import BREAKDOWN, Job
from handrank.engine.methods.each_deal import EachDeal
from handrank.engine.methods.sweep.sweeper import Sweeper
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.engine.workers.threads import map_with_progress
from handrank.errors import InputError
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.choices import choices_in
from handrank.rules.game import Game

# The limits for an exact order.
_MOST_BOARDS = 10_000_000
_MOST_SECONDS = 900
# The limits for a sampled order.
_MOST_COMBOS = 1_000_000
_MOST_CLASSES = 30_000

_SAMPLED_DEALS = 40_000
"""How many deals are sampled for each class."""
_EQUITY_DIGITS = 12
"""Exact equities that agree to this many digits are equal, and go in the order of their ranks."""
_CACHE_NAME = "starting-hands"
_DOING = "ordering the starting hands"


def starting_order(game: Game) -> list[str]:
    """Returns the names of the classes of two-card hands, best first. The result is cached."""
    space = random_hands(game, 2)
    # `space.stock` is the cards left to deal, and `game.board` is the size of a full board.
    has_few_boards = game.board and comb(len(space.stock), game.board) <= _MOST_BOARDS
    if not (has_few_boards and runs_compiled(space) and can_be_swept(space)):
        raise _too_long_error(game)
    names = cached_bytes(
        _CACHE_NAME, rule_checksum(game), lambda: " ".join(exact_order(game)).encode()
    )
    return bytes(names).decode().split()


def exact_order(game: Game) -> list[str]:
    """Works out `starting_order`, by counting every deal of two random hands."""
    space = random_hands(game, 2)
    job = Job(space, BREAKDOWN)
    if costs.sweep_alone(job) > _MOST_SECONDS:
        raise _too_long_error(game)
    sweeper = Sweeper(job)
    sums = BreakdownSums(space)
    for tally in map_with_progress(sweeper.count, list(sweeper.chunks()), _DOING):
        sums.add(tally)

    # For each combo of the first player: how often it was dealt, and how many pots it won in all.
    weights, shares, _ = sums.by_combo[0]
    combos = np.flatnonzero(weights)
    combo_cards = combos_numbered(space, seat=0, numbers=combos)
    names, class_of_combo = starting_hand_classes(game.deck, combo_cards)
    class_shares = np.bincount(class_of_combo, shares[combos])
    class_weights = np.bincount(class_of_combo, weights[combos])
    equities = (class_shares / class_weights).round(_EQUITY_DIGITS)
    return [names[index] for index in np.argsort(-equities, stable=True)]


def sampled_order(game: Game) -> list[list[Combo]]:
    """Returns the combos of each class, from the best class down, for any number of cards."""
    deck = game.deck
    is_listable = comb(len(deck.cards), game.dealt_size) <= _MOST_COMBOS and not deck.has_copies
    if not (is_listable and runs_compiled(random_hands(game, 2))):
        raise _too_long_error(game)
    deck_indexes = SeatDeals.every(len(deck.cards), game.dealt_size).cards
    combos = np.array(deck.cards, np.uint8)[deck_indexes]
    # Each class has one combo in a standard form, which stands for the class.
    example_rows, class_sizes = symmetry_of(game).standard_hands(combos.T)
    if len(example_rows) > _MOST_CLASSES:
        raise _too_long_error(game)

    examples = [tuple(combo) for combo in combos[example_rows].tolist()]
    stored = cached_bytes(
        _CACHE_NAME, rule_checksum(game), lambda: _sample_equities(game, examples)
    )
    equities = np.frombuffer(stored)

    renamings = _suit_renamings(deck)
    classes = []
    for index in np.argsort(-equities, stable=True).tolist():
        # If the rule tells the suits apart, each combo is a class by itself.
        own_renamings = renamings if class_sizes[index] > 1 else renamings[:1]
        classes.append(_renamed_combos(examples[index], own_renamings))
    return classes


def _sample_equities(game: Game, combos: list[Combo]) -> bytes:
    """Returns each combo's equity against a random hand, as the bytes of an array of floats."""
    opponent = Player("", (UNKNOWN,) * game.dealt_size)
    board = (UNKNOWN,) * game.board
    # One seed serves all the combos, so that their luck is much the same.
    seed = 0
    chunk_number = 0

    def equity_of(combo: Combo) -> float:
        space = DealSpace(game, Spot((Player("", combo), opponent), board))
        tally = EachDeal(Job(space)).sample((seed, chunk_number, _SAMPLED_DEALS))
        return tally.equity(0)

    return np.array(list(map_with_progress(equity_of, combos, _DOING)), float).tobytes()


def _suit_renamings(deck: Deck) -> list[bytes]:
    """Returns each way to exchange the deck's suits, as the 256 bytes that `bytes.translate` takes.

    The first changes nothing.
    """
    suits = sorted(deck.coded_suits.index(suit) for suit in deck.suits)
    renamings = []
    for new_suits in permutations(suits):
        new_suit_of = dict(zip(suits, new_suits, strict=True))
        new_cards = deck.with_suits(range(deck.card_codes), new_suit_of)
        renamings.append(bytes(new_cards).ljust(256))
    return renamings


def _renamed_combos(combo: Combo, renamings: Sequence[bytes]) -> list[Combo]:
    """Returns the distinct combos that the renamings turn this one into, highest card first."""
    renamed = (bytes(combo).translate(renaming) for renaming in renamings)
    return list(dict.fromkeys(tuple(sorted(cards, reverse=True)) for cards in renamed))


def random_hands(game: Game, players: int) -> DealSpace:
    """Returns the deals of a random hand for each player, with none of the board known."""
    player = Player("", (UNKNOWN,) * game.dealt_size)
    return DealSpace(game, Spot((player,) * players, (UNKNOWN,) * game.board))


def rule_checksum(game: Game) -> str:
    """Returns a checksum of all that decides who wins: the deck, the choices and the strengths."""
    digest = sha256()
    for half in game.halves:  # A split pot has a rule for each half. Other games have one.
        deck = half.deck
        cards = (deck.codes, deck.copies, sorted(deck.wild), game.board)
        # The *choices* are the sets of a hand's cards that may play.
        choices = choices_in(half, game.dealt_size, game.board).sets
        digest.update(repr((cards, choices)).encode())
        lookup = lookup_of(half)
        assert lookup
        for tables in lookup.basic.values():  # These hold the strength of every choice.
            for field in tables:
                if isinstance(field, np.ndarray):
                    digest.update(field.tobytes())
                else:
                    digest.update(repr(field).encode())
    return digest.hexdigest()


def _too_long_error(game: Game) -> InputError:
    return InputError(
        f"the starting hands of {game.name} would take too long to put in order; expected the hands"
        " themselves"
    )
