"""Answers the Equity part: the players' equities, any chips, and the study.

Its fields are `game`, `player1`, `player2` and so on, `board`, `dead`, and the chips. A field such
as `keep2-3` has the hand types that are ticked for the second player, when the board has three
cards. Those still narrow the range on the later streets.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from more_itertools import flatten

import handrank
from handrank.api.page_support import Game, can_be_studied, cards_in, hand_types
from handrank.errors import InputError
from handrank.web.asking import (
    Answer,
    Answers,
    Described,
    FieldError,
    Message,
    PageForm,
    blaming,
    command_of,
    describe_hands,
)

_CHIPS = ("stacks", "pot", "call", "posted", "prizes")


def ask(form: PageForm) -> Iterator[Message]:
    game = form.game()
    players = form.numbered("player")
    described = {name: describe_hands(game, form[name]) for name in players}
    described |= {name: {"cards": cards_in(game, form[name])} for name in ("board", "dead")}
    yield Described(described)

    cards = form.filled("board", "dead")
    chips = form.filled(*_CHIPS)
    form.labels |= {f"hand {number}": name for number, name in enumerate(players, 1)}
    street = len(cards_in(game, form["board"]))
    hands = [_text_of_player(game, form, name) for name in players]
    if any(name.startswith("keep") and form[name] for name in form.fields):
        # One trial checks every field, so that an error is shown at its own, and not at narrowing.
        handrank.equity(game, hands, **cards, trials=1)
    by_player = _narrowed(game, form, dict(zip(players, hands, strict=True)), range(street))
    hands = list(_narrowed(game, form, by_player, [street]).values())

    answers = []
    if chips or not can_be_studied(game):
        explain = not can_be_studied(game)
        result = handrank.equity(game, hands, **cards, **chips, explain=explain)
        command = command_of(
            form["game"], *hands, **cards, **chips, explain=explain, seed=_seed_of(result)
        )
        answers.append(Answer(result, command))
        yield _describe_equities(players, result)
    if can_be_studied(game):
        yield from _study(game, form, hands, cards, answers)
    else:
        yield Answers(answers)
    yield _describe_hand_types(game, form, by_player)  # These come last, to hold up no answer.


def _study(
    game: Game, form: PageForm, hands: list[str], cards: dict[str, Any], answers: list[Answer]
) -> Iterator[Message]:
    """Yields the study, after any `answers`. Before the flop it is slow, so equities come first."""
    players = form.numbered("player")
    if answers:
        yield Answers(answers)
    elif not form["board"]:
        equity = handrank.equity(game, hands, **cards)
        yield _describe_equities(players, equity)
        yield Answers(
            [Answer(equity, command_of(form["game"], *hands, **cards, seed=_seed_of(equity)))]
        )
    study = handrank.study(game, hands, **cards)
    yield _describe_equities(players, study)
    command = command_of("study", form["game"], *hands, **cards, seed=_seed_of(study))
    yield Answers([*answers, Answer(study, command)])


def _seed_of(result: handrank.Equity) -> list[str]:
    """Returns the value of the `--seed` that repeats a sample. An exact count has none."""
    return [] if result.seed is None else [str(result.seed)]


def _text_of_player(game: Game, form: PageForm, name: str) -> str:
    """Returns a player's cards or range. One who has none gets a random hand."""
    return form[name] or ("random" if game.takes_ranges else " ".join("?" * game.dealt_size))


def _narrowed(
    game: Game, form: PageForm, hands_by_player: dict[str, str], streets: Sequence[int]
) -> dict[str, str]:
    """Returns the players' ranges, narrowed by what is ticked on some streets.

    A street is given as the number of cards that the board then has.
    """
    board = cards_in(game, form["board"])
    narrowed = dict(hands_by_player)
    for name, street in product(narrowed, streets):
        keep = form[f"keep{name.removeprefix('player')}-{street}"]
        if not keep:
            continue
        with blaming(name):
            kept = handrank.narrow(game, narrowed[name], board[:street], form["dead"], keep=keep)
        if not kept.range:
            raise FieldError(name, f"no hand of this range is {keep}; untick that, or add one")
        narrowed[name] = kept.range
    return narrowed


def _describe_hand_types(game: Game, form: PageForm, hands_by_player: dict[str, str]) -> Described:
    """Returns the types that can be ticked for each player, with their numbers of combos."""
    described: dict[str, dict[str, Any]] = {name: {"types": {}} for name in hands_by_player}
    if can_be_studied(game) and game.takes_ranges and form["board"]:
        for name, hands in hands_by_player.items():
            # As in the study, the other players' known cards are in no combo.
            others = [text for other, text in hands_by_player.items() if other != name]
            dead = " ".join([form["dead"], *flatten(cards_in(game, text) for text in others)])
            with suppress(InputError):  # The study will find it, and say which player has it.
                described[name]["types"] = hand_types(game, hands, form["board"], dead)
    return Described(described)


def _describe_equities(players: list[str], result: handrank.Equity) -> Described:
    pairs = zip(players, result.hands, strict=False)
    return Described({name: {"equity": hand.equity} for name, hand in pairs})
