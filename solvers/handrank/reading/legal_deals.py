"""From the entries of one deal to a `Table`, refusing a deal that no deck could give."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from more_itertools import duplicates_everseen

from handrank.errors import InputError, Notify, counted, quoted
from handrank.reading.card_text import reader_of
from handrank.reading.hand_text import copies_of, random_hand
from handrank.reading.labels import BOARD, DEAD, FLOP, HAND, doubt_about
from handrank.reading.lines import Entry
from handrank.reading.ranges.words import is_term
from handrank.rules.game import Game
from handrank.rules.layouts import UNKNOWN, Player, Table, Written, all_known

MAX_SIMULATED_HANDS = 1000


def lay_table(game: Game, entries: list[Entry], notify: Notify, line: int = 0) -> Table:
    """Returns the table for these entries, of which at least one is a hand."""
    hands = [entry for entry in entries if entry.role == HAND]
    dead = [entry for entry in entries if entry.role == DEAD and entry.cards]
    board = [entry for entry in entries if entry.role not in (HAND, DEAD) and entry.cards]
    for entry in entries:
        if entry.label and (doubt := doubt_about(game, entry.label)):
            notify(doubt)
        if entry.role == HAND and entry.label and _could_be_range(game, entry):
            notify(f"{quoted(entry.label)} is taken for a name, and not for a range or a weight")
    _check_alike(game, hands)
    _check_dead(game, dead)
    if seats := len(hands[0].cards) in game.hole:
        _check_board(game, board)
        _check_apart(game, [*hands, *board])
        if not board and len({len(hand.cards) for hand in hands}) > 1 and game.board:
            notify("the seats differ in size; if one is the board, put 'board:' before it")
        if len(hands) == 1:
            notify("a lone seat plays against one random hand")
            hands.append(hands[0]._replace(label="", cards=random_hand(game), range=None))
        to_come = (UNKNOWN,) * (game.board - len(_cards(board)))
        board.append(hands[-1]._replace(cards=to_come))
    elif board:
        seat = f", or seats of {counted(game.hole[0], 'card')}" if game.hole else ""
        raise board[0].line.error(f"whole hands take no board; expected none{seat}")
    if dead:
        _check_apart(game, dead, held_by=[*hands, *board])
    table = Table(
        tuple([Player(hand.label, hand.cards, hand.range) for hand in hands]),
        _cards(board) if seats else (),
        tuple(card for card in _cards(dead) if isinstance(card, int)),
        line,
    )
    if not table.known:
        gone = _cards([*hands, *dead, *board])
        _check_enough(game, hands, board, len(game.deck.without(gone)))
        _check_ranges(game, hands, gone, notify)
    return table


def too_many_hands(first_past_limit: Entry) -> InputError:
    return first_past_limit.line.error(
        f"too many hands with unknown cards; expected at most {MAX_SIMULATED_HANDS:,}"
    )


def _could_be_range(game: Game, entry: Entry) -> bool:
    """Whether the entry's label could have been meant as a range, or as the weight of one."""
    reader, label = reader_of(game), entry.label
    if not game.takes_ranges or reader.count(label):
        return False
    return is_term(reader, label) or bool(entry.range and label.isdigit() and len(label) > 1)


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


def _check_board(game: Game, board: list[Entry]) -> None:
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


def _check_apart(game: Game, entries: list[Entry], held_by: Iterable[Entry] = ()) -> None:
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
                places = {HAND: "a hand", DEAD: "the dead cards"}
                here, there = (places.get(each.role, "the board") for each in (entry, holder))
                there = "another" if entry.role == holder.role == HAND else there
                expected = (
                    f"at most the {most} in the deck" if most > 1 else "each card in one place"
                )
                raise entry.line.error(
                    f"{game.deck.spell([card])[0]} is in {here} and also in {there}"
                    f" ({holder.line.place}); expected {expected}"
                )
            holders[card].append(entry)


def _check_ranges(game: Game, hands: list[Entry], gone: Written, notify: Notify) -> None:
    for hand in hands:
        if hand.range and not any(hand.range.without(game.deck, gone)):
            raise hand.line.error(
                f"the board, the dead cards and the known seats leave nothing of"
                f" {quoted(hand.range.text)}; expected a wider range"
            )
        for note in hand.range.notes if hand.range else ():
            notify(note)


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
