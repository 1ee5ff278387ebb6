"""The values of holds, against dealing every card out."""

from bisect import bisect_left, bisect_right
from functools import cache
from itertools import combinations, product
from random import Random
from statistics import fmean

import parametrize_from_file as pff
import pytest
from more_itertools import powerset

import handrank
from handrank import Badugi, Camel, Holdem, JacksOrBetter, Joker, Points, Ruleset, registry
from handrank.advice.advising import pat_value
from handrank.casino.machines.machine import advice_for_payout
from handrank.deals import HandToPlay
from handrank.engine.effort import Effort
from support import ROOT, plain_strength

PLUGINS = ROOT / "puzzles" / "plugins"


class SmallJoker(Joker):
    ranks, suits = "TJQKA", "cdh"


class SmallBadugi(Badugi):
    ranks = "A234"


class SmallShoe(Badugi):
    ranks, suits, decks = "A23", "cd", 3


class SmallCamel(Camel):
    ranks, size = "QKA", 3


class Dice(Ruleset):
    ranks, suits, size, most_discards = "1234", "", 3, 2
    points = (Points("odd", lambda shape: sum(shape.ranks) ** 2 % 7 - shape.groups[0]),)


class LowDice(Dice):
    lowest_wins = True


class OneDiscard(JacksOrBetter):
    ranks, suits, most_discards = "9TJQKA", "cd", 1


def values_by_hold(advice):
    values = [choice.value for choice in advice.choices]
    assert values in (sorted(values), sorted(values, reverse=True))
    return {tuple(sorted(choice.hold)): choice.value for choice in advice.choices}


@pytest.mark.slow
@pytest.mark.parametrize("pays", [None, (9, 2.5, 1)])
@pytest.mark.parametrize("game", [SmallJoker, SmallBadugi, SmallShoe])
def test_holds(game, pays):
    ruleset = registry.find(game)
    deck, size, spell = ruleset.deck.cards, ruleset.size, ruleset.deck.spell
    everything = sorted(plain_strength(ruleset, hand) for hand in combinations(deck, size))

    def worth(hand):
        strength = plain_strength(ruleset, sorted(hand))
        if pays:
            return dict(enumerate(pays)).get(len(ruleset.ladder) - 1 - strength[0], 0)
        below, up_to = bisect_left(everything, strength), bisect_right(everything, strength)
        return (below + up_to) / 2 / len(everything)

    hand = [deck[-1], *Random(1).sample(deck[:-1], size - 1)]
    left = ruleset.deck.without(hand)
    expected = {
        tuple(sorted(spell(held))): fmean(
            worth(held + drawn) for drawn in combinations(left, size - len(held))
        )
        for held in powerset(hand)
    }
    if pays:
        advice = handrank.advise(game, spell(hand), pays=pays)
    else:
        advice = handrank.advise(game, spell(hand))
        assert pat_value(ruleset, hand, Effort()) == pytest.approx(worth(hand))
    assert advice.exact
    assert values_by_hold(advice) == pytest.approx(expected)
    assert advice.choices[0].value == pytest.approx(max(expected.values()))


@pytest.mark.parametrize("method", ["each deal", "by census"])
def test_each_method_values_a_shoe_alike(method):
    game = registry.find(SmallShoe)
    holding, pays = HandToPlay(game.deck.cards[2:6]), (9, 2.5, 1)
    found, plain = (
        advice_for_payout(game, holding, pays, Effort(method=each)) for each in (method, "plain")
    )
    assert found.choices == plain.choices


@pytest.mark.parametrize("draws", [1, 2, 3])
@pytest.mark.parametrize(
    ("ruleset", "hand", "against"),
    [
        (Dice, "124", ""),
        (LowDice, "441", ""),
        (Dice, "124", "3 3 ?"),
        (LowDice, "124", "random"),
        (SmallCamel, "QAQ", ""),
    ],
)
def test_several_draws(ruleset, hand, against, draws):
    game = registry.find(ruleset)
    faces, most = game.deck.ranks, game.most_discards or 3
    has_score = game.scoring and not against
    best = min if has_score and game.lowest_wins else max
    rival = "???" if against in ("", "random") else against.split()

    def rolled(cards):
        return map("".join, product(*(faces if card == "?" else card for card in cards)))

    def holds(cards):
        every = product(*((card, "?") for card in cards))
        return [each for each in every if each.count("?") <= most]

    @cache
    def value(cards, left):
        if left:
            return best(mean(hold, left - 1) for hold in holds(cards))
        ours, theirs = handrank.evaluate(ruleset, cards), rolled(rival)
        others = [handrank.evaluate(ruleset, each) for each in theirs]
        return ours.score if has_score else fmean((ours > it) + (ours == it) / 2 for it in others)

    def mean(hold, left):
        return fmean(value(each, left) for each in rolled(hold))

    advice = handrank.advise(ruleset, hand, against=against, draws=draws)
    expected = {round(mean(hold, draws - 1), 9) for hold in holds(hand)}
    assert {round(choice.value, 9) for choice in advice.choices} == expected
    assert advice.choices[0].value == pytest.approx(value(hand, draws))


def test_a_seat_is_kept_for_its_equity_with_the_discards_dead():
    advice = handrank.advise(Holdem, "Ah Kh 9s", board="9h 8h 2c", against="QQ,JTs:0.5")
    for choice in advice.choices:
        dead = {"Ah", "Kh", "9s"} - set(choice.hold)
        table = handrank.equity(Holdem, [choice.hold, "QQ,JTs:0.5"], "9h 8h 2c", list(dead))
        assert choice.value == pytest.approx(table.hands[0].equity)
    assert len(advice.choices) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "hand", "options"),
    [
        ("cribbage", "5h 5d 6c Js Kd", {}),
        (SmallJoker, "Ah Kh Qh Td Tc", {}),
        (SmallJoker, "Ah Kh Qh Td Tc", {"against": "Ac Ad Kc ? ?"}),
    ],
)
def test_a_sample_has_honest_margins_and_repeats(ruleset, hand, options):
    exact = values_by_hold(handrank.advise(ruleset, hand, **options))
    sample = handrank.advise(ruleset, hand, trials=2000, **options)
    assert (sample.exact, sample.seed is None) == (False, False)
    sample, again = (handrank.advise(ruleset, hand, trials=2000, seed=1, **options) for _ in "ab")
    assert sample == again
    for choice in sample.choices:
        assert abs(choice.value - exact[tuple(sorted(choice.hold))]) <= 2 * (choice.margin or 0)
        assert (choice.margin or 0) < 0.05 * max(exact.values())


@pytest.mark.slow
def test_a_machines_edge_keeps_to_most_discards():
    deals = combinations(registry.find(OneDiscard).deck.codes, 5)
    best = [handrank.advise(OneDiscard, hand).choices for hand in deals]
    assert {len(choices) for choices in best} == {6}
    assert handrank.edge(OneDiscard).return_ == pytest.approx(fmean(it[0].value for it in best))


@pff.parametrize
def test_refusals(solve, arguments, says):
    run = solve("advise " + arguments.replace("PLUGINS", str(PLUGINS)))
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())
