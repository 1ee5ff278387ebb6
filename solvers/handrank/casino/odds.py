"""How often each category is dealt, and what a bet on the categories is worth."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from math import fsum, sqrt

from handrank.casino.odds_result import Counts, Odds, OddsView
from handrank.casino.paytables import Paytable, by_name, by_rung, listed
from handrank.engine.abilities import runs_compiled
from handrank.engine.choose import quickest
from handrank.engine.deal import Deal
from handrank.engine.effort import Effort
from handrank.engine.job import RUNGS, Job
from handrank.engine.run import simulate
from handrank.engine.tally import Z95
from handrank.errors import InputError
from handrank.feedback import listener, note, option
from handrank.rules.categories import Category
from handrank.rules.choices import choices_in
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.tables import UNKNOWN, Player, Table

COUNT_SECONDS = 150
COMPILED_TRIALS, PLAIN_TRIALS = 10_000_000, 10_000


def odds_of(game: Game, pays: Paytable | None, effort: Effort, has_draw: bool = False) -> Odds:
    remark = listener().remark
    if game.second_half:
        why = f"{game.name} splits the pot, so it has no single ladder"
        if pays is not None:
            advice = f"leave out {option('pays')} for the odds of each half"
            raise InputError(f"{why} for a paytable; {advice}")
        remark(f"{why}; each half is counted by itself")
    halves = []
    for half in game.halves:
        counted = _on_its_own_cards(half) if game.second_half else half
        halves.append(counts := counts_of(counted, effort))
        if not counts.exact:
            remark(f"{game.name} has {counts.hands:,} hands, too many to count; this is a sample")
        for name in _unreached(half, counts):
            how = "no hand is ever" if counts.exact else "no hand in the sample is"
            note(f"{how} in the category {name}: none fits it, or a better one always fits too")
        if listener().interrupted:
            break
    for inversion in _inversions(halves[0]):
        remark(inversion)
    high, *low = (_as_result(each, effort.seed) for each in halves)
    edge, margin = (None, None) if pays is None else _edge_and_margin(game, halves[0], pays)
    named = None if pays is None else by_name(game, pays)
    if pays is not None and has_draw:
        note(
            "this edge is for the hand as dealt, with no draw, and for payouts to one; for the"
            " whole game with a machine's paytable, use solve edge"
        )
    titles = ["High", "Low"] if game.second_half else ["Category"]
    view = OddsView(game, dict(zip(titles, halves, strict=False)), effort.seed, pays, has_draw)
    second = low[0]._with(OddsView(game, {"Low": halves[1]}, effort.seed)) if low else None
    return replace(high, low=second, pays=named, edge=edge, margin=margin)._with(view)


def counts_of(half: Game, effort: Effort) -> Counts:
    game = _categories_alone(half, False)
    if half.ordered and not memo_of(game).needs_only_outlines:
        game = _categories_alone(half, True)
    board = 0 if game.plays_any else game.board
    own = game.dealt_size + game.board - board
    if own + board > len(game.deck.cards) and not game.deck.endless:
        raise InputError(f"one hand of {game.name} needs more cards than its deck has")
    deal = Deal(game, Table((Player("", (UNKNOWN,) * own),), (UNKNOWN,) * board))
    tally, _ = simulate(Job(deal, RUNGS), _effort_for(deal, effort))
    rows = [(it.name, int(tally.rungs.get((0, rung), 0))) for rung, it in enumerate(game.rungs)]
    return Counts(rows[::-1], deal.count, game.ordered or game.deck.endless, own, board)


def _effort_for(deal: Deal, effort: Effort) -> Effort:
    """Odds are counted, unless that would take minutes."""
    _, seconds = quickest(Job(deal, RUNGS), effort.method)
    trials = effort.trials or (COMPILED_TRIALS if runs_compiled(deal) else PLAIN_TRIALS)
    if deal.count <= trials or (seconds <= COUNT_SECONDS and not effort.trials):
        return Effort(exact=True, method=effort.method)
    return Effort(trials, seed=effort.seed, method=effort.method)


def terms_and_edge(game: Game, pays: Paytable) -> str:
    """Returns a sentence on a bet with these payouts, to one, and its house edge."""
    edge, _ = _edge_and_margin(game, counts_of(game, Effort()), pays)
    return f"It pays, to one: {listed(game, pays)}. The house's edge is {edge:.2%}."


def _as_result(odds: Counts, seed: int) -> Odds:
    counts = Counter[str]()
    for name, count in odds.rows:
        counts[name] += count  # Two categories may share a name.
    return Odds(
        exact=odds.exact, total=odds.total, counts=dict(counts), seed=None if odds.exact else seed
    )


def _edge_and_margin(game: Game, odds: Counts, pays: Paytable) -> tuple[float, float | None]:
    """Returns the house edge and its margin. Payouts are to one, and other categories lose."""
    gains = list(zip(odds.rows[::-1], by_rung(game, pays, otherwise=-1), strict=True))
    mean, square = (fsum(n * gain**p for (_, n), gain in gains) / odds.total for p in (1, 2))
    return 0.0 - mean, None if odds.exact else Z95 * sqrt(max(square - mean**2, 0) / odds.total)


def _on_its_own_cards(half: Game) -> Game:
    """Returns the half without the cards that it never plays, such as the other half's board."""
    choices = choices_in(half, half.dealt_size, half.board)
    own, used = len(choices.own), choices.own + choices.shared
    if not (half.hole and own) or len(used) == half.dealt_size + half.board:
        return half
    sets = [tuple(map(used.index, each)) for each in choices.sets]
    smaller = replace(half, hole=(own,), dealt_size=own, board=len(used) - own)
    if choices.free and choices.sizes == {half.size} and not half.ordered:
        return replace(smaller, plays_any=True, choices=lambda a, b: combinations(a + b, half.size))
    return replace(smaller, choices=lambda hand, board: sets)


def _categories_alone(half: Game, ordered: bool) -> Game:
    """Returns the game with no tiebreak, which often lets it have smaller lookup tables."""
    ladder = half.ladder
    if half.is_second_half:
        none = Category("none", lambda shape: not any(each.fits(shape) for each in half.ladder))
        ladder = (*ladder, none) if half.lowest_wins else (none, *ladder)
    alone = replace(half, second_half=None, is_second_half=False)
    return replace(alone, ladder=ladder, tiebreak=lambda shape: (), ordered=ordered)


def _unreached(half: Game, odds: Counts) -> list[str]:
    reached = {name for name, count in odds.rows if count}
    return [category.name for category in half.ladder if category.name not in reached]


def _inversions(odds: Counts) -> list[str]:
    """Returns a note for each category that is commoner than the one below it, beyond chance."""
    steps = list(pairwise(row for row in odds.rows if row[1]))
    notes = [
        f"{name} is commoner than {below}, which ranks below it"
        for (name, count), (below, fewer) in steps
        if count - fewer > (0 if odds.exact else Z95 * sqrt(count + fewer))
    ]
    everywhere = len(notes) == len(steps) > 1
    return ["each category is commoner than the one below it"] if everywhere else notes
