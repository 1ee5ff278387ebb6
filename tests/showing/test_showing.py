"""Every result shows itself in every format, and does so again after pickling."""

import csv
import inspect
import io
import json
import pickle
import sys
import typing
from html.parser import HTMLParser
from types import UnionType

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from handrank.showing.results import lines_of

NASTY = "<b>&\"Ann'\x1b"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.open, self.text = set(), set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)
        self.open += [] if tag == "meta" else [tag]

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += "" if self.open[-1:] == ["style"] else data


@pytest.mark.slow
@pff.parametrize
def test_a_result_is_shown_as_the_command_shows_it(solve, call, command, question):
    result = eval(f"handrank.{call}", {"handrank": handrank, "python": sys.executable})
    options, dashes, program = command.replace("python", sys.executable).partition(" -- ")
    text, page, rows, data = (
        solve(f"{options} --format {form}{dashes}{program}", "Q7Q72 140\n9J9A9 35").out
        for form in ("text", "html", "csv", "json")
    )
    for each in result, pickle.loads(pickle.dumps(result)):
        assert (each, f"{each}\n", each.to_dict()) == (result, text, json.loads(data))
        assert each._repr_html_() in page.replace("in.txt", "source")
        assert len(repr(each)) < 2000
    parsed = Page(page)
    assert (parsed.open, "table" in parsed.tags, question in parsed.text) == ([], True, True)
    assert parsed.attributes.isdisjoint(["src", "href"])
    assert "script" not in parsed.tags
    header, first, *_ = csv.reader(io.StringIO(rows))
    assert len(header) == len(first) > 1


def test_users_text_stays_text():
    class Odd(handrank.Holdem):
        __doc__ = NASTY
        ladder = (handrank.HIGH_CARD._replace(name=NASTY), *handrank.Holdem.ladder[1:])

    hands = ["<script>Ann</script>: QQ+", "Bo: 7s2s"]
    for result in (
        handrank.study(Odd, hands, "Jh9h4c3d"),
        handrank.equity(Odd, hands, "Jh9h4c3d", explain=True),
    ):
        page = Page(pickle.loads(pickle.dumps(result))._repr_html_())
        assert page.tags.isdisjoint(["script", "b"])
        for text in page.text, str(result):
            assert ("<script>Ann" in text, NASTY[:-1] in text, "\x1b" in text) == (
                True,
                True,
                False,
            )


def test_a_notebook_gets_only_the_start_of_a_long_table():
    page = handrank.deal("camel", players=1500, seed=1)._repr_html_()
    assert (page.count("<tr") < 1010, "501 more rows" in page) == (True, True)


@pytest.mark.parametrize("name", [it for it in handrank.__all__ if it.islower()])
def test_every_function_says_what_it_returns(name):
    function = inspect.unwrap(getattr(handrank, name))
    arrays = {"np": np, "NDArray": np.typing.NDArray, "ArrayLike": np.typing.ArrayLike}
    returned = typing.get_type_hints(function, localns=arrays)["return"]
    kinds = typing.get_args(returned) if isinstance(returned, UnionType) else [returned]
    assert {kind.__name__ for kind in kinds} <= {*handrank.__all__, "int", "ndarray", "NDArray"}


def test_spots_from_anything_like_an_array():
    class Frame:
        def __array__(self, dtype=None, copy=None):
            return np.array([["AsKs", "QdQc"], ["7h6h", "AcAd"]], object)

    found = handrank.equity_many("holdem", Frame(), np.array(["9h8s2s", np.nan], object))
    assert found == pytest.approx(
        handrank.equity_many("holdem", [["AsKs", "QdQc"], ["7h6h", "AcAd"]], ["9h8s2s", ""])
    )


@pytest.mark.parametrize("stakes", [{}, {"stacks": [100, 50], "pot": 10, "prizes": [7, 3]}])
def test_a_page_shows_the_board_once(stakes):
    result = handrank.equity("holdem", ["AsKs", "QdQc"], "Js9s4d", "2c", **stakes)
    assert result._repr_html_().count("Board") == 1


def test_an_unknown_format_is_not_taken_for_text():
    with pytest.raises(ValueError, match="xml"):
        lines_of(handrank.icm([5, 3], [1]), "xml")
