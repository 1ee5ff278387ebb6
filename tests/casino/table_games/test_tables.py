"""Table games: against plain backward induction on small decks, and against published edges."""

from collections import Counter, defaultdict
from functools import cache, partial
from itertools import combinations
from math import comb
from random import Random

import parametrize_from_file as pff
import pytest

import handrank
from handrank import FOLD, Ending, InputError, registry
from handrank.engine.decisions import induction, sizes
from handrank.engine.decisions.proxies import Proxies
from handrank.rules.standings import standing_so_far
from handrank.rules.thresholds import threshold_of
from support import plain_strength

SMALL = """
ranks, suits, size, hole, board = "JQKA", "cdh", 3, (2,), 3
ladder = (HIGH_CARD, PAIR, FLUSH, STRAIGHT, TRIPS, STRAIGHT_FLUSH)
betting, decisions, dealer_needs, pays = "table", (0, 2, 3), FLUSH, (5, 2.5)
def bets_allowed(self, seen, bets):
    return [0] if sum(bets) > 2 else (FOLD, 0, 1, 3) if seen < self.board else (FOLD, 2)
def gain(self, ending):
    ante = ending.payout(otherwise=1) if ending.result > 0 else ending.result
    return ante + sum(ending.bets) * ending.result * ending.dealer_qualifies
"""


def small(settings):
    stated = {}
    exec(SMALL + settings, {name: getattr(handrank, name) for name in handrank.__all__}, stated)
    return registry.find(type("Small", (handrank.Ruleset,), stated))


class PlainRound:
    """Cards are places in the deck, so that copies differ. A result is the chance of each pair of
    a gain and a total bet."""

    def __init__(self, game):
        self.game, self.rules, self.places = game, game.ruleset, range(len(game.deck.cards))
        self.hidden = (self.rules.dealer_hole or game.dealt_size) - self.rules.dealer_shows
        for name in "strength", "standing", "showdowns", "after", "gain":
            setattr(self, name, cache(getattr(self, name)))

    def left(self, count, *gone):
        return combinations([it for it in self.places if it not in gone], count)

    def cards(self, places):
        return [self.game.deck.cards[it] for it in places]

    def views(self):
        hands = self.left(self.game.dealt_size)
        return [(hand, it) for hand in hands for it in self.left(self.rules.dealer_shows, *hand)]

    def strength(self, hand, board):
        return plain_strength(self.game, self.cards(hand + board), len(board))

    def standing(self, hand, board):
        return standing_so_far(self.game, self.cards(hand), self.cards(board))

    def reaches(self, standing, threshold):
        return not threshold or standing >= threshold_of(self.rules, threshold).standing

    def showdowns(self, hand, shown, board):
        ours = self.strength(hand, board)
        found = Counter()
        for hidden in self.left(self.hidden, *hand, *shown, *board):
            dealer = tuple(sorted(shown + hidden))
            theirs = self.strength(dealer, board)
            found[(ours > theirs) - (ours < theirs), self.standing(dealer, board)] += 1
        return found

    def gain(self, bets, standing, result, dealers_standing):
        qualifies = self.reaches(dealers_standing, self.rules.dealer_needs)
        facts = bets, self.staked(bets), result, qualifies, standing[0], self.game.rungs
        gain = self.rules.gain(Ending(*facts, self.rules.pays, partial(self.reaches, standing)))
        return sum(gain.values()) if isinstance(gain, dict) else gain

    def staked(self, bets):
        return sum(self.rules.opening_bets.values()) + sum(bets)

    def options(self, hand, shown, board, bets):
        allowed, staked = list(self.rules.bets_allowed(len(board), bets)), self.staked(bets)
        found = {FOLD: {(-staked, staked): 1}} if FOLD in allowed else {}
        for amount in sorted(it for it in allowed if it != FOLD):
            needs = self.rules.bet_needs.get(amount)
            if not needs or self.reaches(self.standing(hand, board), needs):
                found[amount] = self.after(hand, shown, board, (*bets, amount))
        return found

    def after(self, hand, shown, board, bets):
        seen = [*self.rules.decisions, self.game.board][len(bets)]
        if len(board) < seen:
            later = self.left(seen - len(board), *hand, *shown, *board)
            return mixed([self.after(hand, shown, tuple(sorted(board + it)), bets) for it in later])
        if len(bets) < len(self.rules.decisions):
            options = self.options(hand, shown, board, bets).values()
            return max(options, key=lambda it: round(mean_gain(it), 9))
        showdowns, ours = self.showdowns(hand, shown, board), self.standing(hand, board)
        chances = defaultdict(float)
        for showdown, count in showdowns.items():
            gain = self.gain(bets, ours, *showdown)
            chances[gain, self.staked(bets)] += count / showdowns.total()
        return chances


def mixed(results):
    chances = defaultdict(float)
    for result in results:
        for end, chance in result.items():
            chances[end] += chance / len(results)
    return chances


def mean_gain(result):
    return sum(gain * chance for (gain, _), chance in result.items())


def assert_same_as_plain_induction(game):
    plain = PlainRound(game)
    views = plain.views()
    result = mixed([plain.after(*view, (), ()) for view in views])
    outcomes = defaultdict(float)
    for (gain, _), chance in sorted(result.items()):
        outcomes[gain] += chance
    mean = mean_gain(result)
    variance = sum((gain - mean) ** 2 * chance for gain, chance in outcomes.items())
    staked = sum(staked * chance for (_, staked), chance in result.items())

    edge = handrank.edge(game)
    assert (-edge.edge, edge.variance, edge.average_bet) == pytest.approx((mean, variance, staked))
    assert [it.gain for it in edge.outcomes] == list(outcomes)
    assert [it.chance for it in edge.outcomes] == pytest.approx(list(outcomes.values()))
    assert sum(it.chance for it in edge.strategy) == pytest.approx(1)

    random, bets = Random(1), ()
    for seen in game.ruleset.decisions:
        for hand, shown in random.sample(views, 4):
            board = random.choice(list(plain.left(seen, *hand, *shown)))
            own, dealer, out = (game.deck.spell(plain.cards(it)) for it in (hand, shown, board))
            advice = handrank.advise(game, own, board=out, dealer=dealer, bets=bets)
            options = plain.options(hand, shown, board, bets)
            values = {FOLD if it.action == FOLD else it.bet: it.value for it in advice.choices}
            assert values == pytest.approx({bet: mean_gain(it) for bet, it in options.items()})
        amounts = [it for it in options if it != FOLD and it not in game.ruleset.bet_needs]
        bets += (random.choice(amounts),) if amounts else ()  # The last may have only a fold.


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(settings="", most_bytes=str(sizes.MOST_BYTES), tables="yes"))
def test_against_plain_induction(settings, most_bytes, tables, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_BYTES", int(most_bytes))
    if tables == "no":
        monkeypatch.setattr(induction, "has_lookup_tables", lambda *_: False)
    assert_same_as_plain_induction(small(settings))


@pytest.mark.slow
def test_every_kind_of_rule_in_one_round():
    settings = """
ranks, hole, board, decisions = "QKA", (1,), 2, (0, 1)
dealer_hole, dealer_shows, dealer_needs, bet_needs = 2, 1, "KK", {3: "A"}
"""
    assert_same_as_plain_induction(small(settings))


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        "size, hole, board, decisions = 4, (1,), 4, (0, 2, 4)",
        'ranks, suits, size, board, decisions = "9TJQKA", "cd", 5, 4, (0, 3, 4)',
    ],
)
def test_boards_that_share_a_proxy(settings, monkeypatch):
    boards_spared = []
    among = Proxies.among

    def spy(self, boards):
        proxies, sources = among(self, boards)
        boards_spared.append(boards.shape[1] - proxies.shape[1])
        return proxies, sources

    monkeypatch.setattr(Proxies, "among", spy)
    ladder = """
ladder = (HIGH_CARD, PAIR, TWO_PAIR, STRAIGHT, FLUSH, TRIPS, STRAIGHT_FLUSH)
"""
    assert_same_as_plain_induction(small(ladder + settings))
    assert sum(boards_spared) > 0


@pff.parametrize(schema=pff.defaults(board=""))
def test_a_threshold(game, threshold, hand, board, reaches):
    game = registry.find(game)
    own, out = ([game.deck.codes[card] for card in it.split()] for it in (hand, board))
    least = threshold_of(game.ruleset, threshold).standing
    assert (standing_so_far(game, own, out) >= least) == (reaches == "yes")


def test_a_need_for_a_bet_that_is_never_allowed_gets_a_note():
    with pytest.warns(handrank.InputWarning, match=r"bet_needs\[7\] has no effect"):
        handrank.edge(small('bet_needs = {3: "AA", 7: "KK"}'))


def test_a_game_that_does_not_fit_in_memory_takes_passes(monkeypatch):
    passes = []
    run_pass = induction._Induction.count_ends
    monkeypatch.setattr(sizes, "MOST_BYTES", 30_000)
    monkeypatch.setattr(
        induction._Induction, "count_ends", lambda *given: passes.append(1) or run_pass(*given)
    )
    assert handrank.edge(small("")).deals == comb(12, 2) * comb(10, 3) * comb(7, 2)
    assert len(passes) > 2


@pytest.mark.parametrize("cores", [1, 64])
def test_a_shown_card_in_ultimate_holdem_is_not_refused_on_any_machine(cores, monkeypatch):
    class ShownCard(handrank.UltimateHoldem):
        dealer_shows = 1

    def stop(*_):
        raise TimeoutError

    monkeypatch.setattr(induction, "core_count", lambda: cores)
    monkeypatch.setattr(induction._Induction, "class_groups", stop)
    with pytest.raises(TimeoutError):
        handrank.edge(ShownCard)


@pytest.mark.parametrize(
    ("game", "published"),
    [
        ("let-it-ride", 0.035057),
        pytest.param("mississippi-stud", 0.049149, marks=pytest.mark.slow),
        pytest.param("crazy-four", 0.034189, marks=pytest.mark.slow),
        pytest.param("four-card-poker", 0.027879, marks=pytest.mark.slow),
        pytest.param("casino-holdem", 0.021576, marks=pytest.mark.slow),
        pytest.param("ultimate-holdem", 0.021850, marks=pytest.mark.slow),
    ],
)
def test_published_edges(game, published):
    assert handrank.edge(game).edge == pytest.approx(published, abs=6e-7)


@pytest.mark.slow
@pff.parametrize
def test_a_wrong_statement(solve, tmp_path, settings, error):
    lines = "".join(f"    {line}\n" for line in settings.splitlines())
    plugin = tmp_path / "mine.py"
    plugin.write_text(f"from handrank import *\n\n\nclass Mine(CasinoHoldem):\n{lines}")
    run = solve(f"edge '{plugin}'")
    assert (run.status, error in " ".join(run.err.split())) == (2, True), run.err
    assert "mine.py, line " in run.err


@pff.parametrize
def test_a_wrong_question(game, hand, board, bets, error):
    with pytest.raises(InputError, match=error):
        handrank.advise(game, hand, board=board, bets=bets or None)


def test_a_game_too_large_is_refused_with_its_size():
    kind = type("Wide", (handrank.UltimateHoldem,), {"hole": (4,)})
    with pytest.raises(InputError, match=r"too large to count: it has 5\.7e\+16 deals"):
        handrank.edge(kind)


@pytest.mark.slow
def test_a_game_that_is_not_built_in():
    """Texas Hold'em Bonus, as it is played in Las Vegas."""

    class Bonus(handrank.Holdem):
        betting, decisions = "table", (0, 3, 4)

        def bets_allowed(self, seen, bets):
            return (0, 1) if seen else (FOLD, 2)

        def gain(self, ending):
            if ending.result > 0:
                return sum(ending.bets) + ending.at_least(handrank.STRAIGHT)
            return ending.staked * ending.result

    assert handrank.edge(Bonus).edge == pytest.approx(0.020369, abs=6e-7)


def paying(pays):
    class Paying(handrank.Threecard):
        ranks = "TJQKA"
        betting = "table"
        decisions = (0,)

        def bets_allowed(self, seen, bets):
            return [0]

        def gain(self, ending):
            return ending.payout(-1, pays)

    return Paying


def test_a_payout_by_name():
    """Of the 1,140 hands, 20 are three of a kind and 480 are pairs. The other 640 lose."""
    game = paying({"Three-of-a-kind": 30, handrank.PAIR: 1})
    assert handrank.edge(game).edge == pytest.approx((640 - 20 * 30 - 480) / 1140)


@pytest.mark.parametrize(
    ("pays", "says"),
    [
        ({"flsh": 4}, "'flsh' is not on its ladder; expected straight flush, "),
        ({"flush": 4, "Flush": 5}, "has 'Flush' twice"),
        ("40-30", "the paytable is text"),
    ],
)
def test_a_faulty_paytable_in_gain(pays, says):
    with pytest.raises(InputError, match=says):
        handrank.edge(paying(pays))
