"""`study`, `narrow` and `flops`: a spot in depth."""

from collections.abc import Iterable

import handrank
from handrank.api.warning import warns
from handrank.engine.effort import Effort
from handrank.errors import InputError
from handrank.reading.arguments import CommandLine, read_spot, seat_text
from handrank.reading.library import Text
from handrank.registry import RulesetLike, find


@warns
def study(
    ruleset: RulesetLike,
    hands: Iterable[Text] | CommandLine,
    board: Text = "",
    dead: Text = "",
    *,
    trials: int | None = None,
    exact: bool | None = None,
    margin: float | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "handrank.Study":
    """A table in depth: `study("holdem", ["QQ+", "AKs"], "Ah 7d 2c").hands[0].by_class["KK"]`.

    It takes what `equity` takes, and adds each seat's equity by combination, by class and after
    each next card, and how often it holds each category. The game must have a board.
    """
    from handrank.studying.studies import study_of

    game, effort = find(ruleset), Effort(trials, exact, margin, seed, jobs)
    return study_of(game, read_spot(game, hands, board, dead), effort)


@warns
def narrow(
    ruleset: RulesetLike,
    range: Text | CommandLine,
    board: Text = "",
    dead: Text = "",
    *,
    keep: str | Iterable[str] | None = None,
    drop: str | Iterable[str] | None = None,
    against: Text | CommandLine = "",
    seed: int | None = None,
) -> "handrank.Narrowed":
    """The part of a range that fits some words: `narrow("holdem", "15%", "Kh9h6c", keep="set")`.

    It keeps the hands that fit any word of `keep`, and then removes those that fit any of `drop`.
    A word is a category, a feature of `study`, `top pair+`, or as in `equity over 60`, which needs
    an opponent to be `against`. `seed` repeats equities that have to be sampled.
    """
    from handrank.studying.narrowing import narrowed

    game = find(ruleset)
    effort = Effort(seed=seed)
    has_opponent = against != ""
    opponent = against if has_opponent else "random"
    given: list[Text] | CommandLine
    if isinstance(range, CommandLine):
        others = opponent.arguments if isinstance(opponent, CommandLine) else ["random"]
        given = CommandLine([*range.arguments, *others])
    else:
        given = [range, seat_text(game, opponent)]
    if len((table := read_spot(game, given, board, dead)).players) != 2:
        raise InputError("there are too many seats; expected one range, and at most one opponent")
    return narrowed(game, table, keep, drop, has_opponent, effort)


@warns
def flops(
    ruleset: RulesetLike,
    hands: Iterable[Text] | CommandLine,
    *,
    dead: Text = "",
    trials: int | None = None,
    exact: bool | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> "handrank.Flops":
    """The seats' equities on every flop, and by texture: `flops("holdem", ["QQ+,AK", "15%"])`.

    They are counted, unless that would take minutes. The options are as for `equity`.
    """
    from handrank.studying.flops import flops_of

    game, effort = find(ruleset), Effort(trials, exact, seed=seed, jobs=jobs)
    return flops_of(game, read_spot(game, hands, "", dead), effort)
