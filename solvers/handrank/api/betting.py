"""The public functions `odds`, `edge` and `advise`, and the start of the command `play`.

A *casino game* is a game together with its way of betting: a video poker machine, say, or a table
game against a dealer. The casino's modules load NumPy, so each function imports them only when it
is called.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeVar

import handrank
from handrank.api.warning import warns
from handrank.casino.paytables import OwnPaytable, Payouts, Paytable, PaytableUse, read_paytable
from handrank.engine.effort import Effort, whole_number
from handrank.errors import InputError
from handrank.feedback import option
from handrank.reading.arguments import CommandLine, opponent_text, seat_text
from handrank.reading.library import Money, RangeLike, Text
from handrank.registry import RulesetLike, find, names
from handrank.rules.checks import MAX_CARDS
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, without_points

if TYPE_CHECKING:
    from handrank.casino.casino_game import CasinoGame
    from handrank.casino.session import Chips

G = TypeVar("G", bound="CasinoGame")
MAX_CHIPS = 10**12
MAX_DRAWS = 1000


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
    """Counts how many of a game's hands, as dealt, have each category or score.

    >>> pair_plus = handrank.odds("threecard", pays="40-30-6-4-1")
    >>> pair_plus.counts["flush"], pair_plus.total
    (1096, 22100)
    >>> round(pair_plus.edge, 4)
    0.0232

    `ruleset` is a game's name, a plugin's path, or a `Ruleset`.

    `pays` adds the house's `edge` on a bet with those payouts to one, where other categories lose.
    Give them from the best category down, as text or numbers; or change rows of the game's own
    paytable by name, as in `{"flush": 3}`.

    `cards` is the size of a hand, in a game that takes several. In hold'em it includes the board.

    Every hand is counted, unless that would take minutes. `exact=True` counts them all regardless,
    `trials` samples that many, and `seed` repeats a sample.
    """
    from handrank.casino.odds import odds_of

    game = find(ruleset)
    effort = Effort(trials, exact, seed=seed)
    if cards is not None:
        cards = whole_number("cards", cards, 1, MAX_CARDS)
    return odds_of(game, _read_given_paytable(game, pays, use="odds"), effort, cards)


@warns
def edge(
    ruleset: RulesetLike,
    *,
    bonus: Payouts | None = None,
    pays: Payouts | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> "handrank.Edge":
    """Returns the exact house edge of a machine or a table game, with the best play of every hand.

    >>> three_card = handrank.edge("threecard")
    >>> round(three_card.edge, 4)
    0.0337
    >>> [card[0] for card in three_card.weakest]  # The weakest hand worth playing.
    ['Q', '6', '4']
    >>> round(handrank.edge("threecard", bonus="4-3-1").edge, 4)
    0.0383

    `ruleset` is a game's name, a plugin's path, or a `Ruleset`.

    `pays` replaces the payouts of a machine, which are for one; or those of a table game or of a
    winning raise, which are to one. With `pays`, any game with a draw is played as a machine.
    `bonus` replaces the ante bonus of a game against a dealer. Give either from the best category
    down, as text or numbers; or change rows by name, as in `{"flush": 5}`. On a machine, `"8/5"` is
    the full house and the flush.

    A table game is counted on `jobs` threads, which by default is one for each core; or on the Dask
    `cluster` at that address.
    """
    from handrank.casino.casino_game import GameWithEdge

    game = find(ruleset)
    lacks = f"draw and no dealer; for a paytable's edge, use odds with {option('pays')}"
    casino_game = _casino_game_of_kind(GameWithEdge, game, lacks)
    own_pays = _read_given_paytable(game, pays, use="pays")
    own_bonus = _read_given_paytable(game, bonus, use="bonus")
    effort = Effort(jobs=jobs)
    with effort.on_cluster(cluster):
        return casino_game.edge(own_pays, own_bonus, effort)


@warns
def advise(
    ruleset: RulesetLike,
    hand: Text | CommandLine,
    *,
    pays: Payouts | None = None,
    dealer: Text = "",
    board: Text = "",
    bets: Money = None,
    against: RangeLike | CommandLine = "",
    draws: int = 1,
    trials: int | None = None,
    exact: bool | None = None,
    seed: int | None = None,
) -> "handrank.Advice":
    """Ranks a hand's choices, best first: which cards to hold or keep, or what to bet.

    >>> best = handrank.advise("jacks-or-better", "Ah Kh Qh Jh 9h").choices[0]
    >>> best.hold, round(best.value, 2)
    (('Ah', 'Kh', 'Qh', 'Jh'), 18.43)
    >>> [choice.action for choice in handrank.advise("threecard", "Qs 6h 3d").choices]
    ['fold', 'play']

    `ruleset` is a game's name, a plugin's path, or a `Ruleset`. `hand` is a whole hand to draw to,
    more cards than a seat keeps, or the player's cards in a table game. `board` is any cards of the
    board that are out.

    A hold's value is its equity `against` a hand, a range or `"random"`, if one is given. Otherwise
    it is the mean payout on a machine or with `pays`, which is as for `edge`; or the mean score in
    a game with points; or else how often it beats a random hand. `draws` is how many times dice may
    be rolled again.

    In a table game, a bet's value is the round's expected gain in antes. `dealer` is the cards that
    the dealer shows. `bets` are those of the earlier decisions, such as `[0, 2]`; by default they
    are the least allowed.

    Holds are counted exactly if that takes a few seconds, and otherwise sampled. `exact=True`
    counts them regardless, `trials` samples that many deals for each, and `seed` repeats a sample.
    """
    from handrank.casino.advice_kinds import AdviceRequest, advice_for

    game = find(ruleset)
    effort = Effort(trials, exact, seed=seed)
    if game.second_half:  # This is the rule for the other half of a split pot.
        raise InputError(f"{game.name} splits the pot; expected a hand to have a single strength")
    paytable = _read_given_paytable(game, pays, use="pays")
    draws = whole_number("draws", draws, 1, MAX_DRAWS)
    request = AdviceRequest(
        hand=seat_text(game, hand),
        board=board,
        against=opponent_text(game, against, option("against")),
        dealer=dealer,
        bets=bets,
    )
    return advice_for(game, request, paytable, draws, effort)


class Sitting(NamedTuple):
    """What the command `play` starts with."""

    casino_game: "CasinoGame"
    chips: "Chips"
    seed: int
    """The seed of the shuffles: the one that was given, or a new one."""


def sit_down(ruleset: RulesetLike, chips: int = 100, seed: int | None = None) -> Sitting:
    """Checks the options of the command `play`, and returns its game, chips and seed."""
    from handrank.casino.casino_game import CasinoGame

    casino_game = _casino_game_of_kind(CasinoGame, find(ruleset), lacks="bets")
    stack = whole_number("chips", chips, 1, MAX_CHIPS)
    starting_chips = casino_game.starting_chips(stack)
    chosen_seed = Effort(seed=seed).seed  # This checks a given seed, or picks one at random.
    return Sitting(casino_game, starting_chips, chosen_seed)


def _read_given_paytable(game: Game, given: Payouts | None, use: PaytableUse) -> Paytable | None:
    """Returns the whole paytable that a user's argument means, or None if there is no argument.

    The argument may change only some rows, and the rest then come from the game's own paytable.
    `use` says which that is: the main bet's (`pays`), the ante bonus (`bonus`), or the one for a
    bet on a hand as it is dealt (`odds`).
    """
    if given is None:
        return None
    from handrank.casino.bet_kinds import casino_game_of

    try:
        casino_game = casino_game_of(game)
    except RuleError:  # `odds` and `advise` can use a given paytable even if the bet is faulty.
        casino_game = None
    own = casino_game.own_paytable(use) if casino_game else OwnPaytable()
    # A paytable pays by category, so any points that the game scores are set aside.
    return read_paytable(without_points(game), use, given, own)


def _casino_game_of_kind(kind: type[G], game: Game, lacks: str) -> G:
    """Returns the casino game for a game's bet, which must be an instance of `kind`.

    If it isn't, the error lists the games that would do. `lacks` ends its first sentence, as "bets"
    does in "holdem has no bets."
    """
    from handrank.casino.bet_kinds import casino_game_of

    casino_game = casino_game_of(game)
    if not isinstance(casino_game, kind):
        games = [name for name in names() if isinstance(casino_game_of(find(name)), kind)]
        raise InputError(
            f"{game.name} has no {lacks}.\nExpected one of these games: {', '.join(games)}"
        )
    return casino_game
