"""A player's figures, the biggest pots, and one hand by itself."""

import re
import shlex
from random import Random
from statistics import fmean

import parametrize_from_file as pff
import pytest

import handrank
from random_histories import CHIP, as_phh, as_pokernow, as_room_text, play
from support import ROOT

NIGHT = (ROOT / "inputs" / "night.txt").read_text()


def test_the_figures_of_random_hands(reviewed):
    random = Random(3)
    hands = [play(random, number, seats=6, shoves=0.05) for number in range(150)]
    found = reviewed("".join(map(as_room_text, hands)), player="Ann")
    vpip = []
    pfr = []
    three_bet = []
    for hand in hands:
        ann = hand.names.index("Ann")
        verbs = [verb for _, verb, _, _ in hand.streets[0]]
        turns = [turn for turn, action in enumerate(hand.streets[0]) if action[0] == ann]
        if turns:
            vpip.append(any(verbs[turn] in ("calls", "raises") for turn in turns))
            pfr.append(any(verbs[turn] == "raises" for turn in turns))
        three_bet += [
            verbs[turn] == "raises" for turn in turns if verbs[:turn].count("raises") == 1
        ]
    [total] = found.totals
    assert [total.vpip, total.pfr, total.three_bet] == [fmean(vpip), fmean(pfr), fmean(three_bet)]
    assert 0 < total.three_bet < 1

    per_100 = 100 / len(hands) / (2 * CHIP / 100)
    assert total.bb_per_100 == pytest.approx(total.net * per_100)
    assert total.expected_bb_per_100 == pytest.approx(total.expected * per_100)
    assert [row.position for row in found.positions] == ["UTG", "HJ", "CO", "BTN", "SB", "BB"]
    rates = [row.bb_per_100 for row in found.positions]
    assert fmean(rates, [row.hands for row in found.positions]) == pytest.approx(total.bb_per_100)


def test_the_graph_follows_the_times(solve):
    def graph(text):
        return re.findall(
            "<polyline.*", solve("review in.txt --player Ann --format html", text).out
        )

    newest_first = "".join(f"PokerStars{hand}\n" for hand in NIGHT.split("PokerStars")[:0:-1])
    assert graph(newest_first) == graph(NIGHT) != []


@pytest.mark.parametrize(
    "write",
    [
        lambda hands: "".join(map(as_room_text, hands)),
        lambda hands: "".join(map(as_phh, hands)),
        lambda hands: as_pokernow(hands[:5]) + as_pokernow(hands[5:]),
    ],
    ids=["numbered", "with no numbers", "with numbers that repeat"],
)
def test_each_of_the_biggest_pots_opens(solve, write):
    random = Random(4)
    hands = [play(random, number % 5) for number in range(10)]
    text = solve("review in.txt", write(hands)).out
    commands = re.findall("^  solve (review .*)", text, re.MULTILINE)
    opened = [solve(f"{command} --format json").json for command in commands]
    sizes = [100 * sum(pot["size"] for pot in hand["pots"]) for hand in opened]
    assert sizes == sorted((sum(hand.put_in) for hand in hands), reverse=True)[:5]


def test_one_hand_has_each_streets_pot_equities_and_pot_odds(reviewed):
    preflop, flop, turn, river = reviewed(NIGHT, hand="#3").streets
    equity = handrank.equity("holdem", ["Th9h", "KsKd"], board="Jh8h2s").hands[0].equity
    assert flop.equities["Ann"] == equity
    assert (preflop.pot, turn.pot, river.pot, turn.actions) == (0, 86, 86, ())
    call = flop.actions[-1]
    assert (call.action, call.need) == ("call", call.amount / 86)


def test_a_short_call_can_win_only_what_it_matches(reviewed):
    hand = play(Random(1), 1, stacks={"Ann": 50 * CHIP, "Bo": 10 * CHIP, "Cy": 50 * CHIP})
    hand.ante = 0
    raises = [(2, "raises", 50 * CHIP, 50 * CHIP), (0, "folds", 0, CHIP)]
    hand.streets = [[*raises, (1, "calls", 8 * CHIP, 10 * CHIP)], [], [], []]
    hand.left = [1, 2]
    preflop, flop, *_ = reviewed(as_phh(hand), hand="line:1").streets
    assert preflop.actions[-1].need == 8 / 21
    assert flop.pot == 21 * CHIP / 100
    # The folded cards are known in this format, so they are dead.
    cards = ["".join(own) for own in hand.cards]
    equity = handrank.equity("holdem", cards[1:], hand.board[:3], dead=cards[0]).hands[0].equity
    assert flop.equities == pytest.approx({"Bo": equity, "Cy": 1 - equity})
    at_the_call = handrank.equity("holdem", cards[1:], dead=cards[0]).hands[0].equity
    assert preflop.actions[-1].equity == pytest.approx(at_the_call) != preflop.equities["Bo"]


@pytest.mark.parametrize("given", ["Bo: KK+", ["Bo:KK+"], {"Bo": ["KK", "AA"]}])
def test_a_range_puts_the_players_own_cards_back(reviewed, given):
    flop = reviewed(NIGHT, hand=3, range=given).streets[1]
    equity = handrank.equity("holdem", ["Th9h", "KK+"], board="Jh8h2s").hands[0].equity
    assert flop.equities["Ann"] == pytest.approx(equity)


def test_the_page_of_a_hand_names_no_file_or_command(solve):
    text = NIGHT.replace("Bo", "<b>: x")
    page = solve(
        f"review in.txt --hand 3 --range {shlex.quote('<b>: x: 15%')} --format html",
        text.replace("<b>: xard", "Board"),
    ).out
    assert ("J♥" in page, "15% is" in page) == (True, True)
    assert not any(word in page for word in ("in.txt", "solve ", "<b>"))


@pff.parametrize
def test_refusals(solve, tmp_path, arguments, says):
    (tmp_path / "other.txt").write_text(NIGHT.replace("2025/", "2024/"))
    run = solve(f"review {arguments}", NIGHT)
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())
