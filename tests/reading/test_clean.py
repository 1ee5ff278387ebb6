"""The quick readers must give what the full one does, or nothing."""

from random import Random

import pytest

from handrank import InputError
from handrank.errors import ignore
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
def test_a_clean_spot_is_read_as_in_full(in_full, name):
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
        if spot := clean_spot(game, hands, board, dead):
            clean_ones += 1
            with in_full(game, texts):
                assert spot == read_one_spot(game, hands, board, dead, notify=pytest.fail)
    assert 120 < clean_ones < 300


def layout_or_error(game, lines):
    try:
        return read_layout(game, from_text("\n".join(lines)), [], ignore)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(
    ("name", "header", "form", "size"),
    [
        ("draw", "", "{a}", 5),
        ("draw", "", "{a} 140", 5),
        ("draw", "hand,bid", "{a},140", 5),
        ("draw", "", "{a} {b}", 5),
        ("holdem", "", "{a}; {b}", 7),
        ("draw", "", "{name}: {a}", 5),
        ("draw", "name,hand", "{name},{a}", 5),
        ("draw", "", "{name}: {a}  White: {b}", 5),
        ("holdem", "", "{name}: {a} vs Di: {b}", 7),
    ],
)
def test_a_clean_row_is_read_as_in_full(in_full, tokenised, name, header, form, size):
    game, random, clean_ones = find(name), Random(2), 0

    def line(player, between):
        cards = game.deck.spell(random.sample(game.deck.cards, 2 * size))
        return form.format(name=player, a=between.join(cards[:size]), b=between.join(cards[size:]))

    for player in NAMES:
        for between in "", " ":
            lines = [line(player, between)]
            tokenised.clear()
            quick = layout_or_error(game, [header, *lines])
            clean_ones += lines[0] not in tokenised
            with in_full(game, lines):
                assert layout_or_error(game, [header, *lines]) == quick
    assert clean_ones >= 8


@pytest.mark.parametrize("name", ["holdem", "omaha", "stud", "camel", "cribbage", "joker"])
def test_a_clean_hand_is_read_as_in_full(in_full, name):
    game, random, clean_ones = find(name), Random(3), 0
    for _ in range(400):
        cards = game.deck.spell(random.choices(game.deck.cards, k=random.randint(1, 9)))
        own = random.choice([len(cards), game.dealt_size])
        form = random.choice([list, " ".join, "".join])
        hand, board = form(cards[:own]), form(cards[own:]) or ""
        if found := clean_hand(game, hand, board):
            clean_ones += 1
            texts = [text if isinstance(text, str) else " ".join(text) for text in (hand, board)]
            with in_full(game, texts):
                assert (list(found[0]), found[1]) == read_known_hand(game, hand, board)
    assert 10 < clean_ones < 400
