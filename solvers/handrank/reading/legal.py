"""Makes a `Spot` from the entries of one situation, and refuses one that the deck couldn't deal.

An *entry* is a hand, some of the board, or dead cards, along with the line that it came from. Each
has been read by itself; here they are checked against one another. A hand is a *seat*, which has
only its hole cards and plays with the board, or is *whole*, and takes no board. An unknown card is
`?`, or is numbered, as `?3` is, to show that it is the same card wherever it appears.

A known card is an `int`, and an unknown one is a `str`. An entry's `terms` are the tokens of its
range, or () for `random`, or None if its cards were written out. `game.hole` has the sizes that a
seat may have, and `game.dealt_size` is the usual one. An *endless* deck never runs out of any card.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import prod
from typing import cast

from more_itertools import duplicates_everseen

from handrank.cards.deck import Cards
from handrank.deals import FLOP_SIZE, UNKNOWN, Player, Range, Spot, WrittenCards, all_known
from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.lines.bodies import seat_or_board_error
from handrank.reading.lines.entries import Entry, copies_of
from handrank.reading.vocabulary import BOARD, BOARD_ORDER, DEAD, FLOP, HAND, RIVER, SEAT, TURN
from handrank.rules.game import Game

MAX_SIMULATED_HANDS = 1000
"""The most hands that a spot with unknown cards may have."""
_LEAST_LIKELIHOOD = 1e-250
"""The smallest product of the players' weights that is safely within the range of a float."""


def legal_spot(game: Game, entries: list[Entry], notify: Notify, line: int = 0) -> Spot:
    """Returns the spot that these entries make, of which at least one must be a hand.

    A lone seat gets a random opponent, and the board of seats is filled up with unknown cards.
    `notify` takes any notes. `line` is the spot's line number, if it is one of a file's matchups.
    """
    hands = [entry for entry in entries if entry.role in (HAND, SEAT)]
    dead = [entry for entry in entries if entry.role == DEAD and entry.cards]
    board = [entry for entry in entries if entry.role in BOARD_ORDER and entry.cards]
    _check_all_seats_or_all_whole(game, hands)
    _check_dead_cards(game, dead)
    are_seats = len(hands[0].cards) in game.hole
    if are_seats:
        if len(hands) == 1:
            notify("only one player is given, and a lone seat plays against one random hand")
            hands.append(hands[0]._replace(label="", cards=(UNKNOWN,) * game.dealt_size, terms=()))
        hands = _with_ranges_sized(game, hands, has_board=bool(board))
        board = _whole_board(game, board, last_seat=hands[-1])
        check_no_card_twice(game, [*hands, *board])
    elif board:
        or_seats = f", or seats of {counted(game.hole[0], 'hole card')}" if game.hole else ""
        raise board[0].line.error(
            f"whole hands take no board, as they are complete; expected none{or_seats}"
        )
    if dead:
        check_no_card_twice(game, dead, held_by=[*hands, *board])

    players = [Player(hand.label, hand.cards) for hand in hands]
    spot = Spot(tuple(players), _cards_of(board), cast(Cards, _cards_of(dead)), line)
    if spot.is_known:
        return spot
    if not (are_seats or game.board):
        # Whole hands may share cards, but not if more are to be dealt to them from one deck. A game
        # with a board is exempt, since each of its whole hands may include the board.
        check_no_card_twice(game, list(map(_without_unknown_cards, hands)))
    gone = _cards_of([*hands, *dead, *board])
    _check_enough_cards(game, hands, board, cards_left=len(game.deck.without(gone)))
    return spot._replace(players=_players_with_ranges(game, hands, gone, notify))


def too_many_hands_error(first_past_limit: Entry) -> InputError:
    """Returns the error for a spot with more than `MAX_SIMULATED_HANDS`."""
    return first_past_limit.line.error(
        f"too many hands with unknown cards; expected at most {MAX_SIMULATED_HANDS:,}"
    )


def _cards_of(entries: Iterable[Entry]) -> WrittenCards:
    return tuple([card for entry in entries for card in entry.cards])


def _without_unknown_cards(hand: Entry) -> Entry:
    return hand._replace(cards=tuple(card for card in hand.cards if isinstance(card, int)))


def _check_all_seats_or_all_whole(game: Game, hands: list[Entry]) -> None:
    """Refuses a seat beside a whole hand."""
    first_is_seat = len(hands[0].cards) in game.hole
    for hand in hands:
        is_seat = len(hand.cards) in game.hole
        if is_seat != first_is_seat:
            problem = "a seat beside a whole hand" if is_seat else "a whole hand beside a seat"
            raise hand.line.error(
                f"{problem} ({hands[0].line.place}); expected only seats (hole cards or ranges), or"
                " only complete hands"
            )


def _check_dead_cards(game: Game, dead: list[Entry]) -> None:
    """Refuses dead cards that are unknown, or are from a deck that never runs out."""
    for entry in dead:
        if game.deck.endless:
            raise entry.line.error(f"{game.name}'s deck never runs out; expected no dead cards")
        if not all_known(entry.cards):
            raise entry.line.error("a dead card is unknown; expected known cards")


def _with_ranges_sized(game: Game, seats: list[Entry], *, has_board: bool) -> list[Entry]:
    """Gives each range or `random` its number of cards, in a game with several sizes of seat.

    In Omaha, `AA` has five cards beside `KsKdQh2c3c`, and four beside `KsKdQh2c`. A range whose
    terms name more cards than are usually dealt, as `AAKK*` does, has that many.
    """
    # A game that `deals_up`, as stud does, has filled every seat to the same size already.
    if len(game.hole) == 1 or game.deals_up:
        return seats
    from handrank.reading.ranges.grammar import least_seat_size

    written_seats = [seat for seat in seats if seat.terms is None]
    if not has_board:
        _refuse_seat_like_a_board(game, written_seats)
    least_sizes = [least_seat_size(game, seat.terms or ()) for seat in seats]
    # If the seats that were written out agree on a size, the ranges take it. If there are no such
    # seats, the ranges that need more cards than usual decide in the same way.
    stated_sizes = {len(seat.cards) for seat in written_seats}
    if not stated_sizes:
        stated_sizes = set(least_sizes) - {game.dealt_size}
    common_size = stated_sizes.pop() if len(stated_sizes) == 1 else game.dealt_size

    sized = []
    for seat, least in zip(seats, least_sizes, strict=True):
        if seat.terms is not None:
            size = common_size if least == game.dealt_size else least
            seat = seat._replace(cards=(UNKNOWN,) * size)
        sized.append(seat)
    return sized


def _refuse_seat_like_a_board(game: Game, seats: list[Entry]) -> None:
    """Refuses a last seat that could be the board, such as five cards after two seats of four."""
    if len(seats) < 3:  # It takes two other seats to show which size is the usual one.
        return
    *others, last = seats
    other_sizes = {len(seat.cards) for seat in others}
    is_odd_one_out = len(other_sizes) == 1 and len(last.cards) not in other_sizes
    if is_odd_one_out and not last.label and FLOP_SIZE <= len(last.cards) <= game.board:
        raise seat_or_board_error(last.line, game.deck.write(last.cards))


def _whole_board(game: Game, board: list[Entry], last_seat: Entry) -> list[Entry]:
    """Returns the board's entries in the order of dealing, with `?` for each missing card.

    The cards still to come are on no line, so their entry borrows the line of `last_seat`.
    """
    if board:
        _check_board(game, board)
    ordered = []
    size = 0
    for entry in sorted(board, key=lambda entry: BOARD_ORDER.index(entry.role)):
        # A lone turn or river keeps its position, even if the cards before it aren't given.
        if len(entry.cards) == 1 and entry.role in (TURN, RIVER):
            position = game.board - 2 if entry.role == TURN else game.board - 1
            entry = entry._replace(cards=(UNKNOWN,) * (position - size) + entry.cards)
        ordered.append(entry)
        size += len(entry.cards)
    to_come = last_seat._replace(cards=(UNKNOWN,) * (game.board - size))
    return [*ordered, to_come]


def _check_board(game: Game, board: list[Entry]) -> None:
    """Refuses a board that the game lacks, that is given twice, or that is too large."""
    if not game.board:
        raise board[0].line.error(f"{game.name} has no board; expected none")
    repeat = next(duplicates_everseen(board, key=lambda entry: entry.role), None)
    if repeat:
        raise repeat.line.error(f"the {repeat.role} is given twice; expected it once")
    if {BOARD, FLOP} <= {entry.role for entry in board}:
        raise board[-1].line.error(
            f"there is both a board and a flop ({board[0].line.place}); expected only one of them"
        )
    size = len(_cards_of(board))
    if size > game.board:
        raise board[-1].line.error(f"a board of {size} cards; expected at most {game.board}")


def check_no_card_twice(game: Game, entries: list[Entry], held_by: Iterable[Entry] = ()) -> None:
    """Refuses a card that is in `entries` and `held_by` more often than it is in the deck.

    Only the cards of `entries` are checked, so those of `held_by` may repeat among themselves.
    """
    holders: dict[int | str, list[Entry]] = defaultdict(list)
    for entry in held_by:
        for card in entry.cards:
            holders[card].append(entry)
    for entry in entries:
        for card in entry.cards:
            # A numbered unknown is a single card, even in a deck that never runs out.
            is_limited = card != UNKNOWN and (isinstance(card, str) or not game.deck.endless)
            if is_limited and len(holders[card]) >= copies_of(game.deck, card):
                raise _card_twice_error(game, card, entry, holders[card])
            holders[card].append(entry)


def _card_twice_error(
    game: Game, card: int | str, entry: Entry, holders: list[Entry]
) -> InputError:
    """Returns the error for a card of `entry`, when the `holders` have all its copies already."""
    # The message names the latest other entry that has the card, if there is one.
    other = next((holder for holder in reversed(holders) if holder is not entry), entry)
    places = {HAND: "a hand", SEAT: "a hand", DEAD: "the dead cards"}
    here = places.get(entry.role, "the board")
    there = places.get(other.role, "the board")
    if here == there == "a hand":
        there = "another"
    copies = copies_of(game.deck, card)
    expected = f"at most the {copies} in the deck" if copies > 1 else "each card in one place"
    [spelling] = game.deck.spell([card])
    return entry.line.error(
        f"{spelling} is in {here} and also in {there} ({other.line.place}); expected {expected}"
    )


def _check_enough_cards(
    game: Game, hands: list[Entry], board: list[Entry], cards_left: int
) -> None:
    """Refuses a spot with too many hands, or with more unknown cards than the deck has left."""
    if len(hands) > MAX_SIMULATED_HANDS:
        raise too_many_hands_error(hands[MAX_SIMULATED_HANDS])
    cards = _cards_of([*hands, *board])
    numbered_unknowns = {card for card in cards if isinstance(card, str)} - {UNKNOWN}
    needed = cards.count(UNKNOWN) + len(numbered_unknowns)
    if needed > cards_left and not game.deck.endless:
        blamed = next((hand for hand in reversed(hands) if not all_known(hand.cards)), hands[-1])
        raise blamed.line.error(
            f"the deal has {counted(needed, 'unknown card')}; expected at most the {cards_left}"
            " that are left in the deck"
        )


def _players_with_ranges(
    game: Game, hands: list[Entry], gone: WrittenCards, notify: Notify
) -> tuple[Player, ...]:
    """Returns a player for each hand, with any range read. `gone` is all the cards of the spot."""
    players = []
    ranges = []
    for hand in hands:
        combos = _range_of(game, hand, gone, notify) if hand.terms else None
        players.append(Player(hand.label, hand.cards, combos))
        if combos:
            ranges.append((hand, combos))
    _check_weights(game, ranges, gone)
    return tuple(players)


def _range_of(game: Game, seat: Entry, gone: WrittenCards, notify: Notify) -> Range:
    """Reads a seat's range, and refuses it if every hand in it has a card that is `gone`."""
    from handrank.reading.ranges.grammar import read_range

    assert seat.terms
    # Where two cards are dealt, terms such as `AKs` give two cards, even for a larger seat.
    combo_size = 2 if game.takes_pairs else len(seat.cards)
    combos = read_range(game, list(seat.terms), combo_size)
    if not any(combos.without(game.deck, gone)):
        raise seat.line.error(
            "the board, the dead cards and the known hands leave nothing of"
            f" {quoted(combos.text)}; expected a wider range"
        )
    for note in combos.notes:
        notify(note)
    return combos


def _check_weights(game: Game, ranges: list[tuple[Entry, Range]], gone: WrittenCards) -> None:
    """Refuses weights so small that a float can't hold their products, if those could matter.

    Tiny weights can't matter if some deal is far likelier than they are. To find such a deal, each
    range in turn is dealt its heaviest combo (hand) that is still possible. As when equity is
    computed, a range's weights count relative to its largest.
    """
    # A weight of 0 removes its combos, so it takes no part in any product.
    lightest = [min(weight or 1 for _, weight in combos.terms) for _, combos in ranges]
    if prod(lightest) >= _LEAST_LIKELIHOOD:
        return
    deck = game.deck
    dealt = list(gone)
    likelihood = 1.0
    for seat, combos in ranges:
        largest = max(combos.among(deck, deck.without(gone)).values())
        weights = combos.among(deck, deck.without(dealt))
        heaviest = max(weights, key=weights.__getitem__, default=())
        weight = weights.get(heaviest, 0.0)
        likelihood *= weight / largest
        if min(weight, likelihood) < _LEAST_LIKELIHOOD:
            raise seat.line.error(
                "the other cards leave this range only weights that are too small to work with;"
                f" expected the players' weights to multiply to {_LEAST_LIKELIHOOD} or more"
            )
        dealt += heaviest
