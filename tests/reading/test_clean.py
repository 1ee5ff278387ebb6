"""The quick readers must give what the full one does, or nothing."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrank.errors import ignore
from handrank.reading.clean import clean_hands, clean_table
from handrank.reading.find_layout import read_layout
from handrank.reading.source import from_text
from handrank.reading.values import read_table
from handrank.registry import find

SEATS = [
    *("AsKs", "qd qc", "7h,6h", "Tc9c8d6d", "JhThJd9d", "As", "2c ?", "", "AsAs", "10s 9s"),
    *("QQ+,AKs", "KJ,AKs", "JC,AA", "T9s+", "A5s-A2s", "AsKs,QdQc", "AA", "AK", "random", "Al,AA+"),
]
CARDS = ["", "", "Ah7d6c", "Ah Ad Ac", "Ks", "? 8s", "7s8s9sTsJsQs", "none", "8h8h"]


@settings(max_examples=1500)
@given(
    st.sampled_from(["holdem", "holdem", "omaha", "shortdeck", "stud"]),
    st.lists(st.sampled_from(SEATS), min_size=1, max_size=3),
    st.sampled_from(CARDS),
    st.sampled_from(CARDS),
)
def test_a_clean_table_is_read_as_in_full(name, hands, board, dead):
    if table := clean_table(find(name), hands, board, dead):
        with patch("handrank.reading.values.clean_table", return_value=None):
            assert table == read_table(find(name), hands, board, dead, notify=pytest.fail)


@pytest.mark.parametrize("seat", ["QQ+,AKs", "KJ,AKs", "A5s-A2s", "AsKs,QdQc", "Qd Qc"])
def test_ordinary_seats_are_clean(seat):
    quick = clean_table(find("holdem"), ["8c8d", seat], "2c3c4c", "5h")
    assert quick == read_table(find("holdem"), iter(["8c8d", seat]), "2c3c4c", "5h")


@pytest.mark.parametrize(
    ("name", "text", "is_clean"),
    [
        ("draw", "As Ks Qs Js Ts\n2c,3c,4c,5c,7d\nAsKsQsJs2h", True),
        ("camel", "AAKKQ\n23456", True),
        ("draw", "As Ks Qs Js Ts\n2c 3c 4c 5c ?", False),
        ("draw", "As Ks Qs Js Ts\nAnn: 2c 3c 4c 5c 7d", False),
        ("holdem", "As Ks Qs Js Ts\n2c 3c 4c 5c 7d 8d", False),
        ("stud", "As Ks Qs Js Ts 2c 3c\n2d 3d 4d 5d 7d 8d 9d", False),
    ],
)
def test_clean_hands_are_read_as_in_full(name, text, is_clean):
    game, source = find(name), from_text(text)
    with patch("handrank.reading.find_layout.clean_hands", return_value=None):
        full = read_layout(game, source, [], ignore)
    assert clean_hands(game, source.lines) == (full if is_clean else None)
