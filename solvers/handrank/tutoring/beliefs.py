"""Asking a program what it believes: its orders of ranks and categories, and where a hand goes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from handrank.cards.deck import Cards
from handrank.errors import ordinal
from handrank.tutoring.comparisons import comparisons_of
from handrank.tutoring.families import Member, card_order, category_order, order_in_words, rank_fix
from handrank.tutoring.solver import Showing
from handrank.tutoring.tasks.task import Ask, Task
from handrank.tutoring.tiebreaks import digits_of, rank_digits

K = TypeVar("K")
_VERBS = {"below": "beats", "above": "loses to"}


class Beliefs(NamedTuple):
    sentences: list[str]
    fixes: list[str]
    """What the rule is, where it believes otherwise."""
    members: list[Member]
    """The mistakes that its orders would be."""


def beliefs_of(task: Task[Any], ask: Ask, suspects: Sequence[Cards]) -> Beliefs:
    """`suspects` are the hands of the smallest input that it fails on."""
    game, asker = task.game, _Asker(task, ask)
    found, members = list[tuple[str, str]](), list[Member]()
    alike = game.size if game.deck.endless else 1
    ranks = asker.levels(asker.hands_by_rank(alike)) or {}
    text = order_in_words(game.deck.ranks, ranks, " ")
    # It may only misplace one of those hands, so the order must hold for others too.
    others = text and asker.hands_by_rank(max(alike - 1, 1))
    if text and (not others or asker.levels(others) == ranks):
        found.append((text, rank_fix(game)))
        members += filter(None, [card_order(game, ranks)])
    by_rung = asker.hands_by_rung()
    if levels := asker.levels(by_rung):
        names, rungs = [each.name for each in game.rungs], sorted(levels)
        if text := order_in_words(names, {names[it]: levels[it] for it in rungs}, ", "):
            every = [rungs[levels[it]] if it in levels else it for it in range(len(names))]
            members.append(category_order(game, every))
            found.append((text, members[-1].fix))
        elif len(suspects) == 2:
            found += asker.misplaced(suspects, by_rung)
    if len(suspects) == 2 and not found:
        found += asker.on_the_pair(suspects)
    return Beliefs([text for text, _ in found], [fix for _, fix in found], members)


class _Asker:
    def __init__(self, task: Task[Any], ask: Ask) -> None:
        self._game, self._comparisons = task.game, comparisons_of(task.game)
        self._task, self._ask, self._strength = task, ask, self._comparisons.strength

    def hands_by_rank(self, alike: int) -> dict[str, list[Cards]]:
        """Returns a hand for each rank, with so many cards alike; or none, unless they are all of
        one category."""
        game, deck, hands = self._game, self._game.deck, dict[str, list[Cards]]()
        of_rank = {it: [c for c in deck.cards if deck.labels_of([c]) == it] for it in deck.ranks}
        natural = [cards for cards in of_rank.values() if deck.wild.isdisjoint(cards)]
        if not self._comparisons.ladder or len(natural) < 2:
            return {}
        for label, cards in of_rank.items():
            own, copies = cards * alike if cards in natural else cards[:1], max(alike - 1, 1)
            others = [card for each in natural if each != cards for card in each * copies]
            hands[label] = [[*own, *others][: game.size]]
        strengths = [self._strength(hand) for [hand] in hands.values()]
        are_in_order = strengths == sorted(set(strengths))
        return hands if are_in_order and len({rung for rung, _ in strengths}) == 1 else {}

    def hands_by_rung(self) -> dict[int, list[Cards]]:
        """Returns a weak and a strong hand for each. The very ends, such as A-2-3-4-5, are odd."""
        comparisons, wild, found = self._comparisons, self._game.deck.wild, {}
        for rung, hands in comparisons.on_rung.items():
            hands = [hand for hand in hands if wild.isdisjoint(hand)] or hands
            inner = hands[len(hands) // 8 : len(hands) - len(hands) // 8]
            ends = [
                next((it for it in each[:: len(each) // 20 + 1] if comparisons.dealt([it])), None)
                for each in (inner, inner[::-1])
            ]
            if kept := [hand for hand in ends if hand]:
                found[rung] = kept
        return found

    def levels(self, groups: Mapping[K, list[Cards]]) -> dict[K, int] | None:
        """Returns how many groups the program puts wholly below each, if that is an order."""
        tests = [
            (a, b, pair)
            for a, b in combinations(groups, 2)
            for pair in zip(groups[a], groups[b][::-1], strict=True)
        ]
        signs = dict[tuple[K, K], set[int]]()
        for (a, b, _), sign in zip(tests, self._compared([it[2] for it in tests]), strict=True):
            signs.setdefault((a, b), set()).update([] if sign is None else [sign])
        if not signs or not all(signs.values()):
            return None
        below = dict.fromkeys(groups, 0)
        for (a, b), each in signs.items():
            below[a] += each == {1}
            below[b] += each == {-1}
        agrees = all(
            (it == {1}, it == {-1}) == (below[a] > below[b], below[a] < below[b])
            for (a, b), it in signs.items()
        )
        # A program that puts them all level may not be comparing them at all.
        return below if agrees and any(below.values()) else None

    def misplaced(
        self, suspects: Sequence[Cards], by_rung: Mapping[int, list[Cards]]
    ) -> Iterator[tuple[str, str]]:
        """Yields a sentence and a fix for each suspect that it puts among other categories."""
        names = [each.name for each in self._game.rungs]
        tests = [
            (number, rung, [suspect, other])
            for number, suspect in enumerate(suspects)
            for rung, others in by_rung.items()
            for other in others
        ]
        signs = self._compared([pair for *_, pair in tests])
        for number, suspect in enumerate(suspects):
            own, _ = self._strength(suspect)
            seen = [
                (rung, it) for (n, rung, _), it in zip(tests, signs, strict=True) if n == number
            ]
            for word, wrong, nearest, furthest in ("below", -1, max, min), ("above", 1, min, max):
                if rungs := [rung for rung, it in seen if it == wrong and (rung - own) * wrong > 0]:
                    near, far = names[nearest(rungs)], names[furthest(rungs)]
                    further = f", and even {word} {far}" * (far != near)
                    hand = self._game.deck.write(suspect)
                    yield (
                        f"It ranks {hand} {word} {near}{further}, though it is {names[own]}.",
                        f"Take {hand} for {names[own]}, which {_VERBS[word]} {near}.",
                    )

    def on_the_pair(self, pair: Showing) -> Iterator[tuple[str, str]]:
        weak, strong = sorted(pair, key=self._strength)
        signs = self._task.compared([[strong, weak]], self._ask)
        first, second = map(self._game.deck.write, (strong, weak))
        if self._game.second_half or not signs:
            return
        [sign] = signs
        if self._strength(weak) == self._strength(strong):
            if sign:
                yield f"It doesn't take {first} and {second} for a tie.", "Call them a tie."
        elif sign < 1:
            how = "below" if sign else "as equal to"
            reasons = "; and ".join(self._comparisons.decided_by(pair))
            tested = f" They test {reasons}." if reasons else ""
            yield f"It ranks {first} {how} {second}.{tested}", self._rule_for(strong, weak)

    def _rule_for(self, strong: Cards, weak: Cards) -> str:
        game = self._game
        (high, ours), (low, theirs) = map(self._strength, (strong, weak))
        name, first, second = game.rungs[high].name, *map(game.deck.write, (strong, weak))
        if high != low:
            return f"Put {first} higher: it is {name}, which beats {game.rungs[low].name}."
        label_of = {digit: label for label, digit in rank_digits(game).of_label.items()}
        digits = enumerate(zip(digits_of(game, ours), digits_of(game, theirs), strict=False), 1)
        place, (a, b) = next((it for it in digits if it[1][0] != it[1][1]), (0, (0, 0)))
        rule = f"Put {first} above {second}. Both are {name}, so the tiebreak decides"
        if place and a in label_of and b in label_of:
            return f"{rule}: at its {ordinal(place)} card, {label_of[a]} beats {label_of[b]}."
        return f"{rule}."

    def _compared(self, pairs: Sequence[Showing]) -> list[int | None]:
        """A pair gets None if it can't be dealt, or if the program's answer makes no sense."""
        dealt = list(map(self._comparisons.dealt, pairs))
        asked = [pair for pair in dealt if pair]
        signs = iter((asked and self._task.compared(asked, self._ask)) or [])
        return [next(signs, None) if pair else None for pair in dealt]
