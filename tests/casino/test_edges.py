"""Whole games: against playing out every deal of a small deck, and against published returns."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, permutations
from statistics import fmean

import parametrize_from_file as pff
import pytest
from more_itertools import powerset

import handrank
from handrank import CaribbeanStud, Category, Joker, registry
from handrank.rulesets.deuces_wild_machine import NATURAL_ROYAL, WILD_ROYAL
from support import plain_strength


def small(base, settings):
    """A subclass of a built-in game, from lines such as `ranks = "TJQKA"`."""
    stated = {}
    exec(
        settings,
        vars(handrank) | {name: getattr(handrank, name) for name in handrank.__all__},
        stated,
    )
    return registry.find(type("Small", (getattr(handrank, base),), stated))


def every_hand(game):
    """Each hand as places in the deck, so that copies differ; with its cards."""
    deck, deals = game.deck.cards, permutations if game.ordered else combinations
    return {each: [deck[place] for place in each] for each in deals(range(len(deck)), game.size)}


@pytest.mark.slow
@pff.parametrize
def test_a_machine_against_drawing_to_every_hold(base, settings):
    game = small(base, settings + "\nbetting = 'machine'")
    rung = {places: plain_strength(game, cards)[0] for places, cards in every_hand(game).items()}
    pays = dict(zip(reversed(range(len(game.ladder))), game.ruleset.pays, strict=False))
    returns, finals = [], Counter()
    for deal in rung:
        left = [place for place in range(len(game.deck.cards)) if place not in deal]
        ends = [
            [
                rung[tuple(sorted(held + drawn))]
                for drawn in combinations(left, game.size - len(held))
            ]
            for held in powerset(deal)
        ]
        values = [Fraction(sum(pays.get(it, 0) for it in each), len(each)) for each in ends]
        returns.append(max(values))
        *_, best = (each for each, value in zip(ends, values, strict=True) if value == returns[-1])
        for each in best:
            finals[each] += 1 / len(best) / len(rung)
    edge = handrank.edge(game)
    assert (edge.return_, edge.edge) == pytest.approx((fmean(returns), 1 - fmean(returns)))
    assert (sum(edge.finals.values()), sum(edge.contributions.values())) == pytest.approx(
        (1, edge.return_)
    )
    assert edge.finals == pytest.approx({it.name: finals[n] for n, it in enumerate(game.rungs)})
    squares = sum(chance * pays.get(each, 0) ** 2 for each, chance in finals.items())
    assert edge.variance == pytest.approx(squares - edge.return_**2)


def summary(game, cards):
    """A hand's category by the plain evaluator, and its ranks from the highest: `pair QQ8`."""
    rung, _ = plain_strength(game, cards)
    ranks = "".join(card[0] for card in game.deck.spell(sorted(cards, reverse=True)))
    return f"{game.rungs[rung].name} {ranks}"


@pytest.mark.slow
@pff.parametrize
def test_a_dealers_game_against_playing_every_deal(base, settings, fails_to_qualify):
    game = small(base, settings)
    terms, hands, deck = game.ruleset, every_hand(game), game.deck
    strength = {places: plain_strength(game, cards) for places, cards in hands.items()}
    failing = re.compile(fails_to_qualify)
    qualified = {
        places for places, cards in hands.items() if not failing.fullmatch(summary(game, cards))
    }
    assert 0 < len(qualified) < len(hands)
    best, deals = [], 0
    for number, (ours, cards) in enumerate(hands.items()):
        from_top, gains = len(game.ladder) - 1 - strength[ours][0], defaultdict(list)
        bonus = dict(enumerate(terms.bonus)).get(from_top, 0)
        win = 1 + terms.raise_size * dict(enumerate(terms.raise_pays)).get(from_top, 1)
        for theirs in filter(set(ours).isdisjoint, hands):
            a, b, deals = strength[ours], strength[theirs], deals + 1
            gain = (
                1
                if theirs not in qualified
                else win
                if a > b
                else -(1 + terms.raise_size) * (a < b)
            )
            for shown in combinations(theirs, terms.dealer_shows):
                gains[shown].append(gain + bonus)
        best += [max(fmean(each), -1) for each in gains.values()]
        if number % 97 == 0:
            shown, each = max(gains.items())
            advice = handrank.advise(
                game, deck.spell(cards), dealer=deck.spell(deck.cards[it] for it in shown)
            )
            values = {choice.action: choice.value for choice in advice.choices}
            assert values == pytest.approx({"play": fmean(each), "fold": -1})
    edge = handrank.edge(game)
    assert (edge.edge, edge.deals) == (pytest.approx(-fmean(best)), deals)


class KingsOrBetter(Joker):
    KINGS = Category("kings or better", lambda it: handrank.PAIR.fits(it) and it.ranks[0] >= 13)
    ladder = (
        *Joker.ladder[:2],
        KINGS,
        *Joker.ladder[2:-1],
        WILD_ROYAL,
        Joker.ladder[-1],
        NATURAL_ROYAL,
    )
    betting, pays = "machine", (800, 200, 100, 50, 20, 7, 5, 3, 2, 1, 1)


slow = pytest.mark.slow


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "pays", "published"),
    [
        ("jacks-or-better", None, 0.995439),
        pytest.param("caribbean-stud", None, 1 - 0.052243, marks=slow),
        pytest.param("jacks-or-better", "800-50-25-8-5-4-3-2-1", 0.972984, marks=slow),
        pytest.param("deuces-wild-machine", None, 1.007620, marks=slow),
        pytest.param("deuces-wild-machine", "800-200-25-16-10-4-4-3-2-1", 0.997283, marks=slow),
        pytest.param("double-double-bonus", None, 0.989808, marks=slow),
        pytest.param(
            "double-double-bonus", "800-400-160-160-80-50-50-10-6-4-3-1-1", 1.000670, marks=slow
        ),
        pytest.param(KingsOrBetter, None, 1.006463, marks=slow),
    ],
)
def test_published_returns(ruleset, pays, published):
    assert 1 - handrank.edge(ruleset, pays=pays).edge == pytest.approx(published, abs=6e-7)


def test_a_dealers_paytable_can_be_replaced():
    kind = type("Small", (CaribbeanStud,), {"ranks": "9TJQKA", "suits": "cd", "dealer_needs": "A"})
    other = type("Other", (kind,), {"raise_pays": (9, 3)})
    assert handrank.edge(kind, pays="9-3") == handrank.edge(other) != handrank.edge(kind)
    spot = "9cTcJcQcKc"
    assert handrank.advise(kind, spot, pays=(9, 3), dealer="Ad") == handrank.advise(
        other, spot, dealer="Ad"
    )
