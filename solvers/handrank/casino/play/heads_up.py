"""A round of fixed-limit draw against the computer.

No bet is more than the shorter stack can call, so there is never a side pot.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from more_itertools import take

from handrank.advice.advising import advice_on, pat_value
from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.bet import BetWithChoices
from handrank.casino.edge_result import Edge
from handrank.casino.machines.machine import edge_of_draw
from handrank.casino.paytables import OwnTable, Paytable
from handrank.casino.session import YOU, Bettor, Chips, Moved, Settled, drawn, show
from handrank.deals import HandToPlay
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.game import by_ladder

THE_COMPUTER = "The computer"
ANTE, SMALL_BET, BIG_BET = 1, 2, 4
CHECK, FOLD = "check", "fold"
_EFFORT = Effort(seed=0)
"""If a game's holds have to be sampled, the same shuffles still give the same moves."""

# The share of all hands that the computer must beat to call or raise, after 0 to 4 bets.
_TO_CALL = (0.0, 0.55, 0.75, 0.88, 0.95)
_TO_RAISE = (0.78, 0.92, 0.97, 0.99)


class DrawBet(BetWithChoices):
    hands_in_a_round, has_draw, goes_by_ladder = 4, True, False

    def terms(self) -> str:
        return f"The ante is {ANTE}. Bets are {SMALL_BET} before the draw, and {BIG_BET} after it."

    def own_table(self, name: str) -> OwnTable:
        return OwnTable(rest=0, is_machine=True) if name == "pays" else OwnTable()

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        if pays is None or self.game.pays_hint:
            advice = self.game.pays_hint or f"expected a machine's paytable, as {option('pays')}"
            raise InputError(f"{self.game.name} is not played against a house; {advice}")
        return edge_of_draw(by_ladder(self.game), pays, bonus)

    def _advice(self, cards: Cards) -> Advice:
        return advice_on(self.game, HandToPlay(cards), _EFFORT, by_share=True)

    def starting_chips(self, stack: int) -> Chips:
        """Gives the computer an equal stack. Every hand is judged now, so later moves are quick."""
        self._advice(self.game.deck.cards[: self.game.size])
        return Chips(stack, stack)

    def can_play(self, chips: Chips) -> bool:
        return chips.player > 0 and chips.opponent > 0

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, before = self.game, chips.player
        player.watch(Moved(THE_COMPUTER, f"has {counted(chips.opponent, 'chip')}"))
        chips.match(chips.stake(ANTE))
        yours, its = take(game.size, deck), take(game.size, deck)
        show(player, YOU, game, yours)
        its_choice, advice = self._advice(its).choices[0], cache(partial(self._advice, yours))
        bets = partial(_bets, chips, player, number % 2 == 1)
        verdict = bets(SMALL_BET, lambda: advice().choices[0].value, its_choice.value)
        if not verdict:
            your_final = drawn(yours, player.hold(yours, advice), deck)
            its_hold = [game.deck.codes[card] for card in its_choice.hold or ()]
            its_final, swapped = drawn(its, its_hold, deck), len(its) - len(its_hold)
            player.watch(Moved(THE_COMPUTER, f"draws {counted(swapped, 'card')}"))
            hand = show(player, YOU, game, your_final)
            pat = partial(pat_value, game, effort=_EFFORT)
            verdict = bets(BIG_BET, partial(pat, your_final), pat(its_final))
            if not verdict:
                other = show(player, THE_COMPUTER, game, its_final)
                verdict = (hand > other) - (hand < other)
        won = chips.pot * (1 + verdict) // 2
        chips.share(won, chips.pot - won)
        player.watch(Settled("Pot", chips.player - before))


def _action_for(strength: float, bets: int, actions: Sequence[str]) -> str:
    """Returns the computer's choice. `actions` are in order, from checking or folding to
    raising."""
    can_raise = len(actions) == (3 if bets else 2)
    if can_raise and strength >= _TO_RAISE[bets]:
        return actions[-1]
    return actions[1] if bets and strength >= _TO_CALL[bets] else actions[0]


def _bets(
    chips: Chips,
    player: Bettor,
    players_turn: bool,
    limit: int,
    yours: Callable[[], float],
    its: float,
) -> int:
    """One round of bets, given each hand's strength; the player's is only for advice.

    Gives 1 if the computer folds, -1 if the player does, and else 0.
    """
    bets, owed, checked = 0, 0, False
    while True:
        own, others = (chips.player, chips.opponent)[:: 1 if players_turn else -1]
        more = min(limit, own - owed, others) if bets < len(_TO_RAISE) else 0
        if not (owed or more):
            return 0
        costs = {FOLD: 0, f"call {owed}": owed} if bets else {CHECK: 0}
        costs |= {f"{'raise' if bets else 'bet'} {more}": owed + more} if more else {}
        if players_turn:
            action = player.choose(list(costs), partial(_advice, yours, bets, list(costs)))
            chips.stake(costs[action])
        else:
            action = _action_for(its, bets, list(costs))
            chips.match(costs[action])
            verb, *amount = action.split()
            player.watch(Moved(THE_COMPUTER, " ".join([verb + "s", *amount])))
        if action == FOLD:
            return -1 if players_turn else 1
        if costs[action] > owed:
            bets, owed = bets + 1, more
        elif bets or checked:
            return 0
        checked, players_turn = True, not players_turn


def _advice(strength: Callable[[], float], bets: int, actions: Sequence[str]) -> str:
    return (
        f"By the showdown, your hand should beat {strength():.1%} of all hands. With it, the"
        f" computer would {_action_for(strength(), bets, actions)}."
    )
