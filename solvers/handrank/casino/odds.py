"""Counts how often each category or score is dealt, and values a bet on the categories.

Hands are taken as they are dealt, with no draw. In a split pot, each half is counted by itself.

A bet's payouts are to one, and a category that isn't listed loses the stake. Pair Plus pays
40-30-6-4-1, so over the 22,100 hands of Three Card Poker it gains

    48 x 40 + 52 x 30 + 720 x 6 + 1,096 x 4 + 3,744 x 1 - 16,440 = -512

and the house's edge is 512 / 22,100, or 2.3167%.

Some words of `Game` are used here:

- Its `halves` are the games for the high and the low of a split pot, or else just the game itself.
- Its `ladder` is its categories, and a *rung* is a category's number, from 0 for the weakest.
- It has a `scoring` if it ranks hands by points, as cribbage does. It may have a ladder as well.
- `size` cards of a hand play. With `plays_any` they may be any, as in hold'em but not in Omaha.
- `hole` has the sizes that a *seat*, a player's hole cards, may have. `dealt_size` is the default.
- It is `ordered` if the order of a hand's cards matters. An `endless` deck never runs out.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from math import sqrt
from typing import NamedTuple

from handrank.casino.odds_result import HalfOdds, HandCounts, Odds, OddsView
from handrank.casino.paytables import (
    ListedPayouts,
    Paytable,
    lacks_royal_flush,
    payouts_by_name,
    payouts_by_rung,
    paytable_in_words,
    royal_flush_error,
)
from handrank.deals import UNKNOWN, Player, Spot
from handrank.engine.abilities import runs_compiled
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import LEVELS, Job
from handrank.engine.margins import margin_of_mean, possible_scores
from handrank.engine.planner import Budget
from handrank.engine.run import simulate
from handrank.engine.tally import Z95, mean_and_variance
from handrank.errors import InputError, span
from handrank.feedback import listener, note, option
from handrank.rules.categories import Category
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, without_points
from handrank.rules.memo import memo_of

_LARGEST_CASINO_EDGE = 0.25
"""Casinos' side bets have house edges of up to about this."""
COUNT_SECONDS = 150
"""By default, the hands are counted if that should take no longer than this."""
COMPILED_TRIALS = 10_000_000
"""The default size of a sample, if the rule has lookup tables."""
PLAIN_TRIALS = 10_000
"""The default size of a sample, if the rule runs in plain Python."""


class _BetFigures(NamedTuple):
    """What a bet on the categories is worth. `Odds` has the same fields, and explains them."""

    pays: dict[str, float]
    edge: float
    margin: float | None
    variance: float
    wins: float


def odds_of(game: Game, pays: Paytable | None, effort: Effort, cards: int | None = None) -> Odds:
    """Returns the odds of a game's hands, with the edge of any bet that `pays` on them.

    A hand has the number of `cards` given, or by default the number that the game deals. `effort`
    has the user's options on whether to count or to sample.
    """
    dealt_halves = game.halves if cards is None else _halves_with_hand_size(game, cards)
    if game.second_half:
        why = f"{game.name} splits the pot, so it has no single ladder of hands"
        if pays is not None:
            advice = f"leave out {option('pays')} for the odds of each half"
            raise InputError(f"{why} for a paytable; {advice}")
        listener().remark(f"{why}; each half is counted by itself")
    halves = []
    for half in dealt_halves:
        if game.second_half:
            half = _without_unplayed_cards(half)
        halves.append(_count_half(half, effort))
        if listener().interrupted:  # The user pressed Ctrl-C, and gets what has been counted.
            break
    if isinstance(pays, ListedPayouts) and halves[0].categories:
        _check_first_row(without_points(game), halves[0].categories, pays)
    _remark_on_counts(game, halves[0], effort)

    has_draw = pays is not None and game.bet_kind is not None and game.bet_kind.has_draw
    if has_draw:
        note(
            "this edge is for the hand as dealt, with no draw, and for payouts to one; for the"
            " whole game with a machine's paytable, use solve edge"
        )
    odds = _odds_record(halves[0], effort.seed)
    if pays is not None and halves[0].categories:
        bet = _value_bet(without_points(game), halves[0].categories, pays)
        odds = replace(odds, **bet._asdict())
    if len(halves) > 1:
        low_view = OddsView(game, {"Low": halves[1]}, effort.seed)
        odds = replace(odds, low=_odds_record(halves[1], effort.seed)._with_view(low_view))
    titles = ["High", "Low"] if game.second_half else [""]
    halves_by_title = dict(zip(titles, halves, strict=False))  # Ctrl-C may have left only one.
    view = OddsView(
        game, halves_by_title, effort.seed, pays, has_draw, other_sizes=_offer_of_sizes(game)
    )
    return odds._with_view(view)


def terms_and_edge(game: Game, pays: Paytable) -> str:
    """Returns two sentences on a bet on a hand as it is dealt: its payouts, and its house edge.

    `play` shows them when the player asks for advice on such a bet.
    """
    edge = _value_bet(game, count_categories(game, Effort()), pays).edge
    return f"It pays, to one: {paytable_in_words(game, pays)}. The house edge is {edge:.2%}."


def _count_half(half: Game, effort: Effort) -> HalfOdds:
    """Counts one half's hands by category if it has a ladder, and by score if it has points."""
    has_ladder = not half.scoring or bool(half.scoring.categories)
    categories = None
    if has_ladder:
        categories = count_categories(without_points(half), effort)
        if categories.exact:  # A sample often misses a category that is only rare.
            _note_unreached_categories(without_points(half), categories)
    # A second half with a ladder isn't counted by score, since a hand that fits none of its
    # categories has no score.
    if not half.scoring or (half.is_second_half and has_ladder):
        return HalfOdds(half, categories)
    alone = replace(half, second_half=None) if half.second_half else half
    scores = _count_levels(alone, effort)
    # A sampled mean's margin must allow for the lowest and highest scores, even if none came up.
    possible = None if scores.exact else possible_scores(alone)
    margin = margin_of_mean(scores.rows, possible) if possible else None
    return HalfOdds(half, categories, scores, score_margin=margin)


def count_categories(half: Game, effort: Effort) -> HandCounts[str]:
    """Counts the hands in each category of a game with no points, best category first."""
    # Even in an ordered game, the order of the cards may matter only to the tiebreak. It can be
    # ignored if a hand's category follows from its *outline*: its ranks, and whether it is a flush.
    game = _categories_alone(half, ordered=False)
    if half.ordered and not memo_of(game).needs_only_outlines:
        game = _categories_alone(half, ordered=True)
    by_rung = _count_levels(game, effort)
    count_by_rung = dict(by_rung.rows)
    rows = [(category.name, count_by_rung.get(rung, 0)) for rung, category in enumerate(game.rungs)]
    return by_rung.with_rows(rows[::-1])


def _count_levels(game: Game, effort: Effort) -> HandCounts[int]:
    """Counts the hands on each *level*, from the lowest: each rung, or with points each score.

    The engine is asked to deal one hand of unknown cards in every way, or else at random.
    """
    board = 0 if game.plays_any else game.board  # A board that plays freely is just more cards.
    own = game.dealt_size + game.board - board
    if own + board > len(game.deck.cards) and not game.deck.endless:
        raise InputError(f"one hand of {game.name} needs more cards than its deck has")
    player = Player(name="", cards=(UNKNOWN,) * own)
    one_unknown_hand = Spot(players=(player,), board=(UNKNOWN,) * board)
    space = DealSpace(game, one_unknown_hand)
    job = Job(space, LEVELS)
    budget = Budget(seconds_to_count=COUNT_SECONDS, sample_size=_sample_size)
    tally, seed = simulate(job, effort, budget)  # Only a sample has a seed.
    return HandCounts(
        rows=sorted((level, int(count)) for level, count in tally.levels[0].items()),
        hands=space.count,
        exact=seed is None,
        ordered=game.ordered or game.deck.endless,
        own=own,
        board=board,
    )


def _sample_size(job: Job) -> int:
    """Returns how many hands to sample, if there are too many to count."""
    return COMPILED_TRIALS if runs_compiled(job.space) else PLAIN_TRIALS


def _categories_alone(half: Game, *, ordered: bool) -> Game:
    """Returns one half as a game of its own with no tiebreak, which needs smaller lookup tables.

    A second half gains the weakest category `none`, for the hands that don't qualify for it. In
    lowball, the weakest category is the last of the ladder.
    """
    ladder = half.ladder
    if half.is_second_half:
        none = Category(
            "none", lambda shape: not any(category.fits(shape) for category in half.ladder)
        )
        ladder = (*ladder, none) if half.lowest_wins else (none, *ladder)
    return replace(
        half,
        second_half=None,
        is_second_half=False,
        ladder=ladder,
        tiebreak=lambda shape: (),
        ordered=ordered,
    )


def _without_unplayed_cards(half: Game) -> Game:
    """Returns a half that is dealt only the cards that it can play, so that it has fewer hands.

    For example, a half that is decided by the hole cards alone needs no board.
    """
    # A *choice* is a set of cards that may play, given as *places*: indexes into seat and board.
    choices = choices_in(half, half.dealt_size, half.board)
    own = len(choices.own)
    played = choices.own + choices.shared  # The places that are in some choice.
    plays_from_seat = half.hole and own
    plays_every_card = len(played) == half.dealt_size + half.board
    if not plays_from_seat or plays_every_card:
        return half
    smaller = replace(half, hole=(own,), dealt_size=own, board=len(played) - own)
    any_cards_play = choices.free and choices.sizes == {half.size}
    reads_order_or_owner = half.ordered or half.tells_sides
    if any_cards_play and not reads_order_or_owner:  # The board is then just more cards.
        return replace(
            smaller,
            plays_any=True,
            choices=lambda hand, board: combinations(hand + board, half.size),
        )
    # The choices stay the same, but their places close up over the cards that were left out.
    renumbered = [tuple(played.index(place) for place in choice) for choice in choices.sets]
    return replace(smaller, choices=lambda hand, board: renumbered)


def _halves_with_hand_size(game: Game, cards: int) -> Sequence[Game]:
    """Returns the game's halves, changed to deal hands of this many cards. Refuses a bad size."""
    sizes = _hand_sizes(game)
    if cards not in sizes:
        raise InputError(
            f"{option('cards')} is {cards}; expected {_sizes_in_words(sizes)}, for a hand of"
            f" {game.name}"
        )
    # In Omaha, `cards` is the size of a seat, and the board is extra. In hold'em it includes both.
    has_separate_board = cards in game.hole and not game.plays_any
    board = game.board if has_separate_board else 0
    return [replace(half, dealt_size=cards, board=board) for half in game.halves]


def _hand_sizes(game: Game) -> list[int]:
    """Returns the sizes of hand that can be counted: 5 to 9 in hold'em, and 4 to 6 in Omaha.

    A size includes a board that plays freely, as hold'em's does.
    """
    board = game.board if game.plays_any else 0
    seat_sizes = [size + board for size in game.hole]
    if game.deals_up or game.plays_any:  # A seat may be too short to judge, as early in stud.
        seat_sizes = [size for size in seat_sizes if size >= game.size]
    return sorted({*seat_sizes, *game.whole_sizes})  # A whole hand is one that needs no board.


def _offer_of_sizes(game: Game) -> str:
    """Returns a sentence on how to choose a hand's size, or `""` if the game has only one."""
    sizes = _hand_sizes(game)
    if len(sizes) < 2:
        return ""
    return f"{option('cards')} sets the size of a hand: {_sizes_in_words(sizes)}."


def _sizes_in_words(sizes: list[int]) -> str:
    """Returns rising sizes as `5 to 9`, or if they have gaps, as `2 or 5`."""
    has_gaps = sizes[-1] - sizes[0] >= len(sizes)
    return " or ".join(map(str, sizes)) if has_gaps else span(sizes)


def _odds_record(half: HalfOdds, seed: int) -> Odds:
    """Returns one half's counts as an `Odds`, to which the caller adds any bet and its display."""
    by_name = Counter[str]()
    if half.categories:
        for name, count in half.categories.rows:
            by_name[name] += count  # Two categories may share a name.
    odds = Odds(
        exact=half.counts.exact,
        total=half.counts.total,
        cards=half.counts.own,
        counts=dict(by_name),
        seed=None if half.counts.exact else seed,
    )
    if not half.scores:
        return odds
    mean, _ = mean_and_variance(half.scores.rows)
    return replace(odds, scores={str(score): count for score, count in half.scores.rows}, mean=mean)


def _value_bet(game: Game, categories: HandCounts[str], pays: Paytable) -> _BetFigures:
    """Returns what a bet is worth, if it has these payouts to one and other categories lose."""
    gains = payouts_by_rung(game, pays, otherwise=-1)
    counts = [count for _, count in reversed(categories.rows)]
    gains_and_counts = list(zip(gains, counts, strict=True))
    mean, variance = mean_and_variance(gains_and_counts)
    return _BetFigures(
        pays=payouts_by_name(game, pays),
        edge=0.0 - mean,  # `-mean` would print a fair bet's edge as -0.
        margin=None if categories.exact else margin_of_mean(gains_and_counts, gains),
        variance=variance,
        wins=sum(count for gain, count in gains_and_counts if gain > 0) / categories.total,
    )


def _check_first_row(game: Game, categories: HandCounts[str], pays: Paytable) -> None:
    """Refuses a list of payouts that starts at a royal flush, in a game that has no such row.

    Such a list gives the player a huge edge, yet without its first payout it has a casino's edge.
    A list that can't be told in that way gets a remark. So does any list in a sample, so that
    whether it is refused never depends on the seed.
    """
    if not lacks_royal_flush(game):
        return
    edge_as_given = _value_bet(game, categories, pays).edge
    edge_without_first = _value_bet(game, categories, pays[1:]).edge
    is_gift = edge_as_given < -_LARGEST_CASINO_EDGE
    if categories.exact and is_gift and 0 < edge_without_first < _LARGEST_CASINO_EDGE:
        raise royal_flush_error(game, pays)
    listener().remark(
        f"the first payout is for any straight flush: {game.name} has no row for a royal flush"
    )


def _remark_on_counts(game: Game, half: HalfOdds, effort: Effort) -> None:
    """Tells the user of a sample that wasn't asked for, and of categories that are out of order."""
    if not half.counts.exact and not effort.trials:
        listener().remark(
            f"{game.name} has {half.counts.hands:,} hands, too many to count; this is a sample"
        )
    if half.categories and not game.scoring:
        for inversion in _inversions(half.categories):
            listener().remark(inversion)


def _inversions(categories: HandCounts[str]) -> list[str]:
    """Returns a remark for each category that is commoner than the one below it.

    In a sample, the difference must be more than chance would explain.
    """
    dealt = [(name, count) for name, count in categories.rows if count]
    neighbours = list(pairwise(dealt))
    remarks = []
    for (name, count), (name_below, count_below) in neighbours:
        # In a sample, the variance of the difference between two counts is about their sum.
        margin = 0 if categories.exact else Z95 * sqrt(count + count_below)
        if count - count_below > margin:
            remarks.append(f"{name} is commoner than {name_below}, yet ranks higher")
    if len(neighbours) > 1 and len(remarks) == len(neighbours):
        return ["each category is commoner than the one below it"]
    return remarks


def _note_unreached_categories(half: Game, categories: HandCounts[str]) -> None:
    """Warns of each category that no hand has, which is probably a mistake in the ladder."""
    reached = {name for name, count in categories.rows if count}
    for category in half.ladder:
        if category.name not in reached:
            note(
                f"no hand is ever in the category {category.name}: none fits it, or a better one"
                " always fits too"
            )
