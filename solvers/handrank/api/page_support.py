"""This module has what `solve web` needs from the library, besides the public functions.

The page must hold no game logic. So whatever its forms know of a game comes from here: the cards
for a picker, the cells of a range's grid, and the text of a range once some cells are clicked.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import fsum
from typing import Any, NamedTuple

from more_itertools import flatten

from handrank.cards.classes import pairs_by_class
from handrank.cards.spelling import JOKER
from handrank.casino.bet_kinds import casino_game_of
from handrank.casino.casino_game import GameWithEdge
from handrank.casino.paytables import PaytableUse, payouts_by_name
from handrank.deals import UNKNOWN, Spot
from handrank.errors import InputError, ignore
from handrank.judging.shuffling import shuffled_spot
from handrank.reading.arguments import read_job_input
from handrank.reading.cards import card_reader_of
from handrank.reading.library import read_lone_range, read_one_spot
from handrank.reading.push_fold import NO_HANDS, check_game
from handrank.registry import find, listings
from handrank.rules.bets import TableBet
from handrank.rules.game import Game, without_points
from handrank.showing.grids import class_rows, class_shares
from handrank.studying.combos import known_board, live_combos
from handrank.studying.filters import ComboFilter
from handrank.studying.range_text import range_text

__all__ = [
    "Game",
    "can_be_studied",
    "cards_in",
    "facts_about",
    "find",
    "grid_of",
    "hand_types",
    "listings",
    "with_hands_set",
]

_PAYTABLE_USES: tuple[PaytableUse, ...] = ("pays", "bonus", "odds")


def facts_about(game: Game) -> dict[str, Any]:
    """Returns all that the page's forms need to know of a game, as JSON."""
    deck = game.deck
    ranks = deck.ranks[::-1]
    cards = [[rank + suit for rank in ranks] for suit in deck.suits[::-1] or [""]]
    if deck.jokers:
        cards.append([JOKER])
    return {
        "description": game.description,
        "cards": cards,
        "hasCopies": deck.has_copies or deck.endless,
        "handSize": game.dealt_size,
        "largestHand": max(
            [game.dealt_size, *game.hole, *([] if game.board else game.whole_sizes)]
        ),
        "board": game.board,
        "takesRanges": game.takes_ranges,
        "grid": list(class_rows(deck).values()) if _has_grid(game) else None,
        "hasPushFold": _has_push_fold(game),
        "exampleText": game.example,
        "example": _example_fields(game),
        **_casino_facts(game),
    }


def can_be_studied(game: Game) -> bool:
    return bool(game.board and game.deck.suits)


def _has_grid(game: Game) -> bool:
    return game.takes_ranges and game.takes_pairs and bool(game.deck.suits)


def _has_push_fold(game: Game) -> bool:
    try:
        check_game(game)
    except InputError:
        return False
    return True


def _example_fields(game: Game) -> dict[str, str]:
    """Returns two players and a board to start from: the game's example, if it suits, or a deal."""
    spot = None
    with suppress(InputError):  # A plugin may inherit an example with cards that it lacks.
        spot = read_job_input(game, game.example.splitlines(), [])
    if not (isinstance(spot, Spot) and len(spot.players) == 2):
        spot = shuffled_spot(game, players=2, seed=1)
    first, second = (player.written(game.deck) for player in spot.players)
    return {"player1": first, "player2": second, "board": game.deck.write(known_board(spot))}


def _casino_facts(game: Game) -> dict[str, Any]:
    """Returns the Casino part's facts. `paytables` is by use and category, or None if none."""
    casino_game = casino_game_of(game)
    if not isinstance(casino_game, GameWithEdge):
        return {"paytables": None}
    paytables = {
        use: payouts_by_name(without_points(game), casino_game.own_paytable(use).pays)
        for use in _PAYTABLE_USES
    }
    bet = game.bet
    if not (isinstance(bet, TableBet) and bet.side_bet):
        del paytables["odds"]  # It would only repeat the main bet's.
    if not isinstance(bet, TableBet):
        return {"paytables": paytables if paytables["pays"] else None}
    return {
        "paytables": {use: rows for use, rows in paytables.items() if rows},
        "dealerShows": bet.dealer_shows,
        "hasEarlierBets": len(bet.decisions) > 1,
    }


def cards_in(game: Game, text: str) -> list[str]:
    """Returns the known cards in a text, or none if it isn't plainly some cards."""
    cards = card_reader_of(game).clean_cards(text.replace(UNKNOWN, " ").strip())
    return list(game.deck.spell(cards))


class RangeCells(NamedTuple):
    """A range as its grid shows it."""

    shares: dict[str, float]
    """How much of each starting hand is in the range."""
    combos: float
    share: float
    """The share of all the combos."""


def grid_of(game: Game, name: str, text: str) -> RangeCells | None:
    """Reads a range, or returns None if the game has no grid. `name` is what errors call it."""
    if not _has_grid(game):
        return None
    weights = _weights_in(game, name, text)
    combos = fsum(weights.values())
    every_combo = sum(map(len, pairs_by_class(game.deck).values()))
    return RangeCells(class_shares(game.deck, weights), combos, combos / every_combo)


def with_hands_set(game: Game, name: str, text: str, hands: Sequence[str], weight: float) -> str:
    """Returns a range's text, once some starting hands have a new weight. The rest are unchanged.

    >>> with_hands_set(find("holdem"), "range", "KK+,AsKs", ["QQ", "JJ"], 1)
    'JJ+,AsKs'
    """
    combos_by_hand = pairs_by_class(game.deck)
    if not (_has_grid(game) and set(hands) <= set(combos_by_hand) and 0 <= weight <= 1):
        raise InputError(f"{name}: expected starting hands of {game.name}, and a weight up to 1")
    weights = _weights_in(game, name, text)
    weights |= dict.fromkeys(flatten(combos_by_hand[hand] for hand in hands), weight)
    kept = {combo: weight for combo, weight in weights.items() if weight}
    return range_text(game, kept, gone=(), as_chart=True)


def _weights_in(game: Game, name: str, text: str) -> dict[tuple[int, ...], float]:
    return {} if text.strip().lower() in ("", *NO_HANDS) else read_lone_range(game, name, text)


def hand_types(game: Game, hands: str, board: str, dead: str) -> dict[str, int]:
    """Counts a range's combos for each word that `narrow` takes, leaving out those with none.

    It is empty if there is nothing to narrow: a single hand, or too few cards on the board.
    """
    spot = read_one_spot(game, [hands, "random"], board, dead, notify=ignore)
    player = spot.players[0]
    is_open_to_narrowing = player.range or player.cards.count(UNKNOWN) in (1, 2)
    if not is_open_to_narrowing:
        return {}
    live = live_combos(game, spot, 0)
    try:
        fits_by_word = ComboFilter(game, live.cards, known_board(spot), None).combos_by_word()
    except InputError:
        return {}
    return {word: live.total_of(fits) for word, fits in fits_by_word.items() if fits.any()}
