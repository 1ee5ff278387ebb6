"""Answers the Push or fold part.

Its fields are `game` and the amounts. Each range that a player is held to has a field such as
`held1`, and another, `hold1`, that says whose it is, as in `BB calls`.
"""

from collections.abc import Iterator

import handrank
from handrank.feedback import option
from handrank.web.asking import (
    Answer,
    Answers,
    Described,
    FieldError,
    Message,
    PageForm,
    command_of,
    describe_hands,
)

_AMOUNTS = ("stacks", "blinds", "ante", "big_blind_ante", "prizes", "others", "bounties")


def ask(form: PageForm) -> Iterator[Message]:
    game = form.game()
    held_fields = form.numbered("held")
    yield Described({name: describe_hands(game, form[name]) for name in held_fields})

    amounts = form.filled(*_AMOUNTS)
    if "stacks" not in amounts:
        raise FieldError("stacks", "expected a stack for each player, as in 10, 10")
    held: dict[str, list[str]] = {"shoves": [], "calls": []}
    for name in held_fields:
        position, _, action = form[name.replace("held", "hold")].partition(" ")
        if action not in held:
            raise FieldError(name, "expected a player, and whether they shove or call")
        held[action].append(f"{position}: {form[name] or 'none'}")
        form.labels[f"{option(action)}, {position}"] = name
        form.labels[option(action)] = name

    result = handrank.pushfold(game, **amounts, shoves=held["shoves"], calls=held["calls"])
    yield Described({"stacks": {"positions": [player.name for player in result.players]}})
    yield Answers([Answer(result, command_of("pushfold", form["game"], **amounts, **held))])
