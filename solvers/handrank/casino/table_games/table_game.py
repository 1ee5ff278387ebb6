"""A table game's edge, advice and play: opening bets, then decisions, against the house.

All amounts are in antes. `Bets` are the amounts bet at each decision so far, with 0 for a check. An
option of a decision is such an amount, or None to fold. `bet.decisions` has how many of the board's
cards are out at each decision.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Self

from handrank.advice.result import Advice, AdviceView, Decision, ValueUnit
from handrank.cards.deck import Cards
from handrank.casino.casino_game import GameWithEdge
from handrank.casino.edge_result import Edge, FirstChoice
from handrank.casino.paytables import (
    OwnPaytable,
    Paytable,
    PaytableUse,
    payouts_by_name,
    paytable_in_words,
    refuse_bonus,
)
from handrank.casino.session import Bettor, Chips
from handrank.casino.table_games.edge_view import TableEdgeView, describe_strategy
from handrank.casino.table_games.round_values import best_play_of
from handrank.casino.table_games.rounds import BetOrFold, TableRound
from handrank.casino.table_games.table_play import RoundInPlay
from handrank.deals import HandToPlay
from handrank.engine.decisions.induction import option_values
from handrank.engine.decisions.tree import SeenCards
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.bets import TableBet
from handrank.rules.choices import choices_in
from handrank.rules.endings import FOLD, Bets
from handrank.rules.game import Game
from handrank.rules.thresholds import ANY_HAND, Standing

_GAIN_IN_ANTES = ValueUnit("the expected gain, in antes", "+.4f")
_EQUAL_DIGITS = 10
"""Values that agree to this many decimals are equal, and advice lists the smaller bet first."""


class TableGame(GameWithEdge):
    """Gives the edge, advice and play of a table game, such as Ultimate Texas Hold'em."""

    def __init__(self, game: Game, bet: TableBet) -> None:
        super().__init__(game)
        # The engine takes hole cards and a board as sets. So the rule must not read their order,
        # and the cards that it lets play must not depend on their order either (`symmetric`).
        own_sizes = {game.dealt_size, bet.dealer_hole}
        is_symmetric = all(choices_in(game, own, game.board).symmetric for own in own_sizes)
        if (game.hole or len(own_sizes) > 1) and (game.ordered or not is_symmetric):
            raise game.rule_error(
                "the order of its cards matters; expected a rule that ignores their order, in a"
                " table game with hole cards"
            )
        needed = game.dealt_size + bet.dealer_hole + game.board
        if len(game.deck.cards) < needed:
            raise game.rule_error(
                f"its deck has {len(game.deck.cards)} cards; expected the {needed} that a round"
                " deals"
            )
        self.bet = bet
        self._round = TableRound(game, bet)
        self._known_edge: Edge | None = None

    def own_paytable(self, use: PaytableUse) -> OwnPaytable:
        """Returns the paytable that a user's own is read against. This game has no ante bonus."""
        return OwnPaytable() if use == "bonus" else OwnPaytable(self.bet.pays)

    def with_paytables(self, pays: Paytable | None, bonus: Paytable | None = None) -> Self:
        """Returns the game with a user's paytables, where they are given, in place of its own."""
        self._check_paytables_apply(pays, bonus)
        bet = self.bet
        if pays is not None:
            bet = replace(bet, pays=pays)
        if bonus is not None:
            bet = replace(bet, bonus=bonus)
        return self if bet is self.bet else type(self)(self.game, bet)

    def _check_paytables_apply(self, pays: Paytable | None, bonus: Paytable | None) -> None:
        """Refuses a user's paytable that the game would ignore."""
        if not self.bet.pays and (pays, bonus) != (None, None):
            given = option("bonus" if pays is None else "pays")
            raise InputError(f"{self.game.name} has no paytable; expected no {given}")
        refuse_bonus(self.game, bonus)

    def edge(self, pays: Paytable | None, bonus: Paytable | None, effort: Effort) -> Edge:
        """Returns the exact edge at best play, with any given paytables in place of its own."""
        return self.with_paytables(pays, bonus)._own_edge(effort)

    def _own_edge(self, effort: Effort) -> Edge:
        """Returns the edge with its own paytables. It is kept, since `play` may ask each round."""
        self._known_edge = self._known_edge or self._count_edge(effort)
        return self._known_edge

    def _count_edge(self, effort: Effort) -> Edge:
        best_play = best_play_of(self._round, effort)
        actions = self._actions_after(bets=())
        strategy = describe_strategy(self._round, best_play, list(actions))
        first_choices = tuple(
            FirstChoice(action=self._verb_for(bet), bet=bet or 0, chance=chance, hands=hands)
            for bet, chance, hands in zip(
                actions.values(), best_play.chances, strategy.hands, strict=True
            )
        )
        edge = Edge(
            edge=0.0 - best_play.mean_gain,  # A plain minus would print a fair game's edge as -0.
            variance=best_play.variance,
            average_bet=best_play.average_bet,
            deals=best_play.deals,
            weakest=strategy.weakest,
            bonus=payouts_by_name(self.game, self.bet.bonus) or None,
            pays=payouts_by_name(self.game, self.bet.pays) or None,
            strategy=first_choices,
            outcomes=best_play.outcomes,
        )
        rules = self._rules_in_words()
        paytables = self._paytables_in_words()
        return edge._with_view(TableEdgeView(self.game, strategy.blocks, rules, paytables))

    def advise(self, hand: Cards, board: Cards = (), bets: Bets = (), shown: Cards = ()) -> Advice:
        """Returns the options of the decision that is made with this board out, best first.

        `bets` are those of the earlier decisions. Any that are left out are the least allowed.
        `shown` are the cards that the dealer shows.
        """
        game = self.game
        rules = self._round
        bets = self._earlier_bets(hand, board, bets)
        options = rules.options(bets, rules.standing_for_bets(hand, board))
        nodes = rules.nodes_after(bets, options)
        values = option_values(game, rules.showdown, nodes, SeenCards(hand, board, shown))
        choices = list(map(self._decision, options, values))
        choices.sort(key=lambda choice: -round(choice.value, _EQUAL_DIGITS))
        advice = Advice(pays=payouts_by_name(game, self.bet.pays) or None, choices=tuple(choices))
        terms = self._paytables_in_words()
        if bets:
            terms.insert(0, f"Bets so far: {', '.join(map(str, bets))}.")
        to_play = HandToPlay(hand, tuple(board), is_seat=bool(game.board))  # A seat is hole cards.
        view = AdviceView(
            game, to_play, _GAIN_IN_ANTES, footnotes=terms, dealer_shows=game.deck.write(shown)
        )
        return advice._with_view(view)

    def _earlier_bets(self, hand: Cards, board: Cards, given: Bets) -> Bets:
        """Returns what the player bet earlier in the round, for advice on the decision at `board`.

        The user's `given` bets are checked and come first. The rest are the least allowed.
        """
        cards_out = len(board)
        decisions = self.bet.decisions
        if cards_out not in decisions:
            raise InputError(
                f"{self.game.name} has no decision with {counted(cards_out, 'card')} on the board;"
                f" expected {option('board')} to have {_alternatives(decisions)}"
            )
        earlier_count = decisions.index(cards_out)
        where = f"{option('bets')} {','.join(map(str, given))}"
        if len(given) > earlier_count:
            raise InputError(
                f"{where}: {counted(len(given), 'bet')}; expected {earlier_count}, one for each"
                " earlier decision, without the opening bets"
            )
        bets: Bets = ()
        for seen, bet in zip_longest(decisions[:earlier_count], given):
            standing = self._round.standing_for_bets(hand, board[:seen])
            allowed = self._round.amounts_allowed(bets, standing)
            when = f"with {counted(seen, 'card')} on the board"
            if not allowed:
                raise InputError(
                    f"this hand must fold {when}; expected an earlier {option('board')}"
                )
            if bet is not None and bet not in allowed:
                raise InputError(
                    f"{where}: {bet} can't be bet {when}; expected {_alternatives(allowed)}"
                )
            bets += (min(allowed) if bet is None else bet,)
        return bets

    def can_play(self, chips: Chips) -> bool:
        """Whether the player can afford every bet of a round, with an ante of one chip."""
        return chips.player >= self._round.most_staked

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        """Asks for an ante, and then plays the round with it. The round's `number` is unused."""
        largest_ante = chips.player // self._round.most_staked  # This leaves enough for any bets.
        ante = player.bet("Ante", least=1, most=largest_ante, advice=self._advice_on_ante)
        round_in_play = RoundInPlay(
            self._round, chips, player, ante, actions_after=self._actions_after, advise=self.advise
        )
        round_in_play.play(deck)

    def _advice_on_ante(self) -> str:
        return f"At best play, the house edge is {self._own_edge(Effort()).edge:.2%} of the ante."

    def terms(self) -> str:
        """Returns the rules and the paytables, for the player to read before the first bet."""
        return " ".join([self._rules_in_words(), *self._paytables_in_words()])

    def _rules_in_words(self) -> str:
        """Returns sentences on the opening bets, each decision's options, and the dealer's needs.

        A decision's options are those of a player who has so far bet the least.
        """
        opening = ", ".join(f"{name} {antes}" for name, antes in self.bet.opening_bets.items())
        sentences = [f"In antes, the opening bets are: {opening}."]
        for index, cards_out in enumerate(self.bet.decisions):
            cards = counted(cards_out, "card")
            when = f"With {cards} on the board" if cards_out else "On seeing the hand"
            actions = self._actions_after(self._round.with_least_bets(bets=(), length=index))
            sentences.append(f"{when}: {', '.join(actions)}.")
        for antes, needs in sorted(self.bet.bet_needs.items()):
            sentences.append(f"A bet of {antes} needs {needs.name} or better.")
        return " ".join([*sentences, *self._dealer_in_words()])

    def _dealer_in_words(self) -> list[str]:
        """Returns a sentence on what the dealer gets, shows and needs, if there is any to say."""
        bet = self.bet
        facts = []
        if bet.dealer_hole != self.game.dealt_size:
            facts.append(f"gets {counted(bet.dealer_hole, 'card')}")
        if bet.dealer_shows:
            facts.append(f"shows {counted(bet.dealer_shows, 'card')}")
        if bet.dealer_needs is not ANY_HAND:
            facts.append(f"qualifies with {bet.dealer_needs.name} or better")
        return [f"The dealer {', and '.join(facts)}."] if facts else []

    def _paytables_in_words(self) -> list[str]:
        """Returns a sentence for each paytable that the edge depends on."""
        if not self.bet.pays:
            return []
        return [f"Payouts, to one: {paytable_in_words(self.game, self.bet.pays)}."]

    def _actions_after(
        self, bets: Bets, ante: int = 1, standing: Standing | None = None
    ) -> dict[str, BetOrFold]:
        """Returns the next decision's options by their text, such as `bet 10` for 2 antes of 5."""
        actions = {}
        for bet in self._round.options(bets, standing):
            verb = self._verb_for(bet)
            text = f"{verb} {bet * ante:,}" if bet else verb
            actions[text] = bet
        return actions

    def _verb_for(self, bet: BetOrFold) -> str:
        if bet is None:
            return FOLD
        return "bet" if bet else "check"

    def _decision(self, bet: BetOrFold, value: float) -> Decision:
        """Returns one row of advice: an option, and the round's expected gain if it is taken."""
        return Decision(action=self._verb_for(bet), bet=bet or 0, value=value)


def _alternatives(numbers: Sequence[int]) -> str:
    """Returns some numbers as `0, 3 or 5`."""
    *others, last = map(str, numbers)
    return f"{', '.join(others)} or {last}" if others else last
