"""An evaluated hand."""

from functools import total_ordering

from handrank.cards.deck import Cards
from handrank.cards.spelling import name_of
from handrank.errors import counted
from handrank.rules.categories import Category
from handrank.rules.evaluator import NOTHING, Strength, best_choice, level_of, opposite
from handrank.rules.faults import RuleError, raised
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.rules.scoring import Scorecard
from handrank.rules.shape import Shape


@total_ordering
class Hand:
    """Known cards, judged. Hands of one game compare by strength, and `str` describes one."""

    __slots__ = ("_board", "_cards", "_chosen", "_game", "_scorecard", "_shape", "_strength")

    def __init__(self, game: Game, cards: Cards, board: int = 0) -> None:
        self._game, self._cards, self._board = game, cards, board
        self._scorecard: Scorecard | None = None
        try:
            (self._strength, self._shape), self._chosen = memo_of(game).best_choice(cards, board)
        except RuleError:
            best_choice(game, cards, board)  # Its error can name the suits too.
            raise

    @property
    def cards(self) -> tuple[str, ...]:
        """All its cards, in the order given."""
        return self._game.deck.spell(self._cards)

    @property
    def category(self) -> str:
        """Its category's name, such as `two pair`; or with points and no ladder, `12 points`."""
        return self._category().name

    @property
    def score(self) -> int | None:
        """In a game with points, their sum."""
        return level_of(self._game, self._strength) if self._game.scoring else None

    @property
    def points(self) -> dict[str, int] | None:
        """In a game with points, what it gets for each."""
        if self._scorecard:
            return dict(self._scorecard.points)
        scoring = self._game.scoring
        return scoring.points_of(self._scored_shape()) if scoring else None

    def _category(self) -> Category:
        if not (scoring := self._game.scoring):
            return self._game.rungs[self._strength[0]]
        if self._scorecard:
            own = self._scorecard.category
        else:
            own = scoring.category_of(self._scored_shape())
        return own or scoring.ladder[0]._replace(name=counted(self.score or 0, "point"))

    def _scored_shape(self) -> Shape:
        """If the order of the cards matters, `_shape` may be that of another order."""
        if not self._game.ordered:
            return self._shape
        (_, shape), _ = best_choice(self._game, self._cards, self._board)
        return shape

    @property
    def best(self) -> tuple[str, ...]:
        """The cards that play, deciding cards first: as dealt, if their order matters."""
        deck, left = self._game.deck, list(self._chosen)
        if self._game.ordered and len(left) <= self._game.size:
            return deck.spell(left)
        best, labels = [], map(deck.label, self._shape.ranks)
        if not deck.wild:
            unused = list(deck.labels_of(left))
            for label in labels:
                best.append(left[place := unused.index(label)])
                unused[place] = ""
            return deck.spell(best)
        for label in labels:
            # A natural card of that rank, or else a wild one of that rank, or else any wild one.
            of_rank = [card for card in left if deck.labels_of([card]) == label]
            card = min(of_rank + [c for c in left if c in deck.wild], key=deck.wild.__contains__)
            best.append(left.pop(left.index(card)))
        return deck.spell(best)

    @property
    def low(self) -> "Hand | None":
        """In a split-pot game, the hand that contends for the second half, if there is one."""
        others = (Hand(half, self._cards, self._board) for half in self._game.halves[1:])
        return next((hand for hand in others if hand._strength != NOTHING), None)

    def __str__(self) -> str:
        game, category = self._game, self._category()
        labels = list(map(game.deck.label, self._shape.ranks))
        one = [name_of(label, game.deck.ranks) for label in dict.fromkeys(labels)]
        many = [name + ("es" if name.endswith("x") else "s") for name in one]
        try:
            text = category.phrase.format(one=one, many=many) or category.name
        except (LookupError, ValueError, AttributeError) as error:
            raise raised(
                error, game.ruleset._defined_at, f"in the phrase of {category.name}"
            ) from None
        if game.scoring and game.scoring.categories:
            text = f"{counted(self.score or 0, 'point')}: {text}"
        elif game.lowest_wins and not game.scoring:
            text += f" ({'-'.join(labels)})"
        return f"{text}; {low}" if game.second_half and (low := self.low) else text

    def __repr__(self) -> str:
        return f"<Hand {' '.join(self.cards)}: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand) or type(other._game.ruleset) is not type(self._game.ruleset):
            return NotImplemented
        return self._strength == other._strength

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand) or type(other._game.ruleset) is not type(self._game.ruleset):
            return NotImplemented
        return self._strength < other._strength

    def __hash__(self) -> int:
        return hash(self._strength)

    def __reduce__(self) -> tuple[object, ...]:
        return Hand, (self._game, self._cards, self._board)


def with_suits_of(hand: Hand, cards: Cards) -> Hand:
    """Returns the hand of other cards with the same ranks. Neither may have a flush in reach."""
    other = object.__new__(Hand)
    other._game, other._strength, other._shape = hand._game, hand._strength, hand._shape
    other._scorecard = None
    other._cards, other._chosen, other._board = cards, cards, hand._board
    return other


def finish_judging(hand: Hand) -> None:
    """Works out a hand's points and its low at once, instead of when they are first read.

    By then the program may have changed the rule, and the hand would mix old and new answers.
    """
    game = hand._game
    if game.scoring:
        hand._scorecard = game.scoring.scorecard(hand._scored_shape())
    if game.second_half:  # Its memo keeps the answer.
        Hand(game.second_half, hand._cards, hand._board)


def strength_of(hand: Hand) -> Strength:
    """Returns a hand's sort key. It is a function so that `Hand` gains no public attribute."""
    return hand._strength


def shape_in(hand: Hand) -> Shape:
    """Returns the shape of the hand's best cards."""
    return hand._shape


def tiebreak_of(hand: Hand) -> str:
    """Returns what orders the hand within its category or score, as text: `32A3D`, `6 6 14 9 2`."""
    game, (_, tiebreak) = hand._game, hand._strength
    if game.scoring:
        tiebreak = game.scoring.own_tiebreak(hand._scored_shape())
    elif game.lowest_wins:
        tiebreak = opposite(tiebreak)
    return " ".join(map(str, tiebreak)) if isinstance(tiebreak, tuple) else tiebreak
