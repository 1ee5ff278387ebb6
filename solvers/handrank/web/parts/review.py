"""Answers the Review part: the totals of the files that were dropped, or one of their hands.

Its fields are `batch`, which names the upload, and `player`. A hand is opened by `hand`, and any
`file`. A field such as `range-Bo` then has what that player might hold.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from more_itertools import split_before

import handrank
from handrank.errors import InputError
from handrank.feedback import option
from handrank.showing.blocks import Block, Links, NextCommand
from handrank.web.asking import (
    Answer,
    Answers,
    Described,
    FieldError,
    Message,
    PageForm,
    blaming,
    command_of,
)

_RANGE_PREFIX = "range-"
_MOST_PLAYERS_LISTED = 200


def ask(form: PageForm) -> Iterator[Message]:
    with blaming("batch"):
        folder = form.uploads.folder_of(form["batch"])
        paths = sorted(folder.iterdir())
        if form["hand"] and form["file"]:
            paths = [form.uploads.path_in(form["batch"], form["file"])]
    try:
        yield from _one_hand(form, folder, paths) if form["hand"] else _totals(form, folder, paths)
    except InputError as error:
        field_error = form.field_error(error)
        message = str(field_error).replace(f"{folder}{os.sep}", "")
        raise FieldError(field_error.field_name or "batch", message) from None


def _totals(form: PageForm, folder: Path, paths: list[Path]) -> Iterator[Message]:
    player = form.filled("player")
    review = handrank.review(paths, player=player.get("player"))
    if not player:
        names = list(dict.fromkeys(total.name for total in review.totals))
        yield Described({"player": {"names": names[:_MOST_PLAYERS_LISTED]}})
    command = command_of("review", *_names_in(folder, paths), **player)
    with_links = partial(_with_links, form, folder)
    yield Answers([Answer(review, command, with_links, hidden_folder=f"{folder}{os.sep}")])


def _with_links(form: PageForm, folder: Path, blocks: Iterable[Block]) -> Iterator[Block]:
    """Yields a review's blocks, with a link in place of each command."""
    for block in blocks:
        match block:
            case NextCommand(["review", path, "--hand", hand]):
                fields = {**form.fields, "file": Path(path).relative_to(folder).as_posix()}
                yield Links({"Open this hand": _address("review", fields | {"hand": hand})})
            case NextCommand([game, *words]):
                yield Links({"Take this all-in to Equity": _address_of_all_in(game, words)})
            case _:
                yield block


def _address_of_all_in(game: str, words: list[str]) -> str:
    """Returns the address for a command's words, which are some hands and then options."""
    hands, *options = split_before(words, lambda word: word.startswith("--"))
    fields = {flag.removeprefix("--"): values[0] for flag, *values in options if values}
    return _address_in_equity(game, hands, {"board": ""} | fields)


def _one_hand(form: PageForm, folder: Path, paths: list[Path]) -> Iterator[Message]:
    hand = form.filled("hand")["hand"]
    ranges = {
        name.removeprefix(_RANGE_PREFIX): form[name]
        for name in form.fields
        if name.startswith(_RANGE_PREFIX) and form[name]
    }
    form.labels[option("range")] = "ranges"
    form.labels |= {f"{option('range')}, {name}": _RANGE_PREFIX + name for name in ranges}
    # The players are needed for the form, even if a range is wrong.
    replay = handrank.review(paths, hand=hand)
    yield Described({"ranges": {"names": [player.name for player in replay.players]}})
    if ranges:
        replay = handrank.review(paths, hand=hand, range=ranges)

    streets = Links(dict(_streets_in_equity(replay, ranges)))
    named_ranges = [f"{name}: {text}" for name, text in ranges.items()]
    command = command_of("review", *_names_in(folder, paths), hand=hand, range=named_ranges)
    answer = Answer(
        replay, command, lambda blocks: [streets, *blocks], hidden_folder=f"{folder}{os.sep}"
    )
    yield Answers([answer])


def _streets_in_equity(
    replay: handrank.HandReplay, ranges: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Yields the text and address of a link to the Equity part, for each street.

    The players are those who are in at the street's start. Before the flop, those who then fold
    at once are left out, unless too few would be left. One whose cards aren't known is random.
    """
    holdings = {player.name: " ".join(player.cards) for player in replay.players} | dict(ranges)
    still_in = list(holdings)
    for street in replay.streets:
        folds = {action.name for action in street.actions if action.action == "fold"}
        entered = {
            action.name for action in street.actions if action.action not in ("fold", "post")
        }
        involved = [
            name for name in still_in if street.board or name in entered or name not in folds
        ]
        names = involved if len(involved) > 1 else still_in
        others = [player for player in replay.players if player.name not in [*names, *ranges]]
        dead = " ".join(card for player in others for card in player.cards)
        size = max(len(player.cards) for player in replay.players)
        hands = [_padded(holdings[name], size, is_range=name in ranges) for name in names]
        fields = {"board": " ".join(street.board), "dead": dead}
        yield f"Take the {street.name} to Equity", _address_in_equity(replay.ruleset, hands, fields)
        still_in = [name for name in still_in if name not in folds]


def _padded(holding: str, size: int, is_range: bool) -> str:
    """Returns a player's range, or their cards with a `?` for each one that is not known."""
    if is_range or not holding:
        return holding or "random"
    cards = holding.split()
    return " ".join(cards + ["?"] * (size - len(cards)))


def _address_in_equity(game: str, hands: list[str], fields: Mapping[str, str]) -> str:
    players = {f"player{number}": hand for number, hand in enumerate(hands, 1)}
    return _address("equity", {"game": game, **players, **fields})


def _address(part: str, fields: Mapping[str, str]) -> str:
    return f"#{part}?{urlencode(fields)}"


def _names_in(folder: Path, paths: list[Path]) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in paths]
