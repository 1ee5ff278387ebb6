"""This module settles one played hand: it builds the pots, and checks who was paid from them.

Say that Ann is all in for 25, and Bo and Cy for 60 each. The main pot is 75, for all three, and the
side pot is 70, for Bo and Cy. If Ann has the best hand and Bo the next, the ruleset owes Ann 75 and
Bo 70. The room *agrees* if it paid those two, and that much to within the rake and the odd chips.

A hand's *entrants* are the players who were dealt in. Here a `player` is an index into that list,
as are a pot's `seats`. The *contenders* are those who didn't fold, and a player's *stake* is the
sum of their bets. A hand that was run twice has two boards.

Most histories say who collected what, and then `hand.states_payouts` is true. A file in the PHH
format doesn't. It may have final stacks or winnings, which give `hand.claimed_payouts`: lists of
what each entrant collected, the most trusted first. Those are checked against the cards.

A *spot* is a situation whose equities can be worked out: the players' cards, a board, and any dead
cards. A hi-lo game has two *halves*, each with its own ranking. Other games have one.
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
    """If board cards were dealt after the last action, a spot for each pot as things stood then."""


def settle_hand(game: Game, hand: PlayedHand) -> Settlement:
    """Returns a hand's settlement, or raises `UnreadError` if the hand is impossible or unfinished.

    If the history doesn't say who collected, this also pays the winners, by changing `hand`.
    """
    stake_by_player = {
        player: entrant.stake
        for player, entrant in enumerate(hand.entrants)
        if not entrant.has_folded
    }
    if not stake_by_player:
        raise UnreadError("everyone folds; expected a player to be left")
    if len(stake_by_player) > 1:
        return _settle_contest(game, hand, stake_by_player)
    # Most hands end with everyone else folding, and need no cards looked at.
    [winner] = stake_by_player
    if hand.claimed_payouts:
        _pay(hand, hand.claimed_payouts[0])
    elif not hand.states_payouts:
        hand.entrants[winner].collected = hand.pot
    return Settlement([SidePot(hand.pot, seats=(winner,))])


def _settle_contest(
    game: Game, hand: PlayedHand, stake_by_player: dict[int, Decimal]
) -> Settlement:
    """Settles a hand with several contenders, given what each of them has bet."""
    # Antes, dead blinds and any chips that the room added all go to the main pot.
    dead_chips = sum([entrant.ante + entrant.dead for entrant in hand.entrants], hand.room_chips)
    folded_stakes = [entrant.stake for entrant in hand.entrants if entrant.has_folded]
    pots = side_pots(stake_by_player, folded_stakes, dead_chips)
    boards = [_known_cards(game, board) for board in hand.boards] if game.board else [[]]
    if max(map(len, boards)) > game.board:  # `game.board` is the size of a complete board.
        raise UnreadError(f"its board has too many cards; expected {game.board}")
    if min(map(len, boards)) < game.board:
        if hand.states_payouts:
            # The hand did end. A seeming contender may have left, with no line for folding.
            return Settlement(pots)
        raise UnreadError(f"it is unfinished: its board isn't of {game.board} cards")
    return _Contest(game, hand, pots, boards, list(stake_by_player)).settle()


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
        self._cards = {
            player: _known_cards(game, hand.entrants[player].cards) for player in contenders
        }
        """Each contender's cards, as far as they are known."""
        self._shown_players = {player for player in contenders if self._has_shown_all(player)}

    def settle(self) -> Settlement:
        """Pays the winners or checks what they were paid, and returns the settlement."""
        hand = self._hand
        self._check_no_card_twice()
        if not hand.states_payouts:
            self._decide_payouts()
        if len(self._shown_players) < len(self._cards):
            return Settlement(self._pots)  # With some cards hidden, nothing can be checked.
        # A pot isn't awarded in full if the room kept the share of a winner who cashed out.
        can_check_payouts = hand.states_payouts and hand.is_awarded
        agrees = self._was_paid(self._amounts_owed(self._pots)) if can_check_payouts else None
        is_all_in = hand.cards_at_last_action < self._game.board
        spots = self._spots_at_last_action() if is_all_in else ()
        return Settlement(self._pots, is_showdown=True, agrees=agrees, all_in_spots=spots)

    def _has_shown_all(self, player: int) -> bool:
        """Whether a contender's cards are all known, and as many as the game deals."""
        game = self._game
        known_count = len(self._cards[player])
        # A game with a board may allow several numbers of hole cards.
        allowed_counts = game.hole if game.board else [game.dealt_size]
        has_no_hidden_card = known_count == len(self._hand.entrants[player].cards)
        return has_no_hidden_card and known_count in allowed_counts

    def _check_no_card_twice(self) -> None:
        """Raises `UnreadError` if a card is in two places among the contenders and the boards."""
        if self._hand.boards[0] and not self._game.board:
            return  # This is stud, in which a last card may be common to all the hands.
        first_board, *later_boards = self._boards
        cards = [card for own_cards in self._cards.values() for card in own_cards]
        cards += first_board
        for board in later_boards:
            cards += set(board) - set(first_board)  # The runs share the cards before the all-in.
        _refuse_repeated_card(self._game, cards)

    def _decide_payouts(self) -> None:
        """Pays the winners of a hand whose history doesn't state who collected what.

        The first of the claimed payouts that fits the cards is believed. If none does, the rules
        decide, with no rake. If the deciding cards are hidden, the first is taken on trust.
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
        for player, entrant in enumerate(hand.entrants):
            amount = owed.get(player)
            entrant.collected = Decimal(amount.numerator) / amount.denominator if amount else ZERO

    def _without_muckers(self, pot: SidePot[Decimal]) -> SidePot[Decimal]:
        """Returns a pot without the contenders who gave it up by mucking, unless they all did."""
        entrants = self._hand.entrants
        remaining = tuple(player for player in pot.seats if not entrants[player].has_mucked)
        return SidePot(pot.size, remaining or pot.seats)

    def _can_be_decided(self, pot: SidePot[Decimal]) -> bool:
        """Whether a pot's winner can be found: it has one contender, or all their cards show."""
        return len(pot.seats) == 1 or self._shown_players.issuperset(pot.seats)

    def _amounts_owed(self, pots: _Pots) -> dict[int, Fraction]:
        """Returns what the ruleset pays each winner of the pots, by player, before any rake.

        Each run of the board is for an equal share of every pot.
        """
        claims_to_pots = []
        for board in self._boards:
            halves = [self._strengths(half, board) for half in self._game.halves]
            claims_to_pots += [_claims_to_pot(pot.seats, halves) for pot in pots]
        run_count = len(self._boards)
        owed = winnings_by_seat(list(pots) * run_count, claims_to_pots)
        if run_count == 1:
            return owed  # Dividing fractions is slow, even by 1.
        return {player: amount / run_count for player, amount in owed.items()}

    def _strengths(self, half: Game, board: list[int]) -> dict[int, Strength]:
        """Returns each shown hand's strength on one board, by player. The greatest one wins."""
        strength = memo_of(half).strength  # It takes cards, and how many of the last are the board.
        return {
            player: strength(self._cards[player] + board, len(board))
            for player in self._shown_players
        }

    def _was_paid(self, owed: dict[int, Fraction]) -> bool:
        """Whether the players collected what they are owed, to within the rake and odd chips."""
        hand = self._hand
        paid = {
            player: entrant.collected
            for player, entrant in enumerate(hand.entrants)
            if entrant.collected
        }
        if not paid.keys() <= owed.keys():
            return False  # A loser was paid.
        if len(owed) == 1:
            return bool(paid)  # The chips are known to add up, so a sole winner got the right sum.
        # Each half of each pot, on each run, may leave an odd chip.
        division_count = len(self._pots) * len(self._game.halves) * len(hand.boards)
        odd_chips = _smallest_chip(hand) * division_count
        tolerance = Fraction(hand.rake) + odd_chips
        for player, amount in owed.items():
            if player in paid:
                is_right = abs(Fraction(paid[player]) - amount) <= tolerance
            else:
                is_right = amount < odd_chips  # So small a share may be rounded away.
            if not is_right:
                return False
        return True

    def _spots_at_last_action(self) -> list[Spot]:
        """Returns a spot for each pot: its contenders, and the board as it was at the last action.

        The spots are for working out what the all-in was worth. In each, every other player's known
        cards are dead, whether that player folded or not.
        """
        game = self._game
        board = self._boards[0]
        cards_by_player = [_known_cards(game, entrant.cards) for entrant in self._hand.entrants]
        unowned = _known_cards(game, self._hand.unowned_cards)
        hole_cards = [card for cards in cards_by_player for card in cards]
        _refuse_repeated_card(game, hole_cards + unowned + board)
        seen_count = self._hand.cards_at_last_action
        board_then: WrittenCards = (*board[:seen_count], *[UNKNOWN] * (game.board - seen_count))
        spots = []
        for pot in self._pots:
            contenders = [Player("", tuple(cards_by_player[player])) for player in pot.seats]
            dead = list(unowned)
            for player, cards in enumerate(cards_by_player):
                if player not in pot.seats:
                    dead += cards
            spots.append(Spot(tuple(contenders), board_then, dead=tuple(dead)))
        return spots


def _claims_to_pot(
    contenders: Sequence[int], halves: Sequence[dict[int, Strength]]
) -> dict[int, Claim]:
    """Returns each winner's *claim* to a pot, by player: how many share each half that they win.

    `halves` has the contenders' strengths for each half of the pot.
    """
    if len(contenders) == 1:
        return {contenders[0]: WHOLE}  # A lone contender needn't show any cards.
    by_position = claims([strengths[player] for player in contenders] for strengths in halves)
    return {contenders[position]: claim for position, claim in by_position.items()}


def _known_cards(game: Game, cards: Sequence[str]) -> list[int]:
    """Returns the codes of a history's cards, such as `As`, leaving out the unknown ones."""
    try:
        return [game.deck.codes[card] for card in cards if card != "??"]
    except KeyError as error:
        raise UnreadError(f"{quoted(error.args[0])} is not a card of {game.name}") from None


def _refuse_repeated_card(game: Game, cards: list[int]) -> None:
    """Raises `UnreadError`, which leaves the hand out of the review, if a card is there twice."""
    if len(set(cards)) < len(cards):
        [repeated] = game.deck.spell([max(cards, key=cards.count)])
        raise UnreadError(f"{repeated} is dealt twice")


def _smallest_chip(hand: PlayedHand) -> Fraction:
    """Returns a guess at a hand's smallest chip: the greatest common divisor of its amounts."""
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
