"""One played hand, judged: its pots, whether they went to the right players, and any all-in."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from math import gcd
from typing import NamedTuple

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, Player, Spot, Written
from handrank.errors import quoted
from handrank.reading.histories.played_hand import ZERO, Entrant, Note, PlayedHand, UnreadError
from handrank.rules.evaluator import Strength
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.rules.pots import Claim, claims
from handrank.stakes.side_pots import SidePot, paid_out, side_pots

Pots = Sequence[SidePot[Decimal]]
"""Their seats are indexes into the hand's entrants."""
_TINIEST = 10**8
"""Every amount is a whole number of such parts of one."""


class Settlement(NamedTuple):
    pots: Pots
    is_showdown: bool = False
    agrees: bool | None = None
    tables: Sequence[Spot] = ()
    """If it is all in: each pot's contenders, after the last action."""
    is_all_in: bool = False


def settle(game: Game, hand: PlayedHand) -> Settlement:
    """If the history doesn't say who collects, this pays them."""
    entrants = hand.entrants
    stakes = {seat: each.stake for seat, each in enumerate(entrants) if not each.has_folded}
    if not stakes:
        raise UnreadError("everyone folds; expected a player to be left")
    if len(stakes) == 1:
        if hand.claimed_payouts:
            _pay(hand, hand.claimed_payouts[0])
        elif not hand.is_paid:
            entrants[min(stakes)].collected = hand.pot
        return Settlement([SidePot(hand.pot, tuple(stakes))])
    dead = sum([each.ante + each.dead for each in entrants], hand.room_chips)
    pots = side_pots(stakes, [each.stake for each in entrants if each.has_folded], dead)
    boards = [_codes(game, board) for board in hand.boards] if game.board else [[]]
    if max(map(len, boards)) > game.board:
        raise UnreadError(f"its board has too many cards; expected {game.board}")
    if min(map(len, boards)) < game.board:
        if hand.is_paid:  # A player who left the table may have no line for folding.
            return Settlement(pots)
        raise UnreadError(f"it is unfinished: its board isn't of {game.board} cards")
    held = {seat: _codes(game, entrants[seat].cards) for seat in stakes}
    known = {seat: cards for seat, cards in held.items() if _is_whole(game, entrants[seat], cards)}
    if game.board or not hand.boards[0]:  # In stud, a last card may be common to all.
        _check_apart(
            game, [*held.values(), boards[0], *(set(it) - {*boards[0]} for it in boards[1:])]
        )
    if not hand.is_paid:
        _decide_payouts(game, hand, pots, known, boards)
    if len(known) < len(held):
        return Settlement(pots)
    is_checked = hand.is_paid and hand.is_awarded
    agrees = _agrees(game, hand, pots, _owed(game, pots, known, boards)) if is_checked else None
    is_all_in = hand.cards_at_last_action < game.board
    tables = _tables(game, hand, pots, boards[0]) if is_all_in else ()
    return Settlement(pots, True, agrees, tables, is_all_in)


def _codes(game: Game, cards: Sequence[str]) -> list[int]:
    """Leaves out the unknown ones."""
    try:
        return [game.deck.codes[card] for card in cards if card != "??"]
    except KeyError as error:
        raise UnreadError(f"{quoted(error.args[0])} is not a card of {game.name}") from None


def _is_whole(game: Game, entrant: Entrant, cards: Cards) -> bool:
    sizes = game.hole if game.board else [game.dealt_size]
    return len(cards) == len(entrant.cards) and len(cards) in sizes


def _check_apart(game: Game, groups: Sequence[Cards | set[int]]) -> None:
    cards = list(chain.from_iterable(groups))
    if len(set(cards)) < len(cards):
        [twice] = game.deck.spell([max(cards, key=cards.count)])
        raise UnreadError(f"{twice} is dealt twice")


def _owed(
    game: Game, pots: Pots, known: dict[int, list[int]], boards: Sequence[list[int]]
) -> dict[int, Fraction]:
    """Returns what the ruleset pays each winner, before any rake. Each run is for an equal part."""
    found: list[dict[int, Claim]] = []
    for board in boards:
        halves = [_strengths(half, known, board) for half in game.halves]
        for _, seats in pots:
            won = (
                claims([half[seat] for seat in seats] for half in halves)
                if seats[1:]
                else {0: (1,)}
            )
            found.append({seats[place]: claim for place, claim in won.items()})
    owed = paid_out([*pots] * len(boards), found)
    return {seat: each / len(boards) for seat, each in owed.items()} if boards[1:] else owed


def _strengths(half: Game, known: dict[int, list[int]], board: list[int]) -> dict[int, Strength]:
    strength = memo_of(half).strength
    return {seat: strength(cards + board, len(board)) for seat, cards in known.items()}


def _agrees(game: Game, hand: PlayedHand, pots: Pots, owed: dict[int, Fraction]) -> bool:
    paid = {seat: each.collected for seat, each in enumerate(hand.entrants) if each.collected}
    if len(owed) == 1 or not paid.keys() <= owed.keys():
        return paid.keys() == owed.keys()
    # The smallest chip isn't stated, but every amount is a multiple of it.
    amounts = chain(
        *((each.stack, each.stake, each.ante, each.collected) for each in hand.entrants)
    )
    chip = Fraction(gcd(*(int(each * _TINIEST) for each in amounts if each.is_finite())), _TINIEST)
    odd = chip * len(pots) * len(game.halves) * len(hand.boards)
    return all(
        abs(Fraction(paid[seat]) - amount) <= Fraction(hand.rake) + odd
        if seat in paid
        else amount < odd
        for seat, amount in owed.items()
    )


def _decide_payouts(
    game: Game,
    hand: PlayedHand,
    pots: Pots,
    known: dict[int, list[int]],
    boards: Sequence[list[int]],
) -> None:
    """Pays as the history claims, unless the rules say otherwise. Then it pays by the rules.

    Those who muck give up a pot, unless all of its contenders do.
    """
    contested = []
    for size, seats in pots:
        left = tuple(seat for seat in seats if not hand.entrants[seat].has_mucked) or seats
        contested.append(SidePot(size, left))
    if any(len(seats) > 1 and not known.keys() >= set(seats) for _, seats in contested):
        if not hand.claimed_payouts:
            raise UnreadError("it is unfinished, or hides the cards that decide who wins")
        _pay(hand, hand.claimed_payouts[0])
        return
    owed = _owed(game, contested, known, boards)
    for payouts in hand.claimed_payouts:
        _pay(hand, payouts)
        if _agrees(game, hand, pots, owed):
            return
    if hand.claimed_payouts:
        text = "its results don't fit its cards, so the rules decide who collects, with no rake"
        hand.notes += (Note(text),)
    hand.rake = ZERO
    for seat, player in enumerate(hand.entrants):
        amount = owed.get(seat)
        player.collected = Decimal(amount.numerator) / amount.denominator if amount else ZERO


def _pay(hand: PlayedHand, payouts: list[Decimal]) -> None:
    """Gives each entrant their payout. The rest of the pot is the rake."""
    for player, payout in zip(hand.entrants, payouts, strict=True):
        player.collected = payout
    hand.rake = hand.pot - sum(payouts)


def _tables(game: Game, hand: PlayedHand, pots: Pots, board: list[int]) -> list[Spot]:
    held = [tuple(_codes(game, each.cards)) for each in hand.entrants]
    _check_apart(game, [*held, board])
    seen = hand.cards_at_last_action
    shown: Written = (*board[:seen], *[UNKNOWN] * (game.board - seen))
    return [
        Spot(
            tuple([Player("", held[seat]) for seat in seats]),
            shown,
            tuple([card for seat, cards in enumerate(held) if seat not in seats for card in cards]),
        )
        for _, seats in pots
    ]
