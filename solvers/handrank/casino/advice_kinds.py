"""Choosing what `advise` ranks: the bets of a table game, or else the holds."""

from typing import NamedTuple

from handrank.advice.advising import advice_on
from handrank.advice.result import Advice
from handrank.casino.paytables import Paytable
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.feedback import option
from handrank.reading.held_cards import read_bets, read_dealt, read_hand_to_play
from handrank.reading.library import Money, Text, read_shown
from handrank.rules.game import Game, by_ladder


class Asked(NamedTuple):
    """The arguments of `advise` that are still to be read."""

    hand: Text
    board: Text
    against: Text
    dealer: Text
    bets: Money


def advice_for(
    game: Game, asked: Asked, pays: Paytable | None, draws: int, effort: Effort
) -> Advice:
    hand, board, against, dealer, bets = asked
    if not (game.ruleset.betting or dealer) and pays is None and bets is None:
        return advice_on(game, read_hand_to_play(game, hand, board, against), effort, draws)
    # The bets need NumPy, which takes longer to load than a small job takes.
    from handrank.casino.bet_kinds import bet_of, states
    from handrank.casino.machines.machine import MachineBet, advice_for_payout, machine_paytable
    from handrank.casino.table_games.table_game import TableBet

    is_about_bets = against == "" and not game.scoring and draws == 1
    if is_about_bets and states(game, TableBet) and isinstance(bet := bet_of(game), TableBet):
        cards, out = read_dealt(game, hand, board)
        shown = read_shown(game, dealer, bet.round.dealer_shows, cards)
        return bet.with_paytables(pays).advise(cards, out, read_bets(bets), shown)
    holding = read_hand_to_play(game, hand, board, against)
    read_shown(game, dealer, 0, holding.cards)
    if bets is not None:
        raise InputError(f"{option('bets')} is for a table game's decisions; expected none here")
    if holding.opponent and pays is not None:
        raise InputError(
            f"{option('against')} and {option('pays')} don't go together; expected one of them"
        )
    if pays is None and not holding.opponent and states(game, MachineBet):
        pays = machine_paytable(by_ladder(game))
    if pays is None:
        return advice_on(game, holding, effort, draws)
    return advice_for_payout(by_ladder(game), holding, pays, effort, draws)
