"""One hand in Open Hand History, which is JSON."""

import json
import re
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories.fields import chips_in, field_of
from handrank.reading.histories.game_names import OHH, no_ruleset
from handrank.reading.histories.played_hand import ZERO, Entrant, PlayedHand, UnreadError

OHH_START = re.compile(r'\{\s{0,99}"ohh"\s{0,99}:')
_DECISIONS = {"fold", "check", "call", "bet", "raise"}
_BLINDS = {"post sb", "post bb", "straddle", "post extra blind", "bring in"}
_NO_BETS = {"dealt cards", "shows cards", "mucks cards", "payout", "added chips"}
_NO_BETS |= {"sits down", "stands up"}
_decode = json.JSONDecoder(parse_float=Decimal).raw_decode


def read_ohh_hand(text: str) -> PlayedHand:
    try:
        given = field_of(_decode(text)[0], "ohh", dict)
    except (ValueError, RecursionError) as error:
        problem = f"it is unfinished, or isn't JSON: {getattr(error, 'msg', error)!s:.80}"
        raise UnreadError(problem, getattr(error, "lineno", 1) - 1) from None
    game = field_of(given, "game_type", str)
    if not (ruleset := OHH.get(re.sub("[^a-z]", "", game.lower()))):
        raise no_ruleset(game)
    players = field_of(given, "players", list)
    entrants = list(map(_entrant, players))
    by_id = {str(it.get("id")): entrant for it, entrant in zip(players, entrants, strict=True)}
    if not len(by_id) == len(players) == len({each.name for each in entrants}):
        raise UnreadError("two of its players have one id, or one name")
    hand = PlayedHand(str(given.get("game_number") or ""), ruleset, _unit(given), entrants)
    hand.details = str(given.get("start_date_utc"))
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
    currency = field_of(given, "currency", str, "").upper()
    if given.get("tournament") or not currency:
        return "chips"
    return "play money" if currency in ("PLAY", "PPC", "PLAYMONEY") else currency


def _cards(owner: object) -> list[str]:
    cards = (
        str(each).replace("10", "T").capitalize() for each in field_of(owner, "cards", list, [])
    )
    return [card for card in cards if card not in ("??", "Xx", "X", "")]


def _deal_board(hand: PlayedHand, cards: list[str], street: str) -> None:
    """A street that comes again is of another run."""
    before = {"flop": 0, "turn": 3, "river": 4}.get(street.lower())
    if cards and before is not None and len(hand.boards[-1]) > before:
        hand.boards.append(hand.boards[0][:before])
    hand.boards[-1] += cards


def _act(hand: PlayedHand, by_id: dict[str, Entrant], given: Any) -> None:
    action, amount = field_of(given, "action", str).lower(), given.get("amount")
    if action == "added to pot":
        hand.room_chips += chips_in(amount, "amount")
        return
    player, cards = _player(by_id, given), _cards(given)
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
    elif action not in _NO_BETS and chips_in(amount, "amount"):
        raise UnreadError(f"the action {quoted(given['action'])} moves chips, and isn't understood")
    player.is_dealt_in |= action not in _NO_BETS or bool(cards)


def _pay(hand: PlayedHand, by_id: dict[str, Entrant], pots: list[Any]) -> None:
    if not pots or not all(isinstance(pot, dict) for pot in pots):
        raise UnreadError("it is unfinished: it has no pots")
    for win in (each for pot in pots for each in field_of(pot, "player_wins", list, [])):
        player, won = _player(by_id, win), chips_in(win.get("win_amount"), "win_amount")
        player.collected += won
        if cashed := chips_in(win.get("cashout_amount"), "cashout_amount"):
            player.aside, hand.is_hedged = player.aside + cashed - won, True

    def total(*names: str) -> Decimal | None:
        if all(pot.get(names[0]) is None for pot in pots):
            return None
        return sum((chips_in(pot.get(name), name) for pot in pots for name in names), ZERO)

    hand.balance(total("amount"), total("rake", "jackpot"))


def _player(by_id: dict[str, Entrant], owner: object) -> Entrant:
    number = owner.get("player_id") if isinstance(owner, dict) else None
    if not (player := by_id.get(str(number))):
        raise UnreadError(f"player_id is {number!s:.40}; expected the id of one of its players")
    return player
