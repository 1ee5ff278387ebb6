"""The plain evaluator with a memo, filled as it goes and keyed on what the rule is shown."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import combinations, combinations_with_replacement

from handrank.rules.deck import RANKS, Cards, labels_of, suits_of
from handrank.rules.evaluator import (
    Play,
    Strength,
    best_play,
    by_strength,
    is_flush,
    rung,
    shapes,
)
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import BlindShapeError, Shape, showing


class Memo:
    """Gives the answers of `evaluator`, asking the rule about each blind shape only once.

    The keys are sorted ranks, so the memo's size is bounded by the game, not by the job.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.blind_play = cache(self._blind_play)
        self._contenders = cache(self._find_contenders)
        self._unsuited_play = cache(self._find_unsuited_play)

    def strength(self, cards: Cards) -> Strength:
        if len(cards) == self.ruleset.size:
            return self.best_play(cards)[0]
        return self.best_choice(cards)[0][0]

    def best_choice(self, cards: Cards) -> tuple[Play, Cards]:
        """The best play, and cards that make it. Where suits can't matter, that is all of them."""
        ruleset = self.ruleset
        if len(cards) == ruleset.size:
            return self.best_play(cards), cards
        longest_suit = max(map(suits_of(cards).count, ruleset.suits), default=0)
        only_ranks_matter = longest_suit < ruleset.size and not ruleset.wild
        if only_ranks_matter and (play := self._unsuited_play(labels_of(sorted(cards)))):
            return play, cards
        choices = ((self.best_play(choice), choice) for choice in combinations(cards, ruleset.size))
        return max(choices, key=lambda chosen: chosen[0][0])

    def best_play(self, cards: Cards) -> Play:
        labels, flush = labels_of(sorted(cards)), is_flush(self.ruleset, cards)
        if play := self.blind_play(labels, flush):
            return play
        if not (contenders := self._contenders(labels, flush)):
            return best_play(self.ruleset, cards)
        # Only the tiebreak needs the cards, as in Camel Cards.
        place, options = contenders
        dealt, best = labels_of(cards), None
        for option in options:
            shape = showing(option, dealt)
            strength = place, self.ruleset.tiebreak(shape)
            if best is None or strength > best[0]:
                best = strength, shape
        assert best
        return best

    @cached_property
    def is_blind(self) -> bool:
        """Whether the rule judges every hand by ranks and "is it a flush" alone."""
        return all(self.blind_play(*outline) for outline in outlines(self.ruleset))

    def _find_contenders(self, labels: str, flush: bool) -> tuple[int, list[Shape]] | None:
        """The highest rung that these ranks reach, and their blind shapes that reach it."""
        try:
            options = list(shapes(self.ruleset, labels, flush, dealt=None))
            rungs = [rung(self.ruleset, shape) for shape in options]
        except BlindShapeError:
            return None
        top = max(rungs)
        return top, [shape for shape, place in zip(options, rungs, strict=True) if place == top]

    def _blind_play(self, labels: str, flush: bool) -> Play | None:
        """The best play of every hand with these sorted ranks, or None if the rule needs more."""
        if not (contenders := self._contenders(labels, flush)):
            return None
        place, options = contenders
        try:
            plays = [((place, self.ruleset.tiebreak(shape)), shape) for shape in options]
        except BlindShapeError:
            return None
        return max(plays, key=by_strength)

    def _find_unsuited_play(self, labels: str) -> Play | None:
        """The same for a larger hand in which no flush is possible: the best with one card less."""
        if len(labels) == self.ruleset.size:
            return self.blind_play(labels, False)
        plays = [self._unsuited_play(labels[:i] + labels[i + 1 :]) for i in range(len(labels))]
        return max(filter(None, plays), key=by_strength) if all(plays) else None


@lru_cache(maxsize=32)
def memo_of(ruleset: Ruleset) -> Memo:
    return Memo(ruleset)


def outlines(ruleset: Ruleset) -> Iterator[tuple[str, bool]]:
    """The sorted ranks, and "is it a flush", of every hand of `ruleset.size` cards."""
    copies = len(ruleset.suits) or ruleset.size
    ranks = sorted(ruleset.ranks, key=RANKS.index)
    for labels in map("".join, combinations_with_replacement(ranks, ruleset.size)):
        if max(map(labels.count, labels)) <= copies:
            yield labels, False
            natural = [label for label in labels if label not in ruleset.wild]
            if ruleset.suits and len(set(natural)) == len(natural):
                yield labels, True
