"""A file that goes through arrays must give what it gives line by line."""

import re
from random import Random

import parametrize_from_file as pff
import pytest

import handrank
from handrank.judging import bids
from handrank.judging.showdown import alike_hands, places
from handrank.reading.files import layout as layout_module
from handrank.registry import find

CASES = {"as printed": str, "upper": str.upper, "lower": str.lower}


def random_lines(game, form, case, random, count=60):
    """In a form, `{5}` is five cards with spaces, `{5j}` is five joined, and `{bid}` is a bid."""
    # With a few cards there are ties and flushes; and without suits, hands of digits alone.
    cards = game.deck.cards[:9] * 9 if game.deck.endless else game.deck.cards[-22:]

    def line():
        left = iter(game.deck.spell(random.sample(cards, 20)))

        def filled(found):
            if found[1] == "bid":
                return str(random.choice([0, 7, 23456, 10**30, random.randrange(1000)]))
            between = "" if found[2] else " "
            return CASES[case](between.join(next(left) for _ in range(int(found[1]))))

        return re.sub(r"\{(bid|[0-9]+)(j?)\}", filled, form.replace("TAB", "\t"))

    return [line() for _ in range(count)]


@pytest.fixture
def as_long(monkeypatch):
    """Calling it makes short files count as long. Its list then gets each packed layout."""
    packed, read = [], layout_module._read_long_file

    def noting(*arguments, **options):
        packed.extend(filter(None, [layout := read(*arguments, **options)]))
        return layout

    def start():
        monkeypatch.setattr(layout_module, "_read_long_file", noting)
        monkeypatch.setattr(alike_hands, "_ROWS_AT_ONCE", 16)
        monkeypatch.setattr(bids, "LOAD_SECONDS", 0)
        for module in layout_module, places:
            monkeypatch.setattr(module, "MANY_HANDS", 3)
        return packed

    return start


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(above="", case="as printed", last="", packs="yes"))
def test_every_format_is_the_same(solve, as_long, game, above, form, case, last, packs):
    lines = random_lines(find(game), form, case, Random(1))
    file = "\r\n".join([above, *lines[:9], "", *lines[9:], last])
    forms = ["text", "text --explain", "json", "csv", "html", "course --seed 1"]
    commands = [f"{game} in.txt --format {form}" for form in forms]
    expected = [solve(command, file) for command in commands]
    packed = as_long()
    assert [solve(command) for command in commands] == expected
    assert (bool(packed), expected[0].status) == (packs == "yes", 2 if packs == "error" else 0)


def test_a_deck_with_copies(as_long):
    shoe = type("Shoe", (handrank.Threecard,), {"decks": 2})
    lines = ["As As Kd", "2c 3c 2c", "Qh Jh Th"]
    expected, packed = handrank.solve(shoe, lines), as_long()
    assert (handrank.solve(shoe, lines), len(packed)) == (expected, 1)
    with pytest.raises(handrank.InputError, match=r"line 4.*As appears 3 times"):
        handrank.solve(shoe, [*lines, "As As As"])


@pytest.mark.parametrize(
    ("header", "line"),
    [("name,hand,dead", "Ann,AsKsQsJs9d,Ts"), ("dead,name,hand", "Ts,Ann,AsKsQsJs9d")],
)
def test_a_dead_card_on_each_row_is_not_played(as_long, header, line):
    as_long()
    hands = handrank.solve("holdem", [header, *[line] * 5]).hands
    assert {(hand.name, hand.category) for hand in hands} == {("Ann", "high card")}
