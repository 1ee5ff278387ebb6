"""Random deals, written in random styles, are read as they were meant or are refused."""

import csv
import io
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrank import InputError, registry
from handrank.errors import ignore
from handrank.reading.files.layout import read_layout
from handrank.reading.source import from_text

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SIGNS = dict(zip("cdhs", "♣♦♥♠", strict=True))
NUMBERS = dict(zip("TJQKA", ["10", "11", "12", "13", "14"], strict=True))
SPELLINGS = [
    str,
    str.upper,
    str.lower,
    lambda card: NUMBERS.get(card[0], card[0]) + card[1],
    lambda card: card[0] + SIGNS.get(card[1], card[1]),
    lambda card: SIGNS.get(card[1], card[1]) + card[0],
]
JOINS = [
    " ".join,
    "  ".join,
    "".join,
    ", ".join,
    ".".join,
    str,
    lambda cards: f"[{' '.join(cards)}]",
]
NAMES = ["Ann", "Bo", "Rivera", "Player #1", "Mary Ann", "Hero"]
LABELS = {
    "board": ["Board", "board", "Community cards", "Board (turn)", "Table", "COMMON CARDS"],
    "dead": ["Dead", "dead cards", "Burnt", "Folded", "Mucked"],
}
LABEL_FORMS = ["{}: {}", "**{}**: {}", "**{}:** {}", "_{}_: {}", "{} {}", "{}\t{}", "{} - {}"]
MARKS = ["", "", "- ", "* ", "{}. ", "{}) ", "  • ", "> "]
SURROUNDS = ["{}", "Day 7\n\n{}", "```text\n{}\n```", "# caf\xe9\n{}\n\n,,\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
SEATS = {"holdem": 2, "omaha": 4}


def random_deals(random):
    """A game, its layout, and its deals. Each is a list of a label and its cards."""
    game = random.choice(["holdem", "omaha", "draw", "camel"])
    layout = random.choice(["table", "matchups", *["bids"] * (game not in SEATS)])
    deals = []
    for _ in range(1 if layout == "table" else random.randint(2, 3)):
        deck = random.choices("23456789TJQKA", k=52) if game == "camel" else random.sample(DECK, 52)
        hands = 1 if layout == "bids" else 2 if layout == "matchups" else random.randint(2, 3)
        names = NAMES if layout != "bids" and random.random() < 0.7 else [""] * 3
        sizes = [(name, SEATS.get(game, 5)) for name in random.sample(names, hands)]
        if game in SEATS:
            sizes += [("board", random.randint(3, 5)), ("dead", 2)][: random.randint(0, 2)]
        deals.append([(label, [deck.pop() for _ in range(size)]) for label, size in sizes])
    return game, layout, deals


def meaning_of(game, layout, deals):
    def text(label, cards):
        cards = sorted(cards, key=DECK.index) if label == "dead" else cards
        return f"{label}=" * bool(label) + ("" if game == "camel" else " ").join(cards)

    if layout == "bids":
        return " | ".join(f"{text(*hand)} {bid}" for bid, [hand] in enumerate(deals, 101))
    return " // ".join(" | ".join(text(*part) for part in deal) for deal in deals)


def dressed(random, game, layout, deals):
    """The deals as a file's text, in one of the ways that people write them."""
    spell, join = random.choice(SPELLINGS), random.choice(JOINS)
    form, mark = random.choice(LABEL_FORMS), random.choice(MARKS)

    def cards_text(cards):
        return "".join(cards) if game == "camel" else join(list(map(spell, cards)))

    def part_text(label, cards):
        label = random.choice(LABELS.get(label, [label]))
        return form.format(label, cards_text(cards)) if label else cards_text(cards)

    if random.random() < 0.3:
        lines = in_columns(random, layout, [[(k, cards_text(c)) for k, c in d] for d in deals])
    else:
        if layout == "bids":
            gap = random.choice([" ", ",", "\t", ";"])
            lines = [f"{part_text(*hand)}{gap}{bid}" for bid, [hand] in enumerate(deals, 101)]
        elif layout == "table":
            lines = [part_text(*part) for part in deals[0]]
        else:
            gap = random.choice(["; ", " vs "])
            texts = [[part_text(*part) for part in deal] for deal in deals]
            lines = ["; ".join([gap.join(each[:2]), *each[2:]]) for each in texts]
        remark = random.choice(["", "  # As 7", " "])
        lines = [mark.format(number) + line + remark for number, line in enumerate(lines, 1)]
    return random.choice(SURROUNDS).format("\n".join(lines))


def in_columns(random, layout, deals):
    if layout == "bids":
        rows = [{"hand": text, "bid": bid} for bid, [(_, text)] in enumerate(deals, 101)]
    elif layout == "table":
        shared = {label: text for label, text in deals[0] if label in LABELS}
        rows = [{"Player": k, "Hand": text} | shared for k, text in deals[0] if k not in LABELS]
    else:
        rows = [
            {"name1": a, "hand1": first, "name2": b, "hand2": second} | dict(shared)
            for (a, first), (b, second), *shared in deals
        ]
    if random.random() < 0.5:
        rows = [{"": index, "stack": 22} | row for index, row in enumerate(rows)]
    headings, file = list(dict.fromkeys(key for row in rows for key in row)), io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.DictWriter(file, headings, delimiter=random.choice(",;\t|"), quoting=quoting)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().splitlines()


def saved(random, text):
    encoding = random.choice(ENCODINGS[: 4 if max(text) <= "\xff" else 3])
    return text.replace("\n", random.choice(["\n", "\r\n"])).encode(encoding)


@pytest.mark.slow
@settings(max_examples=400)
@given(random=st.randoms(use_true_random=True))
def test_dress_changes_nothing_and_a_damaged_card_is_pointed_at(read, random):
    game, layout, deals = random_deals(random)
    dress = random.getstate()
    text = dressed(random, game, layout, deals)
    assert read(game, saved(random, text)) == meaning_of(game, layout, deals), text

    _, cards = random.choice(random.choice(deals))
    place = random.randrange(len(cards))
    cards[place] = random.choice(["Z" + cards[place][1:], cards[place][:-1] + "z"])
    random.setstate(dress)
    damaged = dressed(random, game, layout, deals)
    pairs = zip(text.split("\n"), damaged.split("\n"), strict=True)
    line = next(number for number, (good, bad) in enumerate(pairs, 1) if good != bad)
    with pytest.raises(InputError, match=rf"line {line}: .*: .*'[^' ]*[zZ][^' ]*'"):
        read(game, saved(random, damaged))


PIECES = [*"    ,,;:|\t\n\n\"'[]()-.*=", "vs", "Ann", "Board", "Dead", "hand", "name", "any", "7"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["holdem", "omaha", "stud", "draw"])
@settings(max_examples=150)
@given(random=st.randoms(use_true_random=True))
def test_no_hand_is_lost_among_any_marks(read, game, random):
    deck, size = random.sample(DECK, 52), SEATS.get(game, 5)
    hands = [[deck.pop() for _ in range(size)] for _ in range(random.randint(1, 3))]
    pieces = [random.choice(["", " "]).join(hand) for hand in hands]
    pieces += random.choices(PIECES, k=random.randint(1, 5))
    text = " ".join(random.sample(pieces, len(pieces)))
    try:
        used = re.findall(r"[2-9TJQKA][cdhs](?![^|]*=)", read(game, text))
    except InputError:
        return
    assert {card for hand in hands for card in hand} <= set(used), text


RANGES = {
    "holdem": ["QQ+,AKs", "A5s-A2s", "KQ:0.5,76s", "JTs+", "K*", "(88,77)@50", "AJ", "87s"],
    "omaha": ["QQ**", "JT98", "KQJ&*h*h*h*h", "JJTTds", "QQ-JJ", "*KKQ"],
}
ODD_NAMES = ["Ed", "Al", "Kat", "J. Smith", "BTN", "UTG+1", "Seat 4", "Bo (SB)", "bob_99", "Zoë"]
ODD_LABELS = {
    "board": ["The board is", "Runout", "board_cards", "Board (so far)", "Shared cards"],
    "dead": ["Exposed", "Removed cards", "Blockers", "Cy folds", "Cy (folded)", "Burned"],
}
ODD_FORMS = ["{} = {}", "{} | {}", "{};{}", "{},{}", '"{}": "{}"', "{} -> {}", "[b]{}[/b]: {}"]
TITLES = ["", "Friday night", "Spot 12", "Week 3: showdowns", "=====", "```", "// AsKs QdQc"]
REMARKS = ["", "", ".", ",", " # AA 75", " // or 7c2d"]
STRAYS = ["{card}", "T9o", "75", "12.5", "Pot: 75", "bets 64", "Qx7z", "bottom 10%"]


def in_any_style(random, game):
    """A table's lines, and what they mean. Some of the styles have two meanings."""
    deck, size = random.sample(DECK, 52), SEATS.get(game, 5)
    spell, join = random.choice(SPELLINGS), random.choice(JOINS)
    form, mark = random.choice(LABEL_FORMS + ODD_FORMS), random.choice(MARKS)

    def dealt(count, order=list):
        cards = order([deck.pop() for _ in range(count)])
        return join(list(map(spell, cards))), " ".join(cards)

    parts, means = [], []
    for name in random.sample(NAMES + ODD_NAMES, random.randint(2, 3)):
        is_range = game in SEATS and random.random() < 0.4
        text, meant = [random.choice(RANGES[game])] * 2 if is_range else dealt(size)
        is_named = random.random() < 0.8
        parts.append(form.format(name, text) if is_named else text)
        name = f"[b]{name}[/b]" if "[b]" in form else name
        means.append(f"{name}={meant}" if is_named else meant)
    for role, count in [("board", 3), ("dead", 2)][: random.randint(0, 2) * (game in SEATS)]:
        text, meant = dealt(
            count, list if role == "board" else lambda it: sorted(it, key=DECK.index)
        )
        label = random.choice(LABELS[role] + ODD_LABELS[role])
        parts.insert(random.randint(0, len(parts)), form.format(label, text))
        means.append(f"{role}={meant}")
    lines = [mark.format(n) + part + random.choice(REMARKS) for n, part in enumerate(parts, 1)]
    return [random.choice(TITLES), *lines], " | ".join(means), deck


def read_or_none(read, game, lines):
    try:
        return read(game, "\n".join(lines))
    except InputError:
        return None


@pytest.mark.slow
@pytest.mark.parametrize("game", ["holdem", "omaha", "draw"])
def test_any_style_gives_the_same_deal_or_a_refusal(read, game):
    random, were_read = Random(20), 0
    for _ in range(300):
        lines, means, _ = in_any_style(random, game)
        found = read_or_none(read, game, lines)
        assert found in (means, None), lines
        were_read += bool(found)
    assert were_read > 255


@pytest.mark.slow
@pytest.mark.parametrize("game", ["holdem", "omaha", "draw"])
def test_a_stray_card_term_or_amount_is_used_or_refused(read, game):
    random, tried = Random(21), 0
    for _ in range(400):
        lines, means, deck = in_any_style(random, game)
        if read_or_none(read, game, lines) != means:
            continue
        stray, index = (
            random.choice(STRAYS if game in SEATS else STRAYS[:-1]).format(card=deck.pop()),
            random.randrange(1, len(lines)),
        )
        text = re.sub(" (#|//) .*", "", lines[index])
        lines[index] = random.choice([f"{stray}\n{text}", f"{text} {stray}", f"{text}\n{stray}"])
        found, tried = read_or_none(read, game, lines), tried + 1
        # Only a card, a term, the range seven-five or a pot may be in a result.
        is_used = found and found != means and re.search(rf"\b{stray}\b(?![^|]*=)", found)
        if found and stray == "Pot: 75":
            layout = read_layout(registry.find(game), from_text("\n".join(lines)), [], ignore)
            is_used = found == means and layout.stakes.pot == 75
        assert found is None or is_used, (lines, found)
    assert tried > 320


INNER_STRAYS = ["Ah", "As", "Ad", "ah", "AH", "JC", "7d", "at", "AT", "T9o", "JJ+", "99", "15%"]


def with_a_word_inside(random, text, word):
    words = text.split(" ")
    words.insert(random.randint(0, len(words)), word)
    return " ".join(words)


def with_a_stray_inside(random, place, stray):
    """A table of hold'em, with the stray among the words of a label, a title or a column."""
    if place == "column":
        heading = random.choice(["bb", "big blind", "call", "note", "", "Bo", "player2", "name"])
        cell = with_a_word_inside(random, random.choice(["", "", "maybe", "is out"]), stray).strip()
        columns = [("hero", "KsKh"), ("villain", "QsQh"), ("board", "2c3c4c")]
        columns.insert(random.randint(1, 3), (heading, cell))
        return "\n".join(map(random.choice(",;\t").join, zip(*columns, strict=True)))
    lines = ["Ann: KsKh", "Bo: QsQh"]
    if place == "title":
        title = random.choice(["Friday night", "Week 3: showdowns", "Notes " * 20 + "and more"])
        return "\n".join([with_a_word_inside(random, title, stray), *lines])
    role = random.choice(list(LABELS))
    label = random.choice([*LABELS[role], *ODD_LABELS[role], "Mary Ann", "Cy (SB)"])
    cards = "2c 3c 4c" if role == "board" and label[:2] not in ("Ma", "Cy") else "2c 3c"
    form = random.choice(LABEL_FORMS + ODD_FORMS)
    lines.insert(random.randint(0, 2), form.format(with_a_word_inside(random, label, stray), cards))
    return "\n".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize("place", ["label", "title", "column"])
@settings(max_examples=300)
@given(random=st.randoms(use_true_random=True), stray=st.sampled_from(INNER_STRAYS))
def test_a_stray_inside_is_shown_or_noted_or_refused(place, random, stray):
    game = registry.find("holdem")
    text = with_a_stray_inside(random, place, stray)
    notes = []
    try:
        layout = read_layout(game, from_text(text), [], notes.append)
    except InputError:
        return
    tables = getattr(layout, "tables", [layout])
    shown = [table.written(game.deck) for table in tables]
    assert re.search(rf"(?i)\b{re.escape(stray)}(?![a-z0-9])", " ".join(shown + notes)), text
