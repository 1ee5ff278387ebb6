"""The rake, the units, cash-outs, and which hands are the same."""

import json
from random import Random

import parametrize_from_file as pff
import pytest

from random_histories import as_ohh, play
from support import ROOT

NIGHT = (ROOT / "inputs" / "night.txt").read_text()
SECOND, THIRD = (f"PokerStars{text}" for text in NIGHT.split("PokerStars")[2:])
PHH_START = "variant = 'NT'\nblinds_or_straddles = [1, 2, 0]\nstarting_stacks = [50, 50, 80]\n"
ALL_IN = "p3 cbr 80, p1 cc, p2 f, p1 sm {}, p3 sm {}, d db 2c7h9d, d db 3s, d db Jh"
PLAYS = {
    "a walk": "p3 f, p1 f",
    "aces win": ALL_IN.format("AsAd", "KsKd"),
    "a tie": ALL_IN.format("AsKd", "AdKs"),
    "one mucks": ALL_IN.format("????", "KsKd"),
    "both hide": ALL_IN.format("????", "????"),
    "shown later": ALL_IN.format("????", "KsKd") + ", p1 sm AsAd",
}


def phh(actions, fields=""):
    return f"{PHH_START}actions = {PLAYS[actions].split(', ')}\n{fields}\n"


@pff.parametrize(schema=pff.defaults(fields="", says=""))
def test_payouts_in_phh(solve, actions, fields, nets, says):
    run = solve("review in.txt --format json", phh(actions, fields))
    [hand] = run.json["hands"]
    assert [player["net"] for player in hand["players"]] == list(map(float, nets.split()))
    assert says in run.err if says else run.err == ""


def test_the_rake_in_phh_comes_off_an_all_in(reviewed):
    [whole] = reviewed(phh("aces win")).hands
    [raked] = reviewed(phh("aces win", "winnings = [99, 0, 0]")).hands
    share = (whole.players[0].expected + 50) / 102
    assert raked.players[0].expected == pytest.approx(share * 99 - 50)


@pff.parametrize
def test_units_in_phh(reviewed, fields, unit):
    assert reviewed(phh("a walk", fields)).hands[0].unit == unit


@pytest.mark.parametrize("field", ["hand = {}", "time = 20:0{}:00", "day = {}", "table = '{}'"])
def test_what_tells_hands_apart_in_phh(reviewed, field):
    found = reviewed("".join(phh("aces win", field.format(number)) for number in (1, 2, 1)))
    assert (found.read, found.repeats) == (2, 1)


def test_hands_with_nothing_but_titles_to_tell_them_apart(reviewed):
    for actions, read in ("a walk", 2), ("aces win", 1):
        found = reviewed("".join(f"[{number}]\n{phh(actions)}" for number in (1, 2, 1)))
        assert (found.read, found.repeats) == (read, 3 - read)


@pytest.mark.parametrize(
    ("old", "new", "repeats"),
    [
        ("2025/03/07 20:02:00 ET", "2025/03/08 2:02:00 CET [2025/03/07 20:02:00 ET]", 1),
        ("20:02:00", "20:07:00", 0),
        ("Kitchen", "Shed", 0),
    ],
)
def test_what_tells_a_rooms_hands_apart(reviewed, old, new, repeats):
    assert reviewed(SECOND + SECOND.replace(old, new)).repeats == repeats


@pytest.mark.parametrize("key", ["table_name", "start_date_utc"])
def test_what_tells_hands_apart_in_ohh(reviewed, key):
    hand = json.loads(as_ohh(play(Random(1), 1)))["ohh"]
    found = reviewed("\n".join(json.dumps({"ohh": hand | {key: value}}) for value in "aba"))
    assert (found.read, found.repeats) == (2, 1)


@pytest.mark.parametrize("name", ["Ann", "Bo"])
@pytest.mark.parametrize(
    "line",
    [
        ": Chooses to EV Cashout",
        ": Receives Cashout ($30)",
        ": Pays Cashout Risk ($30)",
        ": pay premium of all-in insurance ($4)",
        " cashed out the hand for $30 | Cash Out Fee $0.30",
    ],
)
def test_only_a_player_who_hedges_gives_up_their_luck(reviewed, name, line):
    [plain] = reviewed(THIRD).hands
    [hedged] = reviewed(THIRD.replace("*** SUMMARY", f"{name}{line}\n*** SUMMARY")).hands
    for before, player in zip(plain.players, hedged.players, strict=True):
        assert player.expected == (player.net if player.name == name else before.expected)


def test_a_cash_out_in_ohh(reviewed):
    random = Random(8)
    hands = (play(random, 1, seats=2, shoves=1) for _ in range(100))
    played = next(hand for hand in hands if hand.left[1:] and not hand.streets[-1])
    document = json.loads(as_ohh(played))
    [plain] = reviewed(json.dumps(document)).hands
    document["ohh"]["pots"][0]["player_wins"][0]["cashout_amount"] = "7.5"
    [hedged] = reviewed(json.dumps(document)).hands
    assert plain.players[1].expected != plain.players[1].net
    assert hedged.players[1] == plain.players[1]
    assert hedged.players[0].expected == hedged.players[0].net == 7.5 - played.put_in[0] / 100


def test_the_rooms_chips_in_ohh(reviewed):
    played = play(Random(1), 1, shoves=0)
    hand = json.loads(as_ohh(played))["ohh"]
    hand["rounds"][0]["actions"].insert(0, {"action": "Add to Pot", "amount": 5})
    hand["pots"][0]["amount"] += 5
    hand["pots"][0]["jackpot"] = 5
    [found] = reviewed(json.dumps({"ohh": hand})).hands
    assert sum(pot.size for pot in found.pots) == sum(played.put_in) / 100 + 5


@pff.parametrize(schema=pff.defaults(table="Kitchen"))
def test_a_hidden_rake(solve, stacks, table, is_noted):
    # Ann, Bo and Cy start with 40, 50 and 143, and should end with 43, 49.50 and 140.50.
    first = SECOND.replace(" | Rake $0.25", "").replace("$5.25", "$5.50")
    second = first.replace("#2", "#3").replace("20:02", "20:03").replace("Kitchen", table)
    for old, new in zip(("40", "50", "143"), stacks.split(), strict=True):
        second = second.replace(f"(${old} in", f"(${new} in")
    for text in first + second, second + first:
        run = solve("review in.txt", text)
        assert (run.status, "before the rake" in run.err) == (0, is_noted == "yes")


def test_a_hidden_rake_in_phh(solve):
    first = phh("aces win", "currency = 'USD'\nwinnings = [0, 0, 0]")
    second = phh("a walk", "currency = 'USD'").replace("50, 50, 80", "99, 48, 30")
    assert "before the rake" in solve("review in.txt", first + second).err


def test_a_stated_rake_is_trusted_among_new_opponents(solve):
    first = SECOND.replace("Rake $0.25", "Rake $0").replace("$5.25", "$5.50")
    second = first.replace("#2", "#3").replace("Cy", "Di")
    assert solve("review in.txt", first + second.replace("($40", "($42.75")).err == ""
