"""This module interviews a program about what it believes: which hands beat which.

Every question is about a pair of hands, and its answer is a *sign*: 1 if the program ranks the
first hand higher, -1 if lower, and 0 if it takes them for equal. The task knows how to put many
pairs into one input, and how to read their signs from the program's output. The trial runs it.

The interview starts with the orders. It takes sample hands for each rank, and for each category,
and asks about every two. Say that the signs for three categories are these:

>>> signs = {("straight", "flush"): {1}, ("straight", "full house"): {-1},
...          ("flush", "full house"): {-1}}
>>> _tiers_from_signs(["straight", "flush", "full house"], signs)
{'straight': 1, 'flush': 0, 'full house': 2}

A category's *tier* is how many others the program puts below it. So this program seems to rank a
flush below a straight. That is only a guess, for `naming.py` to confirm, since an answer about many
hands at once may be wrong for other reasons than their order.

Then come the *suspects*: the two hands of the smallest failing input. If the program knows the
categories, each suspect is compared with the samples. That may show "It ranks Ah 2c 3d 4s 5h below
three of a kind, and even below pair, though it is straight". Failing that, the suspects are
compared with each other. These beliefs are confirmed here, each by a *direct question*: an input of
just two hands.

A *rung* is a category's number, from 0 for the weakest. To *deal* a pair is to give its hands suits
and any spare cards, so that they make a legal line of input. That isn't always possible. Some
layouts allow only *clear* pairs, which have a winner and no card twice. A hand's *strength* is its
true rung and tiebreak. An *endless* deck, as in Camel Cards, has no suits and never runs out.

The game's `Comparisons` supply the sample hands, and deal them. They also name what a pair of hands
tests, such as "the rank K against Q".
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from handrank.cards.deck import Cards
from handrank.errors import ordinal
from handrank.rules.game import Game
from handrank.tutoring.check.trial import RUNS_TO_CONFIRM, Trial
from handrank.tutoring.inputs.comparisons import comparisons_of, examples_of
from handrank.tutoring.mistakes.families import (
    FamilyMember,
    card_order_mistake,
    category_order_mistake,
    order_in_words,
)
from handrank.tutoring.mistakes.solver import MatchupHands
from handrank.tutoring.mistakes.tiebreaks import digits_of, rank_digits
from handrank.tutoring.tasks.task import Task

T = TypeVar("T")
Subject = TypeVar("Subject")
"""What sample hands stand for: a rank's label, or a rung."""

# The signs of an answer: where the program puts the first hand of a pair.
_ABOVE = 1
_EQUAL = 0
_BELOW = -1

_MAX_CARDS_OF_RANK = 3
"""The most cards of a rank in a sample from a finite deck. The fourth is another hand's kicker."""
_TRIES_FOR_SAMPLE = 20
"""How many of a category's hands are tried, in looking for one that can be dealt."""
_CONTROL_QUESTIONS = 3
"""How many other pairs are asked about, to see whether a program ever names a winner."""


class Belief(NamedTuple):
    """A wrong rule that a program follows."""

    sentence: str
    """The wrong rule, such as `It ranks J above T.`"""
    fix: str
    """A sentence that states the right rule."""


class Interview:
    """The questions that are put to one program about its rules."""

    def __init__(self, task: Task[Any], trial: Trial) -> None:
        self._task = task
        self._trial = trial
        self._game = task.game
        self._comparisons = comparisons_of(task.game)
        self._strength = self._comparisons.strength
        self._category_names = [category.name for category in task.game.rungs]

    # These methods find the program's orders of ranks and of categories.

    def guessed_orders(self) -> dict[FamilyMember, Belief]:
        """Returns the wrong orders of ranks and categories that the program seems to have.

        Each order is given as a mistake, for `naming.py` to test against the program's answers.
        With it is the belief to report if the mistake is confirmed.
        """
        game = self._game
        guesses = {}
        tier_by_rank = self._ask_for_tiers(self._samples_by_rank())
        # This is a sentence on the wrong order, or "" if the order is right or unknown.
        wrong_ranks = order_in_words(game.deck.ranks, tier_by_rank, separator=" ")
        mistake = card_order_mistake(game, tier_by_rank) if wrong_ranks else None
        if mistake:
            guesses[mistake] = Belief(wrong_ranks, mistake.fix)
        wrong_categories = self._wrong_category_order()
        if wrong_categories:
            mistake = category_order_mistake(game, self._believed_rungs())
            guesses[mistake] = Belief(wrong_categories, mistake.fix)
        return guesses

    @cached_property
    def _tier_by_rung(self) -> dict[int, int]:
        """The program's tier for each category, or nothing if its answers make no order."""
        return self._ask_for_tiers(self._samples_by_rung)

    def _wrong_category_order(self) -> str:
        """Returns a sentence on how the program misorders the categories, or "" if it doesn't."""
        names = self._category_names
        tier_by_name = {names[rung]: tier for rung, tier in self._tier_by_rung.items()}
        return order_in_words(names, tier_by_name, separator=", ")

    def _believed_rungs(self) -> list[int]:
        """Returns the rung at which the program puts each category.

        A category with no sample stays where it is, and the others share out the remaining rungs.
        """
        sampled_rungs = sorted(self._tier_by_rung)
        believed = list(range(len(self._category_names)))
        for rung, tier in self._tier_by_rung.items():
            believed[rung] = sampled_rungs[tier]
        return believed

    def _ask_for_tiers(self, samples: Mapping[Subject, list[Cards]]) -> dict[Subject, int]:
        """Asks about every two subjects' samples, and returns tiers as `_tiers_from_signs` does."""
        subject_pairs = []
        questions = []
        for first, second in combinations(samples, 2):
            # Each weak sample meets the other's strong one, so only a higher subject wins both.
            for pair in zip(samples[first], reversed(samples[second]), strict=True):
                subject_pairs.append((first, second))
                questions.append(self._deal_pair(pair))
        signs: dict[tuple[Subject, Subject], set[int]] = {pair: set() for pair in subject_pairs}
        for subjects, sign in zip(subject_pairs, self._ask_together(questions), strict=True):
            if sign is not None:
                signs[subjects].add(sign)
        return _tiers_from_signs(samples, signs)

    def _deal_pair(self, pair: MatchupHands) -> MatchupHands | None:
        """Returns two hands as a line that the task's layout allows, or None if there is none."""
        if self._task.only_clear:
            return self._comparisons.deal_clear(pair)
        return self._comparisons.dealt(pair)

    def _samples_by_rank(self) -> dict[str, list[Cards]]:
        """Returns one sample hand for each rank, or nothing if the game has no such hands.

        The hands must be of one category, and in the order of their ranks, so that only the rank
        decides between them.
        """
        if not self._comparisons.samples:  # The game has no list of sample hands, as in Omaha.
            return {}
        hands = _hand_for_each_rank(self._game)
        strengths = [self._strength(hand) for hand in hands.values()]
        are_increasing = strengths == sorted(set(strengths))
        are_one_category = len({rung for rung, _ in strengths}) == 1
        if not (are_increasing and are_one_category):
            return {}
        return {rank: [hand] for rank, hand in hands.items()}

    @cached_property
    def _samples_by_rung(self) -> dict[int, list[Cards]]:
        """A weak and then a strong hand of each category, as far as any can be dealt.

        Wild cards are avoided, and so are the weakest and strongest eighths of a category. Those
        hands, such as A-2-3-4-5, are the ones that a program is likely to get wrong.
        """
        wild_cards = self._game.deck.wild
        samples = {}
        for rung, weakest_first in self._comparisons.samples_by_rung.items():
            hands = [hand for hand in weakest_first if wild_cards.isdisjoint(hand)] or weakest_first
            eighth = len(hands) // 8
            ordinary = hands[eighth : len(hands) - eighth]
            weak = self._first_dealable(ordinary)
            strong = self._first_dealable(ordinary[::-1])
            dealable = [hand for hand in (weak, strong) if hand]
            if dealable:  # If only one was found, it serves as both.
                samples[rung] = [dealable[0], dealable[-1]]
        return samples

    def _first_dealable(self, hands: list[Cards]) -> Cards | None:
        """Tries a few hands from along the list, and returns the first that can be dealt, if any.

        A weak hand may be impossible to deal, if any spare cards would improve it.
        """
        for hand in _evenly_spread(hands, _TRIES_FOR_SAMPLE):
            if self._comparisons.dealt([hand]):
                return hand
        return None

    # These methods find what the program believes about the hands that it fails on.

    def beliefs_about(self, suspects: Sequence[Cards]) -> list[Belief]:
        """Returns what the program is confirmed to believe about a failing input's two hands."""
        if len(suspects) != 2:
            return []  # With more hands, it isn't known which of them the program gets wrong.
        beliefs: list[Belief] = []
        # The samples show where a program puts a hand only if it has their categories in order.
        if self._tier_by_rung and not self._wrong_category_order():
            for suspect in suspects:
                beliefs += self._beliefs_about_category(suspect)
        if beliefs:
            return beliefs
        belief = self._belief_about_pair(suspects)
        return [belief] if belief else []

    def _beliefs_about_category(self, suspect: Cards) -> Iterator[Belief]:
        """Yields a belief if the program puts a hand below a weaker category, or above a better.

        The hand is compared with every other category's samples in one go. Of the categories that
        it is wrongly put past, the nearest and furthest are then confirmed by direct questions.
        """
        own_rung, _ = self._strength(suspect)
        questions = {
            rung: [self._deal_against(suspect, sample) for sample in samples]
            for rung, samples in self._samples_by_rung.items()
            if rung != own_rung
        }
        signs = self._ask_by_rung(questions)
        weaker_rungs = sorted((rung for rung in questions if rung < own_rung), reverse=True)
        stronger_rungs = sorted(rung for rung in questions if rung > own_rung)
        # Both lists of rungs go outward from the suspect's own.
        for wrong_sign, rungs in (_BELOW, weaker_rungs), (_ABOVE, stronger_rungs):
            overtaken = [rung for rung in rungs if signs[rung] == {wrong_sign}]
            if not overtaken:
                continue
            nearest = overtaken[0]
            furthest = overtaken[-1]
            # To be below a category is to be below its weak sample, and above it, its strong one.
            sample_index = 0 if wrong_sign == _BELOW else -1
            checks = (questions[rung][sample_index] for rung in dict.fromkeys([nearest, furthest]))
            if all(self._ask_directly(pair) == wrong_sign for pair in checks):
                yield self._misplacing_belief(suspect, nearest, furthest)

    def _misplacing_belief(self, suspect: Cards, nearest_rung: int, furthest_rung: int) -> Belief:
        """Words the belief that a hand belongs past the categories from one rung to another."""
        own_rung, _ = self._strength(suspect)
        hand = self._game.deck.write(suspect)
        category = self._category_names[own_rung]
        nearest = self._category_names[nearest_rung]
        furthest = self._category_names[furthest_rung]
        is_underrated = nearest_rung < own_rung
        direction = "below" if is_underrated else "above"
        verb = "beats" if is_underrated else "loses to"
        even_further = f", and even {direction} {furthest}" if furthest != nearest else ""
        return Belief(
            f"It ranks {hand} {direction} {nearest}{even_further}, though it is {category}.",
            f"Take {hand} for {category}, which {verb} {nearest}.",
        )

    def _deal_against(self, suspect: Cards, sample: Cards) -> MatchupHands | None:
        """Deals a sample against the suspect, whose cards are kept, since its suits may matter."""
        dealt_samples = self._comparisons.dealt([sample])
        if not dealt_samples:
            return None
        pair = [suspect, dealt_samples[0]]
        if self._game.deck.endless:
            return pair
        return self._comparisons.make_clear(pair)  # The two hands mustn't share a card.

    def _belief_about_pair(self, pair: MatchupHands) -> Belief | None:
        """Returns a belief if the program, asked about just these two hands, gets them wrong."""
        if self._game.second_half:  # In a split-pot game, each hand may win half.
            return None
        weak, strong = sorted(pair, key=self._strength)
        sign = self._ask_directly([strong, weak])
        strong_text = self._game.deck.write(strong)
        weak_text = self._game.deck.write(weak)
        if self._strength(weak) == self._strength(strong):
            if sign not in (_ABOVE, _BELOW):
                return None
            sentence = f"It doesn't take {strong_text} and {weak_text} for a tie."
            return Belief(sentence, "Call them a tie.")
        if sign == _BELOW:
            sentence = f"It ranks {strong_text} below {weak_text}."
        elif sign == _EQUAL and self._tells_hands_apart():
            sentence = f"It ranks {strong_text} as equal to {weak_text}."
        else:
            return None
        comparisons = self._comparisons.decided_by(pair)
        if comparisons:
            sentence += f" Those two hands test {'; and '.join(comparisons)}."
        return Belief(sentence, self._right_rule(strong, weak))

    def _tells_hands_apart(self) -> bool:
        """Whether the program names a winner for any pair. If not, its ties show no belief."""
        # For each thing that a right program must know, these are some pairs that test it.
        examples = list(examples_of(self._task.game, self._task.only_clear).values())
        controls = [pairs[0] for pairs in _evenly_spread(examples, _CONTROL_QUESTIONS)]
        return any(self._ask_directly(pair) in (_ABOVE, _BELOW) for pair in controls)

    def _right_rule(self, strong: Cards, weak: Cards) -> str:
        """Returns a sentence that says why one hand beats another."""
        game = self._game
        strong_rung, strong_tiebreak = self._strength(strong)
        weak_rung, weak_tiebreak = self._strength(weak)
        strong_text = game.deck.write(strong)
        category = self._category_names[strong_rung]
        if strong_rung != weak_rung:
            weak_category = self._category_names[weak_rung]
            return f"Put {strong_text} higher: it is {category}, which beats {weak_category}."
        weak_text = game.deck.write(weak)
        rule = f"Put {strong_text} above {weak_text}. Both are {category}, so the tiebreak decides"
        how = _deciding_card(game, digits_of(game, strong_tiebreak), digits_of(game, weak_tiebreak))
        return f"{rule}: {how}." if how else f"{rule}."

    # These methods put the questions. A pair that couldn't be dealt is None, and so is the sign for
    # that pair, or for any whose answer makes no sense.

    def _ask_directly(self, pair: MatchupHands | None) -> int | None:
        """Returns the sign for one pair, from inputs that hold only those two hands."""
        if not pair:
            return None
        signs = self._task.compare_pairs([pair], partial(self._trial.ask, self._task))
        return signs[0] if signs else None

    def _ask_together(self, pairs: Sequence[MatchupHands | None]) -> list[int | None]:
        """Returns a sign for each of many pairs. Some runs are left for the direct questions."""
        dealt_pairs = [pair for pair in pairs if pair]
        ask = partial(self._trial.ask, self._task, runs_to_save=RUNS_TO_CONFIRM)
        signs = self._task.compare_pairs(dealt_pairs, ask) if dealt_pairs else None
        remaining_signs = iter(signs or [])
        return [next(remaining_signs, None) if pair else None for pair in pairs]

    def _ask_by_rung(
        self, pairs: dict[int, list[MatchupHands | None]]
    ) -> dict[int, set[int | None]]:
        """Asks about all the pairs together, and returns the signs that each rung's pairs got."""
        signs = iter(self._ask_together([pair for rung in pairs for pair in pairs[rung]]))
        return {rung: {next(signs) for _ in pairs[rung]} for rung in pairs}


def _tiers_from_signs(
    subjects: Iterable[Subject], signs: dict[tuple[Subject, Subject], set[int]]
) -> dict[Subject, int]:
    """Returns how many subjects a program puts wholly below each, or {} if it shows no order.

    `signs` has, for every two subjects, the set of signs that the pairs of their samples got.
    """
    if not all(signs.values()):
        return {}  # Some two subjects got no usable answer.
    tiers = dict.fromkeys(subjects, 0)
    for (first, second), answers in signs.items():
        if answers == {_ABOVE}:
            tiers[first] += 1
        elif answers == {_BELOW}:
            tiers[second] += 1
    for (first, second), answers in signs.items():
        agrees_on_above = (answers == {_ABOVE}) == (tiers[first] > tiers[second])
        agrees_on_below = (answers == {_BELOW}) == (tiers[first] < tiers[second])
        if not (agrees_on_above and agrees_on_below):
            return {}  # The answers go round in a circle, or the like.
    # A program that puts them all on one tier may not be comparing them at all.
    return tiers if any(tiers.values()) else {}


def _hand_for_each_rank(game: Game) -> dict[str, Cards]:
    """Returns a hand built round each rank, or nothing if the deck has too few ranks.

    For kings, that is KKK23 in poker, and KKKKK in Camel Cards. A wild rank heads a group of the
    lowest natural rank, as in J2222.
    """
    deck = game.deck
    cards_by_rank = {
        rank: [card for card in deck.cards if deck.labels_of([card]) == rank] for rank in deck.ranks
    }
    natural_ranks = [rank for rank, cards in cards_by_rank.items() if deck.wild.isdisjoint(cards)]
    if len(natural_ranks) <= game.size:  # `size` is how many cards make a hand.
        return {}
    group_size = game.size if deck.endless else min(game.size, _MAX_CARDS_OF_RANK)
    hands: dict[str, Cards] = {}
    for rank, cards in cards_by_rank.items():
        group_rank = rank if rank in natural_ranks else natural_ranks[0]
        # An endless deck lists a rank's card only once, so the cards may have to be repeated.
        group = (cards_by_rank[group_rank] * group_size)[:group_size]
        group[0] = cards[0]  # This changes only the group of a wild rank.
        kickers = [cards_by_rank[other][0] for other in natural_ranks if other != group_rank]
        hands[rank] = (group + kickers)[: game.size]
    return hands


def _deciding_card(game: Game, strong_digits: Sequence[int], weak_digits: Sequence[int]) -> str:
    """Says where two tiebreaks first differ, as in `at its 2nd card, K beats Q`.

    A tiebreak's *digits* are numbers that usually stand for ranks, the most important first.
    Returns "" if the deciding digits don't stand for ranks.
    """
    rank_by_digit = {digit: rank for rank, digit in rank_digits(game).digit_by_label.items()}
    for position, (strong, weak) in enumerate(zip(strong_digits, weak_digits, strict=False), 1):
        if strong == weak:
            continue
        if strong not in rank_by_digit or weak not in rank_by_digit:
            return ""
        return (
            f"at its {ordinal(position)} card, {rank_by_digit[strong]} beats {rank_by_digit[weak]}"
        )
    return ""


def _evenly_spread(values: list[T], limit: int) -> list[T]:
    """Returns at most `limit` of the values, at even steps from the first."""
    return values[:: len(values) // limit + 1]
