"""What test files share: rules that no built-in game has, and references with no shortcut."""

import os
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

from handrank import rulesets
from handrank.rules.categories import FIVE_OF_A_KIND, FLUSH, HIGH_CARD, PAIR, TRIPS
from handrank.rules.evaluator import best_choice
from handrank.rulesets.camel import Camel
from handrank.rulesets.draw import Draw
from handrank.rulesets.holdem import Holdem
from handrank.rulesets.threecard import Threecard

ROOT = Path(__file__).parent.parent


class FirstCardWins(Threecard):
    def tiebreak(self, shape):
        return shape.dealt


class OrderedHoldem(Holdem):
    def tiebreak(self, shape):
        return shape.dealt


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


ODD_RULES = [FirstCardWins, OrderedHoldem, FlushIsWorst, WildSevens, CamelByGroups]
EVERY_RULESET = [rulesets.find(each) for each in [*rulesets.names(), *ODD_RULES]]


def name_of(ruleset):
    return ruleset.name


def plain_strength(ruleset, cards):
    return best_choice(ruleset, cards)[0][0]


def random_cards(random, ruleset, count):
    """Often from few ranks or suits, so that the rare categories come up."""
    deck = ruleset.deck.cards
    start = random.randrange(len(deck))
    narrow = [(deck * 2)[start : start + max(24, count)], deck[start % 2 :: 2], deck]
    pool = sorted(set(random.choice(narrow)))
    if ruleset.deck.endless:
        return random.choices(pool, k=count)
    return random.sample(pool if len(pool) >= count else deck, count)


def brute_force_equities(ruleset, table):
    """Fills the unknown cards in every order, and asks the plain evaluator each time."""

    def named(cards, owner):
        return [(owner, i) if card == "?" else card for i, card in enumerate(cards)]

    board = named(table.board, "board")
    hands = [named(player.cards, seat) + board for seat, player in enumerate(table.players)]
    cards = [card for hand in hands for card in hand]
    unknowns = list(dict.fromkeys(card for card in cards if not isinstance(card, int)))
    if ruleset.deck.endless:
        fillings = list(product(ruleset.deck.cards, repeat=len(unknowns)))
    else:
        stock = set(ruleset.deck.cards) - {*cards, *table.dead}
        fillings = list(permutations(stock, len(unknowns)))
    shares = Counter()
    for filling in fillings:
        dealt = dict(zip(unknowns, filling, strict=True))
        found = [plain_strength(ruleset, [dealt.get(c, c) for c in hand]) for hand in hands]
        winners = [seat for seat, strength in enumerate(found) if strength == max(found)]
        shares.update(dict.fromkeys(winners, Fraction(1, len(winners))))
    return [float(shares[seat] / len(fillings)) for seat in range(len(hands))]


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
