import pickle
from collections import Counter
from functools import partial
from itertools import combinations, product
from random import Random

import parametrize_from_file as pff
import pytest

import handrank
from handrank import Cribbage, Draw, Holdem, InputError, Points, Ruleset, registry
from handrank.engine.many_hands import strengths_of
from handrank.lookup.basic_tables import lookup_of
from support import ROOT, dense_ranks, plain_strength, random_cards

PLUGINS = ROOT / "puzzles" / "plugins"


class Bonus(Draw):
    spare = 2
    points = (
        Points("straight", lambda shape: 100 * (shape.category == "straight")),
        Points("top", lambda shape: max(shape.ranks)),
    )


class Kicker(Bonus):
    def tiebreak(self, shape):
        return min(shape.ranks)


class Pocket(Holdem):
    """It has no points, and yet reads whose the cards are."""

    ranks, size, board = "TJQKA", 3, 3
    ladder = (handrank.HIGH_CARD, handrank.PAIR, handrank.TRIPS)

    def tiebreak(self, shape):
        return len(shape.own), *(value for value, suit in shape.shared if suit != "c")


def own_cards(times, shape):
    return times * len(shape.own)


class Helper:
    def __call__(self, shape):
        return len(shape.shared)


def ruleset_named(name):
    return globals().get(name) or (str(PLUGINS / name) if name.endswith(".py") else name)


@pff.parametrize(schema=pff.defaults(board=""))
def test_scores(game, hand, board, points, text):
    found = handrank.evaluate(ruleset_named(game), hand, board)
    assert list(found.points.values()) == list(map(int, points.split()))
    assert (found.score, str(found)) == (sum(found.points.values()), text)


@pff.parametrize
def test_places(game, hands, places):
    found = handrank.equity(ruleset_named(game), hands.split(";")).hands
    assert [hand.place for hand in found] == list(map(int, places.split()))


@pytest.mark.slow
@pff.parametrize
def test_faults(solve, tmp_path, code, says):
    (tmp_path / "bad.py").write_text(f"from handrank import *\nclass Bad(Draw):\n    {code}\n")
    for arguments in "bad.py 'As Kd 3c 4c 9h'", "odds bad.py":
        run = solve(arguments)
        assert run.status == 2
        assert "bad.py, line 3" in run.err
        assert says in " ".join(run.err.split())


def test_a_fault_names_the_hand():
    class Bad(Draw):
        points = (Points("tops", lambda shape: 1 // (14 - shape.ranks[0])),)

    with pytest.raises(InputError, match="in the points 'tops', for the hand As Kd 9h 4c 3c"):
        handrank.evaluate(Bad, "As Kd 3c 4c 9h")


def test_a_game_with_no_points_has_no_score():
    hand = handrank.evaluate("draw", "As Kd 3c 4c 9h")
    assert (hand.score, hand.points) == (None, None)


@pytest.mark.parametrize("worth", [partial(own_cards, 2), Helper(), Helper().__call__])
def test_a_rule_that_tells_sides_has_no_whole_hands(worth):
    ruleset = type("Sided", (Holdem,), {"points": (Points("side", worth),)})
    assert handrank.evaluate(ruleset, "As Ks", "2c 3c 4c 5c 7d").score in (4, 5)
    with pytest.raises(InputError, match="expected 2, and the board by itself"):
        handrank.evaluate(ruleset, "As Ks 2c 3c 4c 5c 7d")


def test_a_rulesets_own_attribute_is_not_a_side():
    class Mine(Holdem):
        shared = 3

        def tiebreak(self, shape):
            return shape.ranks[: self.shared]

    assert handrank.evaluate(Mine, "As Ks 2c 3c 4c 5c 7d").category == "straight"


def test_tables_that_tell_sides():
    game, random = registry.find(Pocket), Random(1)
    hands = [random_cards(random, game, 5) for _ in range(300)]
    assert {kind.shared for kind in lookup_of(game).basic} == {1, 2, 3}
    expected = [plain_strength(game, hand, 3) for hand in hands]
    assert dense_ranks(strengths_of(game, hands).tolist()) == dense_ranks(expected)


@pytest.mark.slow
def test_the_odds_of_cribbage_are_the_published_ones():
    published = [1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236]
    published += [361224, 388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0, 8068]
    published += [2496, 444, 356, 3680, 0, 0, 0, 76, 4]
    odds = handrank.odds(Cribbage)
    assert odds.scores == {str(score): count for score, count in enumerate(published) if count}
    assert (odds.total, round(odds.mean, 5)) == (12_994_800, 4.76915)


@pytest.mark.slow
def test_a_crib_differs_from_a_hand_only_by_its_four_card_flushes():
    expected = Counter(handrank.odds(Cribbage).scores)
    for ranks, starter in product(combinations(Cribbage.ranks, 4), Cribbage.ranks):
        hand = [rank + "h" for rank in ranks]
        score = handrank.evaluate(Cribbage, hand, board=starter + "s").score
        suitings = 4 * 3  # The hand's suit, and another for the starter.
        expected[str(score)] -= suitings
        expected[str(score - 4)] += suitings
    assert handrank.odds("crib").scores == expected


def test_a_refused_label_is_refused_in_python_and_is_not_inherited():
    class HouseRules(Cribbage):
        pass

    hands = ["Crib: 5h 5d 6c Js", "Bo: 7s 8s 9s 7d"]
    with pytest.raises(InputError, match="expected the game crib"):
        handrank.equity(Cribbage, hands)
    with pytest.raises(InputError, match="expected the game crib"):
        handrank.equity(Cribbage, ["Box: 5h 5d 6c Js"])
    with pytest.raises(InputError, match="expected the game crib"):
        handrank.advise(Cribbage, "the crib: 5h 5d 6c Js Kd")
    assert handrank.equity(HouseRules, hands, board="4h").hands[0].name == "Crib"


def test_the_odds_of_a_game_with_points_and_a_ladder():
    yacht = ruleset_named("yacht.py")
    odds = handrank.odds(yacht, pays={"five of a kind": 100, "straight": 0})
    assert odds.counts["five of a kind"] == odds.scores["50"] == 6
    assert (odds.wins, odds.total) == (6 / 7776, 7776)
    gains = Counter({100: 6, 0: 240, -1: 7530})
    mean = sum(gains.elements()) / 7776
    assert odds.variance == pytest.approx(sum((it - mean) ** 2 for it in gains.elements()) / 7776)
    assert str(pickle.loads(pickle.dumps(odds))) == str(odds)


def test_many_scores_are_shown_in_ranges():
    class Digits(Ruleset):
        ranks, suits, size = "123456", "", 4
        points = (Points("number", lambda shape: int("".join(map(str, shape.ranks)))),)

    odds = handrank.odds(Digits)
    assert len(odds.scores) == 126
    assert "6,640 to 6,659" in str(odds)
    assert len(str(odds).splitlines()) < 45


def test_csv_has_a_column_for_each_of_the_points(solve):
    lines = solve("cribbage '5h 5d 5s Jc' 'Ah Kd 2c 9s' --board 5c --format csv").out.splitlines()
    assert lines[0].endswith(",fifteens,pairs,runs,flush,nobs")
    assert lines[1].endswith(",16,12,0,0,1")
