"""The terms of each kind of bet, checked. `casino/bet_kinds.py` says what plays each kind."""

from typing import TYPE_CHECKING, NamedTuple, NoReturn

from handrank.rules.checks import is_sequence_of
from handrank.rules.faults import fault
from handrank.rules.paytables import Paytable, listed, problem_with

if TYPE_CHECKING:
    from handrank.rules.game import Game

MAX_RAISE = 1000


class Bet:
    """The terms of a game's bet. Making one refuses a game that can't be played in that way."""

    hands_in_a_round = 2
    """How many hands' worth of cards a round may take."""
    has_draw = False

    def __init__(self, game: "Game") -> None:
        cards, needed = len(game.deck.cards), self.hands_in_a_round * game.size
        if game.second_half:
            _refuse(game, "it splits the pot; expected a hand to have a single strength, to bet on")
        if game.deck.endless:
            _refuse(game, "its deck never runs out; expected a deck with suits, to bet on")
        if cards < needed:
            _refuse(game, f"its deck has {cards} cards; expected the {needed} of a round")
        if self.has_draw and game.ordered:
            _refuse(game, "the order of its cards matters; expected none in a game with a draw")


class DrawBet(Bet):
    """Two players bet, draw, and bet again."""

    hands_in_a_round, has_draw = 4, True


class MachineBet(Bet):
    """Video poker: one draw, and a payout for the final hand."""

    has_draw = True

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        if not game.ruleset.pays:
            _refuse(
                game, "pays is empty; expected the machine's payouts, from the best category down"
            )
        self.for_one = _paytable(game, "pays")


class DealerTerms(NamedTuple):
    """The `Ruleset` explains these. The payouts are to one."""

    needs: str
    shows: int
    raise_size: int
    raise_pays: Paytable
    bonus: Paytable

    def paytables_in_words(self, game: "Game") -> list[str]:
        """Returns a sentence for each that it has."""
        others = ", others 1" * (len(self.raise_pays) < len(game.ladder))
        raised = f"A winning play bet pays, to one: {listed(game, self.raise_pays)}{others}."
        bonus = f"Ante bonus, to one: {listed(game, self.bonus)}."
        return [raised] * bool(self.raise_pays) + [bonus] * bool(self.bonus)


class DealerBet(Bet):
    """An ante, and a choice to play or fold against a dealer."""

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        needs, ranks = game.ruleset.dealer_needs, game.deck.ranks
        if not (isinstance(needs, str) and set(needs) <= set(ranks)):
            _refuse(game, f"dealer_needs is {needs!r:.60}; expected letters from {ranks}")
        self.side_bet = _paytable(game, "pays")
        self.terms = DealerTerms(
            needs,
            shows=_whole_number(game, "dealer_shows", 0, game.size),
            raise_size=_whole_number(game, "raise_size", 1, MAX_RAISE),
            raise_pays=_paytable(game, "raise_pays"),
            bonus=_paytable(game, "bonus"),
        )
        if self.terms.shows and game.ordered:
            _refuse(game, "the order of its cards matters; expected a dealer who shows none")


class LoneBet(Bet):
    """Even money on one hand, if it is good enough."""

    hands_in_a_round = 1

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        if not game.wins_from:
            _refuse(game, "wins_from is None; expected the weakest category that wins the bet")
        self.wins_from = game.wins_from


_BY_NAME = {"draw": DrawBet, "machine": MachineBet, "dealer": DealerBet, "lone": LoneBet}


def bet_of(game: "Game") -> Bet | None:
    """Returns the bet that the game states. A game with seats has none."""
    if (name := game.ruleset.betting) not in ("", *_BY_NAME):
        _refuse(game, f"betting is {name!r:.60}; expected one of {', '.join(_BY_NAME)}")
    return _BY_NAME[name](game) if name and not game.hole else None


def has_draw(game: "Game") -> bool:
    """Whether it states a bet with a draw. Unlike `game.bet`, this doesn't check the bet."""
    kinds = (kind for name, kind in _BY_NAME.items() if name == game.ruleset.betting)
    return not game.hole and any(kind.has_draw for kind in kinds)


def _whole_number(game: "Game", attribute: str, least: int, most: int) -> int:
    if not (isinstance(value := getattr(game.ruleset, attribute), int) and least <= value <= most):
        _refuse(game, f"{attribute} is {value!r:.60}; expected a whole number, {least} to {most}")
    return value


def _paytable(game: "Game", attribute: str) -> tuple[int, ...]:
    if not is_sequence_of(pays := getattr(game.ruleset, attribute), int):
        _refuse(game, f"{attribute} is {pays!r:.60}; expected whole numbers, such as (5, 4, 1)")
    if problem := problem_with(game, pays):
        _refuse(game, f"{attribute}: {problem}")
    return tuple(pays)


def _refuse(game: "Game", problem: str) -> NoReturn:
    raise fault(game.ruleset, problem)
