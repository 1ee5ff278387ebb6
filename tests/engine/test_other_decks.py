"""Decks and rules that only plugins have, through each kind of job."""

import json
from collections import Counter
from itertools import combinations

import parametrize_from_file as pff
import pytest

import handrank
from handrank import Category, Draw, Holdem, InputError, InputWarning, Threecard, registry
from handrank.engine.many_hands import strengths_of
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.numbering import Numbering
from handrank.rules.evaluator import NOTHING
from support import EXAMPLES, ROOT, dense_ranks, equity_by, plain_strength

PLUGINS = ROOT / "puzzles" / "plugins"


@pff.parametrize(schema=pff.defaults(status="0", file=None))
def test_command(solve, tmp_path, plugin, arguments, file, status, says):
    is_code = "class" in plugin
    code = f"from handrank import *\n{plugin}" if is_code else (PLUGINS / plugin).read_text()
    (tmp_path / "game.py").write_text(code)
    run = solve(arguments, file)
    assert run.status == int(status), run.err
    assert says in " ".join((run.out + run.err).split())


@pytest.mark.slow
@pff.parametrize
def test_published_counts(plugin, counts):
    found = handrank.odds(str(PLUGINS / plugin)).counts
    assert list(found.values()) == list(map(int, counts.split()))


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES)
def test_an_example_has_tables_and_works_in_every_format(solve, path):
    game = registry.find(path)
    assert all(map(lookup_of, game.halves))
    for output in "text", "csv", "json":
        for run in (
            solve(f"'{path}' in.txt --explain --format {output}", game.example),
            solve(f"deal '{path}' --explain --format {output}"),
        ):
            assert (run.status, "plain Python" in run.err) == (0, False), run.err
    assert json.loads(run.out)["hands"]
    assert solve(f"check '{path}' --seed 1 -- echo 1").status == 1


class SmallShoe(Threecard):
    ranks, suits, decks, joker = "JQK", "cs", 2, 2
    dealer_needs = "K"


class SmallDrawShoe(SmallShoe):
    ranks, betting = "TJQK", "draw"


def test_holds_in_a_shoe_agree_with_drawing_every_card():
    game = registry.find(SmallDrawShoe)
    hand = [game.deck.codes[card] for card in ("Qs", "Qs", "Jk")]
    every = Counter(plain_strength(game, cards) for cards in combinations(game.deck.cards, 3))

    def worth(cards):
        own = plain_strength(game, cards)
        return sum(n * ((own > s) + (own == s) / 2) for s, n in every.items()) / every.total()

    choices = handrank.advise(SmallDrawShoe, "Qs Qs Jk").choices
    assert len(choices) == 6
    for choice in choices:
        held = [game.deck.codes[card] for card in choice.hold]
        draws = list(combinations(game.deck.without(hand), 3 - len(held)))
        expected = sum(worth([*held, *draw]) for draw in draws) / len(draws)
        assert choice.value == pytest.approx(expected)


def test_the_edge_in_a_shoe_agrees_with_playing_every_deal():
    game, gains, deals = registry.find(SmallShoe), [], 0
    king = game.deck.values["K"]
    for hand in combinations(game.deck.cards, 3):
        own = plain_strength(game, hand)
        others = [plain_strength(game, each) for each in combinations(game.deck.without(hand), 3)]
        wins = [2 * ((own > s) - (own < s)) if s[0] or s[1][0] >= king else 1 for s in others]
        gains.append(max(sum(wins) / len(wins) + [0, 0, 0, 1, 4, 5][own[0]], -1))
        deals += len(others)
    found = handrank.edge(SmallShoe)
    assert (found.edge, found.deals) == (pytest.approx(-sum(gains) / len(gains)), deals)


def test_the_rule_is_asked_about_suits_only_where_it_reads_them():
    asked = Counter()

    class PairsBySuit(Draw):
        def tiebreak(self, shape):
            asked[is_pair := shape.groups == (2, 1, 1, 1)] += 1
            return (*shape.ranks, "cdhs".index(shape.suits[0])) if is_pair else shape.ranks

    assert lookup_of(registry.find(PairsBySuit))
    assert asked[False] < 5000
    assert asked[True] < 2860 * 6


@pytest.mark.parametrize("method", ["plain", "each deal"])
def test_a_hand_with_no_allowed_play_is_refused(method):
    class NoJokers(Threecard):
        joker = 1

        def allows(self, shape):
            return False

    with pytest.raises(InputError, match="in any way that it allows"):
        equity_by(method, NoJokers, ["As Ks ?", "2c 2d 2h"], exact=True)
    with pytest.raises(InputError, match="in any way that it allows"):
        strengths_of(registry.find(NoJokers), [[0, 1, 52]])


def test_a_rule_too_large_for_tables_says_so_once_and_is_still_right(monkeypatch):
    monkeypatch.setattr("handrank.engine.costs.LOAD_SECONDS", 0)  # So this job is a long one.

    class Vast(Draw):
        suits, ladder = "abcdefgh", (Category("any", bool), handrank.FLUSH)

        def tiebreak(self, shape):
            return shape.suits

    with pytest.warns(InputWarning, match="would be too large") as notes:
        result = handrank.equity(Vast, ["Ah Kh Qh Jh 2c", "Ab Kb Qb 3b ?"], exact=True)
    assert len(notes) == 1
    assert (result.deals, result.hands[1].wins) == (95, 9)  # Only a flush wins for the second.


def test_cards_of_another_deck_are_coded_by_their_places():
    class Other(Holdem):
        ranks, suits, joker, decks = "xyz", "abcde", 1, 2
        ladder = handrank.Joker.ladder

    assert handrank.encode(Other, ["xa xe ya ZE Jk"]).tolist() == [[0, 4, 5, 14, 15]]
    with pytest.raises(InputError, match=r"row 1: 4 \(xe\) appears too often"):
        handrank.evaluate_many(Other, [[4, 4, 5, 5, 6], [4, 4, 4, 5, 5]])


@pytest.mark.parametrize(
    "tiebreaks",
    [[(3,), (3, 0), (-200, 5), (), (10**30,), (3,), (7,) * 40], ["b", "", "ab", "\U0010ffff", "a"]],
)
def test_numbering_keeps_the_order_of_strengths(tiebreaks):
    strengths, numbering = [(rung, each) for rung in (2, 0) for each in tiebreaks], Numbering()
    numbering.add(strengths)
    numbers, (rungs, _) = numbering.finish(registry.find(Draw))
    assert (numbers + 1).tolist() == dense_ranks([NOTHING, *strengths])
    assert rungs[numbers[1:]].tolist() == [rung for rung, _ in strengths]


class InOrder(Holdem):
    ordered, size, spare, board, ladder = True, 3, 0, 1, (Category("any", bool),)

    def tiebreak(self, shape):
        return tuple(map(self.ranks.index, shape.dealt))


class FirstCardPlays(Holdem):
    ranks, size, board, ladder = "9TJQKA", 3, 2, Threecard.ladder

    def choices(self, hand, board):
        return [hand[:1] + board]


class InOrderFromAShoe(InOrder):
    ranks, decks = "789K", 2


@pytest.mark.parametrize("game", [InOrder, FirstCardPlays, InOrderFromAShoe])
@pytest.mark.parametrize("method", ["plain", "each deal"])
def test_a_range_is_dealt_in_every_order_if_that_matters(game, method):
    wide, unknown = (
        equity_by(method, game, [seat, "Kd 9d"], "9c", exact=True) for seat in ("**", "random")
    )
    assert (wide.deals, wide.hands[0].wins) == (unknown.deals, unknown.hands[0].wins)
    sampled = equity_by(method, game, ["**", "Kd 9d"], "9c", trials=4000, seed=1).hands[0]
    studied = handrank.study(game, ["**", "Kd 9d"], "9c").hands[0]
    assert studied.equity == pytest.approx(unknown.hands[0].equity)
    assert abs(sampled.equity - studied.equity) < 2 * sampled.margin
