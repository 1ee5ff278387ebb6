"""Reads one hand in OHH (Open Hand History), which is JSON.

    {"ohh": {"game_type": "Holdem", "game_number": "1", "currency": "USD",
             "players": [{"id": 0, "name": "Ann", "starting_stack": 200}, ...],
             "rounds": [{"street": "Flop", "cards": ["Js", "Ts", "2c"],
                         "actions": [{"player_id": 0, "action": "Bet", "amount": 6}, ...]}, ...],
             "pots": [{"amount": 24, "rake": 1,
                       "player_wins": [{"player_id": 0, "win_amount": 23}]}]}}

An action's amount is always what it adds to the pot, even for a raise. A *record* here is any JSON
object, which hasn't been checked: `fields.py` checks each value as it is taken out.
An `Entrant` is one player's cards and chips in the hand. An `UnreadError` refuses only this hand.
"""

import json
import re
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories.fields import (
    NUMBER_TOO_LARGE,
    chips_in,
    currency_in,
    field_of,
    text_in,
)
from handrank.reading.histories.game_names import RULESET_BY_OHH_NAME, unknown_game_error
from handrank.reading.histories.played_hand import (
    BET,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    UNKNOWN_STACK,
    ZERO,
    Entrant,
    Note,
    PlayedHand,
    UnreadError,
)


def _json_piece_pattern(depth: int) -> str:
    """Returns a pattern for a JSON string, an object up to `depth` deep, or text between those.

    `HAND_START` uses it to pass over any keys and values that come before `"ohh"`.
    """
    between = r'[^{}"]++'
    string = r'"(?:[^"\\\n]++|\\.)*+"'
    if not depth:
        return f"{between}|{string}"
    return rf"{between}|{string}|\{{(?:{_json_piece_pattern(depth - 1)})*+\}}"


HAND_KEY = re.compile(r'"ohh"\s*+:')
HAND_START = re.compile(
    rf'\{{(?=\s*+")(?:{_json_piece_pattern(depth=4)}){{0,200}}?{HAND_KEY.pattern}'
)
"""Matches a hand's object as far as its key: `{"ohh":`, or `{"id": 5, "source": {...}, "ohh":`."""

# The names of the actions, in lower case.
_LIVE_BLINDS = {"post sb", "post bb", "straddle", "post extra blind", "bring in"}
_ROOM_ADDS_CHIPS = {"add to pot", "added to pot"}
_NOT_FOR_THE_POT = {
    "dealt cards",
    "shows cards",
    "mucks cards",
    "payout",
    "added chips",
    "add to stack",
    "sits down",
    "stands up",
}

_PLAY_MONEY_CODES = ("PLAY", "PPC", "PLAYMONEY")
_HIDDEN_CARD_SPELLINGS = ("??", "Xx", "X", "")
_CARDS_BEFORE_STREET = {"flop": 0, "turn": 3, "river": 4}
"""How many cards the board has before each street is dealt."""
_DECODER = json.JSONDecoder(parse_float=Decimal)


def decode_json(text: str) -> tuple[object, int]:
    """Returns the JSON value that starts the text, and the number of characters in that value."""
    try:
        return _DECODER.raw_decode(text)
    except ArithmeticError:
        raise UnreadError(NUMBER_TOO_LARGE) from None
    except (ValueError, RecursionError) as error:
        # Only a syntax error has these attributes. An overlong integer or deep nesting has none.
        problem = getattr(error, "msg", error)
        line = getattr(error, "lineno", 1) - 1  # An `UnreadError` counts a hand's lines from 0.
        raise UnreadError(f"it is unfinished, or isn't JSON: {problem!s:.80}", line) from None


def read_ohh_hand(document: object) -> PlayedHand:
    """Reads a hand from its decoded JSON."""
    record = field_of(document, "ohh", dict)
    ruleset = _ruleset_of(record)
    by_id = _entrants_by_id(field_of(record, "players", list))
    number = text_in(record.get("game_number"), "game_number")
    unit = _unit_of_record(record)
    hand = PlayedHand(id=number, ruleset=ruleset, unit=unit, entrants=list(by_id.values()))
    hand.time = text_in(record.get("start_date_utc"), "start_date_utc")
    hand.table = text_in(record.get("table_name"), "table_name")
    hand.big_blind = chips_in(record.get("big_blind_amount"), "big_blind_amount")
    _seat_players(hand, record)
    for street in field_of(record, "rounds", list):
        _add_street_to_board(
            hand, _known_cards_in(street), field_of(street, "street", str, default="")
        )
        for action in field_of(street, "actions", list, default=[]):
            _apply_action(hand, by_id, action)
    _pay_pots(hand, by_id, field_of(record, "pots", list))
    return hand


def _ruleset_of(record: dict[str, Any]) -> str:
    """Returns the name of the built-in game for a hand's `game_type`, or refuses the hand."""
    name = field_of(record, "game_type", str)
    letters = re.sub("[^a-z]", "", name.lower())
    if letters not in RULESET_BY_OHH_NAME:
        raise unknown_game_error(name)
    return RULESET_BY_OHH_NAME[letters]


def _entrants_by_id(players: list[Any]) -> dict[str, Entrant]:
    """Returns an entrant for each player's record, by the id that the actions use."""
    entrants = []
    for player in players:
        name = field_of(player, "name", str)
        stack = chips_in(player.get("starting_stack"), "starting_stack")
        entrants.append(Entrant(name, stack or UNKNOWN_STACK))
    ids = [text_in(player.get("id"), "id") for player in players]
    names = {entrant.name for entrant in entrants}
    if len(set(ids)) < len(players) or len(names) < len(players):
        raise UnreadError("two of its players have one id, or one name")
    return dict(zip(ids, entrants, strict=True))


def _seat_players(hand: PlayedHand, record: dict[str, Any]) -> None:
    """Finds the order of the seats, and the button, if the hand gives them."""
    seats = [text_in(player.get("seat"), "seat") for player in record["players"]]
    by_seat = dict(zip(seats, hand.entrants, strict=True))
    if len(by_seat) == len(seats) and all(seats):
        seats.sort(key=lambda seat: seat.zfill(3))
        hand.seating = [by_seat[seat] for seat in seats]
        hand.on_button = by_seat.get(text_in(record.get("dealer_seat"), "dealer_seat"))


def _unit_of_record(record: dict[str, Any]) -> str:
    """Returns what a hand's amounts are in. A tournament's currency is only that of its buy-in."""
    currency = currency_in(record, "currency")
    if record.get("tournament") or not currency:
        return "chips"
    return "play money" if currency in _PLAY_MONEY_CODES else currency


def _known_cards_in(record: object) -> list[str]:
    """Returns the `cards` of a street or an action, spelt as in `Td`, less any that are hidden."""
    written = field_of(record, "cards", list, default=[])
    cards = [text_in(card, "a card").replace("10", "T").capitalize() for card in written]
    return [card for card in cards if card not in _HIDDEN_CARD_SPELLINGS]


def _add_street_to_board(hand: PlayedHand, cards: list[str], street_name: str) -> None:
    """Adds a street's cards to the board.

    A street that comes again means that an all-in is being run twice. It starts another board,
    which shares the first board's earlier streets.
    """
    cards_before = _CARDS_BEFORE_STREET.get(street_name.lower())
    if cards and cards_before is not None and len(hand.boards[-1]) > cards_before:
        hand.boards.append(hand.boards[0][:cards_before])
    hand.boards[-1] += cards


def _apply_action(hand: PlayedHand, by_id: dict[str, Entrant], record: Any) -> None:
    """Applies one action to its player's cards and chips."""
    action = field_of(record, "action", str).strip().lower()
    amount = record.get("amount")
    if action in _ROOM_ADDS_CHIPS:
        hand.room_chips += chips_in(amount, "amount")
        return
    player = _player_in(record, by_id)
    if "cards" in record:
        _record_cards(player, action, _known_cards_in(record))
    if action in _NOT_FOR_THE_POT:
        return

    player.is_dealt_in = True
    if action in (FOLD, CHECK, CALL, BET, RAISE):
        hand.decide(player, action, chips_in(amount, "amount"))
    elif action in _LIVE_BLINDS:
        _post_live_blind(hand, player, action, chips_in(amount, "amount"))
    elif action == "post ante":
        hand.post_ante(player, chips_in(amount, "amount"))
    elif action == "post dead":
        hand.post_blind(player, live=ZERO, dead=chips_in(amount, "amount"))
    else:
        _skip_unknown_action(hand, record)


def _post_live_blind(hand: PlayedHand, player: Entrant, action: str, amount: Decimal) -> None:
    hand.post_blind(player, amount)
    if action == "post sb":
        hand.in_small_blind = hand.in_small_blind or player
    elif action == "post bb":
        hand.in_big_blind = hand.in_big_blind or player
        hand.big_blind = hand.big_blind or amount


def _record_cards(player: Entrant, action: str, cards: list[str]) -> None:
    """Records the known cards that an action gives a player, or shows that they have."""
    if cards:
        player.is_dealt_in = True
    if action == "dealt cards":  # In stud, a street may repeat the cards before it.
        player.cards += tuple(card for card in cards if card not in player.cards)
    elif action in ("shows cards", "mucks cards") and len(cards) > 1:
        # One shown card is ignored, since it would replace the player's other known cards.
        player.cards = tuple(cards)


def _skip_unknown_action(hand: PlayedHand, record: dict[str, Any]) -> None:
    """Notes a hand's first unknown action, or refuses the hand if the action has an amount."""
    name = quoted(record["action"])
    if chips_in(record.get("amount"), "amount"):
        raise UnreadError(f"the action {name} moves chips, and isn't understood")
    if not hand.notes:
        hand.notes = (Note(f"skipped the action {name}, which isn't understood"),)


def _pay_pots(hand: PlayedHand, by_id: dict[str, Entrant], pots: list[Any]) -> None:
    """Pays the winners of each pot, and checks that the hand's chips add up."""
    if not pots or not all(isinstance(pot, dict) for pot in pots):
        raise UnreadError("it is unfinished: it has no pots")
    for pot in pots:
        for win in field_of(pot, "player_wins", list, default=[]):
            player = _player_in(win, by_id)
            won = chips_in(win.get("win_amount"), "win_amount")
            player.collected += won
            cashed_out = chips_in(win.get("cashout_amount"), "cashout_amount")
            # A player who cashed out of an all-in gets that amount instead of what their cards won.
            if cashed_out:
                player.hedge_net += cashed_out - won
                player.is_hedged = True

    stated_pot = _total_of(pots, "amount")
    stated_rake = _total_of(pots, "rake")
    if stated_rake is not None:  # A fee for the jackpot leaves the pot too, so it counts as rake.
        stated_rake += _total_of(pots, "jackpot") or ZERO
    hand.reconcile(stated_pot, stated_rake)


def _total_of(pots: list[dict[str, Any]], name: str) -> Decimal | None:
    """Returns the sum of one field over all the pots, or None if no pot has that field."""
    amounts = [chips_in(pot[name], name) for pot in pots if pot.get(name) is not None]
    return sum(amounts, ZERO) if amounts else None


def _player_in(record: object, by_id: dict[str, Entrant]) -> Entrant:
    """Returns the entrant whom a record's `player_id` names."""
    player_id = record.get("player_id") if isinstance(record, dict) else None
    player = by_id.get(text_in(player_id, "player_id"))
    if player is None:
        raise UnreadError(f"player_id is {player_id!s:.40}; expected the id of one of its players")
    return player
