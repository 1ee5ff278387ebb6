"""Deals, plays and pays one round of a table game, for chips.

A round has opening bets, such as the ante, and then one or more decisions as the board is turned.
`Bets` are the antes that were bet at each decision so far, with 0 for a check.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from math import floor

from more_itertools import take

from handrank.advice.result import Advice
from handrank.cards.deck import Cards
from handrank.casino.odds import terms_and_edge
from handrank.casino.session import (
    YOU,
    BetSettled,
    Bettor,
    CardsDealt,
    Chips,
    OpponentMoved,
    payout_for,
    settle_bet,
    show_hand,
)
from handrank.casino.table_games.rounds import BetOrFold, TableRound
from handrank.engine.decisions.tree import ShowdownCase
from handrank.rules.endings import Bets
from handrank.rules.hand import Hand
from handrank.rules.standings import standing_of
from handrank.rules.thresholds import Standing

THE_DEALER = "The dealer"


@dataclass
class RoundInPlay:
    """One round, from when the player has chosen an ante until every bet is settled."""

    rules: TableRound
    chips: Chips
    player: Bettor
    ante: int
    """The ante in chips. The rules' amounts are all in antes."""
    actions_after: Callable[[Bets, int, Standing | None], dict[str, BetOrFold]]
    """Gives the options by their text: after some bets, for an ante, and for the cards so far."""
    advise: Callable[[Cards, Cards, Bets, Cards], Advice]
    """Gives advice for a hand, the board so far, the earlier bets and the dealer's shown cards."""

    def play(self, deck: Iterator[int]) -> None:
        """Takes the opening bets and any side bet, deals from `deck`, and plays to the end."""
        game = self.rules.game
        self.chips.stake(self.ante * self.rules.staked(bets=()))
        side_stake = self._take_side_bet()
        hand = take(game.dealt_size, deck)
        dealer_cards = take(self.rules.showdown.dealer_size, deck)
        board = take(game.board, deck)

        if board:  # Hole cards can't be judged as a hand until the board is out.
            self.player.watch(CardsDealt(YOU, hand))
        else:
            show_hand(self.player, YOU, game, hand)
        shown = dealer_cards[: self.rules.bet.dealer_shows]
        if shown:
            self.player.watch(OpponentMoved(THE_DEALER, f"shows {game.deck.write(shown)}"))

        bets = self._take_bets(hand, board, shown)
        has_folded = len(bets) < len(self.rules.bet.decisions)
        if has_folded:
            self._settle(bets, self.rules.fold_gains(bets))
        else:
            self._settle(bets, self._showdown(bets, hand, dealer_cards, board))
        if side_stake:  # A side bet stands even after a fold.
            to_one = payout_for(game, self.rules.bet.side_bet, Hand(game, hand), otherwise=-1)
            settle_bet(self.chips, self.player, self._side_bet_name(), side_stake, to_one)

    def _take_side_bet(self) -> int:
        """Offers any side bet, from the chips that the later bets can't need. Returns its stake."""
        pays = self.rules.bet.side_bet
        most_still_to_bet = self.ante * (self.rules.most_staked - self.rules.staked(bets=()))
        spare_chips = self.chips.player - most_still_to_bet
        if not (pays and spare_chips):
            return 0
        advice = partial(terms_and_edge, self.rules.game, pays)
        stake = self.player.bet(self._side_bet_name(), least=0, most=spare_chips, advice=advice)
        self.chips.stake(stake)
        return stake

    def _side_bet_name(self) -> str:
        """Returns a name from the weakest category that the side bet pays, such as `Pair Plus`."""
        # The paytable runs from the best category down, and the rungs from the weakest up.
        weakest_paid = self.rules.game.rungs[-len(self.rules.bet.side_bet)]
        return f"{weakest_paid.name.capitalize()} Plus"

    def _take_bets(self, hand: Cards, board: Cards, shown: Cards) -> Bets:
        """Turns the board and takes a bet at each decision. Returns the bets before any fold.

        `shown` are the dealer's face-up cards, which the advice needs.
        """
        bets: Bets = ()
        for cards_out in self.rules.bet.decisions:
            standing = self.rules.standing_for_bets(hand, board[:cards_out])
            actions = self.actions_after(bets, self.ante, standing)
            has_choice = len(actions) > 1
            # A partial board is shown only if there is something to decide on it. The full board is
            # always shown, since `_showdown` leaves that out if a decision comes with it.
            if cards_out > 0 and (has_choice or cards_out == len(board)):
                self.player.watch(CardsDealt("Board", board[:cards_out]))
            if has_choice:
                advice = partial(self.advise, hand, board[:cards_out], bets, shown)
                bet = actions[self.player.choose(list(actions), advice)]
            else:
                [bet] = actions.values()
            if bet is None:  # The player folds.
                break
            self.chips.stake(self.ante * bet)
            bets += (bet,)
        return bets

    def _showdown(
        self, bets: Bets, hand: Cards, dealer_cards: Cards, board: Cards
    ) -> Mapping[str, float]:
        """Shows the cards that are still unseen, and returns each bet's gain in antes."""
        game = self.rules.game
        if self.rules.bet.decisions[-1] < len(board):  # The last decision saw only a partial board.
            self.player.watch(CardsDealt("Board", board))
        # With no board, the player's hand was shown whole when it was dealt.
        player_hand = show_hand(self.player, YOU, game, hand, board) if board else Hand(game, hand)
        if dealer_cards:
            case = self._show_dealer(dealer_cards, board, player_hand)
        else:  # There is no dealer's hand because no gain depends on one, so any case will do.
            case = ShowdownCase(dealer_qualifies=True, result=0)
        return self.rules.showdown_gains(bets, standing_of(player_hand), case)

    def _show_dealer(self, cards: Cards, board: Cards, player_hand: Hand) -> ShowdownCase:
        """Shows the dealer's hand. Returns whether it qualifies, and the player's result.

        The result is 1 for a win, 0 for a tie and -1 for a loss.
        """
        hand = show_hand(self.player, THE_DEALER, self.rules.game, cards, board)
        qualifies = standing_of(hand) >= self.rules.bet.dealer_needs.standing
        if not qualifies:
            self.player.watch(OpponentMoved(THE_DEALER, "doesn't qualify"))
        if player_hand == hand:
            return ShowdownCase(qualifies, result=0)
        return ShowdownCase(qualifies, result=1 if player_hand > hand else -1)

    def _settle(self, bets: Bets, gains: Mapping[str, float]) -> None:
        """Pays gains that are in antes. As in a casino, the house keeps any fraction of a chip."""
        # Rounding first keeps a float such as 28.999999999999996 from losing a whole chip.
        chips_won = {name: floor(round(self.ante * gain, 6)) for name, gain in gains.items()}
        stake = self.ante * self.rules.staked(bets)
        # `floor` makes a fractional loss larger, but the player never loses more than the stake.
        total = max(sum(chips_won.values()), -stake)
        self.chips.settle_with_house(stake, total)
        for name, amount in chips_won.items():
            self.player.watch(BetSettled(name[:1].upper() + name[1:], amount))
