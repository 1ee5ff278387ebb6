"""Every room's history of the same hands gives the same money, actions and figures."""

import csv
import io
from itertools import pairwise
from random import Random

import parametrize_from_file as pff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from random_histories import (
    CHIP,
    GAMES,
    PLAIN_NAMES,
    as_coinpoker,
    as_ignition,
    as_ohh,
    as_phh,
    as_pokernow,
    as_room_text,
    as_winamax,
    play,
)

ODD_NAMES = ["Ann", "Ann Lee", "[Bo] (2)", "12345", "José", 'Di "D" @ x', "folds"]
POSITIONS = ["UTG", "HJ", "CO", "BTN"]


def each_hand(write):
    return lambda hands: "".join(map(write, hands))


WRITERS = {
    "stars": each_hand(as_room_text),
    "another name": lambda hands: WRITERS["stars"](hands).replace("PokerStars", "Club88"),
    "coinpoker": each_hand(as_coinpoker),
    "winamax": each_hand(as_winamax),
    "ignition": each_hand(as_ignition),
    "pokernow": as_pokernow,
    "ohh": each_hand(as_ohh),
    "phh": each_hand(as_phh),
}
WITHOUT_RAKE = ("pokernow", "phh")


def positions_of(hand):
    players = len(hand.names)
    return ["BB", "SB"] if players == 2 else ["SB", "BB", *POSITIONS[6 - players :]]


@pytest.mark.slow
@settings(max_examples=8)
@given(
    st.integers(0, 10**6), st.sampled_from(sorted(GAMES)), st.sampled_from([PLAIN_NAMES, ODD_NAMES])
)
def test_random_hands_read_back(reviewed, seed, game, names):
    random = Random(seed)
    hands = [play(random, number, game, names, shoves=0.3) for number in range(5)]
    for room, write in WRITERS.items():
        found = reviewed(write(hands))
        assert (found.read, found.unread, found.disagreements) == (len(hands), (), 0), room
        for ours, hand in zip(found.hands, hands, strict=True):
            assert [player.net for player in ours.players] == hand.nets(room not in WITHOUT_RAKE)
            assert [player.position for player in ours.players] == positions_of(hand), room
            assert [100 * player.stack for player in ours.players] == hand.stacks
            assert (ours.ruleset, ours.big_blind) == (game, 2 * CHIP / 100)


@pytest.mark.parametrize("room", WRITERS)
def test_each_room_keeps_the_actions(reviewed, room):
    random = Random(8)
    for number in range(8):
        hand = play(random, number, shoves=0.4)
        text = WRITERS[room]([hand])
        replay = reviewed(text, hand=f"line:{reviewed(text).hands[0].line}")
        names = [player.name for player in replay.players]
        for street, played in zip(replay.streets, hand.streets, strict=True):
            decisions = [action for action in street.actions if action.action != "post"]
            assert [
                (
                    names.index(action.name),
                    f"{action.action}s",
                    100 * action.amount,
                    100 * action.total,
                )
                for action in decisions
            ] == played


def session(random, is_raked):
    """Plays at one table, where the button moves, and the stacks carry over."""
    stacks = dict.fromkeys(PLAIN_NAMES[:4], 100_000 * CHIP)
    for number in range(12):
        hand = play(random, number, stacks=stacks, shoves=0)
        yield hand
        payouts = zip(hand.names, hand.collected(is_raked), hand.put_in, strict=True)
        first, *others = [(name, stacks[name] + won - put_in) for name, won, put_in in payouts]
        stacks = dict([*others, first])


@pytest.mark.parametrize("room", WRITERS)
def test_each_net_leads_to_the_next_hands_stack(reviewed, room):
    found = reviewed(WRITERS[room](list(session(Random(1), room not in WITHOUT_RAKE))))
    assert found.read == 12
    for hand, following in pairwise(found.hands):
        first, *others = [player.stack + player.net for player in hand.players]
        assert [player.stack for player in following.players] == pytest.approx([*others, first])


@pytest.mark.parametrize("room", ["coinpoker", "ignition"])
def test_only_the_hero_has_totals_where_names_change(reviewed, room):
    hand = play(Random(1), 1, stacks={"Hero": 9 * CHIP, "a1b2c3d4": 9 * CHIP}, shoves=1)
    assert [total.name for total in reviewed(WRITERS[room]([hand])).totals] == ["Hero"]


@pff.parametrize(schema=pff.defaults(holds="True"))
def test_hands(reviewed, text, nets, holds):
    found = reviewed(text)
    [hand] = found.hands
    assert [player.net for player in hand.players] == list(map(float, nets.split()))
    assert eval(holds, {"hand": hand, "found": found}), hand


def test_winamax_in_windows_1252(reviewed):
    text = as_winamax(play(Random(1), 1))
    assert reviewed(text.encode("cp1252")).totals == reviewed(text).totals


def saved_again(log, change=list, **dialect):
    header, *rows = csv.reader(io.StringIO(log))
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *change(rows)])
    return text.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        lambda log: saved_again(log, delimiter=";"),
        lambda log: saved_again(log, delimiter="\t", quoting=csv.QUOTE_ALL),
        lambda log: saved_again(log, reversed),
        lambda log: saved_again(log, lambda rows: [[entry, at, "1E+14"] for entry, at, _ in rows]),
        lambda log: log.replace("entry,at,order", "Friday's game\n\nEntry,At,Order"),
        lambda log: log.partition("\n")[2],
    ],
)
def test_a_log_as_a_spreadsheet_saves_it(reviewed, save):
    log = as_pokernow([play(Random(number), number) for number in range(3)])
    found = reviewed(save(log))
    assert (found.unread, found.totals) == ((), reviewed(log).totals)


def test_a_log_that_is_cut_at_both_ends_costs_only_those_hands(reviewed):
    header, *rows = as_pokernow([play(Random(n), n) for n in range(3)]).splitlines()
    found = reviewed("\n".join([header, *rows[8:-3]]))
    assert ([hand.id for hand in found.hands], len(found.unread)) == (["1"], 2)


def test_cards_with_no_owner_are_out_of_the_deck(reviewed):
    hands = (play(Random(seed), 1, seats=4, shoves=1) for seed in range(100))
    hand = next(hand for hand in hands if 0 not in hand.left and reviewed(as_phh(hand)).all_ins)
    log = as_pokernow([hand])
    shown = log.replace("Your hand is ", f'""{hand.names[0]} @ id1-0"" shows a ')
    hidden = "\n".join(row for row in log.splitlines() if "Your hand" not in row)
    expected = [
        [total.expected for total in reviewed(text).totals] for text in (log, shown, hidden)
    ]
    assert expected[0] == expected[1] != expected[2]
