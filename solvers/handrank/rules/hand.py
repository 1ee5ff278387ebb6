"""A judged hand, as `evaluate` returns it, and the package's own ways to look inside one.

A hand's *strength* is its *rung* (its category's number, from 0 for the weakest) and its tiebreak.
Its *shape* has the facts about the cards that play, such as their `ranks`, deciding rank first.
Both come from the *memo*, a cache of the rule's answers. A game that ranks hands by points, such as
cribbage, has a `scoring`. A split pot's `second_half` is the game that decides the low.
"""

from functools import total_ordering

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import name_of
from handrank.errors import counted
from handrank.rules.categories import Category
from handrank.rules.evaluator import NOTHING, Strength, best_choice, level_of, reversed_tiebreak
from handrank.rules.faults import RuleError, plugin_error
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.rules.scoring import Scorecard
from handrank.rules.shape import Shape


@total_ordering
class Hand:
    """Known cards, judged. Hands of one game compare by strength, and `str` describes one.

    >>> hand = handrank.evaluate("holdem", "As Kd", board="Ks 9h 9c 4d 2s")
    >>> print(hand)
    two pair, kings and nines
    >>> hand.category, hand.best
    ('two pair', ('Kd', 'Ks', '9h', '9c', 'As'))
    >>> hand > handrank.evaluate("holdem", "Qs Qd", board="Ks 9h 9c 4d 2s")
    True
    """

    __slots__ = ("_board", "_cards", "_chosen", "_game", "_scorecard", "_shape", "_strength")

    def __init__(self, game: Game, cards: Cards, board: int = 0) -> None:
        """Judges the cards, of which the last `board` are the board's."""
        self._game = game
        self._cards = cards
        self._board = board
        self._scorecard: Scorecard | None = None
        """The points, if `finish_judging` has found them. If not, they are found when read."""
        try:
            # `_chosen` includes the cards that play, and may have others too.
            play, self._chosen = memo_of(game).best_choice(cards, board)
        except RuleError:
            # Judge again without the memo, to raise an error that can name the suits too.
            best_choice(game, cards, board)
            raise
        self._strength = play.strength
        self._shape = play.shape

    @property
    def cards(self) -> tuple[str, ...]:
        """All the hand's cards, in the order given."""
        return self._game.deck.spell(self._cards)

    @property
    def category(self) -> str:
        """The category's name, such as `two pair`; or with points and no ladder, `12 points`."""
        return self._category().name

    @property
    def score(self) -> int | None:
        """The sum of the hand's points, or None in a game without points."""
        return level_of(self._game, self._strength) if self._game.scoring else None

    @property
    def points(self) -> dict[str, int] | None:
        """What the hand gets for each of the game's points, by name, or None if it has none."""
        if self._scorecard:
            return dict(self._scorecard.points)
        scoring = self._game.scoring
        return scoring.points_of(self._scored_shape()) if scoring else None

    @property
    def best(self) -> tuple[str, ...]:
        """The cards that play, deciding cards first; or as dealt, if their order matters."""
        game = self._game
        deck = game.deck
        # With more than `size` cards, `_chosen` has some that don't play, so the shape must pick.
        if game.ordered and len(self._chosen) <= game.size:
            return deck.spell(self._chosen)
        labels = [deck.label(value) for value in self._shape.ranks]
        if deck.wild:
            return deck.spell(_cards_playing_as(deck, self._chosen, labels))
        return deck.spell(_cards_of_ranks(deck, self._chosen, labels))

    @property
    def low(self) -> "Hand | None":
        """In a split-pot game, the hand that contends for the second half, if there is one."""
        second_half = self._game.second_half
        if not second_half:
            return None
        low = Hand(second_half, self._cards, self._board)
        return None if low._strength == NOTHING else low

    def _category(self) -> Category:
        """Returns the hand's category. With points and no ladder, that is named for its score."""
        scoring = self._game.scoring
        if not scoring:
            rung, _ = self._strength
            return self._game.rungs[rung]
        if self._scorecard:
            category = self._scorecard.category
        else:
            category = scoring.category_of(self._scored_shape())
        # `scoring.ladder` has one category, a placeholder, which is given a name here.
        return category or scoring.ladder[0]._replace(name=self._score_in_words())

    def _score_in_words(self) -> str:
        return counted(self.score or 0, "point")

    def _scored_shape(self) -> Shape:
        """Returns the shape whose points are the hand's.

        If the order of the cards matters, the memo's shape may be that of another order, so the
        hand is judged afresh.
        """
        if not self._game.ordered:
            return self._shape
        play, _ = best_choice(self._game, self._cards, self._board)
        return play.shape

    def __str__(self) -> str:
        game = self._game
        labels = [game.deck.label(value) for value in self._shape.ranks]
        text = _fill_in_phrase(game, self._category(), labels)
        if game.scoring:
            if game.scoring.categories:  # Without categories, the text is the score already.
                text = f"{self._score_in_words()}: {text}"
        elif game.lowest_wins:
            # Lowball hands are known by all their ranks: 7-5-4-3-2.
            text += f" ({'-'.join(labels)})"
        low = self.low
        return f"{text}; {low}" if low else text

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


def _fill_in_phrase(game: Game, category: Category, labels: list[str]) -> str:
    """Describes a hand of this category, given its ranks' letters with the deciding rank first."""
    singulars = [name_of(label, game.deck.ranks) for label in dict.fromkeys(labels)]
    plurals = [name + ("es" if name.endswith("x") else "s") for name in singulars]  # "sixes"
    try:
        return category.phrase.format(one=singulars, many=plurals) or category.name
    except (LookupError, ValueError, AttributeError) as error:
        raise plugin_error(
            error, game.ruleset._defined_at, f"in the phrase of {category.name}"
        ) from None


def _cards_of_ranks(deck: Deck, cards: Cards, labels: list[str]) -> list[int]:
    """Picks a different one of the cards for each of these ranks' letters. No card is wild."""
    unused_labels = list(deck.labels_of(cards))
    picked = []
    for label in labels:
        index = unused_labels.index(label)
        unused_labels[index] = ""  # Blanked and not removed, so that the indexes match `cards`.
        picked.append(cards[index])
    return picked


def _cards_playing_as(deck: Deck, cards: Cards, labels: list[str]) -> list[int]:
    """Picks a different one of the cards to play as each of these ranks' letters.

    It prefers a card of that rank that isn't wild, then a wild one, and then any wild card.
    """
    unused = list(cards)
    picked = []
    for label in labels:
        of_rank = [card for card in unused if deck.labels_of([card]) == label]
        natural = [card for card in of_rank if card not in deck.wild]
        candidates = natural or of_rank or [card for card in unused if card in deck.wild]
        picked.append(candidates[0])
        unused.remove(candidates[0])
    return picked


# The rest of the package uses these. They are functions so that `Hand` gains no public attributes.


def strength_of(hand: Hand) -> Strength:
    """Returns a hand's sort key: its rung and its tiebreak."""
    return hand._strength


def best_shape_of(hand: Hand) -> Shape:
    """Returns the shape of the cards that play, for code that needs their deciding ranks.

    Facts that the rule didn't read, such as the suits, may be missing from the shape.
    """
    return hand._shape


def tiebreak_text(hand: Hand) -> str:
    """Returns what orders the hand within its category or score, to explain a ranking to users.

    It is text such as `6 6 14 9 2`, or `32A3D` from a rule whose tiebreak is a string.
    """
    game = hand._game
    _, tiebreak = hand._strength
    if game.scoring:
        tiebreak = game.scoring.own_tiebreak(hand._scored_shape())
    elif game.lowest_wins:
        tiebreak = reversed_tiebreak(tiebreak)  # A strength holds it reversed.
    return " ".join(map(str, tiebreak)) if isinstance(tiebreak, tuple) else tiebreak


def with_suits_of(hand: Hand, cards: Cards) -> Hand:
    """Returns the `Hand` of other cards with the same ranks, without judging them again.

    This saves time when many hands are ranked. Neither the hand nor the cards may hold a flush,
    and the rule must not otherwise read suits.
    """
    twin = object.__new__(Hand)
    twin._game = hand._game
    twin._board = hand._board
    twin._strength = hand._strength
    twin._shape = hand._shape
    twin._scorecard = None
    twin._cards = cards
    twin._chosen = cards
    return twin


def finish_judging(hand: Hand) -> None:
    """Works out a hand's points and its low at once, instead of when they are first read.

    This is for a plugin's game. The user's program may change the rule before those are read, and
    the hand would then mix old and new answers.
    """
    game = hand._game
    if game.scoring:
        hand._scorecard = game.scoring.scorecard(hand._scored_shape())
    if game.second_half:
        Hand(game.second_half, hand._cards, hand._board)  # That half's memo keeps the answer.
