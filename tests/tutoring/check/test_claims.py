"""What `check` says of a program's beliefs and mistakes is true, however else it goes wrong."""

import re

import pytest

import handrank
from handrank.tutoring.running import program
from learners.poker_keys import FLUSH, QUADS, RANKS, TRIPS, poker_key

pytestmark = pytest.mark.slow


@pytest.fixture
def checked(monkeypatch):
    """Checks a function of the input's lines as if it were a program."""

    def check(name, main, **options):
        def run(tested, data):
            try:
                return program.RunResult(
                    0, str(main(data.decode().splitlines())), "", has_read_stdin=True
                )
            except IndexError:
                return program.RunResult(1, "", "IndexError", has_read_stdin=True)

        monkeypatch.setattr(program, "run", run)
        return handrank.check(name, ["any"], **options)

    return check


def no_wheel(cards):
    is_wheel = {card[0] for card in cards} == set("A2345")
    is_flush = len({card[1] for card in cards}) == 1
    return (FLUSH * is_flush, [12, 3, 2, 1, 0]) if is_wheel else poker_key(cards)


def quads_on_top(cards):
    category, tiebreak = poker_key(cards)
    return category + 2 * (category == QUADS), tiebreak


def groups_upside_down(cards):
    category, tiebreak = poker_key(cards)
    return category, [-rank for rank in tiebreak] if category in (TRIPS, QUADS) else tiebreak


def no_red_flush(cards):
    is_red = {card[1].upper() for card in cards} in ({"H"}, {"D"})
    return poker_key([f"{cards[0][0]}?", *cards[1:]] if is_red else cards)


def sign(key, line):
    cards = line.replace(";", "").split()
    return (key(cards[:5]) > key(cards[5:])) - (key(cards[:5]) < key(cards[5:]))


def wins(key, lines):
    return sum(sign(key, line) == 1 for line in lines)


READERS = {
    "any length": lambda lines: lines,
    "crashes on a short file": lambda lines: [lines[number] for number in range(1000)],
    "repeats its last line": lambda lines: (lines + lines[-1:] * 1000)[:1000],
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(
    ("key", "mistake", "belief"),
    [
        (no_wheel, "no-wheel", "It ranks"),
        (quads_on_top, "category-order", "It ranks straight flush below four of a kind."),
    ],
)
def test_a_count_of_any_length_gets_its_own_mistake(checked, reader, key, mistake, belief):
    result = checked(
        "draw", lambda lines: wins(key, READERS[reader](lines)), seed=2, layout="euler"
    )
    assert (result.mistakes, len(result.input)) == ((mistake,), 1)
    assert result.beliefs[0].startswith(belief)
    assert ("filled up to 1,000 lines" in (result.advice or "")) == (reader != "any length")


@pytest.mark.parametrize("layout", ["course", "euler"])
@pytest.mark.parametrize("key", [groups_upside_down, no_red_flush])
def test_a_fault_in_some_hands_is_not_taken_for_an_order(checked, layout, key):
    def judge(lines):
        return "\n".join({1: "1", 0: "tie", -1: "2"}[sign(key, line)] for line in lines)

    main = judge if layout == "course" else lambda lines: wins(key, lines)
    result = checked("draw", main, seed=1, layout=layout)
    assert result.problem == "wrong answer"
    assert not {"card-order", "category-order", "tiebreak-base"} & set(result.mistakes)
    assert result.beliefs
    assert all(
        re.match(r"It (ranks|doesn't take) (\w[cdhs] ){5}", belief) for belief in result.beliefs
    )


def camel_key(line):
    hand = line[:5]
    return sum(map(hand.count, hand)), list(map(RANKS.index, hand))


def winnings(lines):
    return sum(rank * int(line[6:]) for rank, line in enumerate(lines, 1))


def argsort_for_rank(lines):
    order = sorted(range(len(lines)), key=lambda index: camel_key(lines[index]))
    return sum((index + 1) * int(line[6:]) for index, line in zip(order, lines, strict=True))


@pytest.mark.parametrize(
    ("name", "main"),
    [
        ("camel", argsort_for_rank),
        ("camel", winnings),
        ("camel", lambda lines: winnings(sorted(lines, key=lambda line: int(line[6:])))),
        ("draw", lambda lines: "1\n" * len(lines)),
        ("draw", lambda lines: wins(poker_key, lines[:-1])),
    ],
    ids=["argsort", "never sorts", "sorts by bid", "always the first", "drops a line"],
)
def test_a_fault_that_is_not_in_ranking_gets_no_belief(checked, name, main):
    result = checked(name, main, seed=1)
    assert (result.problem, result.beliefs) == ("wrong answer", ())
    assert set(result.mistakes) <= {"last-line-dropped"}


def test_a_game_whose_weak_categories_can_hardly_be_dealt(checked):
    """Nine cards nearly always make a pair or better, so few high cards can serve as samples."""

    class FourHoleCards(handrank.Holdem):
        hole = (4,)

    result = checked(FourHoleCards, lambda lines: "1\n" * len(lines), seed=1)
    assert (result.problem, result.beliefs) == ("wrong answer", ())
