"""Heads-up draw poker against the computer, at fixed limits.

Both players ante. Then come a round of betting, the draw, a second round of betting, and the
showdown. No bet is more than the shorter stack can call, so there is never a side pot.

The computer holds as `advise` does. It bets by its *strength* alone, which is the share of all
hands that its own can expect to beat at the showdown. So it never bluffs.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from more_itertools import take

from handrank.advice.advising import advice_on_holds, pat_value
from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.casino_game import GameWithEdge
from handrank.casino.edge_result import Edge
from handrank.casino.machines.exact_return import machine_edge
from handrank.casino.paytables import OwnPaytable, Paytable, PaytableUse, refuse_bonus
from handrank.casino.session import (
    YOU,
    BetSettled,
    Bettor,
    Chips,
    OpponentMoved,
    cards_after_draw,
    show_hand,
)
from handrank.deals import HandToPlay
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.game import without_points

THE_COMPUTER = "The computer"
ANTE_CHIPS = 1
SMALL_BET = 2
"""The size of a bet or a raise before the draw, in chips."""
BIG_BET = 4
"""The size of a bet or a raise after the draw, in chips."""
MOST_BETS = 4
"""The cap on one round of betting: a bet and three raises."""

_STRENGTH_TO_CALL = {1: 0.55, 2: 0.75, 3: 0.88, 4: 0.95}
"""The least strength with which the computer calls, by how many bets have been made."""
_STRENGTH_TO_RAISE = {0: 0.78, 1: 0.92, 2: 0.97, 3: 0.99}
"""The least strength with which the computer bets or raises, by how many bets have been made."""
_REPEATABLE_EFFORT = Effort(seed=0)
"""The options for valuing holds. With a fixed seed, even a sample always gives the same moves."""


class _Winner(Enum):
    PLAYER = auto()
    COMPUTER = auto()
    BOTH = auto()


class _BettingAction(NamedTuple):
    """Something that a player may do in a round of betting."""

    verb: str
    """`check`, `fold`, `call`, `bet` or `raise`."""
    amount: int = 0
    """The chips that are called; or for a bet or a raise, the chips beyond any call."""

    @property
    def raises(self) -> bool:
        return self.verb in ("bet", "raise")

    def __str__(self) -> str:
        return f"{self.verb} {self.amount}" if self.amount else self.verb


class HeadsUpDraw(GameWithEdge):
    """Draw poker against the computer. It has no house, but a paytable makes it a machine."""

    def terms(self) -> str:
        """Returns the sizes of the ante and the bets, for the player to read before the first."""
        return (
            f"The ante is {ANTE_CHIPS}. Bets are {SMALL_BET} before the draw, and {BIG_BET} after"
            " it."
        )

    def own_paytable(self, use: PaytableUse) -> OwnPaytable:
        """Returns an empty paytable, since the game has none for a user's to change.

        A user's `pays` for `edge` or `advise` are read as those of a video poker machine.
        """
        return OwnPaytable(unlisted_payout=0, is_machine=True) if use == "pays" else OwnPaytable()

    def edge(self, pays: Paytable | None, bonus: Paytable | None, effort: Effort) -> Edge:
        """Returns the edge of the game as a machine with these payouts, which must be given."""
        # A `pays_hint` names another game to use for video poker, as that of deuces wild does.
        if pays is None or self.game.pays_hint:
            advice = self.game.pays_hint or f"expected a machine's paytable, as {option('pays')}"
            raise InputError(f"{self.game.name} is not played against a house; {advice}")
        refuse_bonus(self.game, bonus)
        return machine_edge(without_points(self.game), pays)

    def starting_chips(self, stack: int) -> Chips:
        """Returns equal stacks for the player and the computer."""
        # The first advice has to judge every hand. Doing that now keeps the computer's moves quick.
        self._advice(self.game.deck.cards[: self.game.size])
        return Chips(player=stack, opponent=stack)

    def can_play(self, chips: Chips) -> bool:
        """Whether both players still have chips for another round."""
        return chips.player > 0 and chips.opponent > 0

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Takes the antes, plays the hands and awards the pot. Who acts first alternates."""
        stack_before = chips.player
        player.watch(OpponentMoved(THE_COMPUTER, f"has {counted(chips.opponent, 'chip')}"))
        chips.stake(ANTE_CHIPS)
        chips.stake_for_opponent(ANTE_CHIPS)
        winner = self._play_hands(deck, chips, player, player_is_first=number % 2 == 1)
        winnings = {_Winner.PLAYER: chips.pot, _Winner.BOTH: chips.pot // 2, _Winner.COMPUTER: 0}
        chips.share_pot(to_player=winnings[winner])
        player.watch(BetSettled("Pot", chips.player - stack_before))

    def _play_hands(
        self, deck: Iterator[int], chips: Chips, player: Bettor, *, player_is_first: bool
    ) -> _Winner:
        """Deals, bets, draws and bets again. Returns who wins, by a fold or at the showdown."""
        game = self.game
        play_betting = partial(_play_betting, chips, player, player_is_first=player_is_first)
        player_cards: Cards = take(game.size, deck)
        computer_cards: Cards = take(game.size, deck)
        show_hand(player, YOU, game, player_cards)
        computer_best = self._advice(computer_cards).choices[0]  # Its `value` is the strength.
        advice = cache(partial(self._advice, player_cards))  # It is worked out only on request.
        winner = play_betting(SMALL_BET, computer_best.value, lambda: advice().choices[0].value)
        if winner:
            return winner

        player_cards = cards_after_draw(player_cards, player.hold(player_cards, advice), deck)
        computer_hold = [game.deck.codes[card] for card in computer_best.hold or ()]
        computer_cards = cards_after_draw(computer_cards, computer_hold, deck)
        drawn = counted(game.size - len(computer_hold), "card")
        player.watch(OpponentMoved(THE_COMPUTER, f"draws {drawn}"))
        player_hand = show_hand(player, YOU, game, player_cards)
        # With no draw to come, a hand's strength is the share of all hands that it beats as it is.
        computer_strength = pat_value(game, computer_cards, _REPEATABLE_EFFORT)
        player_strength = partial(pat_value, game, player_cards, _REPEATABLE_EFFORT)
        winner = play_betting(BIG_BET, computer_strength, player_strength)
        if winner:
            return winner

        computer_hand = show_hand(player, THE_COMPUTER, game, computer_cards)
        if player_hand == computer_hand:
            return _Winner.BOTH
        return _Winner.PLAYER if player_hand > computer_hand else _Winner.COMPUTER

    def _advice(self, cards: Cards) -> Advice:
        """Returns a hand's holds, each valued by the share of all hands that it goes on to beat."""
        return advice_on_holds(self.game, HandToPlay(cards), _REPEATABLE_EFFORT, by_share=True)


def _play_betting(
    chips: Chips,
    player: Bettor,
    limit: int,
    computer_strength: float,
    player_strength: Callable[[], float],
    *,
    player_is_first: bool,
) -> _Winner | None:
    """Plays one round of betting, in bets of `limit`. Returns the winner if the other player folds.

    `player_strength` is called only if the player asks for advice.
    """
    is_players_turn = player_is_first
    is_first_turn = True
    bets_made = 0
    to_call = 0
    while True:
        stack = chips.player if is_players_turn else chips.opponent
        other_stack = chips.opponent if is_players_turn else chips.player
        # A raise is limited to what this player has after calling, and to what the other can call.
        raise_size = min(limit, stack - to_call, other_stack) if bets_made < MOST_BETS else 0
        if not (to_call or raise_size):  # Someone is all in.
            return None
        actions = _legal_actions(to_call, raise_size)
        if is_players_turn:
            by_text = {str(action): action for action in actions}
            advice = partial(_betting_advice, player_strength, bets_made, actions)
            action = by_text[player.choose(list(by_text), advice)]
            chips.stake(_cost_of(action, to_call))
        else:
            action = _computer_action(computer_strength, bets_made, actions)
            chips.stake_for_opponent(_cost_of(action, to_call))
            third_person = action._replace(verb=f"{action.verb}s")  # As in `raises 2`.
            player.watch(OpponentMoved(THE_COMPUTER, str(third_person)))

        if action.verb == "fold":
            return _Winner.COMPUTER if is_players_turn else _Winner.PLAYER
        if action.raises:
            bets_made += 1
            to_call = action.amount
        elif not is_first_turn:  # A call, or a second check, ends the betting.
            return None
        is_first_turn = False
        is_players_turn = not is_players_turn


def _legal_actions(to_call: int, raise_size: int) -> list[_BettingAction]:
    """Returns what may be done, from the most cautious. A `raise_size` of 0 allows no raise."""
    if to_call:
        actions = [_BettingAction("fold"), _BettingAction("call", to_call)]
    else:
        actions = [_BettingAction("check")]
    if raise_size:
        actions.append(_BettingAction("raise" if to_call else "bet", raise_size))
    return actions


def _cost_of(action: _BettingAction, to_call: int) -> int:
    """Returns the chips that an action puts in the pot. A raise pays for the call too."""
    return to_call + action.amount if action.raises else action.amount


def _computer_action(
    strength: float, bets_made: int, actions: list[_BettingAction]
) -> _BettingAction:
    """Returns the boldest action that a strength allows. `actions` start at the most cautious."""
    for action in reversed(actions):
        if action.raises and strength >= _STRENGTH_TO_RAISE[bets_made]:
            return action
        if action.verb == "call" and strength >= _STRENGTH_TO_CALL[bets_made]:
            return action
    return actions[0]


def _betting_advice(
    player_strength: Callable[[], float], bets_made: int, actions: list[_BettingAction]
) -> str:
    """Returns sentences on the player's strength, and on what the computer would do with it."""
    strength = player_strength()
    return (
        f"By the showdown, your hand should beat {strength:.1%} of all hands. With it, the"
        f" computer would {_computer_action(strength, bets_made, actions)}."
    )
