"""An evaluated hand."""

from functools import total_ordering

from handrank.rules.deck import RANK_NAMES, Cards, labels_of
from handrank.rules.evaluator import Strength
from handrank.rules.memo import memo_of
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import HiddenFactError, shape_of


@total_ordering
class Hand:
    """Known cards, judged. Hands of one ruleset compare by strength, and `str` describes one."""

    __slots__ = ("_cards", "_chosen", "_ruleset", "_shape", "_strength")

    def __init__(self, ruleset: Ruleset, cards: Cards) -> None:
        self._ruleset = ruleset
        self._cards = cards
        (self._strength, self._shape), self._chosen = memo_of(ruleset).best_choice(cards)

    @property
    def cards(self) -> tuple[str, ...]:
        """All its cards, in the order given."""
        return self._ruleset.deck.spell(self._cards)

    @property
    def category(self) -> str:
        """Its category's name, such as `two pair`."""
        return self._ruleset.ladder[self._strength[0]].name

    @property
    def best(self) -> tuple[str, ...]:
        """The cards that play, deciding cards first: as dealt, if their order breaks ties."""
        ruleset, left = self._ruleset, list(self._chosen)
        if len(left) == ruleset.size and self._order_decides():
            return ruleset.deck.spell(left)
        labels = list(labels_of(left))
        best = []
        for label in map(ruleset.deck.label, self._shape.ranks):
            stand_ins = (i for i, other in enumerate(labels) if other in ruleset.wild)
            index = labels.index(label) if label in labels else next(stand_ins)
            del labels[index]
            best.append(left.pop(index))
        return ruleset.deck.spell(best)

    def _order_decides(self) -> bool:
        try:
            self._ruleset.tiebreak(shape_of(self._shape.ranks, self._shape.flush))
        except HiddenFactError:
            return True
        return False

    def __str__(self) -> str:
        category = self._ruleset.ladder[self._strength[0]]
        one = [RANK_NAMES[self._ruleset.deck.label(v)] for v in dict.fromkeys(self._shape.ranks)]
        many = [name + ("es" if name.endswith("x") else "s") for name in one]
        return category.phrase.format(one=one, many=many) or category.name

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


def strength_of(hand: Hand) -> Strength:
    """A hand's sort key. It is no attribute, so that it stays out of the public interface."""
    return hand._strength


def tiebreak_of(hand: Hand) -> str:
    """What orders the hand within its category, as text: `32A3D`, or `6 6 14 9 2`."""
    _, tiebreak = hand._strength
    return " ".join(map(str, tiebreak)) if isinstance(tiebreak, tuple) else str(tiebreak)
