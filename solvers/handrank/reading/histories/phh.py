"""One hand in PHH, which is TOML. It needn't say who collects, so the rules will decide."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories import phh_text
from handrank.reading.histories.fields import chips_in, currency_in, field_of, text_in
from handrank.reading.histories.game_names import PHH, no_ruleset
from handrank.reading.histories.played_hand import (
    MOST_UNSTATED_RAKE,
    ZERO,
    Entrant,
    Note,
    PlayedHand,
    UnreadError,
)

_IN_PAIRS = re.compile("..?").findall
_TIME_KEYS = "year", "month", "day", "time"


def read_phh_hand(text: str) -> PlayedHand:
    title, given = phh_text.decode(text)
    if (variant := field_of(given, "variant", str)) not in PHH:
        raise no_ruleset(variant)
    (ruleset, draws), stacks = PHH[variant], field_of(given, "starting_stacks", list)
    names = field_of(given, "players", list, [""] * len(stacks))
    entrants = [
        Entrant(text_in(name, "a player") or f"p{seat}", _stack(stack), is_dealt_in=True)
        for seat, (name, stack) in enumerate(zip(names, stacks, strict=False), 1)
    ]
    if not len(names) == len(stacks) == len({each.name for each in entrants}):
        raise UnreadError("expected a player for each stack, and each with a name of their own")
    unit = currency_in(given, "currency") or currency_in(given, "currency_symbol") or "chips"
    hand = PlayedHand(text_in(given.get("hand"), "hand"), ruleset, unit, entrants, is_paid=False)
    hand.time = " ".join(text_in(given[key], key) for key in _TIME_KEYS if key in given)
    hand.table = text_in(given.get("table"), "table")
    written = field_of(given, "actions", list)
    if not all(isinstance(action, str) for action in written):
        raise UnreadError("one of its actions isn't text; expected such as 'p1 cc'")
    actions = [action.partition("#")[0].split() for action in written]
    play = _Play(hand, given)
    for action in filter(None, actions):
        play.act(action)
    play.check_finished(draws)
    are_antes_matched = given.get("ante_trimming_status") is True
    bettor, uncalled = hand.close_betting(are_antes_matched)
    _read_payouts(hand, given, bettor, uncalled)
    # With no number, time or cards, hands can be played alike and differ only in their titles.
    is_anonymous = not (hand.id or "time" in given or _has_known_cards(hand))
    hand.details = " ".join(chain.from_iterable(actions)), title if is_anonymous else ""
    return hand


def _has_known_cards(hand: PlayedHand) -> bool:
    held = (card for player in hand.entrants for card in player.cards)
    return bool(hand.boards[0]) or any(card != "??" for card in held)


def _stack(value: Any) -> Decimal:
    is_unknown = isinstance(value, (str, Decimal)) and str(value).lower().startswith("inf")
    return Decimal("inf") if is_unknown else chips_in(value, "a stack")


def _without_sign(value: Any) -> Any:
    if value and isinstance(value, (int, Decimal, str)):
        return str(value).removeprefix("-")
    return value


def _read_payouts(
    hand: PlayedHand, given: dict[str, Any], bettor: Entrant, uncalled: Decimal
) -> None:
    """Sets `hand.claimed_payouts` from `finishing_stacks` and `winnings`, where those add up.

    `uncalled` is the part of the `bettor`'s last bet that nobody called.
    """

    def accounts() -> Iterator[list[Decimal]]:
        if stacks := _amounts_by_player(hand, given, "finishing_stacks"):
            yield [stack - player.stack + player.put_in for player, stack in stacks.items()]
        if winnings := _amounts_by_player(hand, given, "winnings"):
            yield list(winnings.values())
            winnings[bettor] -= uncalled  # Some rooms count it as won.
            yield list(winnings.values())

    hand.claimed_payouts = tuple(payouts for payouts in accounts() if _adds_up(hand, payouts))
    if not hand.claimed_payouts:
        for key in "finishing_stacks", "winnings":
            # Zeros say nothing.
            if given.get(key) and given[key] != [0] * len(hand.entrants):
                text = f"its {key} don't add up, so the rules decide who collects, with no rake"
                hand.notes += (Note(text),)


def _amounts_by_player(hand: PlayedHand, given: dict[str, Any], key: str) -> dict[Entrant, Decimal]:
    """Returns each player's amount in the field `key`, or {} unless every player has one."""
    values = given.get(key)
    if not isinstance(values, list):
        return {}
    try:
        return dict(zip(hand.entrants, [chips_in(value, key) for value in values], strict=True))
    except (UnreadError, ValueError):
        return {}


def _adds_up(hand: PlayedHand, payouts: list[Decimal]) -> bool:
    for player, payout in zip(hand.entrants, payouts, strict=True):
        if payout and (payout < 0 or player.has_folded):
            return False
    return 0 <= hand.pot - sum(payouts, ZERO) <= hand.pot * MOST_UNSTATED_RAKE


class _Play:
    def __init__(self, hand: PlayedHand, given: dict[str, Any]) -> None:
        self._hand, self._bring_in = hand, chips_in(given.get("bring_in"), "bring_in")
        self._by_code = {f"p{seat}": each for seat, each in enumerate(hand.entrants, 1)}
        self._have_acted: set[Entrant] = set()
        self._drawn: list[Entrant] = []
        antes, blinds = (self._posted(given, name) for name in ("antes", "blinds_or_straddles"))
        for player, ante, blind in zip(hand.entrants, antes, blinds, strict=True):
            if ante:
                player.ante = min(ante, player.stack)
            self._bet_up_to(player, blind)

    def act(self, words: list[str]) -> None:
        hand, by_code = self._hand, self._by_code
        match words:
            case [code, "f" | "cc" | "pb"] | [code, "cbr", _] if code in by_code:
                self._decide(by_code[code], *words[1:])
            case ["d", "db", cards]:
                if len(hand.boards[-1]) >= 5:  # It is run again.
                    hand.boards.append(hand.boards[0][: hand.cards_at_last_action])
                hand.boards[-1] += _cards(cards)
                self._end_street()
            case ["d", "dh", code, cards] if code in by_code:
                by_code[code].cards += _cards(cards)
                self._end_street()
            case [code, "sd", *cards] if code in by_code and len(cards) < 2:
                self._discard(by_code[code], _cards("".join(cards)))
            case [code, "sm"] if code in by_code:
                by_code[code].has_mucked = True
            case [code, "sm", cards] if code in by_code:
                _show(by_code[code], cards)
            case _:
                raise UnreadError(f"the action {quoted(' '.join(words))} isn't understood")

    def check_finished(self, draws: int) -> None:
        """A board or a seat that lacks cards is left for the review to find."""
        left = [each for each in self._hand.entrants if not each.has_folded]
        if len(left) < 2:
            return
        able = [player for player in left if player.put_in < player.stack]
        highest = max(player.street for player in self._hand.entrants)
        owes_chips = any(player.street < highest for player in able)
        is_yet_to_act = len(able) > 1 and not self._have_acted.issuperset(able)
        is_yet_to_draw = any(self._drawn.count(player) < draws for player in left)
        if owes_chips or is_yet_to_act or is_yet_to_draw:
            raise UnreadError("it is unfinished: its actions stop before the end")

    def _posted(self, given: dict[str, Any], name: str) -> list[Decimal]:
        """Heads-up, they are reversed. A negative blind is one posted out of turn."""
        seats = len(self._hand.entrants)
        values = field_of(given, name, list, [0] * seats)
        if len(values) != seats:
            raise UnreadError(f"{name} has {len(values)} amounts; expected {seats}")
        amounts = [chips_in(_without_sign(value), name) for value in values]
        return amounts[::-1] if seats == 2 else amounts

    def _decide(self, player: Entrant, action: str, total: str = "") -> None:
        hand = self._hand
        if player.has_folded:
            raise UnreadError(f"{player.name} acts after folding")
        if action == "f":
            player.has_folded = True
        elif action == "cbr":
            player.bet(max(chips_in(total, "a bet") - player.street, ZERO))
        elif action == "cc":
            self._bet_up_to(player, max([other.street for other in hand.entrants]))
        elif action == "pb":
            self._bet_up_to(player, self._bring_in)
        hand.cards_at_last_action = len(hand.boards[0])
        self._have_acted.add(player)

    def _discard(self, player: Entrant, cards: tuple[str, ...]) -> None:
        kept = list(player.cards)
        for card in cards:
            if (gone := card if card in kept else "??") in kept:
                kept.remove(gone)
            else:  # It isn't known which went.
                kept = ["??"] * (len(kept) - 1)
        player.cards = tuple(kept)
        self._drawn.append(player)
        self._end_street()

    def _bet_up_to(self, player: Entrant, total: Decimal) -> None:
        if total != player.street:
            player.bet(min(total - player.street, player.stack - player.put_in))

    def _end_street(self) -> None:
        """The first cards are dealt after the blinds, which stay as bets."""
        if self._have_acted or self._hand.boards[0] or self._drawn:
            self._hand.next_street()
            self._have_acted.clear()


def _show(player: Entrant, text: str) -> None:
    """Records the cards that a player shows. `????` is a muck, though the player may show later."""
    player.has_mucked = not text.strip("?")
    if text != "-" and "?" not in text and len(text) // 2 >= len(player.cards):
        player.cards = _cards(text)


def _cards(text: str) -> tuple[str, ...]:
    cards = _IN_PAIRS(text)
    if "?" in text:
        cards = ["??" if "?" in card else card for card in cards]
    return tuple(cards)
