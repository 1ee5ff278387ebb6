"""A table game: opening bets, then decisions as the cards are turned, against the house."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise

from handrank.advice.result import Advice, AdviceView, Decision, Unit
from handrank.cards.deck import Cards
from handrank.casino.bet import BetWithChoices, stated_paytable
from handrank.casino.edge_result import Edge, FirstChoice, TableView
from handrank.casino.paytables import OwnTable, Paytable, by_name, listed
from handrank.casino.session import Bettor, Chips
from handrank.casino.table_games.round_values import played_best, values_of
from handrank.casino.table_games.rounds import MAX_BET, Option, Round
from handrank.casino.table_games.strategies import strategy_of
from handrank.casino.table_games.table_play import House, play_out
from handrank.deals import HandToPlay
from handrank.engine.decisions.tree import GAIN, STAKED
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.categories import Category
from handrank.rules.checks import is_sequence_of
from handrank.rules.choices import choices_in
from handrank.rules.endings import FOLD, Bets
from handrank.rules.game import Game

CHECK, BET = "check", "bet"
_ANTES = Unit("the expected gain, in antes", "+.4f")
_DIGITS = 10
"""Values that agree to so many decimals are equal, and the smaller bet goes first."""


class TableBet(BetWithChoices):
    goes_by_ladder = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if game.scoring:
            self._refuse("it has points; expected a ladder alone, to play against the house")
        self.round = self._stated_round()
        self._check_dealer()
        is_any_order = not game.ordered and choices_in(game, game.dealt_size, game.board).symmetric
        if game.hole and not is_any_order:
            self._refuse("the order of its cards matters; expected none at a table with seats")

    def _stated_round(self) -> Round:
        game, rules = self.game, self.game.ruleset
        opening, decisions = rules.opening_bets, rules.decisions
        if not (
            isinstance(opening, Mapping)
            and opening
            and all(isinstance(name, str) and isinstance(it, int) for name, it in opening.items())
            and all(1 <= it <= MAX_BET for it in opening.values())
        ):
            self._refuse(
                f"opening_bets is {opening!r:.60}; expected whole numbers of antes by name, from 1"
                f' to {MAX_BET:,}, such as {{"ante": 1, "blind": 1}}'
            )
        is_listed = decisions and is_sequence_of(decisions, int)
        if not (is_listed and all(a < b for a, b in pairwise([-1, *decisions, game.board + 1]))):
            self._refuse(
                f"decisions is {decisions!r:.60}; expected how many of the board's cards are out at"
                f" each: a tuple of rising numbers from 0 to {game.board}, such as (0,)"
            )
        for name in "bets_allowed", "gain":
            if not callable(value := getattr(rules, name)):
                self._refuse(f"{name} is {value!r:.60}; expected a method")
        shows = self._stated_number("dealer_shows", 0, game.dealt_size)
        pays = stated_paytable(game, "pays", are_whole=False)
        needs, methods = rules.dealer_needs, (rules.bets_allowed, rules.gain)
        return Round(game, opening, decisions, needs, shows, pays, *methods)

    def _check_dealer(self) -> None:
        game, needs = self.game, self.round.dealer_needs
        is_ranks = isinstance(needs, str) and set(needs) <= set(game.deck.ranks)
        if not (needs in game.ladder or needs == "" or (is_ranks and not game.board)):
            ranks = "" if game.board else f"letters from {game.deck.ranks}, or "
            name = needs.name if isinstance(needs, Category) else needs
            self._refuse(
                f"dealer_needs is {name!r:.60}; expected {ranks}the weakest category that"
                " qualifies, from its ladder"
            )
        if self.round.dealer_shows and game.ordered:
            self._refuse("the order of its cards matters; expected a dealer who shows none")
        if self.round.dealer_shows and game.board:
            self._refuse("dealer_shows is set in a game with a board; expected 0")

    def own_table(self, name: str) -> OwnTable:
        return OwnTable() if name == "bonus" else OwnTable(self.round.pays)

    def with_paytables(self, pays: Paytable | None, bonus: Paytable | None = None) -> "TableBet":
        """Returns the bet with these in place of its own."""
        if bonus is not None:
            raise InputError(
                f"{self.game.name} has no ante bonus; expected {option('pays')} instead"
            )
        if pays is not None and not self.round.pays:
            raise InputError(f"{self.game.name} has no paytable; expected no {option('pays')}")
        if pays is None:
            return self
        other = type(self)(self.game)
        other.round = replace(self.round, pays=pays)
        return other

    def terms(self) -> str:
        return " ".join([self._rules_in_words(), *self._paytables_in_words()])

    def _rules_in_words(self) -> str:
        rules, decisions = self.round, []
        for index, seen in enumerate(rules.decisions):
            when = f"With {counted(seen, 'card')} of the board" if seen else "On seeing the hand"
            decisions.append(f"{when}: {', '.join(self._actions(rules.least_bets(index)))}.")
        opening = ", ".join(f"{name} {antes}" for name, antes in rules.opening_bets.items())
        needs = getattr(rules.dealer_needs, "name", rules.dealer_needs)
        dealer = [f"The least that qualifies the dealer is: {needs}."] if needs else []
        return " ".join([f"In antes, the opening bets are: {opening}.", *decisions, *dealer])

    def _paytables_in_words(self) -> list[str]:
        pays = self.round.pays
        return [f"Payouts, to one: {listed(self.game, pays)}."] if pays else []

    def _action(self, bet: Option) -> str:
        return FOLD if bet is None else BET if bet else CHECK

    def _actions(self, bets: Bets, ante: int = 1) -> dict[str, Option]:
        options = self.round.options(bets)
        return {self._action(it) + (f" {it * ante:,}" if it else ""): it for it in options}

    def _decision(self, bet: Option, value: float) -> Decision:
        return Decision(action=self._action(bet), bet=bet or 0, value=value)

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        return self.with_paytables(pays, bonus)._edge

    @cached_property
    def _edge(self) -> Edge:
        game, played = self.game, played_best(self.round)
        actions = self._actions(())
        strategy = strategy_of(self.round, played, list(actions))
        firsts = zip(actions.values(), played.chances, strategy.hands, strict=True)
        return Edge(
            edge=0.0 - played.mean(GAIN),
            variance=played.variance,
            average_bet=played.mean(STAKED),
            deals=played.deals,
            weakest=strategy.weakest,
            bonus=self._bonus(),
            pays=by_name(game, self.round.pays) or None,
            strategy=tuple(
                FirstChoice(action=self._action(bet), bet=bet or 0, chance=chance, hands=hands)
                for bet, chance, hands in firsts
            ),
        )._with(
            TableView(game, strategy.blocks, self._rules_in_words(), self._paytables_in_words())
        )

    def _bonus(self) -> dict[str, float] | None:
        return None

    def advise(self, hand: Cards, board: Cards = (), bets: Bets = (), shown: Cards = ()) -> Advice:
        """`bets` may stop short. The least that are allowed then follow."""
        game, bets = self.game, self._all_bets(len(board), bets)
        values = values_of(self.round, hand, board, bets, shown)
        choices = map(self._decision, self.round.options(bets), values)
        earlier = [f"Bets so far: {', '.join(map(str, bets))}."] if bets else []
        holding = HandToPlay(hand, tuple(board), is_seat=bool(game.board))
        terms = earlier + self._paytables_in_words()
        return Advice(
            pays=by_name(game, self.round.pays) or None,
            choices=tuple(sorted(choices, key=lambda it: -round(it.value, _DIGITS))),
        )._with(AdviceView(game, holding, _ANTES, terms, game.deck.write(shown)))

    def _all_bets(self, seen: int, bets: Bets) -> Bets:
        rules, where = self.round, f"{option('bets')} {','.join(map(str, bets))}"
        if seen not in rules.decisions:
            raise InputError(
                f"{self.game.name} has no decision with {counted(seen, 'card')} on the board;"
                f" expected {option('board')} to have {_either(rules.decisions)}"
            )
        if len(bets) > (earlier := rules.decisions.index(seen)):
            raise InputError(
                f"{where}: {counted(len(bets), 'bet')}; expected {earlier}, one for each earlier"
                " decision, without the opening bets"
            )
        for index, bet in enumerate(bets):
            if bet not in (allowed := [it for it in rules.options(bets[:index]) if it is not None]):
                raise InputError(
                    f"{where}: {bet} can't be bet with {counted(rules.decisions[index], 'card')} on"
                    f" the board; expected {_either(allowed)}"
                )
        return rules.least_bets(earlier, bets)

    def can_play(self, chips: Chips) -> bool:
        return chips.player >= self.round.most_staked

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        self._play_out(deck, chips, player, self._open(chips, player))

    def _open(self, chips: Chips, player: Bettor) -> int:
        """Stakes the opening bets, and returns the ante. The chips left cover any later bets."""
        ante = player.bet("Ante", 1, chips.player // self.round.most_staked, self._about_the_ante)
        chips.stake(ante * self.round.staked(()))
        return ante

    def _about_the_ante(self) -> str:
        return f"At best play, the house's edge is {self._edge.edge:.2%} of the ante."

    def _play_out(self, deck: Iterator[int], chips: Chips, player: Bettor, ante: int) -> Cards:
        house = House(self.round, partial(self._actions, ante=ante), self.advise)
        return play_out(house, deck, chips, player, ante)


def _either(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"{', '.join(others)} or {last}" if others else last
