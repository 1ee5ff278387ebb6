"""Picks the `CasinoGame` for a game's kind of bet, and refuses a game that the bet doesn't suit.

A `Game` ranks hands, and its `bet` has only the terms. A `CasinoGame` plays rounds on those terms.
"""

from handrank.casino.casino_game import CasinoGame
from handrank.casino.machines.machine import MachineGame
from handrank.casino.play.heads_up import HeadsUpDraw
from handrank.casino.play.lone_hand import LoneHandGame
from handrank.casino.table_games.against_dealer import AnteAndPlayGame
from handrank.casino.table_games.table_game import TableGame
from handrank.rules.bets import Bet, DrawBet, LoneBet, MachineBet, TableBet
from handrank.rules.game import Game, kept_in_game, without_points


@kept_in_game
def casino_game_of(game: Game) -> CasinoGame | None:
    """Returns the casino game for a game's bet, or None if it has no bet.

    It raises `RuleError` if the bet's terms are faulty, or if the game can't be played that way.
    """
    kind = game.bet_kind
    if kind:
        if kind.ignores_points:  # Such a bet pays by category, even if the game scores points.
            game = without_points(game)
        _check_playable(game, kind)
    match game.bet:
        case DrawBet():
            return HeadsUpDraw(game)
        case MachineBet() as bet:
            return MachineGame(game, bet)
        case LoneBet() as bet:
            return LoneHandGame(game, bet)
        case TableBet(is_ante_and_play=True) as bet:
            return AnteAndPlayGame(game, bet)
        case TableBet() as bet:
            return TableGame(game, bet)
    return None


def _check_playable(game: Game, kind: type[Bet]) -> None:
    """Refuses a game whose rounds can't be dealt or settled with this kind of bet.

    These checks are not made by `Game.bet`, since `advise` can still use the paytable of a machine
    that fails them, such as one with dice.
    """
    if game.second_half:
        raise game.rule_error(
            "it splits the pot; expected no split_with, since a bet needs one ranking of hands"
        )
    if game.deck.endless:
        raise game.rule_error("its deck never runs out; expected a deck with suits, to bet on")
    cards = len(game.deck.cards)
    needed = kind.hands_in_a_round * game.dealt_size + game.board
    if cards < needed:
        raise game.rule_error(
            f"its deck has {cards} cards; expected the {needed} that a round deals"
        )
    if kind.has_draw and game.ordered:
        raise game.rule_error(
            "the order of its cards matters; expected ordered = False in a game with a draw"
        )
