"""Each use of a template must spare the full reader its lines, and give what it would have."""

from random import Random

import pytest

from handrank import InputError
from handrank.deals import UNKNOWN, PackedRows
from handrank.errors import ignore
from handrank.reading.files import layout as layout_module
from handrank.reading.files.layout import read_layout
from handrank.reading.library import read_one_spot
from handrank.reading.source import from_text
from handrank.reading.spot_lists import read_spots
from handrank.reading.template import LETTER_CASES, spelling_of
from handrank.registry import find

HOLDEM = find("holdem")
FILES = [
    ("holdem", "", "{}{}; {}{}; board: {} {} {} {} {}"),
    ("holdem", "", "Board {} {} {} {} {}; Zo\u00eb {}{}; Bo {}{}"),
    ("omaha", "", "Ann: {}{}{}{}; Bo: {}{}{}{}; flop {}{}{}; turn {}; river {}"),
    ("holdem", "board|hero|villain", "{} {} {} {} {}|{}{}|{}{}"),
    ("joker", "", "[{}, {}, {}, {}, {}] vs [{}, {}, {}, {}, {}]"),
]


def filled(game, form, random):
    return form.format(*game.deck.spell(random.sample(game.deck.cards, form.count("{}"))))


def matchups_in(game, lines):
    return read_layout(game, from_text("\n".join(lines)), [], ignore).spots


@pytest.mark.parametrize(("name", "header", "form"), FILES)
@pytest.mark.parametrize("is_long", [False, True])
def test_a_file(in_full, tokenised, monkeypatch, is_long, name, header, form):
    game, random = find(name), Random(1)
    lines = [filled(game, form, random) for _ in range(60)]
    if is_long:
        monkeypatch.setattr(layout_module, "MANY_HANDS", len(lines))
    quick = matchups_in(game, [header, *lines])
    assert isinstance(quick, PackedRows) == is_long
    assert set(tokenised).isdisjoint(lines[2:])
    with in_full(game, lines):
        assert list(quick) == matchups_in(game, [header, *lines])


@pytest.mark.parametrize("is_long", [False, True])
def test_a_card_twice_in_a_line_that_fits(monkeypatch, is_long):
    lines = [filled(HOLDEM, FILES[0][2], Random(seed)) for seed in range(5)]
    if is_long:
        monkeypatch.setattr(layout_module, "MANY_HANDS", len(lines))
    with pytest.raises(InputError, match=r"line 6: .*As appears twice"):
        matchups_in(HOLDEM, [*lines, "AsAs; QdQc; board: 2c 3c 4c 5c 7d"])


@pytest.mark.parametrize("form", ["{}{}{};{}{};{}{}", "{} {} {} {};Ann: {} {};{},{};{}{}"])
def test_the_spots_of_equity_many(in_full, form):
    random, dead = Random(2), "2c"
    lines = [filled(HOLDEM, form, random) for _ in range(60)]
    boards = [random.choice(LETTER_CASES)(line.split(";")[0]) for line in lines]
    spots = [line.split(";")[1:] for line in lines]
    alive = [index for index, line in enumerate(lines) if dead not in line]
    boards, spots = ([items[index] for index in alive] for items in (boards, spots))

    _, [group] = read_spots(HOLDEM, spots, boards, dead)
    assert group.indexes == list(range(len(spots)))
    known = []
    for hands, board in zip(spots, boards, strict=True):
        with in_full(HOLDEM, [*hands, board]):
            spot = read_one_spot(HOLDEM, hands, board, dead)
        known += [card for card in spot.board if card != UNKNOWN]
        known += [card for player in spot.players for card in player.cards]
        assert group.sizes == tuple(len(player.cards) for player in spot.players)
        assert (group.to_come, group.dead) == (spot.board.count(UNKNOWN), spot.dead)
    assert list(group.known) == known


def test_one_line_and_many_are_matched_alike():
    spelling, random = spelling_of(HOLDEM, *LETTER_CASES), Random(3)
    line = "Zo\u00eb: AsKs vs Qd Qc"
    template, _ = spelling.split(line)
    texts = []
    for _ in range(500):
        place = random.randrange(len(line))
        texts.append(line[:place] + random.choice("2Tqh S;\u00e9\u0141") + line[place + 1 :])
    cards, fits = template.read_all(texts)
    for text, row, does_fit in zip(texts, cards.tolist(), fits.tolist(), strict=True):
        own_template, own_cards = spelling.split(text)
        assert does_fit == (own_template == template)
        assert not does_fit or tuple(row) == own_cards
    assert 50 < fits.sum() < 450
