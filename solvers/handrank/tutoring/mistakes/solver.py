"""A model solver, which makes whichever mistakes it is given. With none, it is right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.rules.evaluator import Strength
from handrank.rules.faults import RULE_FAILURES, RuleError, raised, running_plugin
from handrank.rules.game import Game, cached_in_game, kept_in_game
from handrank.rules.hand import Hand, strength_of
from handrank.rules.memo import memo_of
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.families import Member
from handrank.tutoring.mistakes.misreadings import DROPPED_LINES, MISREAD_BIDS
from handrank.tutoring.mistakes.readings import best_kept, best_seen, readings_of
from handrank.tutoring.mistakes.tiebreaks import digits_of

IN_A_MISTAKE = "in one of its mistakes"

Showing = Sequence[Cards]
"""The hands of one matchup, each with any board."""


AnyMistake = Mistake | Member
TIE_RULES = "file order", "reverse order", "bid", "text"
"""How a solver orders bids whose hands it takes for equal."""


class Judged(NamedTuple):
    strength: Strength
    best: tuple[str, ...]
    is_changed: bool = False
    is_false: bool = False
    """These two are as in `Best`."""


class Verdict(NamedTuple):
    winners: tuple[int, ...]
    rungs: tuple[int, ...]
    best: tuple[tuple[str, ...], ...]


class Solver(NamedTuple):
    game: Game
    mistakes: tuple[AnyMistake, ...] = ()
    ties: str = TIE_RULES[0]

    def strength(self, cards: Cards) -> Strength:
        """Returns what it sorts a hand by."""
        if not self.mistakes:
            return _right_strength(self.game, tuple(cards))
        game, members = self.game, [each for each in self.mistakes if isinstance(each, Member)]
        for member in members:
            cards = [member.new_cards.get(it, it) for it in cards] if member.new_cards else cards
        if any(isinstance(each, Mistake) and changes_hands(each) for each in self.mistakes):
            place, found = self.judge(cards).strength
        else:
            place, found = _right_strength(game, tuple(cards))
        for member in members:
            if member.change:
                place, digits = member.change(place, list(digits_of(game, found)))
                found = tuple(map(int, digits))
        return int(place), found

    def judge(self, cards: Cards) -> Judged:
        """Applies only the steps of its `Mistake`s."""
        steps = tuple([it for it in self.mistakes if isinstance(it, Mistake) and changes_hands(it)])
        try:
            return _judged(self.game, steps, tuple(cards))
        except RuleError:
            raise
        except RULE_FAILURES as error:
            raise raised(error, self.game.ruleset._defined_at, IN_A_MISTAKE) from None

    def order(self, bids: Sequence[Bid]) -> list[int]:
        """Returns the bids' indexes in the order that this solver ranks them, from rank 1."""
        ties = tie_keys(self.game, bids, self.ties)
        keys = [(self.strength(bid.cards), tie) for bid, tie in zip(bids, ties, strict=True)]
        return self.reordered(sorted(range(len(bids)), key=keys.__getitem__))

    def reordered(self, order: list[int]) -> list[int]:
        with running_plugin(self.game.ruleset._defined_at, IN_A_MISTAKE):
            for each in self.mistakes:
                order = each.ranks(order) if isinstance(each, Mistake) and each.ranks else order
        return order

    def total(self, bids: Sequence[Bid]) -> int:
        amounts = self.amounts([bid.amount for bid in bids])
        return sum(rank * amounts[index] for rank, index in enumerate(self.order(bids), 1))

    def amounts(self, right: list[int]) -> list[int]:
        """Returns the bids' amounts as this solver reads them."""
        with running_plugin(self.game.ruleset._defined_at, IN_A_MISTAKE):
            for each in self.mistakes:
                right = each.bids(right) if isinstance(each, Mistake) and each.bids else right
        return right

    def winners(self, hands: Showing) -> tuple[int, ...]:
        strengths = list(map(self.strength, hands))
        best = max(strengths)
        return tuple(index for index, each in enumerate(strengths) if each == best)

    def verdict(self, hands: Showing) -> Verdict:
        strengths, best, *_ = zip(*map(self.judge, hands), strict=True)
        return Verdict(self.winners(hands), tuple(place for place, _ in strengths), best)


def changes_hands(mistake: Mistake) -> bool:
    return bool(mistake.sees or mistake.keeps)


def tie_keys(game: Game, bids: Sequence[Bid], rule: str) -> Sequence[Any]:
    if rule == "text":
        return [game.deck.write(bid.cards) for bid in bids]
    if rule == "bid":
        return [bid.amount for bid in bids]
    return range(len(bids)) if rule == "file order" else range(len(bids), 0, -1)


@cached_in_game(1 << 16)
def _right_strength(game: Game, cards: tuple[int, ...]) -> Strength:
    is_seat = not game.whole_sizes and len(cards) > game.board
    return memo_of(game).strength(cards, game.board * is_seat)


@cached_in_game(1 << 16)
def _judged(game: Game, mistakes: tuple[Mistake, ...], cards: tuple[int, ...]) -> Judged:
    if not _can_be_modelled(game):
        hand = Hand(game, cards, 0 if game.whole_sizes else game.board)
        return Judged(strength_of(hand), hand.best)
    seen = best_seen(game, readings_of(game, cards), mistakes)
    strength, best, is_changed, is_false = best_kept(game, seen, mistakes)
    spelt = tuple([best.hand[place] for place in best.places]) if best else ()
    return Judged(strength, spelt, is_changed, is_false)


def _can_be_modelled(game: Game) -> bool:
    wild_suits = game.deck.wild and game.deck.suits
    return game.plays_any and not (wild_suits or game.allows or game.second_half or game.scoring)


@kept_in_game
def mistakes_of(game: Game) -> tuple[Mistake, ...]:
    """Returns the game's mistakes that apply to it. There are none if it has no `Reading`s."""
    if not _can_be_modelled(game):
        return ()
    with running_plugin(game.ruleset._defined_at, IN_A_MISTAKE):
        own = [each for each in game.mistakes if not each.applies or each.applies(game.ruleset)]
    return (*own, *DROPPED_LINES, *MISREAD_BIDS) if game.deck.endless else tuple(own)
