"""The quick readers must give what the full one does, or nothing."""

from contextlib import ExitStack
from random import Random
from unittest.mock import patch

import pytest

from handrank import InputError
from handrank.errors import ignore
from handrank.reading import clean
from handrank.reading.clean import clean_hand, clean_spot
from handrank.reading.files.layout import read_layout
from handrank.reading.library import read_known_hand, read_one_spot
from handrank.reading.source import from_text
from handrank.registry import find

RANGES = ["QQ+,AKs", "KJ,AKs", "T9s+", "A9s-A6s", "AsKs,QdQc", "AA", "AK"]
ODDITIES = ["As", "2c ?", "", "AsAs", "10s 9s", "JC,AA", "random", "Al,AA+", "none", "? 8s"]
NAMES = ["Ann", "Bo Li", "Player 22", "user7", "Thad", "Baord", "hands", "Pot", "Cy folds", "JD"]


def written(random, cards):
    return random.choice([str, str.lower])(random.choice(["", " ", ","]).join(cards))


@pytest.mark.parametrize("name", ["holdem", "omaha", "shortdeck"])
def test_a_clean_table_is_read_as_in_full(name):
    game, random, clean_ones = find(name), Random(1), 0
    for _ in range(300):
        deck = iter(game.deck.spell(random.sample(game.deck.cards, 20)))
        sizes = [game.dealt_size] * random.choice([2, 3]) + [random.choice([0, 3, 5]), 1]
        texts = [written(random, [next(deck) for _ in range(size)]) for size in sizes]
        if random.random() < 0.4:
            texts[random.randrange(len(texts))] = random.choice(RANGES * 3 + ODDITIES)
        if random.random() < 0.2:
            texts[0] = f"{random.choice(NAMES)}: {texts[0]}"
        *hands, board, dead = texts
        if table := clean_spot(game, hands, board, dead):
            clean_ones += 1
            assert table == read_one_spot(game, iter(hands), board, dead, notify=pytest.fail)
    assert 120 < clean_ones < 300


def layout_or_error(game, text):
    try:
        return read_layout(game, from_text(text), [], ignore)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(
    ("name", "header", "form", "size"),
    [
        ("draw", "", "{name}: {a}", 5),
        ("draw", "name,hand", "{name},{a}", 5),
        ("draw", "", "{name}: {a}  White: {b}", 5),
        ("holdem", "", "{name}: {a} vs Di: {b}", 7),
        ("holdem", "", "{a}; {b}; board: {flop}", 2),
        ("omaha", "", "Ann: {a}; Bo: {b}; flop {flop}", 4),
        ("holdem", "board|hero|villain", "{flop}|{a}|{b}", 2),
    ],
)
def test_long_files_are_read_as_in_full(name, header, form, size):
    game, random, taken = find(name), Random(2), []

    def line(player, between):
        cards = game.deck.spell(random.sample(game.deck.cards, 2 * size + 3))
        a, b, flop = map(between.join, (cards[:size], cards[size:-3], cards[-3:]))
        return form.format(name=player, a=a, b=b, flop=flop)

    def noting(quick):
        return lambda *arguments: taken.append(row := quick(*arguments)) or row

    quick_readers = {
        "clean.named_hands": clean.named_hands,
        "files.columns.named_hands": clean.named_hands,
        "clean.AlikeLines.row": clean.AlikeLines.row,
    }
    for player in NAMES:
        for between in "", " ":
            text = "\n".join([header, *(line(player, between) for _ in range(8))])
            found = []
            for replace in noting, lambda quick: lambda *_: []:
                with ExitStack() as stack:
                    for place, quick in quick_readers.items():
                        stack.enter_context(patch(f"handrank.reading.{place}", replace(quick)))
                    found.append(layout_or_error(game, text))
            assert found[0] == found[1]
    assert sum(map(bool, taken)) > 60


@pytest.mark.parametrize("name", ["holdem", "omaha", "stud", "camel", "cribbage", "joker"])
def test_a_clean_hand_is_read_as_in_full(name):
    game, random, clean_ones = find(name), Random(3), 0
    for _ in range(400):
        cards = game.deck.spell(random.choices(game.deck.cards, k=random.randint(1, 9)))
        own = random.choice([len(cards), game.dealt_size])
        form = random.choice([list, " ".join, "".join])
        hand, board = form(cards[:own]), form(cards[own:]) or ""
        if found := clean_hand(game, hand, board):
            clean_ones += 1
            assert (list(found[0]), found[1]) == read_known_hand(game, hand, board)
    assert 10 < clean_ones < 400
