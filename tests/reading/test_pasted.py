"""Every card that the user wrote is used as they meant it, or named in an error."""

import csv
import io
import re
import tracemalloc

import parametrize_from_file as pff
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrank import InputError, evaluate, registry
from handrank.errors import ignore
from handrank.reading.find_layout import read_layout
from handrank.reading.source import from_file
from handrank.rules.layouts import Bids, Table


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Saves text or bytes as a file, and gives its meaning, as test_pasted.nt writes one."""
    path = tmp_path_factory.mktemp("pasted") / "in.txt"

    def meaning(name, content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        ruleset = registry.find(name)
        layout, write = read_layout(ruleset, from_file(str(path)), [], ignore), ruleset.deck.write
        if isinstance(layout, Bids):
            return " | ".join(f"{write(cards)} {amount}" for cards, amount in layout.bids)
        deals = []
        for table in [layout] if isinstance(layout, Table) else layout.tables:
            parts = [(p.name, p.range.text if p.range else write(p.cards)) for p in table.players]
            parts += [("board", write(card for card in table.board if card != "?"))]
            parts += [("dead", write(sorted(table.dead)))]
            deals.append(" | ".join(f"{k}={text}" if k else text for k, text in parts if text))
        return " // ".join(deals)

    return meaning


@pff.parametrize
def test_read(read, ruleset, text, means):
    assert read(ruleset, text) == means


@pff.parametrize
def test_refused(solve, ruleset, text, line, says):
    run = solve(f"{ruleset} in.txt", text)
    assert (run.status, run.out) == (2, "")
    assert f"error: in.txt, line {line}: " in run.err
    assert says in run.err


@pff.parametrize
def test_noted(solve, ruleset, text, says):
    run = solve(f"{ruleset} in.txt --trials 9", text)
    assert run.status == 0
    assert says in run.err


def test_repeated_options_add_up(solve):
    command = "holdem AsKs QdQc --format json"
    apart = solve(f"{command} --board 9h8h2s --board Jd --dead Ah --dead Kh").json
    assert apart == solve(f"{command} --board 9h8h2sJd --dead AhKh").json
    assert apart["deals"] == 42


def test_evaluate_takes_groups_of_cards_for_one_hand():
    assert evaluate("holdem", ["AsKs", "QdQc", "9h8h2s"]).category == "pair"


def test_wide_ranges_are_counted_before_they_are_expanded(read):
    lines = (f"22+,A2+,K2+,Q2+,J2+,T2+:0.{weight}\n" for weight in range(10_000, 30_000))
    tracemalloc.start()
    with pytest.raises(InputError, match=r"line 1001: .* too many hands"):
        read("holdem", "".join(lines))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_line_as_long_as_the_limit_is_read(read):
    assert (
        read("holdem", "AA" + " " * 99_000 + "KK\nQdQc").split()
        == read("holdem", "AA KK\nQdQc").split()
    )
    with pytest.raises(InputError, match="is not a term"):
        read("holdem", "KK, AA:" + "1" * 99_000 + "%%")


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
