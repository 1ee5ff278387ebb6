"""Defines the model solver, which makes whichever mistakes it is given. With none, it is right.

It imitates someone's program, so that a wrong answer can be traced to the mistakes that give it. It
finds a hand's *strength*, which is the number of its category (its *rung*) and its tiebreak, in
steps. A `Mistake`, or a `FamilyMember` of a family of mistakes, changes some of those steps:

| step                                                        | what changes it                  |
| ----------------------------------------------------------- | -------------------------------- |
| 1. Take the cards.                                          | `FamilyMember.replacement_cards` |
| 2. Read each choice of the cards, and find its category.    | `Mistake.sees`                   |
| 3. Keep the best reading, and find its tiebreak.            | `Mistake.keeps`                  |
| 4. Use the rung and the tiebreak as a key to compare hands. | `FamilyMember.change_strength`   |
| 5. For a file of bids, sort the lines from the weakest.     | `Mistake.ranks`                  |
| 6. Add up each line's rank times its bid.                   | `Mistake.bids` and `reads_bid`   |

A *choice* is any cards of a hand that may play, such as five of seven. Its *reading* is what the
solver sees in it: the ranks and groups, and whether it is a straight or a flush.

For example, `no-wheel` skips any reading in which an ace plays low. That leaves A-2-3-4-5 as ace
high, so it loses to a pair:

>>> from handrank import registry
>>> draw = registry.find("draw")
>>> wheel = [draw.deck.codes[card] for card in "Ah 2c 3d 4s 5h".split()]
>>> kings = [draw.deck.codes[card] for card in "Kh Kc 9d 7s 2h".split()]
>>> Solver(draw).strength(wheel), Solver(draw).winners([wheel, kings])
((4, (5, 4, 3, 2, 1)), (0,))
>>> [no_wheel] = [mistake for mistake in mistakes_of(draw) if mistake.name == "no-wheel"]
>>> wrong = Solver(draw, (no_wheel,))
>>> wrong.strength(wheel), wrong.winners([wheel, kings])
((0, (14, 5, 4, 3, 2)), (1,))
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeGuard

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.rules.evaluator import Strength
from handrank.rules.faults import RULE_FAILURES, plugin_error, running_plugin
from handrank.rules.game import Game, cached_in_game, kept_in_game
from handrank.rules.hand import Hand, strength_of
from handrank.rules.memo import memo_of
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.families import FamilyMember
from handrank.tutoring.mistakes.parsing_mistakes import DROPPED_LINES, MISREAD_BIDS
from handrank.tutoring.mistakes.readings import apply_keeps, best_reading, readings_of
from handrank.tutoring.mistakes.tiebreaks import digits_of

AnyMistake = Mistake | FamilyMember
MatchupHands = Sequence[Cards]
"""The hands of one matchup. In a game with a board, each hand ends with the board's cards."""

FILE_ORDER = "file order"
_REVERSE_ORDER = "reverse order"
_BY_BID = "bid"
_BY_TEXT = "text"
TIE_RULES = (FILE_ORDER, _REVERSE_ORDER, _BY_BID, _BY_TEXT)
"""The ways in which a solver may order bids whose hands it takes for equal."""

IN_A_MISTAKE = "in one of its mistakes"
"""Where an error message says that a plugin failed, if the code of a `Mistake` raises."""


class JudgedHand(NamedTuple):
    """What a model solver makes of one hand."""

    strength: Strength
    best_cards: tuple[str, ...]
    """The cards that it plays, as printed, with the deciding ones first."""
    is_changed: bool = False
    """Whether a mistake changed any reading of the hand."""
    has_false_category: bool = False
    """Whether a mistake raised some choice of cards to the hand's category, as with a straight
    that is one card short."""


class MatchupReport(NamedTuple):
    """All that a program might print about a matchup."""

    winners: tuple[int, ...]
    """The indexes of the hands that win or tie."""
    rungs: tuple[int, ...]
    """The number of each hand's category."""
    best_cards: tuple[tuple[str, ...], ...]
    """The cards that each hand plays."""


class Solver(NamedTuple):
    """A model of someone's program for a game."""

    game: Game
    mistakes: tuple[AnyMistake, ...] = ()
    """The solver's mistakes. Any that change the same step are applied in this order."""
    ties: str = FILE_ORDER
    """Which of `TIE_RULES` the solver follows."""

    def strength(self, cards: Cards) -> Strength:
        """Returns the rung and tiebreak by which this solver compares a hand: steps 1 to 4."""
        game = self.game
        if not self.mistakes:
            return _right_strength(game, tuple(cards))
        members = [mistake for mistake in self.mistakes if isinstance(mistake, FamilyMember)]
        for member in members:
            if member.replacement_cards:
                cards = [member.replacement_cards.get(card, card) for card in cards]
        if any(map(changes_readings, self.mistakes)):
            rung, tiebreak = self.judge(cards).strength
        else:
            rung, tiebreak = _right_strength(game, tuple(cards))
        for member in members:
            if member.change_strength:
                rung, digits = member.change_strength(rung, list(digits_of(game, tiebreak)))
                tiebreak = tuple(map(int, digits))  # A member may give NumPy's integers.
        return int(rung), tiebreak

    def judge(self, cards: Cards) -> JudgedHand:
        """Returns a hand's strength and best cards by steps 2 and 3 alone, without the rest."""
        mistakes = tuple(filter(changes_readings, self.mistakes))
        try:
            return _judge(self.game, mistakes, tuple(cards))
        except RULE_FAILURES as error:
            # This blames the ruleset, as `with running_plugin` would, but costs less for each hand.
            raise plugin_error(error, self.game.ruleset._defined_at, IN_A_MISTAKE) from None

    def winners(self, hands: MatchupHands) -> tuple[int, ...]:
        """Returns the indexes of the hands that this solver takes for the strongest."""
        strengths = list(map(self.strength, hands))
        best = max(strengths)
        return tuple(index for index, strength in enumerate(strengths) if strength == best)

    def report(self, hands: MatchupHands) -> MatchupReport:
        """Returns a matchup's winners, with each hand's category and best cards."""
        judged = [self.judge(hand) for hand in hands]
        rungs = tuple(hand.strength[0] for hand in judged)
        best_cards = tuple(hand.best_cards for hand in judged)
        return MatchupReport(self.winners(hands), rungs, best_cards)

    def total(self, bids: Sequence[Bid]) -> int:
        """Returns this solver's answer for a file of bids: the sum of each rank times its bid."""
        amounts = self.amounts_as_read(bids)
        return sum(rank * amounts[index] for rank, index in enumerate(self.order(bids), 1))

    def order(self, bids: Sequence[Bid]) -> list[int]:
        """Returns the bids' indexes in the order that this solver ranks them, from rank 1."""
        ties = tie_keys(self.game, bids, self.ties)
        keys = [(self.strength(bid.cards), tie) for bid, tie in zip(bids, ties, strict=True)]
        return self.reorder(sorted(range(len(bids)), key=keys.__getitem__))

    def reorder(self, order: list[int]) -> list[int]:
        """Applies the mistakes of step 5 to `order`, the lines' indexes from the weakest hand.

        A mistake may also leave out an index, or add one for a blank line.
        """
        with running_plugin(self.game.ruleset._defined_at, IN_A_MISTAKE):
            for mistake in self.mistakes:
                if isinstance(mistake, Mistake) and mistake.ranks:
                    order = mistake.ranks(order)
        return order

    def lines_read(self, count: int) -> list[int]:
        """Returns the indexes of the lines that this solver counts, in a file of `count` lines.

        A mistake drops a line by leaving it out at step 5, so any order of the lines will show it.
        """
        return self.reorder(list(range(count)))

    def amounts_as_read(self, bids: Sequence[Bid]) -> list[int]:
        """Applies the mistakes of step 6, such as losing a digit, to the amounts of the bids."""
        amounts = [bid.amount for bid in bids]
        with running_plugin(self.game.ruleset._defined_at, IN_A_MISTAKE):
            for mistake in self.mistakes:
                if isinstance(mistake, Mistake) and mistake.reads_bid:
                    hands = (hand_text(self.game, tuple(bid.cards)) for bid in bids)
                    amounts[: len(bids)] = map(mistake.reads_bid, hands, amounts)
                if isinstance(mistake, Mistake) and mistake.bids:
                    amounts = mistake.bids(amounts)
        return amounts


@kept_in_game
def mistakes_of(game: Game) -> tuple[Mistake, ...]:
    """Returns each `Mistake` that a solver of the game could make. The families are not included.

    Those are the ruleset's own, if they apply; and for a game of bids, the mistakes in parsing.
    """
    if not _has_readings(game):
        return ()
    with running_plugin(game.ruleset._defined_at, IN_A_MISTAKE):
        own = tuple(
            mistake
            for mistake in game.mistakes
            if not mistake.applies or mistake.applies(game.ruleset)
        )
    takes_bids = game.deck.endless  # A deck without suits, as in Camel Cards, is called endless.
    return (*own, *DROPPED_LINES, *MISREAD_BIDS) if takes_bids else own


def changes_readings(mistake: AnyMistake) -> TypeGuard[Mistake]:
    """Whether a mistake changes how a hand's cards are read: step 2 or 3."""
    return isinstance(mistake, Mistake) and bool(mistake.sees or mistake.keeps)


def tie_keys(game: Game, bids: Sequence[Bid], rule: str) -> Sequence[Any]:
    """Returns a sort key for each bid, which orders equal hands by one of `TIE_RULES`."""
    if rule == _BY_TEXT:
        return [game.deck.write(bid.cards) for bid in bids]
    if rule == _BY_BID:
        return [bid.amount for bid in bids]
    if rule == _REVERSE_ORDER:
        return range(len(bids), 0, -1)
    return range(len(bids))


@cached_in_game(1 << 16)
def hand_text(game: Game, cards: tuple[int, ...]) -> str:
    """Returns a hand as it is written in a file."""
    return game.deck.write(cards)


@cached_in_game(1 << 16)
def _right_strength(game: Game, cards: tuple[int, ...]) -> Strength:
    """Returns a hand's true strength. In a game such as Omaha, its last cards are the board."""
    # A game has no `whole_sizes` if it judges only a player's own cards with the board kept apart.
    has_board = not game.whole_sizes and len(cards) > game.board
    return memo_of(game).strength(cards, game.board if has_board else 0)


@cached_in_game(1 << 16)
def _judge(game: Game, mistakes: tuple[Mistake, ...], cards: tuple[int, ...]) -> JudgedHand:
    """Does steps 2 and 3 with these mistakes; or with none, if the game has no readings."""
    if not _has_readings(game):
        board_size = 0 if game.whole_sizes else game.board  # Omaha, say, needs its board apart.
        hand = Hand(game, cards, board_size)
        return JudgedHand(strength_of(hand), hand.best)
    best = best_reading(game, readings_of(game, cards), mistakes)
    best = apply_keeps(game, best, mistakes)
    reading = best.reading
    best_cards = tuple([reading.hand[place] for place in reading.places]) if reading else ()
    return JudgedHand(best.strength, best_cards, best.is_changed, best.has_false_category)


def _has_readings(game: Game) -> bool:
    """Whether a `Reading` can describe the game's hands, so that a `Mistake` can change them.

    The game must let any of a hand's cards play, unlike Omaha. It must rank them by one list of
    categories, with no split pot and no points. It may have wild cards only if they have no suits
    to choose, and the ruleset has no `allows` to limit how they play.
    """
    has_complex_wilds = (game.deck.wild and game.deck.suits) or game.allows
    has_one_ladder = not game.second_half and not game.scoring
    return game.plays_any and has_one_ladder and not has_complex_wilds
