"""An evaluated hand."""

from collections.abc import Callable
from functools import total_ordering

from handrank.rules.deck import RANK_NAMES, Cards, labels_of
from handrank.rules.evaluator import NOTHING, Strength, opposite
from handrank.rules.faults import raised
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import Shape


@total_ordering
class Hand:
    """Known cards, judged. Hands of one ruleset compare by strength, and `str` describes one."""

    __slots__ = ("_board", "_cards", "_chosen", "_ruleset", "_shape", "_strength")

    def __init__(self, ruleset: Ruleset, cards: Cards, board: int = 0) -> None:
        self._ruleset, self._cards, self._board = ruleset, cards, board
        (self._strength, self._shape), self._chosen = memo_of(ruleset).best_choice(cards, board)

    @property
    def cards(self) -> tuple[str, ...]:
        """All its cards, in the order given."""
        return self._ruleset.deck.spell(self._cards)

    @property
    def category(self) -> str:
        """Its category's name, such as `two pair`."""
        return self._ruleset.rungs[self._strength[0]].name

    @property
    def best(self) -> tuple[str, ...]:
        """The cards that play, deciding cards first: as dealt, if their order matters."""
        deck, left = self._ruleset.deck, list(self._chosen)
        if self._ruleset.ordered and len(left) <= self._ruleset.size:
            return deck.spell(left)
        labels = list(labels_of(left))
        best = []
        for label in map(deck.label, self._shape.ranks):
            stand_ins = (i for i, other in enumerate(labels) if other in deck.wild)
            index = labels.index(label) if label in labels else next(stand_ins)
            del labels[index]
            best.append(left.pop(index))
        return deck.spell(best)

    @property
    def low(self) -> "Hand | None":
        """In a split-pot game, the hand that contends for the second half, if there is one."""
        others = (Hand(half, self._cards, self._board) for half in self._ruleset.halves[1:])
        return next((hand for hand in others if hand._strength != NOTHING), None)

    def __str__(self) -> str:
        ruleset = self._ruleset
        category = ruleset.rungs[self._strength[0]]
        labels = list(map(ruleset.deck.label, self._shape.ranks))
        one = [RANK_NAMES[label] for label in dict.fromkeys(labels)]
        many = [name + ("es" if name.endswith("x") else "s") for name in one]
        try:
            text = category.phrase.format(one=one, many=many) or category.name
        except (LookupError, ValueError, AttributeError) as error:
            raise raised(error, ruleset._defined_at, f"in the phrase of {category.name}") from None
        if ruleset.lowest_wins:
            text += f" ({'-'.join(labels)})"
        return f"{text}; {low}" if ruleset.split_with and (low := self.low) else text

    def __repr__(self) -> str:
        return f"<Hand {' '.join(self.cards)}: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand) or type(other._ruleset) is not type(self._ruleset):
            return NotImplemented
        return self._strength == other._strength

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand) or type(other._ruleset) is not type(self._ruleset):
            return NotImplemented
        return self._strength < other._strength

    def __hash__(self) -> int:
        return hash(self._strength)

    def __reduce__(self) -> tuple[object, ...]:
        return _judged_again, (self._ruleset._remake, self._cards, self._board)


def _judged_again(remake: Callable[[], Ruleset], cards: Cards, board: int) -> Hand:
    return Hand(remake(), cards, board)


def strength_of(hand: Hand) -> Strength:
    """A hand's sort key. It is no attribute, so that it stays out of the public interface."""
    return hand._strength


def shape_in(hand: Hand) -> Shape:
    """The shape that its best cards take."""
    return hand._shape


def tiebreak_of(hand: Hand) -> str:
    """What orders the hand within its category, as text: `32A3D`, or `6 6 14 9 2`."""
    _, tiebreak = hand._strength
    tiebreak = opposite(tiebreak) if hand._ruleset.lowest_wins else tiebreak
    return " ".join(map(str, tiebreak)) if isinstance(tiebreak, tuple) else tiebreak
