"""Choosing what `advise` ranks: playing or folding against a dealer, or else the holds."""

from handrank.casino.paytables import Paytable
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.holding.advice import Advice
from handrank.holding.advising import advice_on
from handrank.reading.values import Text, read_shown
from handrank.rules.game import Game, by_ladder
from handrank.tables import Holding


def advice_for(
    game: Game, holding: Holding, pays: Paytable | None, dealer: Text, draws: int, effort: Effort
) -> Advice:
    if not (game.ruleset.betting or dealer) and pays is None:
        return advice_on(game, holding, effort, draws)
    # The bets need NumPy, which takes longer to load than a small job takes.
    from handrank.casino.against_dealer import DealerBet
    from handrank.casino.bet_kinds import bet_of, states
    from handrank.casino.machine import MachineBet, advice_for_payout, machine_paytable

    cards, faces_dealer = holding.cards, not (holding.opponent or game.scoring or draws > 1)
    if faces_dealer and states(game, DealerBet) and isinstance(bet := bet_of(game), DealerBet):
        if len(cards) != game.size:
            raise InputError(f"hand: {counted(len(cards), 'card')}; expected the {game.size} dealt")
        return bet.advise(cards, pays, read_shown(game, dealer, bet.cards_shown, cards))
    read_shown(game, dealer, 0, cards)
    if holding.opponent and pays is not None:
        raise InputError(
            f"{option('against')} and {option('pays')} don't go together; expected one of them"
        )
    if pays is None and not holding.opponent and states(game, MachineBet):
        pays = machine_paytable(by_ladder(game))
    if pays is None:
        return advice_on(game, holding, effort, draws)
    return advice_for_payout(by_ladder(game), holding, pays, effort, draws)
