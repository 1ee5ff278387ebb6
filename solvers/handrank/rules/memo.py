"""The plain evaluator with a memo, filled as it goes and keyed on what the rule is shown.

Two kinds of rule are spared most of the work; any other gets the plain evaluator.

- A *blind* rule, like poker's, needs only a hand's *outline*: its sorted ranks, and any flush.
- A *positional* rule, like Camel Cards', ranks by the groups and breaks ties by the order dealt.
"""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, combinations_with_replacement

from handrank.rules.choices import choices_in
from handrank.rules.deck import JOKER_LABEL, RANKS, SUITS, Cards, labels_of, suits_of
from handrank.rules.evaluator import (
    Play,
    Strength,
    best_of,
    best_play,
    by_strength,
    is_flush,
    rung,
    shapes,
    shapes_of_values,
    strongest,
    tiebreak,
)
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import HiddenFactError, Shape


class Memo:
    """Gives the answers of `evaluator`. Its size is bounded by the game, not by the job."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.blind_play = cache(self._find_blind_play)
        self._wild_play = cache(self._find_wild_play)
        self._unsuited_play = cache(self._find_unsuited_play)
        self._outline_rung = cache(self._find_outline_rung)
        self._groups_rung = cache(self._find_groups_rung)
        self._top_shape = cache(self._find_top_shape)
        self._full_play = lru_cache(1 << 15)(partial(best_play, ruleset))

    @cached_property
    def is_blind(self) -> bool:
        return all(self.blind_play(*outline) for outline in outlines(self.ruleset))

    def strength(self, cards: Cards, board: int = 0) -> Strength:
        ruleset = self.ruleset
        if len(cards) > ruleset.size or not ruleset.plays_any:
            return self.best_choice(cards, board)[0][0]
        return (ruleset.ordered and self._positional_strength(cards)) or self._best_play(cards)[0]

    def best_choice(self, cards: Cards, board: int = 0) -> tuple[Play, Cards]:
        """The best play, and cards that make it: all of them, if any of the right ranks will do."""
        ruleset = self.ruleset
        if not ruleset.plays_any:
            sets = choices_in(ruleset, len(cards) - board, board).sets
            choices = ([cards[place] for place in each] for each in sets)
            return best_of(ruleset, ((self._best_play(each), each) for each in choices))
        if len(cards) == ruleset.size:
            return self._best_play(cards), cards
        if ruleset.deck.wild or not (unsuited := self._unsuited_play(labels_of(sorted(cards)))):
            return self._best_among(cards)
        suits = suits_of(cards)
        if max(map(suits.count, SUITS)) < ruleset.size or not ruleset.suits:
            return unsuited, cards
        long_suits = [suit for suit in ruleset.suits if suits.count(suit) >= ruleset.size]
        suited = [card for card, suit in zip(cards, suits, strict=True) if suit in long_suits]
        flush = self._best_among(suited)
        return flush if flush[0][0] > unsuited[0] else self._best_among(cards)

    def _best_among(self, cards: Cards) -> tuple[Play, Cards]:
        choices = combinations(cards, self.ruleset.size)
        return max(((self._best_play(each), each) for each in choices), key=lambda best: best[0][0])

    def _best_play(self, cards: Cards) -> Play:
        ruleset = self.ruleset
        outline = labels_of(sorted(cards)), is_flush(ruleset, cards)
        if play := self.blind_play(*outline):
            return play
        if ruleset.ordered and ruleset.plays_any and (strength := self._positional_strength(cards)):
            return strength, self._top_shape(*outline)
        return self._full_play(tuple(cards if ruleset.ordered else sorted(cards)))

    def _find_blind_play(self, labels: str, flush: bool) -> Play | None:
        """The best play of every hand with this outline, or None if the rule needs more."""
        deck = self.ruleset.deck
        natural = tuple(sorted(deck.values[label] for label in labels if label not in deck.wild))
        wilds = len(labels) - len(natural)
        try:
            if flush and wilds:
                both = (self._wild_play(natural, wilds, suited) for suited in (True, False))
                return max(both, key=by_strength)
            return self._wild_play(natural, wilds, flush)
        except HiddenFactError:
            return None

    def _find_wild_play(self, values: tuple[int, ...], wilds: int, flush: bool) -> Play:
        """Wild cards take their values one at a time, so that hands share the work."""
        if not wilds:
            return strongest(self.ruleset, shapes_of_values(self.ruleset, values, flush))
        highest_first = reversed(self.ruleset.deck.values.values())
        plays = (
            self._wild_play(
                tuple(sorted((*values, value))), wilds - 1, flush and value not in values
            )
            for value in highest_first
        )
        return max(plays, key=by_strength)

    def _find_unsuited_play(self, labels: str) -> Play | None:
        """The same for sorted ranks of any number, if they made no flush."""
        if len(labels) == self.ruleset.size:
            return self.blind_play(labels, False)
        best = None
        for label in dict.fromkeys(labels):
            if not (play := self._unsuited_play(labels.replace(label, "", 1))):
                return None
            if not best or play[0] > best[0]:
                best = play
        return best

    def _positional_strength(self, cards: Cards) -> Strength | None:
        place = self._outline_rung(labels_of(sorted(cards)), is_flush(self.ruleset, cards))
        if place is None:
            return None
        shape = Shape()
        shape.dealt = labels_of(cards)
        try:
            return place, tiebreak(self.ruleset, shape)
        except HiddenFactError:
            return None

    def _find_outline_rung(self, labels: str, flush: bool) -> int | None:
        """The rung of every hand with this outline, or None if that takes more than its groups."""
        natural = [label for label in labels if label not in self.ruleset.deck.wild]
        groups = tuple(sorted(map(natural.count, set(natural))))
        flushes = {flush, flush and len(natural) == len(labels)}
        try:
            rungs = set().union(*(self._groups_rung(groups, suited) for suited in flushes))
        except HiddenFactError:
            return None
        return max(rungs) if min(rungs) >= 0 else None

    def _find_groups_rung(self, groups: tuple[int, ...], flush: bool) -> set[int]:
        """The rungs within reach. Each missing card is wild: it joins a group, or starts one."""
        if sum(groups) < self.ruleset.size:
            grown = [(*groups[:i], size + 1, *groups[i + 1 :]) for i, size in enumerate(groups)]
            grown += [(1, *groups)] * (len(groups) < len(self.ruleset.ranks))
            return set().union(*(self._groups_rung(tuple(sorted(each)), flush) for each in grown))
        shape = Shape()
        shape.groups = groups[::-1]
        shape.flush = flush and shape.groups[0] == 1
        return {rung(self.ruleset, shape)}

    def _find_top_shape(self, labels: str, flush: bool) -> Shape:
        return max(shapes(self.ruleset, labels, flush), key=partial(rung, self.ruleset))


@lru_cache(maxsize=32)
def memo_of(ruleset: Ruleset) -> Memo:
    return Memo(ruleset)


def outlines(ruleset: Ruleset) -> Iterator[tuple[str, bool]]:
    """The outline of every hand of `ruleset.size` cards."""
    copies = len(ruleset.suits) or ruleset.size
    ranks = sorted(ruleset.ranks, key=RANKS.index) + [JOKER_LABEL] * ruleset.joker
    for labels in map("".join, combinations_with_replacement(ranks, ruleset.size)):
        if max(map(labels.count, labels)) <= copies and labels.count(JOKER_LABEL) <= 1:
            yield labels, False
            natural = [label for label in labels if label not in ruleset.deck.wild]
            if ruleset.suits and len(set(natural)) == len(natural):
                yield labels, True
