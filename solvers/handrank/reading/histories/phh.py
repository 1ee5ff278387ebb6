"""Reads one hand in PHH (Poker Hand History), which is TOML.

    variant = "NT"                  no-limit hold'em
    blinds_or_straddles = [1, 2, 0]
    starting_stacks = [200, 150, 80]
    actions = [
      "d dh p1 AsKs",               the dealer deals hole cards to player 1; `????` hides them
      "p3 cbr 6",                   player 3 completes, bets or raises, to a total of 6
      "p1 cc",                      player 1 checks or calls
      "p2 f",                       player 2 folds
      "d db JsTs2c",                the dealer deals cards of the board
      "p1 sm AsKs",                 player 1 shows; with no cards, mucks
    ]

The other actions are `pb`, to post the bring-in, and `sd`, to stand pat or discard.

A call has no amount, so the betting must be replayed. PHH needn't say who collects either, so the
review pays the pot by the rules. Any payouts that the hand does give are kept, to be checked.

An `Entrant` is one player's cards and chips in the hand. An `UnreadError` refuses only this hand.
"""

import re
from decimal import Decimal
from itertools import chain
from typing import Any

from handrank.errors import quoted
from handrank.reading.histories.fields import chips_in, currency_in, field_of, text_in
from handrank.reading.histories.game_names import PHH_VARIANTS, unknown_game_error
from handrank.reading.histories.phh_text import decode_toml
from handrank.reading.histories.played_hand import (
    FOLD,
    HIDDEN_CARD,
    MOST_UNSTATED_RAKE,
    UNKNOWN_STACK,
    ZERO,
    Entrant,
    Note,
    PlayedHand,
    UncalledBet,
    UnreadError,
)

Fields = dict[str, Any]
"""The keys and values of a hand's TOML, which haven't been checked."""

_TWO_CHARACTERS = re.compile("..?")
_TIME_KEYS = ("year", "month", "day", "time")
_FULL_BOARD = 5


def read_phh_hand(text: str) -> PlayedHand:
    """Reads a hand from its TOML, which may start with a title such as `[2]`."""
    title, fields = decode_toml(text)
    code = field_of(fields, "variant", str)
    if code not in PHH_VARIANTS:
        raise unknown_game_error(code)
    variant = PHH_VARIANTS[code]
    hand = _hand_before_play(fields, variant.ruleset)
    actions = _actions_in(fields)

    replay = _Replay(hand, fields)
    for words in actions:
        if words:
            replay.apply(words)
    replay.check_finished(variant.draws)
    # With "trimming", a player who is all in for less than the ante can win only that much of each.
    are_antes_matched = fields.get("ante_trimming_status") is True
    uncalled = hand.close_betting(are_antes_matched=are_antes_matched)
    _read_claimed_payouts(hand, fields, uncalled)

    # The review uses `details` to tell different hands from copies of one. With no number, time or
    # cards, two hands can be played alike and differ only in their titles.
    is_anonymous = not (hand.id or "time" in fields or _has_known_cards(hand))
    all_actions = " ".join(chain.from_iterable(actions))
    hand.details = (all_actions, title if is_anonymous else "")
    return hand


def _hand_before_play(fields: Fields, ruleset: str) -> PlayedHand:
    """Returns a hand as it stands before the antes."""
    entrants = _entrants_in(fields)
    unit = currency_in(fields, "currency") or currency_in(fields, "currency_symbol") or "chips"
    number = text_in(fields.get("hand"), "hand")
    hand = PlayedHand(number, ruleset, unit, entrants, states_payouts=False)
    hand.time = " ".join(text_in(fields[key], key) for key in _TIME_KEYS if key in fields)
    hand.table = text_in(fields.get("table"), "table")
    return hand


def _entrants_in(fields: Fields) -> list[Entrant]:
    """Returns an entrant for each stack. A player with no name is called `p1`, `p2` and so on."""
    stacks = field_of(fields, "starting_stacks", list)
    names = field_of(fields, "players", list, default=[""] * len(stacks))
    entrants = []
    for number, (name, stack) in enumerate(zip(names, stacks, strict=False), 1):
        shown_name = text_in(name, "a player") or f"p{number}"
        entrants.append(Entrant(shown_name, _starting_stack(stack), is_dealt_in=True))
    distinct_names = {player.name for player in entrants}
    if not len(names) == len(stacks) == len(distinct_names):
        raise UnreadError("expected a player for each stack, and each with a name of their own")
    return entrants


def _starting_stack(value: Any) -> Decimal:
    """Returns a player's stack. PHH writes an unknown one as `inf`, with or without quotes."""
    is_unknown = isinstance(value, (str, Decimal)) and str(value).lower().startswith("inf")
    return UNKNOWN_STACK if is_unknown else chips_in(value, "a stack")


def _actions_in(fields: Fields) -> list[list[str]]:
    """Returns the words of each action, less any comment. A comment by itself leaves no words."""
    actions = field_of(fields, "actions", list)
    if not all(isinstance(action, str) for action in actions):
        raise UnreadError("one of its actions isn't text; expected such as 'p1 cc'")
    return [action.partition("#")[0].split() for action in actions]


def _has_known_cards(hand: PlayedHand) -> bool:
    hole_cards = (card for player in hand.entrants for card in player.cards)
    return bool(hand.boards[0]) or any(card != HIDDEN_CARD for card in hole_cards)


class _Replay:
    """Posts a hand's antes and blinds, and then applies its actions one at a time."""

    def __init__(self, hand: PlayedHand, fields: Fields) -> None:
        self._hand = hand
        self._bring_in = chips_in(fields.get("bring_in"), "bring_in")
        self._by_code = {f"p{number}": player for number, player in enumerate(hand.entrants, 1)}
        self._acted_this_street: set[Entrant] = set()
        self._draws: list[Entrant] = []
        """The player who made each draw so far."""
        antes = _forced_bets(fields, "antes", len(hand.entrants))
        blinds = _forced_bets(fields, "blinds_or_straddles", len(hand.entrants))
        for player, ante in zip(hand.entrants, antes, strict=True):
            if ante:
                hand.post_ante(player, min(ante, player.stack))
        _post_blinds(hand, blinds)

    def apply(self, words: list[str]) -> None:
        """Applies one action, such as `["p3", "cbr", "6"]`."""
        players = self._by_code
        match words:
            case [code, "f" | "cc" | "pb" as decision] if code in players:
                self._apply_decision(players[code], decision)
            case [code, "cbr", total] if code in players:
                self._apply_decision(players[code], "cbr", total)
            case ["d", "db", cards]:
                self._deal_to_board(_split_cards(cards))
                self._end_street()
            case ["d", "dh", code, cards] if code in players:
                players[code].cards += _split_cards(cards)
                self._end_street()
            # The discards are one word, such as `2c7d`. A player who stands pat has none.
            case [code, "sd", *discards] if code in players and len(discards) < 2:
                _discard(players[code], _split_cards("".join(discards)))
                self._draws.append(players[code])
                self._end_street()
            case [code, "sm"] if code in players:
                players[code].has_mucked = True
            case [code, "sm", cards] if code in players:
                _show_or_muck(players[code], cards)
            case _:
                raise UnreadError(f"the action {quoted(' '.join(words))} isn't understood")

    def _apply_decision(self, player: Entrant, decision: str, raise_total: str = "") -> None:
        """Applies a fold, a call, a bring-in, or a bet or raise to `raise_total`."""
        hand = self._hand
        if player.has_folded:
            raise UnreadError(f"{player.name} acts after folding")
        if decision == "f":
            hand.decide(player, FOLD)
        elif decision == "cbr":
            hand.put_in(player, max(chips_in(raise_total, "a bet") - player.street_bet, ZERO))
        elif decision == "cc":
            highest_bet = max([other.street_bet for other in hand.entrants])
            hand.put_in(player, _cost_of_matching(player, highest_bet))
        elif decision == "pb":
            hand.post_blind(player, _cost_of_matching(player, self._bring_in))
        self._acted_this_street.add(player)

    def _deal_to_board(self, cards: tuple[str, ...]) -> None:
        """Adds cards to the board. Cards after a full board start another run of an all-in."""
        boards = self._hand.boards
        if len(boards[-1]) >= _FULL_BOARD:
            boards.append(boards[0][: self._hand.cards_at_last_action])
        boards[-1] += cards

    def _end_street(self) -> None:
        """Ends the round of betting, after cards are dealt or drawn.

        The deal of the first hole cards is an exception. It comes after the blinds, which must stay
        as bets of the first round.
        """
        is_first_deal = not (self._acted_this_street or self._hand.boards[0] or self._draws)
        if not is_first_deal:
            self._hand.next_street()
            self._acted_this_street.clear()

    def check_finished(self, draws: int) -> None:
        """Refuses a hand whose actions stop while a player has yet to call, to act or to draw.

        `draws` is how many times each player draws in this game. Missing cards are left for the
        review to find.
        """
        still_in = [player for player in self._hand.entrants if not player.has_folded]
        if len(still_in) < 2:  # The others have folded, so the hand is over.
            return
        with_chips = [player for player in still_in if player.put_in < player.stack]
        highest_bet = max(player.street_bet for player in self._hand.entrants)
        is_yet_to_call = any(player.street_bet < highest_bet for player in with_chips)
        # A player whose opponents are all in has no one to bet against, and needn't act.
        is_yet_to_act = len(with_chips) > 1 and not self._acted_this_street.issuperset(with_chips)
        is_yet_to_draw = any(self._draws.count(player) < draws for player in still_in)
        if is_yet_to_call or is_yet_to_act or is_yet_to_draw:
            raise UnreadError("it is unfinished: its actions stop before the end")


def _forced_bets(fields: Fields, name: str, player_count: int) -> list[Decimal]:
    """Returns each player's ante or blind, from the field of this name."""
    values = field_of(fields, name, list, default=[0] * player_count)
    if len(values) != player_count:
        raise UnreadError(f"{name} has {len(values)} amounts; expected {player_count}")
    amounts = [chips_in(_without_minus(value), name) for value in values]
    # Heads-up, PHH still lists the small blind first, though it is the second player's.
    return amounts[::-1] if player_count == 2 else amounts


def _without_minus(value: Any) -> Any:
    """Drops the minus sign with which PHH marks a blind that was posted out of turn."""
    if value and isinstance(value, (int, Decimal, str)):
        return str(value).removeprefix("-")
    return value


def _post_blinds(hand: PlayedHand, blinds: list[Decimal]) -> None:
    """Posts each player's blind or straddle, and notes who has the blinds and the button."""
    posts = list(zip(hand.entrants, blinds, strict=True))
    if len(posts) == 2:  # Heads-up, the second player has the button and the small blind.
        posts.reverse()
    for player, blind in posts:
        if blind:
            hand.post_blind(player, _cost_of_matching(player, blind))

    payers = [player for player, blind in posts[:2] if blind]
    hand.in_small_blind = payers[0] if len(payers) == 2 else None
    hand.in_big_blind = payers[-1] if payers else None
    hand.on_button = hand.entrants[-1] if posts else None
    # In short deck, only the button may have a blind.
    hand.big_blind = max(blinds[:2], default=ZERO) or max(blinds, default=ZERO)


def _cost_of_matching(player: Entrant, total: Decimal) -> Decimal:
    """Returns what brings a player's bet on this street up to `total`, or else puts them all in."""
    return min(total - player.street_bet, player.stack - player.put_in)


def _discard(player: Entrant, discards: tuple[str, ...]) -> None:
    """Takes cards out of a player's hand, where either the hand or the discards may be hidden."""
    kept = list(player.cards)
    for card in discards:
        if card in kept:
            kept.remove(card)
        elif HIDDEN_CARD in kept:
            kept.remove(HIDDEN_CARD)
        else:  # It isn't known which card went, so it isn't known which are left.
            kept = [HIDDEN_CARD] * (len(kept) - 1)
    player.cards = tuple(kept)


def _show_or_muck(player: Entrant, text: str) -> None:
    """Records the cards that a player shows. `????` is a muck, though the player may show later.

    The shown cards replace the dealt ones only if all are written out. `-` means that the player
    shows the cards that were dealt.
    """
    player.has_mucked = not text.strip("?")
    shown_count = len(text) // 2  # Each card has two characters.
    shows_all = text != "-" and "?" not in text and shown_count >= len(player.cards)
    if shows_all:
        player.cards = _split_cards(text)


def _split_cards(text: str) -> tuple[str, ...]:
    """Returns the cards of text such as `As??`. A half-known card, such as `A?`, is hidden too."""
    cards = _TWO_CHARACTERS.findall(text)
    if "?" in text:
        cards = [HIDDEN_CARD if "?" in card else card for card in cards]
    return tuple(cards)


def _read_claimed_payouts(hand: PlayedHand, fields: Fields, uncalled: UncalledBet) -> None:
    """Sets `hand.claimed_payouts` from the fields `finishing_stacks` and `winnings`.

    Each field gives an *account*: a list of what each player collected. Only the accounts that add
    up are kept. If none does, the hand gets a note for each field that gave any amounts.
    """
    accounts = []
    finishing = _amounts_by_player(hand, fields, "finishing_stacks")
    if finishing:
        accounts.append([end - player.stack + player.put_in for player, end in finishing.items()])
    winnings = _amounts_by_player(hand, fields, "winnings")
    if winnings:
        accounts.append(list(winnings.values()))
        winnings[uncalled.bettor] -= uncalled.amount  # Some rooms count an uncalled bet as won.
        accounts.append(list(winnings.values()))

    hand.claimed_payouts = tuple([payouts for payouts in accounts if _are_plausible(hand, payouts)])
    if hand.claimed_payouts:
        return
    for key in "finishing_stacks", "winnings":
        says_nothing = not fields.get(key) or fields[key] == [0] * len(hand.entrants)
        if not says_nothing:
            text = f"its {key} don't add up, so the rules decide who collects, with no rake"
            hand.notes += (Note(text),)


def _amounts_by_player(hand: PlayedHand, fields: Fields, key: str) -> dict[Entrant, Decimal]:
    """Returns each player's amount in the field `key`, or {} unless every player has one."""
    values = fields.get(key)
    if not isinstance(values, list) or len(values) != len(hand.entrants):
        return {}
    try:
        amounts = [chips_in(value, key) for value in values]
    except UnreadError:
        return {}
    return dict(zip(hand.entrants, amounts, strict=True))


def _are_plausible(hand: PlayedHand, payouts: list[Decimal]) -> bool:
    """Whether payouts go only to players who didn't fold, and leave a plausible rake."""
    for player, payout in zip(hand.entrants, payouts, strict=True):
        if payout and (payout < 0 or player.has_folded):
            return False
    rake = hand.pot - sum(payouts, ZERO)
    return 0 <= rake <= hand.pot * MOST_UNSTATED_RAKE
