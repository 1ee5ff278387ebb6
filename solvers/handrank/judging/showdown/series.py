"""The showdowns of a file of matchups, whose cards are all known.

A *matchup* is one line of hands with any board, held as a `Spot`. Its `Showdown` has those hands
judged and placed.

A long file of matchups that all have the same form arrives as `PackedRows`: one array of cards. Its
hands are then judged together, and a `Showdown` is made only for a line that someone asks about.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from handrank.deals import PackedRows, Spot
from handrank.feedback import with_progress
from handrank.judging.showdown.places import Showdown, place_hands, show_down
from handrank.rules.game import Game
from handrank.showing.records import rows_of


class ShowdownSeries(NamedTuple):
    """The showdowns of all a file's matchups, with shortcuts for counting and showing them."""

    showdowns: Sequence[Showdown]
    """The showdown of each matchup."""
    representatives: Sequence[Showdown]
    """At least one showdown for each distinct set of names and winners. In a long file, these may
    be far fewer than the matchups."""
    representative_index: Sequence[int]
    """For each matchup, the index of a representative with the same names and winners."""
    descriptions: Callable[[], Iterator[Sequence[str]]]
    """Yields a column of text for each position on a line: what each matchup's hand there holds."""

    def representative_counts(self) -> Iterator[tuple[Showdown, int]]:
        """Yields each representative, with the number of matchups that it stands for."""
        for index, count in Counter(self.representative_index).items():
            yield self.representatives[index], count


def series_of(game: Game, spots: Sequence[Spot]) -> ShowdownSeries:
    """Judges every matchup. Packed ones with hands of one size and one pot are judged together."""
    have_one_size = len({len(player.cards) for player in spots[0].players}) == 1
    if isinstance(spots, PackedRows) and have_one_size and not game.second_half:
        return _series_from_array(game, spots)
    showdowns = [show_down(game, spot) for spot in with_progress(spots, "judging hands")]
    return ShowdownSeries(
        showdowns,
        representatives=showdowns,
        representative_index=range(len(showdowns)),
        descriptions=partial(_descriptions_by_position, showdowns),
    )


def _descriptions_by_position(showdowns: Sequence[Showdown]) -> Iterator[Sequence[str]]:
    """Returns a column of descriptions for each position. A shorter line leaves empty cells."""
    lines = []
    for showdown in showdowns:
        held = zip(showdown.spot.players, showdown.hands, strict=True)
        lines.append([_with_name(player.name, str(hand)) for player, hand in held])
    return zip_longest(*lines, fillvalue="")


def _series_from_array(game: Game, spots: PackedRows[Spot]) -> ShowdownSeries:
    """Judges packed matchups. A row has each player's own cards, and then the board."""
    import numpy as np

    from handrank.judging.showdown.alike_hands import AlikeHands
    from handrank.lookup.numbering import sort_keys_of

    players = spots[0].players
    player_count = len(players)
    board_size = len(spots[0].board)
    seats, boards = np.hsplit(spots.cards, [spots.cards.shape[1] - board_size])
    # `hands` has all the first matchup's hands, then all the second's, and so on.
    own_cards = seats.reshape(-1, len(players[0].cards))
    hands = AlikeHands(game, np.hstack([own_cards, boards.repeat(player_count, 0)]), board_size)

    def showdown_at(index: int) -> Showdown:
        first = index * player_count
        judged = [hands[first + position] for position in range(player_count)]
        return place_hands(game, spots[index], judged)

    def descriptions() -> Iterator[Sequence[str]]:
        for position, player in enumerate(players):
            texts = hands.descriptions(slice(position, None, player_count))
            named = {text: _with_name(player.name, text) for text in set(texts)}
            yield list(map(named.__getitem__, texts))

    # The strengths are by position and matchup. Each matchup gets one integer that says which
    # positions won, and the first matchup with each integer is a representative.
    strengths = hands.strength_numbers.reshape(-1, player_count).T
    sets_of_winners = sort_keys_of(strengths == strengths.max(axis=0))
    _, firsts, representative_index = np.unique(
        sets_of_winners, return_index=True, return_inverse=True
    )
    return ShowdownSeries(
        rows_of(showdown_at, len(spots)),
        representatives=[showdown_at(index) for index in firsts.tolist()],
        representative_index=representative_index.tolist(),
        descriptions=descriptions,
    )


def _with_name(name: str, description: str) -> str:
    return f"{name}: {description}" if name else description
