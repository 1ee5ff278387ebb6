"""This module settles one played hand: it builds the pots, and checks who was paid from them.

Say that Ann is all in for 25, and Bo and Cy for 60 each. The main pot is 75, for all three, and the
side pot is 70, for Bo and Cy. If Ann has the best hand and Bo the next, the ruleset owes Ann 75 and
Bo 70. The room *agrees* if it paid those two, and that much to within the rake and the odd chips.

A hand's *entrants* are the players who were dealt in, and here a player's `seat` is their index in
that list. The *contenders* are those who didn't fold. A hand that was run twice has two boards.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from handrank.deals import UNKNOWN, Player, Spot, WrittenCards
from handrank.errors import quoted
from handrank.reading.histories.played_hand import ZERO, Note, PlayedHand, UnreadError
from handrank.rules.evaluator import Strength
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.rules.pots import WHOLE, Claim, claims
from handrank.stakes.side_pots import SidePot, side_pots, winnings_by_seat

_Pots = Sequence[SidePot[Decimal]]
_AMOUNT_SCALE = 10**8
"""Any amount in a history is a whole number when it is multiplied by this."""


class Settlement(NamedTuple):
    """What settling a hand has found."""

    pots: _Pots
    """The main pot, and then any side pots, before the rake."""
    is_showdown: bool = False
    """Whether two or more players were left, and all their cards are known."""
    agrees: bool | None = None
    """Whether the room paid as the ruleset does, or None if that can't be checked."""
    all_in_spots: Sequence[Spot] = ()
    """In an all-in, a spot for each pot as things stood after the last action. Otherwise empty."""


def settle_hand(game: Game, hand: PlayedHand) -> Settlement:
    """Returns a hand's settlement, or raises `UnreadError` if the hand is impossible or unfinished.

    If the history doesn't say who collected, this also pays the winners, by changing `hand`.
    """
    stake_by_seat = {
        seat: entrant.stake for seat, entrant in enumerate(hand.entrants) if not entrant.has_folded
    }
    if not stake_by_seat:
        raise UnreadError("everyone folds; expected a player to be left")
    if len(stake_by_seat) > 1:
        return _settle_contest(game, hand, stake_by_seat)
    # Most hands end with everyone else folding, and need no cards looked at.
    [winner] = stake_by_seat
    if hand.claimed_payouts:
        _pay(hand, hand.claimed_payouts[0])
    elif not hand.states_payouts:
        hand.entrants[winner].collected = hand.pot
    return Settlement([SidePot(hand.pot, (winner,))])


def _settle_contest(game: Game, hand: PlayedHand, stake_by_seat: dict[int, Decimal]) -> Settlement:
    """Settles a hand with several contenders, given what each of them has bet."""
    dead_chips = sum([entrant.ante + entrant.dead for entrant in hand.entrants], hand.room_chips)
    folded_stakes = [entrant.stake for entrant in hand.entrants if entrant.has_folded]
    pots = side_pots(stake_by_seat, folded_stakes, dead_chips)
    boards = [_known_cards(game, board) for board in hand.boards] if game.board else [[]]
    if max(map(len, boards)) > game.board:
        raise UnreadError(f"its board has too many cards; expected {game.board}")
    if min(map(len, boards)) < game.board:
        if hand.states_payouts:  # A player who left the room's table may have no line for folding.
            return Settlement(pots)
        raise UnreadError(f"it is unfinished: its board isn't of {game.board} cards")
    return _Contest(game, hand, pots, boards, list(stake_by_seat)).settle()


class _Contest:
    """A hand that several contenders played to the end, with every board complete."""

    def __init__(
        self,
        game: Game,
        hand: PlayedHand,
        pots: _Pots,
        boards: list[list[int]],
        contenders: list[int],
    ) -> None:
        self._game = game
        self._hand = hand
        self._pots = pots
        self._boards = boards
        """The cards of each run. A game with no board has one empty list."""
        self._cards = {seat: _known_cards(game, hand.entrants[seat].cards) for seat in contenders}
        """Each contender's cards, as far as they are known."""
        self._shown_seats = {seat for seat in contenders if self._has_shown_all(seat)}

    def settle(self) -> Settlement:
        """Pays the winners or checks what they were paid, and returns the settlement."""
        hand = self._hand
        self._check_no_card_twice()
        if not hand.states_payouts:
            self._decide_payouts()
        if len(self._shown_seats) < len(self._cards):
            return Settlement(self._pots)
        can_check_payouts = hand.states_payouts and hand.is_awarded
        agrees = self._was_paid(self._amounts_owed(self._pots)) if can_check_payouts else None
        is_all_in = hand.cards_at_last_action < self._game.board
        spots = self._spots_at_last_action() if is_all_in else ()
        return Settlement(self._pots, is_showdown=True, agrees=agrees, all_in_spots=spots)

    def _has_shown_all(self, seat: int) -> bool:
        """Whether a contender's cards are all known, and as many as the game deals."""
        game = self._game
        known_count = len(self._cards[seat])
        allowed_counts = game.hole if game.board else [game.dealt_size]
        return known_count == len(self._hand.entrants[seat].cards) and known_count in allowed_counts

    def _check_no_card_twice(self) -> None:
        """Raises `UnreadError` if a card is in two places among the contenders and the boards."""
        if self._hand.boards[0] and not self._game.board:
            return  # In stud, a last card may be common to all.
        first_board, *later_boards = self._boards
        cards = [card for own_cards in self._cards.values() for card in own_cards]
        cards += first_board
        for board in later_boards:
            cards += set(board) - set(first_board)  # The runs share the cards before the all-in.
        _refuse_repeated_card(self._game, cards)

    def _decide_payouts(self) -> None:
        """Pays the winners of a hand whose history has at most claims of who collected what.

        The first claim that fits the cards is believed. If none does, the rules decide.
        """
        hand = self._hand
        pots = [self._without_muckers(pot) for pot in self._pots]
        if not all(self._can_be_decided(pot) for pot in pots):
            if not hand.claimed_payouts:
                raise UnreadError("it is unfinished, or hides the cards that decide who wins")
            _pay(hand, hand.claimed_payouts[0])
            return
        owed = self._amounts_owed(pots)
        for payouts in hand.claimed_payouts:
            _pay(hand, payouts)
            if self._was_paid(owed):
                return
        if hand.claimed_payouts:
            text = "its results don't fit its cards, so the rules decide who collects, with no rake"
            hand.notes += (Note(text),)
        hand.rake = ZERO
        for seat, entrant in enumerate(hand.entrants):
            amount = owed.get(seat)
            entrant.collected = Decimal(amount.numerator) / amount.denominator if amount else ZERO

    def _without_muckers(self, pot: SidePot[Decimal]) -> SidePot[Decimal]:
        """Returns a pot without the contenders who gave it up by mucking, unless they all did."""
        seats = tuple(seat for seat in pot.seats if not self._hand.entrants[seat].has_mucked)
        return SidePot(pot.size, seats or pot.seats)

    def _can_be_decided(self, pot: SidePot[Decimal]) -> bool:
        return len(pot.seats) == 1 or self._shown_seats.issuperset(pot.seats)

    def _amounts_owed(self, pots: _Pots) -> dict[int, Fraction]:
        """Returns what the ruleset pays each winner of the pots, by seat, before any rake.

        Each run of the board is for an equal share of every pot.
        """
        claims_to_pots = []
        for board in self._boards:
            # A hi-lo game has two halves, each with its own ranking. Other games have one.
            halves = [self._strengths(half, board) for half in self._game.halves]
            claims_to_pots += [_claims_to_pot(pot.seats, halves) for pot in pots]
        run_count = len(self._boards)
        owed = winnings_by_seat(list(pots) * run_count, claims_to_pots)
        if run_count == 1:
            return owed  # Dividing fractions is slow, even by 1.
        return {seat: amount / run_count for seat, amount in owed.items()}

    def _strengths(self, half: Game, board: list[int]) -> dict[int, Strength]:
        """Returns the strength on one board of each hand that was shown, by seat."""
        strength = memo_of(half).strength
        return {seat: strength(self._cards[seat] + board, len(board)) for seat in self._shown_seats}

    def _was_paid(self, owed: dict[int, Fraction]) -> bool:
        """Whether the players collected what they are owed, to within the rake and odd chips."""
        hand = self._hand
        paid = {
            seat: entrant.collected
            for seat, entrant in enumerate(hand.entrants)
            if entrant.collected
        }
        if not paid.keys() <= owed.keys():
            return False
        if len(owed) == 1:
            return bool(paid)  # The chips are known to add up, so a sole winner got the right sum.
        # Each half of each pot, on each run, may leave an odd chip.
        division_count = len(self._pots) * len(self._game.halves) * len(hand.boards)
        odd_chips = _smallest_chip(hand) * division_count
        tolerance = Fraction(hand.rake) + odd_chips
        for seat, amount in owed.items():
            if seat in paid:
                is_right = abs(Fraction(paid[seat]) - amount) <= tolerance
            else:
                is_right = amount < odd_chips  # So small a share may be rounded away.
            if not is_right:
                return False
        return True

    def _spots_at_last_action(self) -> list[Spot]:
        """Returns a spot for each pot: its contenders, and the board as it was at the last action.

        Every other player's known cards are dead, whether that player folded or not.
        """
        game = self._game
        board = self._boards[0]
        cards_by_seat = [_known_cards(game, entrant.cards) for entrant in self._hand.entrants]
        _refuse_repeated_card(game, [card for cards in cards_by_seat for card in cards] + board)
        seen_count = self._hand.cards_at_last_action
        board_then: WrittenCards = (*board[:seen_count], *[UNKNOWN] * (game.board - seen_count))
        spots = []
        for pot in self._pots:
            players = [Player("", tuple(cards_by_seat[seat])) for seat in pot.seats]
            dead: list[int] = []
            for seat, cards in enumerate(cards_by_seat):
                if seat not in pot.seats:
                    dead += cards
            spots.append(Spot(tuple(players), board_then, tuple(dead)))
        return spots


def _claims_to_pot(seats: Sequence[int], halves: Sequence[dict[int, Strength]]) -> dict[int, Claim]:
    """Returns the share of a pot that each winner may claim, by seat.

    `seats` are the pot's contenders, and `halves` has their strengths for each half of the pot.
    """
    if len(seats) == 1:
        return {seats[0]: WHOLE}  # A lone contender needn't show any cards.
    by_position = claims([strengths[seat] for seat in seats] for strengths in halves)
    return {seats[position]: claim for position, claim in by_position.items()}


def _known_cards(game: Game, cards: Sequence[str]) -> list[int]:
    """Returns the codes of a history's cards, such as `As`, leaving out the unknown ones."""
    try:
        return [game.deck.codes[card] for card in cards if card != "??"]
    except KeyError as error:
        raise UnreadError(f"{quoted(error.args[0])} is not a card of {game.name}") from None


def _refuse_repeated_card(game: Game, cards: list[int]) -> None:
    if len(set(cards)) < len(cards):
        [repeated] = game.deck.spell([max(cards, key=cards.count)])
        raise UnreadError(f"{repeated} is dealt twice")


def _smallest_chip(hand: PlayedHand) -> Fraction:
    """Returns a guess at a hand's smallest chip: the greatest divisor of all its amounts."""
    scaled_amounts = [
        int(amount * _AMOUNT_SCALE)
        for entrant in hand.entrants
        for amount in (entrant.stack, entrant.stake, entrant.ante, entrant.collected)
        if amount.is_finite()  # A stack that isn't known is infinite.
    ]
    return Fraction(gcd(*scaled_amounts), _AMOUNT_SCALE)


def _pay(hand: PlayedHand, payouts: list[Decimal]) -> None:
    """Gives each entrant their payout. The rest of the pot is the rake."""
    for entrant, payout in zip(hand.entrants, payouts, strict=True):
        entrant.collected = payout
    hand.rake = hand.pot - sum(payouts)
