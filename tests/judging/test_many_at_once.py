"""`equity_many`, files of many matchups and long tables must agree with one at a time."""

import pickle
from pathlib import Path
from random import Random

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from handrank import InputError, equity_many, registry
from handrank.judging.showdown import places
from handrank.rules.memo import memo_of
from handrank.showing.records import column_slices_of
from support import EVERY_GAME, cases, equity_by, random_cards


def random_spots(game, count, seats, between=""):
    random, size = Random(count), game.hole[0]
    for _ in range(count):
        shown = random.choice([game.board - 2, game.board - 1, game.board])
        cards = game.deck.spell(random_cards(random, game, seats * size + shown))
        hands = [between.join(cards[n * size : (n + 1) * size]) for n in range(seats)]
        yield hands, between.join(cards[seats * size :])


def one_by_one(game, hands, board, dead=""):
    return [hand.equity for hand in equity_by("each deal", game, hands, board, dead).hands]


@pytest.mark.parametrize("game", cases([each for each in EVERY_GAME if each.board > 2]))
@pytest.mark.parametrize(("seats", "between"), [(2, ""), (3, " ")])
def test_equity_many_agrees_with_counting_each_deal(game, seats, between):
    spots, boards = zip(*random_spots(game, 20, seats, between), strict=True)
    expected = [one_by_one(game, *each) for each in zip(spots, boards, strict=True)]
    assert equity_many(game, spots, boards) == pytest.approx(np.array(expected))


def test_threads_and_chunks_change_nothing():
    spots, boards = zip(*random_spots(registry.find("holdem"), 2000, 2), strict=True)
    found = equity_many("holdem", spots, boards, jobs=3)
    assert np.array_equal(found, equity_many("holdem", spots, boards, jobs=1))
    for index in range(0, 2000, 97):
        assert found[index] == pytest.approx(one_by_one("holdem", spots[index], boards[index]))


@pytest.mark.parametrize("dead", ["", "Js 3d"])
def test_spots_may_be_written_in_any_way(dead):
    spots = [
        (["AsKs", "QdQc"], "9h8s2s"),
        (["asks", "7D7C"], "9H8S2S"),
        (["AsKs", "QQ,AK"], "9h8s2s"),
        (["AsKs", "QQ+"], "9h8s2s4d5d"),
        (["AKs:0.5,66", "QdQc"], "9h8s2s"),
        (["A♠ K♠", "Bo: 10d 10c"], ["9h", "8s", "2s"]),
        ([["As", "Ks"], "Qd ?"], "9h 8s 2s 4d"),
        (["AsKs"], "9h8s2s"),
        (["AsKs", "QdQc"], "9h 8s ?0"),
        (["AsKs", "QdQc"], ""),
    ]
    expected = [one_by_one("holdem", hands, board, dead) for hands, board in spots]
    found = equity_many("holdem", (iter(h) for h, _ in spots), (b for _, b in spots), dead)
    assert found == pytest.approx(np.array(expected))
    assert equity_many("holdem", *zip(*spots, strict=True), dead) == pytest.approx(found)


def test_one_board_for_all_or_none_and_sampling():
    spots = [["AsKs", "QdQc"], ["7h6h", "AdAc"]]
    for board in None, "2c 3c 4d":
        expected = [one_by_one("holdem", hands, board or "") for hands in spots]
        assert equity_many("holdem", spots, board) == pytest.approx(np.array(expected))
    sampled = handrank.equity("holdem", spots[1], trials=900, seed=1).hands
    assert equity_many("holdem", spots, trials=900, seed=1)[1].tolist() == [
        hand.equity for hand in sampled
    ]
    assert equity_many("camel", [["AAAAA", "2345?"]]).tolist() == [[1, 0]]
    assert equity_many("holdem", []).shape == (0, 0)


@pff.parametrize
def test_bad_spots(arguments, says):
    with pytest.raises(InputError) as refusal:
        equity_many("holdem", *eval(f"[{arguments}]", {"good": [["AsKs", "QdQc"]] * 200}))
    assert says in str(refusal.value)


def test_a_file_of_matchups_is_counted_together(monkeypatch):
    spots = [each for each in random_spots(registry.find("holdem"), 600, 2) if len(each[1]) < 10]
    lines = [f"{a}; {b}; board: {board}" for (a, b), board in spots]
    expected = [one_by_one("holdem", *each) for each in spots[:30]]
    monkeypatch.setattr("handrank.judging.equity.compute.simulate", pytest.fail)
    tables = handrank.solve("holdem", lines).tables
    assert [table.line for table in tables] == list(range(1, len(lines) + 1))
    assert [[hand.equity for hand in table.hands] for table in tables[:30]] == expected


def may_have_alike_hands(game):
    return game.whole_sizes and not (game.deals_up or game.second_half)


@pytest.mark.parametrize("game", cases(filter(may_have_alike_hands, EVERY_GAME)))
def test_a_long_table_is_judged_as_a_short_one_is(game, monkeypatch):
    random, deck, size = Random(5), game.deck, game.whole_sizes[:3][-1]
    hands = [random_cards(random, game, size) for _ in range(40)]
    suits = sorted({deck.suit_of(card) for card in deck.cards})
    swap = dict(zip(suits, reversed(suits), strict=True))
    hands += [random.sample(deck.with_suits(hand, swap), size) for hand in hands]
    lines = [game.deck.write(hand) for hand in hands * 3]
    expected = handrank.solve(game, lines, explain=True)
    monkeypatch.setattr(places, "MANY_HANDS", 2)
    result = handrank.solve(game, lines, explain=True)
    assert (result.to_dict(), str(result)) == (expected.to_dict(), str(expected))
    assert result._view._showdown.alike
    # Rows must come in batches too, wherever hands go by their ranks and flushes.
    is_plain = not (deck.wild or deck.has_copies or deck.endless or game.ordered or game.scoring)
    if is_plain and game.plays_any and memo_of(game).needs_only_outlines:
        assert column_slices_of(result.hands)


@pytest.mark.slow
@pytest.mark.parametrize("options", ["", "--explain", "--trials 5 --seed 1"])
@pytest.mark.parametrize("output", ["csv", "json", "text"])
def test_a_long_table_is_printed_as_a_short_one_is(solve, monkeypatch, output, options):
    random, deck = Random(6), [rank + suit for rank in "2345TJQKA" for suit in "dhs"]
    names = ["", "", "=Ann: ", '"Bo" Jr: ']
    file = "\n".join(random.choice(names) + " ".join(random.sample(deck, 7)) for _ in range(500))
    expected = solve(f"holdem in.txt --format {output} {options}", file)
    monkeypatch.setattr(places, "MANY_HANDS", 2)
    monkeypatch.setattr("handrank.judging.showdown.alike_hands._ROWS_AT_ONCE", 64)
    assert solve(f"holdem in.txt --format {output} {options}") == expected
    result = handrank.solve("holdem", Path("in.txt"))
    assert (expected.status, bool(column_slices_of(result.hands))) == (0, True)
    assert pickle.loads(pickle.dumps(result)) == result
