"""From the entries of one deal to a `Spot`, refusing a deal that no deck could give."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from math import prod
from typing import cast

from more_itertools import duplicates_everseen

from handrank.cards.deck import Cards
from handrank.deals import FLOP_SIZE, UNKNOWN, Player, Range, Spot, Written, all_known
from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.lines.entries import Entry, copies_of
from handrank.reading.lines.hand_text import seat_or_board
from handrank.reading.vocabulary import BOARD, BOARD_ORDER, DEAD, FLOP, HAND, RIVER, SEAT, TURN
from handrank.rules.game import Game

MAX_SIMULATED_HANDS = 1000
_LEAST_LIKELIHOOD = 1e-250


def legal_spot(game: Game, entries: list[Entry], notify: Notify, line: int = 0) -> Spot:
    """Returns the table for these entries, of which at least one is a hand."""
    hands = [entry for entry in entries if entry.role in (HAND, SEAT)]
    dead = [entry for entry in entries if entry.role == DEAD and entry.cards]
    board = [entry for entry in entries if entry.role in BOARD_ORDER and entry.cards]
    _check_alike(game, hands)
    _check_dead(game, dead)
    if seats := len(hands[0].cards) in game.hole:
        if len(hands) == 1:
            notify("a lone seat plays against one random hand")
            hands.append(hands[0]._replace(label="", cards=(UNKNOWN,) * game.dealt_size, terms=()))
        hands = _with_sizes_settled(game, hands, has_board=bool(board))
        board = _whole_board(game, board, hands[-1])
        check_apart(game, [*hands, *board])
    elif board:
        seat = f", or seats of {counted(game.hole[0], 'card')}" if game.hole else ""
        raise board[0].line.error(f"whole hands take no board; expected none{seat}")
    if dead:
        check_apart(game, dead, held_by=[*hands, *board])
    players = [Player(hand.label, hand.cards) for hand in hands]
    table = Spot(tuple(players), _cards(board), cast(Cards, _cards(dead)), line)
    if table.known:
        return table
    if not (seats or game.board):
        # Cards to come are dealt from one deck, which can't have given a card to two hands.
        check_apart(game, [it._replace(cards=_known(it.cards)) for it in hands])
    gone = _cards([*hands, *dead, *board])
    _check_enough(game, hands, board, len(game.deck.without(gone)))
    ranges = (_range_of(game, hand, gone, notify) if hand.terms else None for hand in hands)
    players = [Player(hand.label, hand.cards, next(ranges)) for hand in hands]
    _check_weights(game, hands, players, gone)
    return table._replace(players=tuple(players))


def too_many_hands(first_past_limit: Entry) -> InputError:
    return first_past_limit.line.error(
        f"too many hands with unknown cards; expected at most {MAX_SIMULATED_HANDS:,}"
    )


def _with_sizes_settled(game: Game, seats: list[Entry], has_board: bool) -> list[Entry]:
    """A range or `random` has as many cards as the other seats, if those agree."""
    if len(game.hole) == 1 or game.deals_up:
        return seats
    from handrank.reading.ranges.grammar import least_size

    known = [seat for seat in seats if seat.terms is None]
    for last in known[2:][-1:]:
        is_odd = len({len(it.cards) for it in known[:-1]}) == 1 and len(last.cards) != len(
            known[0].cards
        )
        if is_odd and not (last.label or has_board) and FLOP_SIZE <= len(last.cards) <= game.board:
            raise seat_or_board(last.line, game.deck.write(last.cards))
    least = [least_size(game, seat.terms or ()) for seat in seats]
    sizes = {len(seat.cards) for seat in known} or set(least) - {game.dealt_size}
    usual = min(sizes) if len(sizes) == 1 else game.dealt_size
    return [
        seat
        if seat.terms is None
        else seat._replace(cards=(UNKNOWN,) * (usual if size == game.dealt_size else size))
        for seat, size in zip(seats, least, strict=True)
    ]


def _known(cards: Written) -> Written:
    return tuple(card for card in cards if isinstance(card, int))


def _cards(entries: Iterable[Entry]) -> Written:
    return tuple(chain.from_iterable(entry.cards for entry in entries))


def _check_alike(game: Game, hands: list[Entry]) -> None:
    kinds = {True: "a seat", False: "a whole hand"}
    first = len(hands[0].cards) in game.hole
    for hand in hands:
        if (len(hand.cards) in game.hole) != first:
            raise hand.line.error(
                f"{kinds[not first]} beside {kinds[first]} ({hands[0].line.place});"
                " expected only seats, or only whole hands"
            )


def _check_dead(game: Game, dead: list[Entry]) -> None:
    for entry in dead:
        if game.deck.endless:
            raise entry.line.error(f"{game.name}'s deck never runs out; expected no dead cards")
        if not all_known(entry.cards):
            raise entry.line.error("a dead card is unknown; expected known cards")


def _whole_board(game: Game, board: list[Entry], last_seat: Entry) -> list[Entry]:
    """Returns the board's entries in order, with `?` for each card that is missing."""
    if board and not game.board:
        raise board[0].line.error(f"{game.name} has no board; expected none")
    for entry in duplicates_everseen(board, key=lambda entry: entry.role):
        raise entry.line.error(f"the {entry.role} is given twice; expected it once")
    if {BOARD, FLOP} <= {entry.role for entry in board}:
        raise board[-1].line.error(
            f"there is both a board and a flop ({board[0].line.place}); expected only one of them"
        )
    if (size := len(_cards(board))) > game.board:
        raise board[-1].line.error(f"a board of {size} cards; expected at most {game.board}")
    whole: list[Entry] = []
    for entry in sorted(board, key=lambda entry: BOARD_ORDER.index(entry.role)):
        # A lone turn or river keeps its place, even if what comes before it isn't given.
        place = {TURN: game.board - 2, RIVER: game.board - 1}.get(entry.role, 0)
        missing = place - len(_cards(whole)) if len(entry.cards) == 1 else 0
        whole.append(entry._replace(cards=(UNKNOWN,) * missing + entry.cards))
    return [*whole, last_seat._replace(cards=(UNKNOWN,) * (game.board - len(_cards(whole))))]


def check_apart(game: Game, entries: list[Entry], held_by: Iterable[Entry] = ()) -> None:
    """Refuses a card of `entries` that they and `held_by` have more often than the deck does."""
    holders: dict[int | str, list[Entry]] = defaultdict(list)
    for entry in held_by:
        for card in entry.cards:
            holders[card].append(entry)
    for entry in entries:
        for card in entry.cards:
            is_limited = card != UNKNOWN and (isinstance(card, str) or not game.deck.endless)
            if is_limited and len(holders[card]) >= (most := copies_of(game.deck, card)):
                holder = next((it for it in reversed(holders[card]) if it is not entry), entry)
                places = {HAND: "a hand", SEAT: "a hand", DEAD: "the dead cards"}
                here, there = (places.get(each.role, "the board") for each in (entry, holder))
                there = "another" if here == there == "a hand" else there
                expected = (
                    f"at most the {most} in the deck" if most > 1 else "each card in one place"
                )
                raise entry.line.error(
                    f"{game.deck.spell([card])[0]} is in {here} and also in {there}"
                    f" ({holder.line.place}); expected {expected}"
                )
            holders[card].append(entry)


def _range_of(game: Game, seat: Entry, gone: Written, notify: Notify) -> Range:
    from handrank.reading.ranges.grammar import read_range

    assert seat.terms
    hands = read_range(game, list(seat.terms), 2 if game.takes_pairs else len(seat.cards))
    if not any(hands.without(game.deck, gone)):
        raise seat.line.error(
            f"the board, the dead cards and the known seats leave nothing of {quoted(hands.text)};"
            " expected a wider range"
        )
    for note in hands.notes:
        notify(note)
    return hands


def _check_weights(game: Game, hands: list[Entry], players: list[Player], gone: Written) -> None:
    """Refuses weights so small that a float can't hold their products, if those could matter.

    They can't matter if some deal is far likelier than they are. To find one, each range in turn
    is dealt its heaviest hand. As in the engine, a range's weights count relative to its largest.
    """
    ranges = [(hand, seat.range) for hand, seat in zip(hands, players, strict=True) if seat.range]
    lightest = (min(weight or 1 for _, weight in held.terms) for _, held in ranges)
    if prod(lightest) >= _LEAST_LIKELIHOOD:
        return
    deck = game.deck
    dealt = list(gone)
    likelihood = 1.0
    for hand, held in ranges:
        largest = max(held.among(deck, deck.without(gone)).values())
        weights = held.among(deck, deck.without(dealt))
        heaviest = max(weights, key=weights.__getitem__, default=())
        weight = weights.get(heaviest, 0.0)
        likelihood *= weight / largest
        if min(weight, likelihood) < _LEAST_LIKELIHOOD:
            raise hand.line.error(
                "the other cards leave this range only weights that are too small to work with;"
                f" expected the seats' weights to multiply to {_LEAST_LIKELIHOOD} or more"
            )
        dealt += heaviest


def _check_enough(game: Game, hands: list[Entry], board: list[Entry], left: int) -> None:
    if len(hands) > MAX_SIMULATED_HANDS:
        raise too_many_hands(hands[MAX_SIMULATED_HANDS])
    cards = _cards([*hands, *board])
    numbered = {card for card in cards if isinstance(card, str)} - {UNKNOWN}
    needed = cards.count(UNKNOWN) + len(numbered)
    if needed > left and not game.deck.endless:
        last = next((hand for hand in reversed(hands) if not all_known(hand.cards)), hands[-1])
        raise last.line.error(
            f"the deal has {counted(needed, 'unknown card')}; expected at most the {left} that"
            " are left in the deck"
        )
