"""What test files share: rules that no built-in game has, and references with no shortcut."""

import os
import subprocess
import sys
from collections import Counter
from functools import lru_cache
from itertools import combinations, permutations, product
from math import inf, prod
from pathlib import Path

import pytest

from handrank import EightOrBetter, registry
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import CLAIMS, Job
from handrank.engine.planner import METHODS
from handrank.errors import ignore
from handrank.judging.equity.compute import equity_at
from handrank.reading.library import read_one_spot
from handrank.rules.categories import FIVE_OF_A_KIND, FLUSH, HIGH_CARD, PAIR, TRIPS
from handrank.rules.evaluator import NOTHING, best_choice
from handrank.rulesets.camel import Camel
from handrank.rulesets.draw import Draw
from handrank.rulesets.holdem import Holdem
from handrank.rulesets.threecard import Threecard
from handrank.tutoring.mistakes.families import family_members_of
from handrank.tutoring.mistakes.solver import mistakes_of

ROOT = Path(__file__).parent.parent
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs bash or signals")


class FirstCardWins(Threecard):
    ordered = True

    def tiebreak(self, shape):
        return shape.dealt


class OrderedHoldem(Holdem):
    ranks, ordered = "89TJQKA", True

    def tiebreak(self, shape):
        return shape.dealt


class LowHoldem(Holdem):
    lowest_wins = True


class JokerHoldem(Holdem):
    joker, ladder = True, (*Draw.ladder, FIVE_OF_A_KIND)


class CrissCross(Holdem):
    """Its board's cards are not interchangeable."""

    def choices(self, hand, board):
        return [hand + board[:3], hand + board[2:]]


class SplitHoldem(Holdem):
    split_with = EightOrBetter


class WildSuits(Threecard):
    wild, lowest_wins = "7", True

    def tiebreak(self, shape):
        return (len(shape.by_suit), *shape.ranks)


class FlushIsWorst(Threecard):
    spare = 1
    ladder = (
        FLUSH,
        HIGH_CARD._replace(fits=lambda shape: not shape.flush),
        PAIR,
        TRIPS,
    )


class WildSevens(Draw):
    wild = "7"
    ladder = (*Draw.ladder, FIVE_OF_A_KIND)


class CamelByGroups(Camel):
    ranks = "6789TJQKA"

    def tiebreak(self, shape):
        return shape.ranks


ODD_RULES = [FirstCardWins, OrderedHoldem, LowHoldem, JokerHoldem, CrissCross, SplitHoldem]
ODD_RULES += [WildSuits, FlushIsWorst, WildSevens, CamelByGroups]
EXAMPLES = list(map(str, sorted((ROOT / "puzzles" / "plugins").rglob("*.py"))))
EVERY_GAME = [registry.find(each) for each in [*registry.names(), *EXAMPLES, *ODD_RULES]]
QUICK = {"holdem", "razz", "deuces-wild", "spades-high", "twenty-one-plus-three"}


def cases(rulesets, quick=QUICK):
    """Building every game's tables, and compiling for them, is left to the slow tests."""
    slow = pytest.mark.slow
    return [pytest.param(r, id=r.name, marks=[] if r.name in quick else slow) for r in rulesets]


def shapes_of_hands(ruleset):
    """The sizes of its hands, each with how many of those cards are the board."""
    seats = [(own + ruleset.board, ruleset.board) for own in sorted(ruleset.hole)]
    whole = [(size, 0) for size in ruleset.whole_sizes]
    return whole or [seat for seat in seats if seat[0] >= ruleset.size]


def name_of(ruleset):
    return ruleset.name


def plain_strength(ruleset, cards, board=0):
    return _judged(ruleset, tuple(cards), board)


@lru_cache(100_000)
def _judged(ruleset, cards, board):
    return best_choice(ruleset, cards, board)[0][0]


def dense_ranks(values):
    order = {value: rank for rank, value in enumerate(sorted(set(values)), 1)}
    return [order[value] for value in values]


def random_cards(random, ruleset, count):
    """Often from few ranks or suits, so that the rare categories come up."""
    deck = ruleset.deck.cards
    start = random.randrange(len(deck))
    narrow = [(deck * 2)[start : start + max(24, count)], deck[start % 2 :: 2], deck]
    pool = sorted((Counter(random.choice(narrow)) & Counter(deck)).elements())
    if ruleset.deck.endless:
        return random.choices(pool, k=count)
    return random.sample(pool if len(pool) >= count else deck, count)


def equity_by(method, ruleset, hands, board="", dead="", **options):
    """Like `handrank.equity`, by this method. It raises an error if the method can't do it."""
    game = registry.find(ruleset)
    table = read_one_spot(game, hands, board, dead, ignore)
    return equity_at(game, table, Effort(**options, method=method))


def methods_for(ruleset, hands, board="", dead="", wants=CLAIMS):
    """The names of the methods that can count this table."""
    game = registry.find(ruleset)
    job = Job(DealSpace(game, read_one_spot(game, hands, board, dead, ignore)), wants)
    return [name for name, method in METHODS.items() if method.cost(job) < inf]


def brute_force_equities(ruleset, table):
    """Fills the unknown cards in every order, and asks the plain evaluator each time."""

    def named(cards, owner):
        return [(owner, i) if card == "?" else card for i, card in enumerate(cards)]

    board = named(table.board, "board")
    hands = [named(player.cards, seat) + board for seat, player in enumerate(table.players)]
    ranges = {seat: player.range for seat, player in enumerate(table.players) if player.range}
    may_be_ordered = ruleset.takes_pairs and any(
        h.ordered or not h.plays_any for h in ruleset.halves
    )
    shares, stock = Counter(), ruleset.deck.without(known(table))
    for held in product(*(dealt_from(stock, each, may_be_ordered) for each in ranges.values())):
        taken = [place for places, _ in held for place in places]
        if len(set(taken)) < len(taken):
            continue
        for seat, (places, _) in zip(ranges, held, strict=True):
            hands[seat][: len(places)] = [stock[place] for place in places]
        left = [card for place, card in enumerate(stock) if place not in taken]
        for filled in fillings(ruleset, hands, left):
            halves = [[plain_strength(r, h, len(board)) for h in filled] for r in ruleset.halves]
            halves = [found for found in halves if max(found) != NOTHING]
            for found in halves:
                winners = [seat for seat, strength in enumerate(found) if strength == max(found)]
                part = prod(weight for _, weight in held) / len(winners) / len(halves)
                shares.update(dict.fromkeys(winners, part))
    return [shares[seat] / shares.total() for seat in range(len(hands))]


def known(table):
    return [*table.board, *table.dead, *(card for player in table.players for card in player.cards)]


def dealt_from(stock, hands, in_every_order=False):
    """Each set of places in the stock whose cards are in the range, and its weight."""
    weights = hands.weights
    used = {card for cards in weights for card in cards}
    places = [place for place, card in enumerate(stock) if card in used][::-1]
    held = ((each, tuple(stock[it] for it in each)) for each in combinations(places, hands.width))
    found = [(each, weights[cards]) for each, cards in held if cards in weights]
    return [(it, w) for each, w in found for it in permutations(each)] if in_every_order else found


def fillings(ruleset, hands, left):
    cards = [card for hand in hands for card in hand]
    unknowns = list(dict.fromkeys(card for card in cards if not isinstance(card, int)))
    if ruleset.deck.endless:
        draws = product(ruleset.deck.cards, repeat=len(unknowns))
    else:
        draws = permutations(left, len(unknowns))
    for draw in draws:
        dealt = dict(zip(unknowns, draw, strict=True))
        yield [[dealt.get(card, card) for card in hand] for hand in hands]


def environment(**extra):
    """One in which `solve` and `python` are those under test."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "COLUMNS": "80"} | extra


def shell(command, cwd=None, **extra):
    return subprocess.run(
        ["bash", "-c", command],
        cwd=cwd,
        env=environment(**extra),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )


def single_mistakes(game):
    """The mistakes of each model solver that makes just one."""
    return [(mistake,) for mistake in [*mistakes_of(game), *family_members_of(game)]]
