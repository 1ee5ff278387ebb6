"""An ante against a dealer, as in Three Card Poker, and a side bet on the player's hand alone."""

from collections.abc import Iterator
from functools import cached_property, partial

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.casino.bet import BetWithChoices, stated_paytable
from handrank.casino.chips import YOU, Bettor, Chips, Moved, Settled, payout, settle, show
from handrank.casino.dealer_terms import DealerTerms
from handrank.casino.dealer_values import FOLD, PLAY, dealer_edge, qualifies, ranked_actions
from handrank.casino.edge_result import Edge
from handrank.casino.odds import terms_and_edge
from handrank.casino.paytables import OwnTable, Paytable, by_name
from handrank.errors import InputError
from handrank.feedback import option
from handrank.holding.advice import Advice, AdviceView, Decision, Unit
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.tables import Holding

THE_DEALER = "The dealer"
MAX_RAISE = 1000
_ANTES = Unit("the expected gain, in antes", "+.4f")


class DealerBet(BetWithChoices):
    goes_by_ladder = False

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if game.scoring:
            self._refuse("it has points; expected a ladder alone, to play against a dealer")
        needs, ranks = game.ruleset.dealer_needs, game.deck.ranks
        if not (isinstance(needs, str) and set(needs) <= set(ranks)):
            self._refuse(f"dealer_needs is {needs!r:.60}; expected letters from {ranks}")
        self._side_bet = stated_paytable(game, "pays")
        self.cards_shown = self._stated_number("dealer_shows", 0, game.size)
        self.stated = DealerTerms(
            needs,
            shows=self.cards_shown,
            raise_size=self._stated_number("raise_size", 1, MAX_RAISE),
            raise_pays=stated_paytable(game, "raise_pays"),
            bonus=stated_paytable(game, "bonus"),
        )
        if self.cards_shown and game.ordered:
            self._refuse("the order of its cards matters; expected a dealer who shows none")

    def terms(self) -> str:
        game, terms = self.game, self.stated
        return " ".join([terms.rules_in_words(game), *terms.paytables_in_words(game)])

    def own_table(self, name: str) -> OwnTable:
        return {
            "pays": OwnTable(self.stated.raise_pays, rest=1),
            "bonus": OwnTable(self.stated.bonus, rest=0),
            "odds": OwnTable(self._side_bet),
        }[name]

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        return dealer_edge(self.game, self._terms_with(pays, bonus))

    def advise(self, cards: Cards, pays: Paytable | None = None, shown: Cards = ()) -> Advice:
        game, terms = self.game, self._terms_with(pays, None)
        ranked = ranked_actions(game, terms, cards, shown)
        sentences = terms.paytables_in_words(game)
        return Advice(
            pays=by_name(game, terms.raise_pays) or None,
            choices=tuple(Decision(action=name, value=gain) for name, gain in ranked),
        )._with(AdviceView(game, Holding(cards), _ANTES, sentences, game.deck.write(shown)))

    def can_play(self, chips: Chips) -> bool:
        return chips.player > self.stated.raise_size

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, side_pays, size = self.game, self._side_bet, self.stated.raise_size
        ante = chips.stake(player.bet("Ante", 1, chips.player // (1 + size), self._about_the_ante))
        # The side bet is named for the weakest category that it pays: Pair Plus.
        side_name = f"{game.rungs[-len(side_pays)].name.capitalize()} Plus"
        side, spare = 0, chips.player - size * ante
        if side_pays and spare:
            advice = partial(terms_and_edge, game, side_pays)
            side = chips.stake(player.bet(side_name, 0, spare, advice))
        cards, dealers = take(game.size, deck), take(game.size, deck)
        hand = show(player, YOU, game, cards)
        if shown := dealers[: self.cards_shown]:
            player.watch(Moved(THE_DEALER, f"shows {game.deck.write(shown)}"))
        actions = [f"{PLAY} {size * ante:,}", FOLD]
        if player.choose(actions, lambda: self.advise(cards, shown=shown)) == FOLD:
            settle(chips, player, "Ante", ante, -1)
        else:
            chips.stake(size * ante)
            self._show_down(hand, show(player, THE_DEALER, game, dealers), ante, chips, player)
        if side:
            settle(chips, player, side_name, side, payout(game, side_pays, hand, otherwise=-1))

    def _show_down(self, hand: Hand, other: Hand, ante: int, chips: Chips, player: Bettor) -> None:
        game, terms = self.game, self.stated
        ante_pays = raise_pays = (hand > other) - (hand < other)
        if not qualifies(game, terms.needs, other):
            player.watch(Moved(THE_DEALER, "doesn't qualify"))
            ante_pays, raise_pays = 1, 0
        elif hand > other:
            raise_pays = payout(game, terms.raise_pays, hand, otherwise=1)
        settle(chips, player, "Ante", ante, ante_pays)
        settle(chips, player, "Play", terms.raise_size * ante, raise_pays)
        if bonus := ante * payout(game, terms.bonus, hand, otherwise=0):
            chips.share(bonus, -bonus)
            player.watch(Settled("Ante bonus", bonus))

    def _terms_with(self, pays: Paytable | None, bonus: Paytable | None) -> DealerTerms:
        terms = self.stated
        if pays is not None and not terms.raise_pays:
            raise InputError(
                f"{option('pays')} has no effect on playing or folding in {self.game.name};"
                " expected it with odds, or in a game with a draw"
            )
        return terms._replace(
            raise_pays=terms.raise_pays if pays is None else pays,
            bonus=terms.bonus if bonus is None else bonus,
        )

    def _about_the_ante(self) -> str:
        return f"At best play, the house's edge is {self._edge:.2%} of the ante."

    @cached_property
    def _edge(self) -> float:
        return self.edge().edge
