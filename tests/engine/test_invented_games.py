"""Small rulesets, chosen or made up at random. Every fast path must agree with the plain evaluator.

The few chosen ones are quick. Between them they reach most kinds of lookup table, and of method.
"""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from more_itertools import powerset, split_into

import handrank
from handrank import Category, Hand, Points, Ruleset, registry
from handrank.casino.odds import count_categories, odds_of
from handrank.engine.census import census_of, census_size
from handrank.engine.effort import Effort
from handrank.engine.many_hands import strengths_of
from handrank.engine.strengths import _by_the_rule
from handrank.lookup.lifting import has_lookup_tables, lookups_for
from handrank.reading.library import read_one_spot
from handrank.rules.evaluator import best_play, level_of
from handrank.rules.memo import memo_of
from support import (
    brute_force_equities,
    dense_ranks,
    equity_by,
    methods_for,
    plain_strength,
    random_cards,
    shapes_of_hands,
)

ANYTHING = Category("anything", lambda shape: True)
BY_RANKS = [
    *(handrank.PAIR, handrank.TWO_PAIR, handrank.TRIPS),
    *(handrank.STRAIGHT, handrank.FLUSH, handrank.STRAIGHT_FLUSH),
    Category("odd", lambda shape: sum(shape.ranks) % 2 == 1),
    Category("unlike", lambda shape: shape.groups[0] == 1),
    Category("ends with a letter", lambda shape: shape.faces[-1].isalpha()),
]
BY_SUITS = [
    Category("two suits", lambda shape: len(shape.by_suit) == 2),
    Category("led by a club", lambda shape: shape.suits[0] == "c"),
    Category("all clubs", lambda shape: shape.suits == "c" * len(shape.ranks)),
    Category("natural straight", lambda shape: shape.straight and not shape.wilds),
]


BY_SIDES = [
    Category("own top", lambda shape: [v for v, _ in shape.own[:1]] == [max(shape.ranks)]),
    Category("own suited", lambda shape: len({suit for _, suit in shape.own}) == 1),
]
POINTS = [
    Points("pips", lambda shape: sum(shape.ranks)),
    Points("pairs", lambda shape: -7 * shape.groups.count(2)),
    Points("straight", lambda shape: 1000 * shape.straight + 30 * shape.flush),
    Points("natural", lambda shape: -len(shape.wilds)),
    Points("faces", lambda shape: ord(shape.faces[0]) % 5 + shape.faces.count("A")),
]
POINTS_BY_SUITS = [
    Points("clubs", lambda shape: 3 * shape.suits.count("c")),
    Points("longest", lambda shape: sum(shape.by_suit[0])),
]
POINTS_BY_SIDES = [
    Points("own", lambda shape: sum(value for value, _ in shape.own) - len(shape.shared)),
    Points("follows", lambda shape: sum(a[1] == b[1] for a in shape.own for b in shape.shared)),
    Points(
        "first", lambda shape: sum(v for v, suit in shape.own[:1] + shape.shared if suit in "ce")
    ),
    Points("top", lambda shape: int(shape.own > shape.shared)),
]
BY_CATEGORY = Points("name", lambda shape: len(shape.category))


def by_ranks(self, shape):
    return shape.ranks


def by_lowest_rank(self, shape):
    return min(shape.ranks)


def by_order_dealt(self, shape):
    return shape.dealt


def by_suits(self, shape):
    return (*shape.ranks, *map(ord, shape.suits))


def by_last_suit_of_a_pair(self, shape):
    return (*shape.ranks, "abcdehs".find(shape.suits[-1]) if shape.groups[0] > 1 else 0)


def only_as_the_top_rank(self, shape):
    return shape.straight or shape.flush or min(shape.wilds) == self.deck.values[self.ranks[-1]]


def as_the_top_rank_or_led_by_a_club(self, shape):
    return shape.suits.startswith("c") or only_as_the_top_rank(self, shape)


def one_from_the_hand(self, hand, board):
    return [(own, *shared) for own in hand for shared in combinations(board, self.size - 1)]


def neighbours(self, hand, board):
    cards = hand + board
    return [cards[start : start + self.size] for start in range(len(cards) - self.size + 1)]


def any_few(self, hand, board):
    return [cards for cards in powerset(hand + board) if 0 < len(cards) <= self.size]


def own_cards(self, hand, board):
    return combinations(hand, min(self.size, len(hand)))


def usually(draw, usual, others):
    """Half the time, the choice that most real games make, since those take the fastest paths."""
    return draw(st.sampled_from([usual] * len(others) + others))


def scoring(draw, suits):
    """What each half of the pot states for itself."""
    categories = usually(draw, BY_RANKS, [BY_RANKS + BY_SUITS * bool(suits)])
    categories = usually(draw, categories, [categories, categories + BY_SIDES])
    by_suit = [by_suits, by_last_suit_of_a_pair] * bool(suits)
    tiebreak = usually(draw, by_ranks, [by_lowest_rank, by_order_dealt, *by_suit])
    return {
        "ladder": draw(st.lists(st.sampled_from(categories), min_size=1, max_size=4, unique=True)),
        "tiebreak": tiebreak,
        "ordered": tiebreak is by_order_dealt,
        "lowest_wins": usually(draw, False, [False, True]),
        "wheel": draw(st.booleans()),
    }


def with_points(draw, stated):
    worths = POINTS + POINTS_BY_SUITS * bool(stated["suits"])
    worths = usually(draw, worths, [worths + POINTS_BY_SIDES])
    if draw(st.booleans()):
        worths = [*worths, BY_CATEGORY]
    else:
        del stated["ladder"]
    if draw(st.booleans()):
        del stated["tiebreak"]
    return stated | {"points": draw(st.lists(st.sampled_from(worths), min_size=1, unique=True))}


@st.composite
def games(draw, may_split=True, has_points=False):
    ranks = draw(
        st.sampled_from(["2345A", "TJQKA", "A23456", "79JQK", "Q5T2A", "01234", "XYZ1A", "tjqka"])
    )
    suits = usually(draw, "cdhs", ["cdh", "hsc", "cs", "", "abcde", "ec"])
    size = draw(st.integers(2, 4))
    seats = draw(st.booleans())
    stated = {"ranks": ranks, "suits": suits, "size": size, **scoring(draw, suits)}
    stated["ladder"] = [ANYTHING, *stated["ladder"]]
    stated = with_points(draw, stated) if has_points else stated
    rank = draw(st.sampled_from(ranks))
    stated["wild"] = usually(draw, "", ["", rank, [rank + suit for suit in suits[:2]]])
    if suits:
        stated["joker"] = usually(draw, 0, [0, 1, 2])
        stated["decks"] = usually(draw, 1, [1, 2])
    limits = [only_as_the_top_rank, *[as_the_top_rank_or_led_by_a_club] * bool(suits)]
    if allows := usually(draw, None, limits):
        stated["allows"] = allows
    stated |= {"hole": (2,), "board": 3} if seats else {"spare": draw(st.integers(0, 2))}
    if not seats:
        stated["fewest"] = usually(draw, None, [None, size - 1])
    if choices := usually(draw, None, [neighbours, any_few, *[one_from_the_hand] * 2 * seats]):
        stated["choices"] = choices
    if may_split and usually(draw, False, [True]):
        second = {"ranks": "".join(draw(st.permutations(ranks))), **scoring(draw, suits)}
        if draw(st.booleans()):
            second["size"] = draw(st.integers(1, size))
            second["choices"] = draw(st.sampled_from([Ruleset.choices, any_few, own_cards]))
        if "size" in second and second["choices"] is Ruleset.choices and choices:
            second["choices"] = neighbours
        stated["split_with"] = type("Second", (Ruleset,), second)
    return registry.find(type("Invented", (Ruleset,), stated))


def check_the_memo(game, random):
    for size, board in shapes_of_hands(game):
        for cards in (random_cards(random, game, size) for _ in range(15)):
            for half in game.halves:
                assert memo_of(half).strength(cards, board) == plain_strength(half, cards, board)
            hand = Hand(game, cards, board)
            if game.scoring:
                assert sum(hand.points.values()) == hand.score
            if not (game.tells_sides and board):
                best = [game.deck.codes[card] for card in hand.best]
                assert best_play(game, best)[0] == plain_strength(game, cards, board)


def check_the_census(game):
    if not (game.hole or game.second_half):
        cards, numbers = census_of(game).cards, census_of(game).strengths
        cards, numbers = (each[..., :: 1 + len(numbers) // 500] for each in (cards, numbers))
        expected = [plain_strength(game, hand) for hand in cards.T.tolist()]
        assert dense_ranks(numbers.tolist()) == dense_ranks(expected)


def check_the_odds(game):
    """Only for games with few hands, since the plain evaluator has to judge them all."""
    deck, size = game.deck, game.size
    for half in game.halves if not game.hole and census_size(game) < 8000 else ():
        if half.scoring:
            check_the_scores(replace(half, second_half=None))
            continue
        odds = count_categories(half, Effort())
        every = permutations if odds.ordered else combinations
        hands = product(deck.cards, repeat=size) if deck.endless else every(deck.cards, size)
        found = Counter()
        for hand, ways in Counter(hands).items():
            found[plain_strength(half, hand)[0]] += ways
        expected = {half.rungs[r].name if r >= 0 else "none": n for r, n in found.items()}
        assert {name: count for name, count in odds.rows if count} == expected


def check_the_scores(game):
    deck, size = game.deck, game.size
    every = permutations if game.ordered else combinations
    hands = product(deck.cards, repeat=size) if deck.endless else every(deck.cards, size)
    expected = Counter()
    for hand, ways in Counter(hands).items():
        expected[str(level_of(game, plain_strength(game, hand)))] += ways
    assert odds_of(game, None, Effort()).scores == expected


def check_arrays(game, random):
    for size, board in shapes_of_hands(game) if not game.second_half else ():
        hands = [random_cards(random, game, size) for _ in range(40)]
        expected = dense_ranks([plain_strength(game, hand, board) for hand in hands])
        assert dense_ranks(strengths_of(game, hands).tolist()) == expected
        assert (
            dense_ranks(_by_the_rule(game, [np.array(hands).T], board).strengths[0].tolist())
            == expected
        )


def check_the_methods(game, random, in_kernels):
    """Returns the names of the methods that can count the spot that it makes up."""
    if game.hole:
        sizes, dealt = [2, 2, 3], random_cards(random, game, 7)
    else:
        sizes = [random.choice(game.whole_sizes), game.size, 0]
        if sum(sizes) > len(game.deck.cards) and not game.deck.endless:
            sizes = [game.size, 0]
        dealt = random_cards(random, game, sum(sizes))
    cards = list(game.deck.spell(dealt))
    for place in random.sample(range(len(cards)), 2):
        cards[place] = "?"
    *hands, board = split_into(cards, sizes)
    if game.takes_ranges and game.takes_pairs and random.random() < 0.5:
        free = sorted(set(game.deck.codes) - {"Jk", *hands[0], *board})
        pairs = dict.fromkeys("".join(sorted(random.sample(free, 2))) for _ in range(3))
        hands[1] = ",".join(f"{pair}:{random.choice([1, 0.5])}" for pair in pairs)
    expected = brute_force_equities(game, read_one_spot(game, hands, board))
    methods = methods_for(game, hands, board)
    for method in methods if in_kernels else methods[:1]:
        counted = equity_by(method, game, hands, board, exact=True)
        assert [hand.equity for hand in counted.hands] == pytest.approx(expected), method
    for method in {"plain", "each deal"}.intersection(methods if in_kernels else ()):
        [hand, *_] = equity_by(method, game, hands, board, trials=400, seed=1).hands
        assert abs(hand.equity - expected[0]) <= 2.5 * hand.margin, method
    return methods


def ruleset(**stated):
    return type("Invented", (Ruleset,), stated)


def check_a_chosen_game(**stated):
    """Checks a game that has lookup tables. Returns it, and the methods that counted its spot."""
    game = registry.find(ruleset(**stated))
    assert all(has_lookup_tables(game, {size}, board) for size, board in shapes_of_hands(game))
    return game, set(check_everything(game, seed=1))


def test_a_game_with_wild_cards_and_a_card_to_spare():
    ladder = (ANYTHING, handrank.PAIR, handrank.STRAIGHT, handrank.FLUSH)
    game, methods = check_a_chosen_game(
        ranks="2345A", suits="cdh", wild="5", size=3, spare=1, ladder=ladder
    )
    assert lookups_for(game, 4, 0)[0].tables.flushes is not None
    assert methods == {"plain", "each deal"}


def test_a_game_whose_boards_fall_into_classes():
    ladder = (ANYTHING, handrank.PAIR, handrank.TWO_PAIR, handrank.FLUSH)
    _, methods = check_a_chosen_game(
        ranks="TJQKA", size=4, hole=(2,), board=3, ladder=ladder, choices=one_from_the_hand
    )
    assert methods == {"plain", "each deal", "by class", "sweep"}


def test_a_game_with_two_decks_and_points_for_suits():
    points = (*POINTS[:2], *POINTS_BY_SUITS)
    game, methods = check_a_chosen_game(ranks="79JQK", suits="cs", decks=2, size=3, points=points)
    assert lookups_for(game, 3, 0)[0].tables.by_suits is not None
    assert methods == {"plain", "each deal"}


def test_a_split_game_that_reads_the_order_dealt():
    odd = Category("odd", lambda shape: sum(shape.ranks) % 2 == 1)
    game, methods = check_a_chosen_game(
        ranks="XYZ1A",
        suits="hsc",
        size=3,
        ladder=(ANYTHING, handrank.PAIR),
        ordered=True,
        tiebreak=by_order_dealt,
        split_with=ruleset(ladder=(odd,), lowest_wins=True),
    )
    assert lookups_for(game, 3, 0)[0].tables.ordered
    assert methods == {"plain", "each deal"}


@pytest.mark.slow
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(games(may_split=False) | games(may_split=False, has_points=True), st.integers(0, 999))
def test_a_few_invented_games(game, seed):
    """It leaves the kernels to the next test, so that a failure is quick to shrink."""
    check_the_memo(game, Random(seed))
    check_the_methods(game, Random(seed), in_kernels=False)


@pytest.mark.slow
@settings(max_examples=120, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(games(), st.integers(0, 999))
def test_many_invented_games(game, seed):
    """A failure isn't shrunk, since that would take many minutes."""
    check_everything(game, seed)


@pytest.mark.slow
@settings(max_examples=50, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(games(has_points=True), st.integers(0, 999))
def test_many_invented_games_with_points(game, seed):
    check_everything(game, seed)


def check_everything(game, seed):
    check_the_memo(game, Random(seed))
    check_the_census(game)
    check_the_odds(game)
    check_arrays(game, Random(seed))
    return check_the_methods(game, Random(seed), in_kernels=True)
