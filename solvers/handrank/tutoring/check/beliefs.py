"""Asking a program what it believes: its orders of ranks and categories, and where a hand goes.

An answer about many hands at once only suggests a belief, since a program may go wrong in other
ways than by ranking them. So an order is just a guess, for `naming` to confirm as a mistake, and a
belief about a hand is confirmed here by a direct question.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from handrank.cards.deck import Cards
from handrank.errors import ordinal
from handrank.tutoring.check.trial import RUNS_TO_CONFIRM, Trial
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.mistakes.families import Member, card_order, category_order, order_in_words
from handrank.tutoring.mistakes.solver import Showing
from handrank.tutoring.mistakes.tiebreaks import digits_of, rank_digits
from handrank.tutoring.tasks.task import Task

K = TypeVar("K")
_VERBS = {"below": "beats", "above": "loses to"}
_MOST_ALIKE = 3
"""Cards of a rank in a hand from a finite deck. One is left over, as another hand's kicker."""
_CONTROL_QUESTIONS = 3


class Belief(NamedTuple):
    sentence: str
    fix: str
    """A sentence that states the right rule."""


class Interview:
    def __init__(self, task: Task[Any], trial: Trial) -> None:
        self._task = task
        self._trial = trial
        self._game = task.game
        self._comparisons = comparisons_of(task.game)
        self._strength = self._comparisons.strength

    def guessed_orders(self) -> dict[Member, Belief]:
        """Returns the wrong orders of ranks and categories that the program seems to have.

        Each is a mistake for the model solver to try, with the belief to report if that fits.
        """
        game = self._game
        guesses = {}
        ranks = self._levels(self._hands_by_rank()) or {}
        text = order_in_words(game.deck.ranks, ranks, " ")
        if text and (member := card_order(game, ranks)):
            guesses[member] = Belief(text, member.fix)
        if text := self._wrong_order_of_categories:
            levels = self._category_levels
            rungs = sorted(levels)
            every = [rungs[levels[n]] if n in levels else n for n in range(len(game.rungs))]
            member = category_order(game, every)
            guesses[member] = Belief(text, member.fix)
        return guesses

    def beliefs_about(self, suspects: Sequence[Cards]) -> list[Belief]:
        """Returns what the program is confirmed to believe about two hands.

        `suspects` are the hands of the smallest input that it fails on.
        """
        if len(suspects) != 2:
            return []
        found: list[Belief] = []
        # Only categories that it has in their right order can show where it puts a hand.
        if self._category_levels and not self._wrong_order_of_categories:
            for suspect in suspects:
                found += self._misplaced(suspect)
        return found or list(self._on_the_pair(suspects))

    @cached_property
    def _category_levels(self) -> dict[int, int]:
        return self._levels(self._hands_by_rung) or {}

    @property
    def _wrong_order_of_categories(self) -> str:
        names = [category.name for category in self._game.rungs]
        levels = {names[rung]: level for rung, level in self._category_levels.items()}
        return order_in_words(names, levels, ", ")

    def _hands_by_rank(self) -> dict[str, list[Cards]]:
        """Returns a hand for each rank, with a group of it; or none, unless they are all of one
        category."""
        game = self._game
        deck = game.deck
        alike = game.size if deck.endless else min(game.size, _MOST_ALIKE)
        of_rank = {it: [c for c in deck.cards if deck.labels_of([c]) == it] for it in deck.ranks}
        natural = [cards for cards in of_rank.values() if deck.wild.isdisjoint(cards)]
        if not self._comparisons.ladder or len(natural) <= game.size:
            return {}
        hands = dict[str, list[Cards]]()
        for label, cards in of_rank.items():
            grouped = cards if cards in natural else natural[0]
            group = [cards[0], *(grouped * alike)[1:alike]]
            kickers = [others[0] for others in natural if others != grouped]
            hands[label] = [[*group, *kickers][: game.size]]
        strengths = [self._strength(hand) for [hand] in hands.values()]
        are_in_order = strengths == sorted(set(strengths))
        return hands if are_in_order and len({rung for rung, _ in strengths}) == 1 else {}

    @cached_property
    def _hands_by_rung(self) -> dict[int, list[Cards]]:
        """A weak and a strong hand of each category. The extremes, such as A-2-3-4-5, are
        avoided."""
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

    def _levels(self, groups: Mapping[K, list[Cards]]) -> dict[K, int] | None:
        """Returns how many groups the program puts wholly below each, if that is an order."""
        tests = [
            (a, b, pair)
            for a, b in combinations(groups, 2)
            for pair in zip(groups[a], groups[b][::-1], strict=True)
        ]
        comparisons = self._comparisons
        deal = comparisons.dealt_clear if self._task.only_clear else comparisons.dealt
        answers = self._compared([deal(pair) for *_, pair in tests])
        signs = dict[tuple[K, K], set[int]]()
        for (a, b, _), sign in zip(tests, answers, strict=True):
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

    def _misplaced(self, suspect: Cards) -> Iterator[Belief]:
        """Yields a belief if the program puts this hand on the wrong side of a whole category."""
        names = [category.name for category in self._game.rungs]
        own, _ = self._strength(suspect)
        questions = {
            rung: [self._beside(suspect, hand) for hand in hands]
            for rung, hands in self._hands_by_rung.items()
            if rung != own
        }
        answers = iter(self._compared([pair for pairs in questions.values() for pair in pairs]))
        signs = {rung: {next(answers) for _ in pairs} for rung, pairs in questions.items()}
        for word, wrong in ("below", -1), ("above", 1):
            passed = [rung for rung in signs if signs[rung] == {wrong} and (rung - own) * wrong > 0]
            passed.sort(key=lambda rung: abs(rung - own))
            # To be below a category is to be below its weakest hand.
            end = 0 if word == "below" else -1
            ends = dict.fromkeys(passed[:1] + passed[-1:])
            if not passed or any(self._asked(questions[rung][end]) != wrong for rung in ends):
                continue
            near = names[passed[0]]
            far = names[passed[-1]]
            further = f", and even {word} {far}" if far != near else ""
            hand = self._game.deck.write(suspect)
            yield Belief(
                f"It ranks {hand} {word} {near}{further}, though it is {names[own]}.",
                f"Take {hand} for {names[own]}, which {_VERBS[word]} {near}.",
            )

    def _beside(self, suspect: Cards, other: Cards) -> Showing | None:
        """Deals a matchup in which the suspect keeps its very cards, since its suits may matter."""
        dealt = self._comparisons.dealt([other])
        if not dealt:
            return None
        pair = [suspect, *dealt]
        return pair if self._game.deck.endless else self._comparisons.made_clear(pair)

    def _on_the_pair(self, pair: Showing) -> Iterator[Belief]:
        if self._game.second_half:
            return
        weak, strong = sorted(pair, key=self._strength)
        sign = self._asked([strong, weak])
        first, second = map(self._game.deck.write, (strong, weak))
        if self._strength(weak) == self._strength(strong):
            if sign:
                yield Belief(f"It doesn't take {first} and {second} for a tie.", "Call them a tie.")
        elif sign == -1 or (sign == 0 and self._tells_hands_apart()):
            how = "below" if sign else "as equal to"
            reasons = "; and ".join(self._comparisons.decided_by(pair))
            tested = f" They test {reasons}." if reasons else ""
            yield Belief(f"It ranks {first} {how} {second}.{tested}", self._rule_for(strong, weak))

    def _tells_hands_apart(self) -> bool:
        """Whether the program names a winner for any pair. If not, its ties show no belief."""
        examples = list(self._comparisons.examples(self._task.only_clear).values())
        spread = examples[:: len(examples) // _CONTROL_QUESTIONS + 1]
        return any(self._asked(pairs[0]) for pairs in spread)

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

    def _asked(self, pair: Showing | None) -> int | None:
        """Asks about two hands alone: 1 if the program ranks the first higher, -1 if lower, or
        0."""
        signs = pair and self._task.compared([pair], partial(self._trial.answer, self._task))
        return signs[0] if signs else None

    def _compared(self, pairs: Sequence[Showing | None]) -> list[int | None]:
        """Asks about many pairs at once, with an answer for each as from `_asked`.

        A pair gets None if it couldn't be dealt, or if the program's answer makes no sense.
        """
        asked = [pair for pair in pairs if pair]
        ask = partial(self._trial.answer, self._task, runs_kept=RUNS_TO_CONFIRM)
        signs = iter((asked and self._task.compared(asked, ask)) or [])
        return [next(signs, None) if pair else None for pair in pairs]
