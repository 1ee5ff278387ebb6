"""Decides what `advise` ranks: the bets of a table game's decision, or else the holds of a hand.

The casino games are imported only when they are needed. They load NumPy, which takes longer than a
small job does.
"""

from typing import NamedTuple

from handrank.advice.advising import advice_on_holds
from handrank.advice.result import Advice
from handrank.casino.paytables import Paytable
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.feedback import option
from handrank.reading.held_cards import read_bets, read_dealt_hand, read_hand_to_play
from handrank.reading.library import Money, Text, read_dealer_cards
from handrank.rules.bets import MachineBet, TableBet
from handrank.rules.game import Game, without_points


class AdviceRequest(NamedTuple):
    """The arguments of `handrank.advise` that are still as the user wrote them."""

    hand: Text
    board: Text
    against: Text
    dealer: Text
    bets: Money


def advice_for(
    game: Game, request: AdviceRequest, pays: Paytable | None, draws: int, effort: Effort
) -> Advice:
    """Returns the player's choices, best first.

    In a table game the choices are bets, unless the request names an opponent or several draws.
    Otherwise they are holds. A game with points (`scoring`) can't be played against the house.
    """
    asks_about_holds = request.against != "" or draws > 1
    if game.bet_kind is TableBet and not game.scoring and not asks_about_holds:
        return _advice_on_bets(game, request, pays)
    return _advice_on_holds(game, request, pays, draws, effort)


def _advice_on_bets(game: Game, request: AdviceRequest, pays: Paytable | None) -> Advice:
    """Reads a table game's cards and bets so far, and ranks the options of the next decision."""
    from handrank.casino.bet_kinds import casino_game_of
    from handrank.casino.table_games.table_game import TableGame

    table_game = casino_game_of(game)
    assert isinstance(table_game, TableGame)
    hand, board = read_dealt_hand(game, request.hand, request.board)
    shown = read_dealer_cards(game, request.dealer, table_game.bet.dealer_shows, [*hand, *board])
    return table_game.with_paytables(pays).advise(hand, board, read_bets(request.bets), shown)


def _advice_on_holds(
    game: Game, request: AdviceRequest, pays: Paytable | None, draws: int, effort: Effort
) -> Advice:
    """Reads a hand, and ranks its holds.

    They are valued against the opponent, if there is one; or else by `pays`, or a machine's own
    paytable. With neither, `advice_on_holds` picks the measure.
    """
    hand = read_hand_to_play(game, request.hand, request.board, request.against)
    if request.dealer:
        # No dealer shows cards here, so this is called only for its error message.
        read_dealer_cards(game, request.dealer, count=0, seen=hand.cards)
    if request.bets is not None:
        raise InputError(f"{option('bets')} is for a table game's decisions; expected none here")
    if hand.opponent and pays is not None:
        raise InputError(
            f"{option('against')} and {option('pays')} don't go together; expected one of them"
        )
    if pays is None and not hand.opponent and game.bet_kind is MachineBet:
        bet = without_points(game).bet  # A paytable pays by category, even in a game with points.
        assert isinstance(bet, MachineBet)
        pays = bet.pays
    if pays is None:
        return advice_on_holds(game, hand, effort, draws)

    from handrank.casino.machines.machine import advice_for_payout

    return advice_for_payout(without_points(game), hand, pays, effort, draws)
