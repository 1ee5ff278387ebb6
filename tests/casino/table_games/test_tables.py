"""Table games: against plain backward induction on small decks, and against published edges."""

from collections import Counter
from functools import cache
from itertools import combinations
from math import comb
from random import Random

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from handrank import FOLD, Ending, InputError, registry
from handrank.engine.decisions import sizes, with_board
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
    """Cards are places in the deck, so that copies differ. Figures are means: of the gain, its
    square and the total bet."""

    def __init__(self, game):
        self.game, self.rules, self.places = game, game.ruleset, range(len(game.deck.cards))
        self.strength, self.endings = cache(self.strength), cache(self.endings)
        self.after, self.gain = cache(self.after), cache(self.gain)

    def left(self, count, *gone):
        return combinations([it for it in self.places if it not in gone], count)

    def cards(self, places):
        return [self.game.deck.cards[it] for it in places]

    def strength(self, hand, board):
        return plain_strength(self.game, self.cards(hand + board), len(board))

    def endings(self, hand, board):
        ours, needs = self.strength(hand, board), self.rules.dealer_needs
        least = self.game.rungs.index(needs) if needs else 0
        others = [self.strength(it, board) for it in self.left(len(hand), *hand, *board)]
        return Counter((ours[0], (ours > it) - (ours < it), it[0] >= least) for it in others)

    def gain(self, bets, rung, result, qualifies):
        facts = bets, self.staked(bets), result, qualifies, rung, self.game.rungs, self.rules.pays
        gain = self.rules.gain(Ending(*facts))
        return sum(gain.values()) if isinstance(gain, dict) else gain

    def staked(self, bets):
        return sum(self.rules.opening_bets.values()) + sum(bets)

    def options(self, hand, board, bets):
        allowed, staked = list(self.rules.bets_allowed(len(board), bets)), self.staked(bets)
        found = {FOLD: (-staked, staked**2, staked)} if FOLD in allowed else {}
        amounts = sorted(it for it in allowed if it != FOLD)
        return found | {it: self.after(hand, board, (*bets, it)) for it in amounts}

    def after(self, hand, board, bets):
        seen = [*self.rules.decisions, self.game.board][len(bets)]
        if len(board) < seen:
            later = self.left(seen - len(board), *hand, *board)
            each = [self.after(hand, tuple(sorted(board + it)), bets) for it in later]
            return tuple(sum(it) / len(each) for it in zip(*each, strict=True))
        if len(bets) < len(self.rules.decisions):
            return max(self.options(hand, board, bets).values(), key=lambda it: round(it[0], 9))
        endings = self.endings(hand, board)
        gains = [(self.gain(bets, *it), count / endings.total()) for it, count in endings.items()]
        return sum(g * p for g, p in gains), sum(g * g * p for g, p in gains), self.staked(bets)


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(settings="", most_bytes=str(sizes.MOST_BYTES), tables="yes"))
def test_against_plain_induction(settings, most_bytes, tables, monkeypatch):
    monkeypatch.setattr(sizes, "MOST_BYTES", int(most_bytes))
    if tables == "no":
        monkeypatch.setattr(with_board, "has_lookup_tables", lambda *_: False)
    plain = PlainRound(game := small(settings))
    hands = list(plain.left(game.dealt_size))
    gain, square, staked = np.mean([plain.after(hand, (), ()) for hand in hands], axis=0)
    edge = handrank.edge(game)
    found = -edge.edge, edge.variance, edge.average_bet
    assert found == pytest.approx((gain, square - gain**2, staked))
    assert sum(it.chance for it in edge.strategy) == pytest.approx(1)

    random, bets = Random(1), ()
    for seen in game.ruleset.decisions:
        hand = random.choice(hands)
        board = random.choice(list(plain.left(seen, *hand)))
        seat, out = (game.deck.spell(plain.cards(it)) for it in (hand, board))
        advice = handrank.advise(game, seat, board=out, bets=bets)
        options = {bet: figures[0] for bet, figures in plain.options(hand, board, bets).items()}
        values = {FOLD if it.action == FOLD else it.bet: it.value for it in advice.choices}
        assert values == pytest.approx(options)
        bets += (random.choice([it for it in options if it != FOLD]),)


def test_a_game_that_does_not_fit_in_memory_takes_passes(monkeypatch):
    passes = []
    run_pass = with_board._Induction._run_pass
    monkeypatch.setattr(sizes, "MOST_BYTES", 30_000)
    monkeypatch.setattr(
        with_board._Induction, "_run_pass", lambda *given: passes.append(1) or run_pass(*given)
    )
    assert handrank.edge(small("")).deals == comb(12, 2) * comb(10, 3) * comb(7, 2)
    assert len(passes) > 2


@pytest.mark.parametrize(
    ("game", "published"),
    [
        ("let-it-ride", 0.035057),
        pytest.param("mississippi-stud", 0.049149, marks=pytest.mark.slow),
        pytest.param("casino-holdem", 0.021576, marks=pytest.mark.slow),
        pytest.param("ultimate-holdem", 0.021850, marks=pytest.mark.slow),
    ],
)
def test_published_edges(game, published):
    assert handrank.edge(game).edge == pytest.approx(published, abs=6e-7)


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
