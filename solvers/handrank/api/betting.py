"""`odds`, `edge` and `advise`, and the start of `play`. NumPy is imported only on a call."""

from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import handrank
from handrank.api.warning import warns
from handrank.casino.paytable_text import Payouts, read_paytable
from handrank.casino.paytables import OwnTable, Paytable
from handrank.engine.effort import Effort, whole_number
from handrank.errors import InputError
from handrank.feedback import option
from handrank.reading.arguments import CommandLine, seat_text
from handrank.reading.library import Money, Text
from handrank.registry import RulesetLike, find, names
from handrank.rules.checks import MAX_CARDS
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, by_ladder

if TYPE_CHECKING:
    from handrank.casino.bet import Bet
    from handrank.casino.session import Chips

B = TypeVar("B", bound="Bet")
MAX_CHIPS, MAX_DRAWS = 10**12, 1000


@warns
def odds(
    ruleset: RulesetLike,
    *,
    pays: Payouts | None = None,
    cards: int | None = None,
    trials: int | None = None,
    exact: bool | None = None,
    seed: int | None = None,
) -> "handrank.Odds":
    """How many hands have each category, or score: `odds("draw").counts["flush"]` is 5108.

    `pays` adds the house's `edge` for those payouts, to one. `cards` is the size of a hand, in a
    game that takes several. The hands are counted, unless that would take minutes; the other
    options are as for `equity`.
    """
    from handrank.casino.odds import odds_of

    game, effort = find(ruleset), Effort(trials, exact, seed=seed)
    if cards is not None:
        cards = whole_number("cards", cards, 1, MAX_CARDS)
    if pays is None:
        return odds_of(game, None, effort, cards=cards)
    from handrank.casino.bet_kinds import has_draw

    return odds_of(game, _paytable(game, "pays", pays, "odds"), effort, has_draw(game), cards)


@warns
def edge(
    ruleset: RulesetLike, *, bonus: Payouts | None = None, pays: Payouts | None = None
) -> "handrank.Edge":
    """The house's edge in a whole game, at best play: `edge("jacks-or-better").return_`.

    `pays` replaces a machine's payouts, for one; or a table game's or a raise's, to one. `bonus`
    replaces a dealer's ante bonus.
    """
    from handrank.casino.bet import BetWithChoices

    lacks = f"draw and no dealer; for a paytable's edge, use odds with {option('pays')}"
    bet = _bet(BetWithChoices, game := find(ruleset), lacks)
    return bet.edge(_paytable(game, "pays", pays), _paytable(game, "bonus", bonus))


@warns
def advise(
    ruleset: RulesetLike,
    hand: Text | CommandLine,
    *,
    pays: Payouts | None = None,
    dealer: Text = "",
    board: Text = "",
    bets: Money = None,
    against: Text | CommandLine = "",
    draws: int = 1,
    trials: int | None = None,
    exact: bool | None = None,
    seed: int | None = None,
) -> "handrank.Advice":
    """Every way to hold a hand, to keep a seat of it, or to bet on it; the best first.

    A value is the equity `against` a hand or a range, if one is given; or else the mean payout or
    score, if the game has one. `pays` is as for `edge`, `dealer` is the cards that a dealer shows,
    `bets` are those made so far at a table, and `draws` is how many times dice may be rolled again.
    The others are as for `equity`.
    """
    from handrank.casino.advice_kinds import Asked, advice_for

    game, effort = find(ruleset), Effort(trials, exact, seed=seed)
    if game.second_half:
        raise InputError(f"{game.name} splits the pot; expected a hand to have a single strength")
    paytable, draws = _paytable(game, "pays", pays), whole_number("draws", draws, 1, MAX_DRAWS)
    asked = Asked(seat_text(game, hand), board, seat_text(game, against), dealer, bets)
    return advice_for(game, asked, paytable, draws, effort)


def sit_down(
    ruleset: RulesetLike, chips: int = 100, seed: int | None = None
) -> "tuple[Bet, Chips, int]":
    """Returns what `play` starts with: the game's bet, the chips, and the seed."""
    from handrank.casino.bet import Bet

    bet = _bet(Bet, find(ruleset), "bets")
    stack = whole_number("chips", chips, 1, MAX_CHIPS)
    return bet, bet.starting_chips(stack), Effort(seed=seed).seed


def _paytable(game: Game, name: str, given: Payouts | None, use: str = "") -> Paytable | None:
    from handrank.casino.bet_kinds import bet_of

    if given is None:
        return None
    own = OwnTable()
    with suppress(RuleError):  # A game whose bet can't be played still has odds.
        own = bet.own_table(use or name) if (bet := bet_of(game)) else own
    return read_paytable(by_ladder(game), name, given, own)


def _bet(kind: type[B], game: Game, lacks: str) -> B:
    """Returns the game's bet. If it has none of this kind, the error lists the games that have."""
    from handrank.casino.bet_kinds import bet_of

    if not isinstance(bet := bet_of(game), kind):
        games = [name for name in names() if isinstance(bet_of(find(name)), kind)]
        raise InputError(f"{game.name} has no {lacks}.\nExpected: {', '.join(games)}")
    return bet
