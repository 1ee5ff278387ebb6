"""Answers the Casino part: a game's edge, that of any side bet, and what to do with a hand.

A field such as `pays-flush` has a payout that the user has changed. It starts with the paytable's
use, which is `pays`, `bonus`, or for a side bet, `odds`.
"""

from collections.abc import Iterator
from typing import Any

import handrank
from handrank.api.page_support import cards_in, facts_about
from handrank.feedback import option
from handrank.web.asking import Answer, Answers, Described, Message, PageForm, blaming, command_of


def ask_edge(form: PageForm) -> Iterator[Message]:
    paytables = _changed_paytables(form, "pays", "bonus")
    result = handrank.edge(form.game(), **paytables)
    yield Answers([Answer(result, command_of("edge", form["game"], **paytables))])


def ask_side_bet(form: PageForm) -> Iterator[Message]:
    game = form.game()
    own_rows = (facts_about(game)["paytables"] or {}).get("odds", {})
    pays = _as_text(own_rows | _changed_rows(form, "odds"))
    with blaming("odds"):
        result = handrank.odds(game, pays=pays)
    yield Answers([Answer(result, command_of("odds", form["game"], pays=pays))])


def ask_advice(form: PageForm) -> Iterator[Message]:
    game = form.game()
    with_cards = ("hand", "dealer", "board")
    yield Described({name: {"cards": cards_in(game, form[name])} for name in with_cards})
    # While the cards are being picked one by one, too few of them is no error.
    if len(form["hand"].split()) == len(cards_in(game, form["hand"])) < game.dealt_size:
        yield Answers([])
        return
    options = form.filled("dealer", "board", "bets") | _changed_paytables(form, "pays")
    form.labels |= {"hand": "hand", "hand 1": "hand", "board": "board", "the dealer": "dealer"}
    result = handrank.advise(game, form["hand"], **options)
    yield Answers([Answer(result, command_of("advise", form["game"], form["hand"], **options))])


def _changed_paytables(form: PageForm, *uses: str) -> dict[str, Any]:
    """Returns the text of the changes to each of these paytables that has any, by its use."""
    form.labels |= {option(use): use for use in uses}
    changes = {use: _changed_rows(form, use) for use in uses}
    return {use: _as_text(rows) for use, rows in changes.items() if rows}


def _changed_rows(form: PageForm, use: str) -> dict[str, str]:
    prefix = f"{use}-"
    names = [name for name in form.fields if name.startswith(prefix)]
    return {name.removeprefix(prefix): form[name] or "0" for name in names}


def _as_text(rows: dict[str, Any]) -> str:
    return ", ".join(f"{category}={payout}" for category, payout in rows.items())
