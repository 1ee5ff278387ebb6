from collections import defaultdict
from math import comb

import parametrize_from_file as pff
import pytest

import handrank
import support
from handrank.engine.effort import Effort
from handrank.engine.job import BREAKDOWN, FLOPS
from handrank.errors import ignore
from handrank.reading.library import read_one_spot
from handrank.studying.flops import flops_of
from handrank.studying.studies import study_of
from studied_games import game_named


def small_table(ruleset, hands, ranks):
    """Every card that is not of these ranks is dead."""
    game = game_named(ruleset)
    cards = [card for card in game.deck.spellings.values() if card[0] not in ranks]
    return game, hands.split(), "", " ".join(cards)


@pytest.mark.slow
@pff.parametrize(key="small_tables", schema=pff.defaults(ruleset="holdem"))
def test_every_method_gives_each_flop_its_equities(ruleset, hands, ranks):
    game, hands, _, dead = spot = small_table(ruleset, hands, ranks)
    table, methods = read_one_spot(*spot, ignore), support.methods_for(*spot, wants=FLOPS)
    assert ("sweep" in methods) == (len(hands) == 2)
    first, *others = (flops_of(game, table, Effort(exact=True, method=it)) for it in methods)
    for other in others:
        assert [(it.board, it.count) for it in other.flops] == [
            (it.board, it.count) for it in first.flops
        ]
        for ours, theirs in zip(first.flops, other.flops, strict=True):
            assert [ours.chance, *ours.equities] == pytest.approx([theirs.chance, *theirs.equities])
    for flop in first.flops[:: len(first.flops) // 4]:
        plain = support.equity_by("plain", game, hands, flop.board, dead, exact=True)
        assert flop.equities == pytest.approx([hand.equity for hand in plain.hands])


@pytest.mark.slow
@pff.parametrize(key="small_tables", schema=pff.defaults(ruleset="holdem"))
def test_every_method_gives_one_study_before_the_flop(ruleset, hands, ranks):
    game, *_ = spot = small_table(ruleset, hands, ranks)
    table, methods = read_one_spot(*spot, ignore), support.methods_for(*spot, wants=BREAKDOWN)
    first, *others = (study_of(game, table, Effort(exact=True, method=it)) for it in methods)
    assert (methods[0], len(methods) > 1) == ("each deal", True)
    for other in others:
        assert (other.deals, other.ties) == (first.deals, first.ties)
        for ours, theirs in zip(first.hands, other.hands, strict=True):
            for part in "by_combination", "by_class", "chances", "ends":
                assert getattr(ours, part) == pytest.approx(getattr(theirs, part))


def test_ordinary_ranges_have_1755_flops_that_add_up_to_the_whole():
    hands = ["QQ+,AKs:0.5", "99-77,KQs"]
    found, whole = handrank.flops("holdem", hands), handrank.equity("holdem", hands, exact=True)
    assert (found.exact, len(found.flops)) == (True, 1755)
    assert sum(flop.count for flop in found.flops) == comb(52, 3)
    textures = {each.name: each for each in found.textures}
    for parts in found.flops, [textures[name] for name in ("rainbow", "two-tone", "monotone")]:
        equity = sum(each.chance * each.equities[0] for each in parts)
        assert equity == pytest.approx(whole.hands[0].equity, abs=1e-12)
    paired = [flop for flop in found.flops if len({card[0] for card in flop.board}) == 2]
    assert textures["paired"].chance == pytest.approx(sum(flop.chance for flop in paired))


def test_a_sample_is_within_its_margins():
    spot = {"ruleset": "shortdeck", "hands": ["AKs,QQ", "JTs,99"]}
    exact, sample = handrank.flops(**spot), handrank.flops(**spot, trials=400_000, seed=1)
    right = {flop.board: flop.equities[0] for flop in exact.flops}
    inside = [abs(it.equities[0] - right[it.board]) <= it.margins[0] for it in sample.flops]
    assert 0.9 < sum(inside) / len(inside) < 1


@pytest.mark.slow
def test_a_study_before_the_flop_is_exact():
    study = handrank.study("holdem", ["random", "random"])
    assert study.exact
    assert study.hands[0].by_class["AA"] == pytest.approx(0.852037, abs=1e-6)


def test_a_sample_pools_hands_that_differ_only_in_suits():
    seat = handrank.study("omaha", ["AAKK", "random"], trials=20_000, seed=1).hands[0]
    by_suits = defaultdict(set)
    for name, equity in seat.by_combination.items():
        by_suits[len(set(name[1::2]))].add((equity, seat.margins["by_combination"][name]))
    assert [len(each) for each in by_suits.values()] == [1, 1, 1]
    assert all(0.005 < margin < 0.03 for [(_, margin)] in by_suits.values())


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(f"flops {arguments}")
    assert (run.status, run.out) == (2, "")
    assert says in run.err


def hits_from_studies(game, hands, dead, flops):
    """Adds up what `study` finds on each flop."""
    totals = [defaultdict(float) for _ in hands]
    for flop in flops:
        study = handrank.study(game, hands, flop.board, dead, exact=True)
        for total, hand in zip(totals, study.hands, strict=True):
            for name, share in (hand.features | hand.holds).items():
                total[name] += flop.chance * share
    return totals


@pytest.mark.slow
@pff.parametrize(key=["small_tables", "other_decks"], schema=pff.defaults(ruleset="holdem"))
def test_the_hits_are_those_of_a_study_on_each_flop(ruleset, hands, ranks):
    game, hands, _, dead = small_table(ruleset, hands, ranks)
    found = handrank.flops(game.ruleset, hands, dead=dead, exact=True)
    assert found.hits_margin is None
    expected = hits_from_studies(game.ruleset, hands, dead, found.flops)
    for hits, totals in zip(found.hits, expected, strict=True):
        assert hits == pytest.approx(totals, abs=1e-9)


def test_a_pocket_pair_flops_a_set_as_often_as_it_should():
    [hits, _] = handrank.flops("shortdeck", ["9s9h", "AsKs"]).hits
    # Of the 32 cards left, two are nines. The other two cards of the flop must not be a pair.
    unpaired = comb(30, 2) - (6 * comb(4, 2) + 2 * comb(3, 2))
    assert hits["set"] == pytest.approx(2 * unpaired / comb(32, 3))


@pytest.mark.slow
def test_sampled_hits_are_within_their_margin(monkeypatch):
    spot = "shortdeck", ["AKs,QQ:0.5", "AQ,99", "Ah?"]
    dead = [rank + suit for rank in "678" for suit in "cdhs"]
    exact = handrank.flops(*spot, dead=dead, exact=True)
    sample = handrank.flops(*spot, dead=dead, trials=50_000, seed=1)
    monkeypatch.setattr("handrank.studying.hits._MOST_PAIRS", 0)
    too_wide = handrank.flops(*spot, dead=dead, exact=True)
    assert (exact.hits_margin, too_wide.exact) == (None, True)
    for sampled in sample, too_wide:
        assert "These are sampled" in str(sampled)
        for ours, right in zip(sampled.hits, exact.hits, strict=True):
            assert ours == pytest.approx(right, abs=1.5 * sampled.hits_margin)
            assert ours != right
