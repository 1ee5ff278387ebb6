"""The showdowns of many matchups. If those are packed in an array, they are judged together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from handrank.deals import Packed, Spot
from handrank.feedback import with_progress
from handrank.judging.showdown.places import Showdown, ranked, show_down
from handrank.rules.game import Game
from handrank.showing.records import rows


class Series(NamedTuple):
    each: Sequence[Showdown]
    typical: Sequence[Showdown]
    """Each stands for some that have its names and winners."""
    which: Sequence[int]
    """For each showdown, the index of the one that stands for it."""
    held: Callable[[], Iterator[Sequence[str]]]
    """For each position on a line, yields what each line has there, in words."""

    def counted(self) -> Iterator[tuple[Showdown, int]]:
        """Yields each typical showdown, and how many it stands for."""
        return ((self.typical[index], count) for index, count in Counter(self.which).items())


def series_of(game: Game, tables: Sequence[Spot]) -> Series:
    sizes = {len(player.cards) for player in tables[0].players}
    if isinstance(tables, Packed) and len(sizes) == 1 and not game.second_half:
        return _packed_series(game, tables)
    each = [show_down(game, table) for table in with_progress(tables, "judging hands")]
    return Series(
        each, each, range(len(each)), lambda: zip_longest(*map(_held, each), fillvalue="")
    )


def _packed_series(game: Game, tables: Packed[Spot]) -> Series:
    import numpy as np

    from handrank.judging.showdown.alike_hands import AlikeHands
    from handrank.lookup.numbering import keys_of

    players, board = tables[0].players, len(tables[0].board)
    seats, shared = np.hsplit(tables.cards, [tables.cards.shape[1] - board])
    cards = np.hstack([seats.reshape(-1, len(players[0].cards)), shared.repeat(len(players), 0)])
    hands, count = AlikeHands(game, cards, board), len(players)

    def showdown(index: int) -> Showdown:
        return ranked(game, tables[index], [hands[index * count + it] for it in range(count)])

    def held() -> Iterator[Sequence[str]]:
        for position, player in enumerate(players):
            texts = hands.descriptions(slice(position, None, count))
            named = {text: _named(player.name, text) for text in set(texts)}
            yield list(map(named.__getitem__, texts))

    levels = hands.levels.reshape(-1, count).T
    winners = keys_of(levels == levels.max(axis=0))
    _, firsts, kinds = np.unique(winners, return_index=True, return_inverse=True)
    typical, which = list(map(showdown, firsts.tolist())), kinds.tolist()
    return Series(rows(showdown, len(tables)), typical, which, held)


def _held(showdown: Showdown) -> list[str]:
    pairs = zip(showdown.table.players, showdown.hands, strict=True)
    return [_named(player.name, str(hand)) for player, hand in pairs]


def _named(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text
