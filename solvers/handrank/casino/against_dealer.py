"""An ante against a dealer, as in Three Card Poker, and a side bet on the player's hand alone."""

from collections.abc import Iterator
from functools import cached_property, partial

from more_itertools import take

from handrank.cards.deck import Cards
from handrank.cards.spelling import name_of
from handrank.casino.advice import Advice, Decision, Valuation
from handrank.casino.chips import YOU, Bettor, Chips, Moved, Settled, payout, settle, show
from handrank.casino.dealer_values import FOLD, PLAY, Edge, dealer_edge, qualifies, ranked_actions
from handrank.casino.house import House
from handrank.casino.odds import terms_and_edge
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.rules.bets import DealerBet, DealerTerms
from handrank.rules.hand import Hand
from handrank.rules.paytables import OwnTable, Paytable, by_name

THE_DEALER = "The dealer"


class AgainstDealer(House[DealerBet]):
    @property
    def cards_shown(self) -> int:
        return self.bet.terms.shows

    def terms(self) -> str:
        game, terms = self.game, self.bet.terms
        ranks = "-".join(name_of(label, game.deck.ranks) for label in terms.needs)
        needs = f"with {ranks} {'low' if game.lowest_wins else 'high'}" if ranks else "always"
        cost = "the ante again" if terms.raise_size == 1 else f"{terms.raise_size} times the ante"
        shows = f"shows {counted(terms.shows, 'card')}, and " * bool(terms.shows)
        sentences = f"To play costs {cost}.", f"The dealer {shows}qualifies {needs}."
        return " ".join([*sentences, *terms.paytables_in_words(game)])

    def own_table(self, name: str) -> OwnTable:
        return {
            "pays": OwnTable(self.bet.terms.raise_pays, rest=1),
            "bonus": OwnTable(self.bet.terms.bonus, rest=0),
            "odds": OwnTable(self.bet.side_bet),
        }[name]

    def edge(self, pays: Paytable | None = None, bonus: Paytable | None = None) -> Edge:
        return dealer_edge(self.game, self._terms_with(pays, bonus))

    def advise(self, cards: Cards, pays: Paytable | None = None, shown: Cards = ()) -> Advice:
        game, terms = self.game, self._terms_with(pays, None)
        ranked = ranked_actions(game, terms, cards, shown)
        return Advice(
            pays=by_name(game, terms.raise_pays) or None,
            choices=tuple(Decision(action=name, value=gain) for name, gain in ranked),
        )._with(Valuation(Hand(game, cards), terms.paytables_in_words(game)))

    def can_play(self, chips: Chips) -> bool:
        return chips.player > self.bet.terms.raise_size

    def play_round(self, deck: Iterator[int], chips: Chips, player: Bettor, number: int) -> None:
        game, side_pays, size = self.game, self.bet.side_bet, self.bet.terms.raise_size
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
        game, terms = self.game, self.bet.terms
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
        terms = self.bet.terms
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
