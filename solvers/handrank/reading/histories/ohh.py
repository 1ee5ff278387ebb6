"""One hand in Open Hand History, which is JSON."""

import json
import re
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories.fields import chips_in, currency_in, field_of, text_in
from handrank.reading.histories.game_names import OHH, no_ruleset
from handrank.reading.histories.played_hand import ZERO, Entrant, Note, PlayedHand, UnreadError


def _member_pattern(depth: int) -> str:
    """Returns a pattern for a string, an object at most so deep, or what is between those."""
    nested = rf"|\{{(?:{_member_pattern(depth - 1)})*+\}}" if depth else ""
    return rf'[^{{}}"]++|"(?:[^"\\\n]++|\\.)*+"{nested}'


KEY = re.compile(r'"ohh"\s*+:')
START = re.compile(rf'\{{(?=\s*+")(?:{_member_pattern(depth=4)}){{0,200}}?{KEY.pattern}')
"""A hand's object, as far as its key. Other keys may come first."""
_DECISIONS = {"fold", "check", "call", "bet", "raise"}
_BLINDS = {"post sb", "post bb", "straddle", "post extra blind", "bring in"}
_NO_BETS = {"dealt cards", "shows cards", "mucks cards", "payout", "added chips"}
_NO_BETS |= {"add to stack", "sits down", "stands up"}
_ROOM_CHIPS = {"add to pot", "added to pot"}
_decode = json.JSONDecoder(parse_float=Decimal).raw_decode


def decode(text: str) -> tuple[object, int]:
    """Returns the JSON value that starts the text, and its length."""
    try:
        return _decode(text)
    except ArithmeticError:
        raise UnreadError("it has a number that is too large") from None
    except (ValueError, RecursionError) as error:
        problem = f"it is unfinished, or isn't JSON: {getattr(error, 'msg', error)!s:.80}"
        raise UnreadError(problem, getattr(error, "lineno", 1) - 1) from None


def read_ohh_hand(document: object) -> PlayedHand:
    given = field_of(document, "ohh", dict)
    game = field_of(given, "game_type", str)
    if not (ruleset := OHH.get(re.sub("[^a-z]", "", game.lower()))):
        raise no_ruleset(game)
    players = field_of(given, "players", list)
    entrants = list(map(_entrant, players))
    ids = [text_in(player.get("id"), "id") for player in players]
    by_id = dict(zip(ids, entrants, strict=True))
    if not len(by_id) == len(players) == len({each.name for each in entrants}):
        raise UnreadError("two of its players have one id, or one name")
    number = text_in(given.get("game_number"), "game_number")
    hand = PlayedHand(number, ruleset, _unit(given), entrants)
    hand.time = text_in(given.get("start_date_utc"), "start_date_utc")
    hand.table = text_in(given.get("table_name"), "table_name")
    for street in field_of(given, "rounds", list):
        _deal_board(hand, _cards(street), field_of(street, "street", str, ""))
        for action in field_of(street, "actions", list, []):
            _act(hand, by_id, action)
    _pay(hand, by_id, field_of(given, "pots", list))
    return hand


def _entrant(player: Any) -> Entrant:
    name, stack = field_of(player, "name", str), player.get("starting_stack")
    return Entrant(name, chips_in(stack, "starting_stack") or Decimal("inf"))


def _unit(given: dict[str, Any]) -> str:
    currency = currency_in(given, "currency")
    if given.get("tournament") or not currency:
        return "chips"
    return "play money" if currency in ("PLAY", "PPC", "PLAYMONEY") else currency


def _cards(owner: object) -> list[str]:
    written = field_of(owner, "cards", list, [])
    cards = [text_in(card, "a card").replace("10", "T").capitalize() for card in written]
    return [card for card in cards if card not in ("??", "Xx", "X", "")]


def _deal_board(hand: PlayedHand, cards: list[str], street: str) -> None:
    """A street that comes again is of another run."""
    before = {"flop": 0, "turn": 3, "river": 4}.get(street.lower())
    if cards and before is not None and len(hand.boards[-1]) > before:
        hand.boards.append(hand.boards[0][:before])
    hand.boards[-1] += cards


def _act(hand: PlayedHand, by_id: dict[str, Entrant], given: Any) -> None:
    action, amount = field_of(given, "action", str).strip().lower(), given.get("amount")
    if action in _ROOM_CHIPS:
        hand.room_chips += chips_in(amount, "amount")
        return
    player = _player(by_id, given)
    cards = _cards(given) if "cards" in given else []
    if action == "dealt cards":
        player.cards += tuple(card for card in cards if card not in player.cards)
    elif action in ("shows cards", "mucks cards") and len(cards) > 1:
        player.cards = tuple(cards)
    if action in _DECISIONS or action in _BLINDS:
        player.bet(chips_in(amount, "amount"))
        player.has_folded |= action == "fold"
        if action in _DECISIONS:
            hand.cards_at_last_action = len(hand.boards[0])
    elif action == "post ante":
        player.ante += chips_in(amount, "amount")
    elif action == "post dead":
        player.dead += chips_in(amount, "amount")
    elif action not in _NO_BETS:
        name = quoted(given["action"])
        if chips_in(amount, "amount"):
            raise UnreadError(f"the action {name} moves chips, and isn't understood")
        hand.notes = hand.notes or (Note(f"skipped the action {name}, which isn't understood"),)
    player.is_dealt_in |= action not in _NO_BETS or bool(cards)


def _pay(hand: PlayedHand, by_id: dict[str, Entrant], pots: list[Any]) -> None:
    if not pots or not all(isinstance(pot, dict) for pot in pots):
        raise UnreadError("it is unfinished: it has no pots")
    for win in (each for pot in pots for each in field_of(pot, "player_wins", list, [])):
        player, won = _player(by_id, win), chips_in(win.get("win_amount"), "win_amount")
        player.collected += won
        if cashed := chips_in(win.get("cashout_amount"), "cashout_amount"):
            player.aside += cashed - won
            player.is_hedged = True

    def total(*names: str) -> Decimal | None:
        if all(pot.get(names[0]) is None for pot in pots):
            return None
        return sum((chips_in(pot.get(name), name) for pot in pots for name in names), ZERO)

    hand.balance(total("amount"), total("rake", "jackpot"))


def _player(by_id: dict[str, Entrant], owner: object) -> Entrant:
    number = owner.get("player_id") if isinstance(owner, dict) else None
    if not (player := by_id.get(text_in(number, "player_id"))):
        raise UnreadError(f"player_id is {number!s:.40}; expected the id of one of its players")
    return player
