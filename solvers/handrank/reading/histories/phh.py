"""One hand in PHH, which is TOML. It doesn't say who collects, so the rules will decide."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories.fields import chips_in, field_of
from handrank.reading.histories.game_names import PHH, no_ruleset
from handrank.reading.histories.played_hand import Entrant, PlayedHand, UnreadError

PHH_START = re.compile(r"(?m)^[ \t]*\[[\w\"' .-]{1,99}\][ \t]*(?:#.*)?$")
"""In a file of several hands, each is a table."""


def read_phh_hand(text: str) -> PlayedHand:
    try:
        given = tomllib.loads(PHH_START.sub("", text, count=1), parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise UnreadError(f"it is unfinished, or isn't TOML: {error!s:.80}") from None
    if (variant := field_of(given, "variant", str)) not in PHH:
        raise no_ruleset(variant)
    (ruleset, draws), stacks = PHH[variant], field_of(given, "starting_stacks", list)
    names = field_of(given, "players", list, [""] * len(stacks))
    entrants = [
        Entrant(str(name) or f"p{seat}", _stack(stack), is_dealt_in=True)
        for seat, (name, stack) in enumerate(zip(names, stacks, strict=False), 1)
    ]
    if not len(names) == len(stacks) == len({each.name for each in entrants}):
        raise UnreadError("expected a player for each stack, and each with a name of their own")
    unit = field_of(given, "currency", str, "").upper() or "chips"
    hand = PlayedHand(str(given.get("hand", "")), ruleset, unit, entrants, is_paid=False)
    actions = [str(each).partition("#")[0].split() for each in field_of(given, "actions", list)]
    hand.details = str(actions)
    play = _Play(hand, given)
    for action in filter(None, actions):
        play.act(action)
    play.check_finished(draws)
    hand.close_betting(are_antes_matched=given.get("ante_trimming_status") is True)
    return hand


def _stack(value: Any) -> Decimal:
    return Decimal("inf") if str(value).lower().startswith("inf") else chips_in(value, "a stack")


class _Play:
    def __init__(self, hand: PlayedHand, given: dict[str, Any]) -> None:
        self._hand, self._bring_in = hand, chips_in(given.get("bring_in"), "bring_in")
        self._by_code = {f"p{seat}": each for seat, each in enumerate(hand.entrants, 1)}
        self._have_acted, self._drawn = set[Entrant](), list[Entrant]()
        antes, blinds = (self._posted(given, name) for name in ("antes", "blinds_or_straddles"))
        for player, ante, blind in zip(hand.entrants, antes, blinds, strict=True):
            player.ante = min(ante, player.stack)
            self._bet_up_to(player, blind)

    def act(self, words: list[str]) -> None:
        hand, by_code = self._hand, self._by_code
        match words:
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
                if (
                    cards != "-"
                    and "?" not in cards
                    and len(cards) // 2 >= len(by_code[code].cards)
                ):
                    by_code[code].cards = _cards(cards)
            case [code, "f" | "cc" | "pb"] | [code, "cbr", _] if code in by_code:
                self._decide(by_code[code], *words[1:])
            case _:
                raise UnreadError(f"the action {quoted(' '.join(words))} isn't understood")

    def check_finished(self, draws: int) -> None:
        """A board or a seat that lacks cards is left for the review to find."""
        left = [each for each in self._hand.entrants if not each.has_folded]
        able, highest = (
            [it for it in left if it.put_in < it.stack],
            max(it.street for it in self._hand.entrants),
        )
        is_owed = any(
            it.street < highest or (able[1:] and it not in self._have_acted) for it in able
        )
        if left[1:] and (is_owed or any(self._drawn.count(each) < draws for each in left)):
            raise UnreadError("it is unfinished: its actions stop before the end")

    def _posted(self, given: dict[str, Any], name: str) -> list[Decimal]:
        """Heads-up, they are reversed. A negative blind is one posted out of turn."""
        seats = len(self._hand.entrants)
        values = field_of(given, name, list, [0] * seats)
        if len(values) != seats:
            raise UnreadError(f"{name} has {len(values)} amounts; expected {seats}")
        amounts = [chips_in(str(each).removeprefix("-"), name) for each in values]
        return amounts[::-1] if seats == 2 else amounts

    def _decide(self, player: Entrant, action: str, total: str = "") -> None:
        hand = self._hand
        if player.has_folded:
            raise UnreadError(f"{player.name} acts after folding")
        if action == "cbr":
            player.bet(max(chips_in(total, "a bet") - player.street, Decimal(0)))
        elif action == "cc":
            self._bet_up_to(player, max(each.street for each in hand.entrants))
        elif action == "pb":
            self._bet_up_to(player, self._bring_in)
        player.has_folded, hand.cards_at_last_action = action == "f", len(hand.boards[0])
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
        player.bet(min(total - player.street, player.stack - player.put_in))

    def _end_street(self) -> None:
        """The first cards are dealt after the blinds, which stay as bets."""
        if self._have_acted or self._hand.boards[0] or self._drawn:
            self._hand.next_street()
            self._have_acted.clear()


def _cards(text: str) -> tuple[str, ...]:
    return tuple("??" if "?" in card else card for card in re.findall("..?", text))
