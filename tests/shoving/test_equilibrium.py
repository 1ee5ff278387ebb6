"""The solver's ranges, values and gap, against a game that is played apart from it."""

import numpy as np
import parametrize_from_file as pff
import pytest
from more_itertools import sliced

import handrank
from handrank import FLUSH, HIGH_CARD, PAIR, TRIPS, Ruleset
from true_push_fold import TrueGame


class Tiny(Ruleset):
    ranks = "TJQKA"
    suits = "hds"
    size = 3
    spare = 1
    wheel = False
    ladder = (HIGH_CARD, PAIR, FLUSH, TRIPS)
    hole = (2,)
    board = 2


class TinyBoard(Tiny):
    ranks = "JQKA"
    board = 1


@pytest.mark.slow
@pff.parametrize(schema=pff.cast(spot=eval))
def test_heads_up_against_every_deal(spot):
    game = TrueGame(Tiny, **spot)
    game.play_every_deal()
    result = game.result
    assert [player.value for player in result.players] == pytest.approx(game.values)
    assert result.gap == pytest.approx(game.gap, abs=1e-8)
    assert game.gap < 0.0003
    assert result.seed is None
    for decision, found in zip(game.ranges, result.decisions, strict=True):
        gains = game.gain_sums[decision] / game.reach_sums[decision]
        assert list(found.gains.values()) == pytest.approx(gains, abs=1e-6)


@pytest.mark.slow
@pff.parametrize(schema=pff.cast(spot=eval))
def test_three_all_in_against_every_deal(spot):
    """If no one folds before the last player, the solver's game is the true one."""
    game = TrueGame(TinyBoard, **spot, shoves="BTN: random", calls="SB: random")
    game.play_every_deal()
    [overcall] = [found for found in game.result.decisions if found.facing == (1, 2)]
    gains = game.gain_sums[2, (0, 1)] / game.reach_sums[2, (0, 1)]
    assert list(overcall.gains.values()) == pytest.approx(gains, abs=0.01 * np.ptp(gains))
    assert [player.value for player in game.result.players] == pytest.approx(game.values, rel=2e-3)
    assert game.result.seed == 0


@pytest.mark.slow
@pff.parametrize(schema=pff.cast(spot=eval, deals=int, most=float))
def test_a_best_reply_in_the_true_game(ruleset, spot, deals, most):
    game = TrueGame(ruleset, **spot)
    game.play_random_deals(deals)
    assert game.gap < most
    assert [player.value for player in game.result.players] == pytest.approx(game.values, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("stack", [4, 17])
def test_an_exact_best_reply_heads_up(stack):
    """A sample would be too rough for this limit, so the equities come from `study`."""
    shove, call = handrank.pushfold("holdem", [stack, stack]).decisions
    combos = {hand: list(handrank.narrow("holdem", hand).weights) for hand in shove.hands}
    for own, other in (shove, call), (call, shove):
        study = handrank.study("holdem", ["random", other.range], exact=True)
        weights = handrank.narrow("holdem", other.range).weights
        missed = 0
        for hand, equity in study.hands[0].by_class.items():
            first, second = sliced(combos[hand][0], 2)
            live = [w for combo, w in weights.items() if first not in combo and second not in combo]
            all_in = sum(live) / 1225
            showdown = (2 * equity - 1) * stack
            if own is shove:
                gain = all_in * showdown + (1 - all_in) + 0.5
            else:
                gain = all_in * (showdown + 1)
            missed += (max(gain, 0) - own.hands[hand] * gain) * len(combos[hand]) / 1326
        assert missed < 0.0003


@pytest.mark.slow
def test_the_published_figures_for_ten_big_blinds():
    result = handrank.pushfold("holdem", [10, 10])
    assert [decision.share for decision in result.decisions] == pytest.approx(
        [0.583, 0.374], abs=0.001
    )
    assert result.players[0].value == pytest.approx(10 - 0.0454, abs=0.0001)


@pytest.mark.slow
@pff.parametrize(schema=pff.cast(spot=eval, decisions=eval))
def test_who_decides(spot, decisions):
    result = handrank.pushfold(Tiny, **spot)
    assert [(found.name, *found.facing) for found in result.decisions] == decisions
    chips = sum(player.value for player in result.players)
    assert chips == pytest.approx(sum(spot["stacks"]), abs=1e-5)


@pff.parametrize(schema=pff.cast(spot=eval, value=float))
def test_a_short_stack_wins_only_what_it_matched(spot, value):
    """With no decision, or none that is called, two random hands each win half the time."""
    assert handrank.pushfold(Tiny, **spot).players[-1].value == pytest.approx(value)


def test_a_player_who_is_held_is_left_out_of_the_gap():
    result = handrank.pushfold(Tiny, [10, 10], calls={"BB": "AA"})
    shove, call = result.decisions
    assert (shove.held, call.held, call.range, shove.range) == (False, True, "AA", "random")
    assert call.gains["KK"] > 0
    assert result.gap == 0


def test_a_turn_that_never_comes_is_played_as_against_any_two_cards():
    _, after_none = handrank.pushfold(Tiny, [10, 10], shoves="SB: none").decisions
    _, after_any = handrank.pushfold(Tiny, [10, 10], shoves="SB: random").decisions
    assert after_none.hands == after_any.hands
    assert after_none.gains == pytest.approx(after_any.gains)


def test_the_same_input_gives_the_same_output_and_a_seed_changes_it():
    def solve(**options):  # A new instance shares nothing with an earlier one.
        return handrank.pushfold(Tiny(), [4, 9, 6], **options).to_dict()

    assert solve() == solve()
    assert solve()["players"] != solve(seed=1)["players"]


def test_each_range_reads_back_as_its_hands():
    for decision in handrank.pushfold(Tiny, [9, 5, 12], prizes=[70, 30]).decisions:
        held = handrank.pushfold(Tiny, [9, 9], shoves={"SB": decision.range or "none"})
        assert held.decisions[0].hands == pytest.approx(decision.hands)
