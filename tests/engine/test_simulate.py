from fractions import Fraction
from itertools import chain, combinations
from random import Random

import numpy as np
import parametrize_from_file as pff
import pytest
from more_itertools import split_into

from handrank import Draw, InputError, equity, registry, study
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import LEVELS, Job
from handrank.engine.kernels import LANES, dealing
from handrank.engine.kernels.dealing_steps import DealSource
from handrank.engine.ranges import drawing
from handrank.engine.run import simulate
from handrank.feedback import Listener, listening
from handrank.reading.library import read_one_spot
from support import EVERY_GAME, brute_force_equities, cases, equity_by, methods_for, random_cards

SAMPLERS = "plain", "each deal"


def equities(result):
    return [hand.equity for hand in result.hands]


def assert_near(sampled, expected):
    """Two margins are about four standard errors."""
    assert not sampled.exact
    for hand, share in zip(sampled.hands, expected, strict=True):
        assert abs(hand.equity - share) <= 2 * hand.margin


def all_but(count, random, ruleset, cards):
    """Dead cards that leave only `count` to deal, once `cards` are dealt."""
    deck = ruleset.deck
    unseen = deck.spell(deck.without(map(deck.codes.get, cards)))
    return [] if deck.endless else random.sample(unseen, len(unseen) - count)


def random_spot(random, ruleset):
    """Whole hands with two unknown cards, shared in any pattern; and dead cards, to be quick."""
    sizes = random.choices(ruleset.whole_sizes[:3], k=random.choice([2, 3]))
    hands = list(split_into(ruleset.deck.spell(random_cards(random, ruleset, sum(sizes))), sizes))
    for cards in hands:
        unknowns = random.choice([["?0"], ["?1"], ["?0", "?1"]])
        for place, unknown in zip(random.sample(range(len(cards)), 2), unknowns, strict=False):
            cards[place] = unknown
    return hands, "", all_but(8, random, ruleset, chain(*hands))


def random_seats(random, ruleset):
    """Seats and a board with two unknown cards among them; and dead cards."""
    sizes = [ruleset.dealt_size if ruleset.deals_up else random.choice(ruleset.hole) for _ in "abc"]
    sizes = [*sizes[: random.choice([2, 3])], ruleset.board]
    cards = list(ruleset.deck.spell(random_cards(random, ruleset, sum(sizes))))
    for place in random.sample([0, 1, -1, -2, -3], 2):
        cards[place] = "?"
    *hands, board = split_into(cards, sizes)
    return hands, board, all_but(6, random, ruleset, cards)


def check_every_method(ruleset, spot, trials, seed):
    """Returns the methods that counted it."""
    expected = brute_force_equities(ruleset, read_one_spot(ruleset, *spot))
    for method in (methods := methods_for(ruleset, *spot)):
        counted = equity_by(method, ruleset, *spot, exact=True)
        assert equities(counted) == pytest.approx(expected), method
        if method in SAMPLERS:
            assert_near(equity_by(method, ruleset, *spot, trials=trials, seed=seed), expected)
    return methods


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", cases(EVERY_GAME))
def test_counting_and_sampling_agree_with_brute_force(ruleset):
    random = Random(3)
    for seed in range(4):
        whole = ruleset.whole_sizes and (seed % 2 or not ruleset.hole)
        spot = (random_spot if whole else random_seats)(random, ruleset)
        assert set(check_every_method(ruleset, spot, 500, seed)) >= set(SAMPLERS)


def random_table(random, ruleset):
    """Known seats, half-known ones and ranges, on a board that is often suited."""
    deck = ruleset.deck
    suited = deck.cards[random.randrange(4) : 52 : 4]
    live = list({*random.sample(suited, 7), *random_cards(random, ruleset, 7)} - {deck.joker_code})
    live += random.sample(
        sorted(set(deck.cards) - {deck.joker_code, *live}), 11 + ruleset.board - len(live)
    )
    cards = list(deck.spell(random.sample(live, len(live))))
    dead = sorted(set(deck.codes) - {"Jk", *cards})
    board = [cards.pop() for _ in range(ruleset.board - random.choice([2, 2, 1, 0]))]
    hands = [[cards.pop(), cards.pop() if random.random() < 0.7 else "?"]]
    for _ in range(random.choice([1, 2])):
        pairs = random.sample(list(combinations(cards, 2)), 3)
        hands.append(",".join(f"{a}{b}:{random.choice([1, 1, 0.3])}" for a, b in pairs))
    return random.sample(hands, len(hands)), board, dead


@pytest.mark.parametrize(
    "ruleset", cases(r for r in EVERY_GAME if r.takes_ranges and r.takes_pairs)
)
def test_seats_and_ranges_agree_with_brute_force(ruleset):
    is_holdem, used = ruleset.name == "holdem", set()
    for seed in range(8 if is_holdem else 2):
        used.update(check_every_method(ruleset, random_table(Random(seed), ruleset), 1000, seed))
    assert used >= ({*SAMPLERS, "by class", "sweep"} if is_holdem else set(SAMPLERS))


@pytest.mark.slow
@pff.parametrize
def test_wide_ranges_agree_with_brute_force(ruleset, hands, board, live):
    """Every card but the board's and the `live` ones is dead."""
    game = registry.find(ruleset)
    dead = [card for card in game.deck.codes if card not in board + live]
    assert set(check_every_method(game, (hands.split(), board, dead), 2000, 1)) >= set(SAMPLERS)


@pytest.mark.parametrize("seed", range(12))
def test_counting_by_class_equals_counting_each_board(seed):
    """With all five cards to come, or four; and with every count, not only the equities."""
    random, holdem = Random(seed), registry.find("holdem")
    cards = holdem.deck.spell(random_cards(random, holdem, 10))
    hands = [cards[:2], cards[2:4], random.choice([cards[4:6], "AKs", "QQ:0.5,76s"])]
    table = read_one_spot(holdem, hands, cards[6 : 6 + seed % 2], cards[7 : 7 + seed % 3])
    by_class, one_by_one = (
        simulate(Job(DealSpace(holdem, table), LEVELS), Effort(exact=True, method=each)).tally
        for each in ("by class", "each deal")
    )
    assert by_class == one_by_one
    assert sum(sum(each.values()) for each in by_class.levels.values()) == 3 * by_class.weight


@pytest.mark.parametrize("name", ["holdem", "shortdeck"])
@pytest.mark.parametrize("board", ["Ah 7h 6h", "Ks Kd 9s", "9h 8s 6s Kh", "6s 7s 8s 9s"])
@pytest.mark.parametrize(
    "hands",
    [["AsQs", "66+,A6s+,AK,KK+"], ["TT+,KQ,AJo,76s", "Th Td", "Qh Jh"], ["Qc Qd", "KhQh,JJ"]],
)
def test_counting_a_range_by_runouts_equals_counting_each_deal(name, board, hands):
    """Terms overlap, known cards block combos, and alike combos share the kernel's passes."""
    by_runouts, one_by_one = (
        equity_by(method, name, hands, board, "Jc", exact=True)
        for method in ("by runouts", "each deal")
    )
    assert by_runouts == one_by_one


@pytest.mark.parametrize("name", ["holdem", "shortdeck"])
@pytest.mark.parametrize("board", ["Ah 7h 6h", "Ks Kd 9c 8c", "6s 7s 8s 9s Ts"])
@pytest.mark.parametrize(
    "hands", [["TT+,AQs+,KQo", "66+,A6s+,AJo+"], ["AA:0.25,AK", "random"], ["Qs ?", "QQ,JTs:0.5"]]
)
def test_a_sweep_equals_counting_each_deal(name, board, hands):
    game = registry.find(name)
    job = Job(DealSpace(game, read_one_spot(game, hands, board, "Jc")), LEVELS)
    swept, one_by_one = (
        simulate(job, Effort(exact=True, method=each)).tally for each in ("sweep", "each deal")
    )
    assert swept == one_by_one


@pytest.mark.parametrize("hands", [["AsKs", "random"], ["QQ+,AKs:0.5", "22+", "?0 Jc"]])
def test_a_brief_sample_is_the_same_in_python_and_in_the_kernels(hands):
    plain, compiled = (
        equity_by(each, "holdem", hands, trials=1500, seed=3) for each in ("plain", "each deal")
    )
    assert plain == compiled


@pytest.mark.parametrize("name", ["omaha", "omaha-hilo"])
@pytest.mark.parametrize("seed", range(3))
def test_so_it_does_in_omaha(name, seed):
    ruleset = registry.find(name)
    cards = ruleset.deck.spell(random_cards(Random(seed), ruleset, 15))
    spot = name, [cards[:4], cards[4:9], cards[9:]]
    assert equity_by("by class", *spot, exact=True) == equity_by("each deal", *spot, exact=True)


@pff.parametrize(schema=pff.defaults(board=""))
def test_known_range_equity(hands, board, first):
    spot = "holdem", hands.split(), board
    exact = equities(equity(*spot, exact=True))
    assert exact[0] == pytest.approx(float(Fraction(first)), abs=1e-9)
    for trials in 2000, 1_000_000:
        assert_near(equity(*spot, trials=trials, seed=2), exact)


@pytest.mark.parametrize("method", SAMPLERS)
def test_ranges_in_several_groups_are_drawn_fairly(monkeypatch, method):
    """Redrawing only the seat that clashed would be biased. Of 114 legal deals, the first wins
    36 and splits 6.
    """
    monkeypatch.setattr(drawing, "_SMALL_JOIN", 0)
    assert_near(
        equity_by(method, "holdem", ["AA,JJ", "AA,QQ"], "2c 5d 7h Ks 3c", trials=20_000, seed=1),
        [39 / 114, 75 / 114],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "trials"),
    [pytest.param("plain", 200, marks=pytest.mark.slow), ("each deal", 20_000)],
)
def test_the_margin_covers_the_exact_answer_95_times_in_100(method, trials):
    spot, runs = ("holdem", ["AhKh", "QQ+,AK"], "2h 7h 9c"), 1500
    exact = equity(*spot, exact=True).hands[0].equity
    samples = (equity_by(method, *spot, trials=trials, seed=seed).hands[0] for seed in range(runs))
    assert 0.925 < sum(abs(hand.equity - exact) <= hand.margin for hand in samples) / runs < 0.975


@pff.parametrize
def test_ranges_that_cannot_be_dealt(hands, seats, says):
    with pytest.raises(InputError, match=says):
        equity("holdem", [hands] * int(seats))


def test_ctrl_c_reaches_the_librarys_caller():
    class Impatient(Listener):
        def progress(self, progress):
            raise KeyboardInterrupt

    with listening(Impatient()), pytest.raises(KeyboardInterrupt):
        equity("holdem", ["AsKs"], trials=10)


@pff.parametrize(schema=pff.defaults(ruleset="holdem", board="", dead=""))
def test_known_equity(ruleset, hands, board, dead, deals, wins, ties):
    spot = ruleset, hands.split(";"), board, dead
    exact = equity(*spot, exact=True)
    assert (exact.exact, exact.deals, exact.ties) == (True, int(deals), int(ties))
    assert [hand.wins for hand in exact.hands] == list(map(int, wins.split()))
    assert sum(equities(exact)) == pytest.approx(1)
    for trials in 3000, 1_000_003:
        sampled = equity(*spot, trials=trials, seed=1)
        assert sampled.deals == trials
        assert_near(sampled, equities(exact))


def test_a_seed_gives_one_answer_on_any_number_of_threads():
    def run(seed, jobs):
        return equity("holdem", ["AsKs", "random"], trials=7_000_000, seed=seed, jobs=jobs)

    assert run(4, 1) == run(4, 2) == run(4, 5)
    assert run(4, 1).hands != run(5, 1).hands


def test_an_unseeded_run_reports_the_seed_that_repeats_it():
    first = equity("draw", ["random", "random"], trials=200)
    assert equity("draw", ["random", "random"], trials=200, seed=first.seed) == first


@pytest.mark.parametrize("margin", [0.05, 0.002, None])
def test_sampling_stops_just_under_the_margin(margin):
    result = equity("holdem", ["AsKs", "random", "random", "random"], margin=margin, seed=1)
    assert 0.9 < max(hand.margin for hand in result.hands) / (margin or 0.0005) <= 1


def test_a_count_that_would_take_days_is_refused():
    with pytest.raises(InputError, match="would take days"):
        equity("holdem", ["random"] * 6, exact=True)


@pytest.mark.slow
@pytest.mark.parametrize("method", [None, "each deal", "by class", "sweep"])
@pytest.mark.parametrize("tiny", [1e-4, 1e-9, 1e-16, 1e-45, 1e-200])
def test_tiny_weights_count_when_the_heavy_hands_are_blocked(method, tiny):
    def spot(rest):
        return "holdem", ["As*", rest], "Kd7h2c9s"

    light, heavy = f"random:{tiny},QQ:{3 * tiny},As*", "random:0.25,QQ:0.75"
    expected = equities(equity_by("each deal", *spot(heavy), exact=True))
    assert equities(equity_by(method, *spot(light), exact=True)) == pytest.approx(expected)


def test_a_study_keeps_tiny_weights_for_a_hand_that_blocks_the_heavy_ones():
    found, expected = (
        study("holdem", ["random", rest], "Kd7h2c9s").hands[0].by_combination["AsKs"]
        for rest in ("random:1e-20,QQ:3e-20,As*", "random:0.25,QQ:0.75")
    )
    assert found == pytest.approx(expected)


def test_tiny_weights_keep_their_ratio_or_are_refused():
    def against_queens(weighted):
        return equity("holdem", [weighted, "QQ"], "Jc3d8h5s9c").hands[0].equity

    assert against_queens("AA:3e-80,22:1e-80") == pytest.approx(0.75)
    assert against_queens("AA:1e-999,22") == pytest.approx(0)
    with pytest.raises(InputError, match="too small"):
        against_queens("AA:3e-400,22:1e-400")
    with pytest.raises(InputError, match="too small"):
        equity("holdem", [f"As*,{pair}:1e-200" for pair in ("KK", "QQ", "JJ")], "2c3c4d5d")


def test_many_seats_with_only_tiny_weights():
    seats = [f"({rank}s{rank}h,{rank}d{rank}c):1e-45" for rank in "23456789"]
    light, plain = (
        equity("holdem", each, "AsKdQh", exact=True) for each in (seats, [it[:-6] for it in seats])
    )
    assert equities(light) == pytest.approx(equities(plain))


@pytest.mark.slow
@pytest.mark.usefixtures("checked_indexes")
@pytest.mark.parametrize(
    ("name", "hands", "board"),
    [("holdem", ["QQ+,AK:0.5", "As ?", "JJ+"], "Kh 7h 2c"), ("camel", ["AA???", "KK?2?"], "")],
)
def test_dealing_by_shuffling_is_fair(monkeypatch, name, hands, board):
    monkeypatch.setattr(DealSource, "_shuffles", True)
    monkeypatch.setattr(dealing, "draw_picks", None)
    exact = equities(equity(name, hands, board, exact=True))
    assert_near(equity_by("each deal", name, hands, board, trials=300_000, seed=1), exact)


@pytest.mark.usefixtures("checked_indexes")
def test_the_whole_of_the_largest_deck_can_be_dealt():
    class Vast(Draw):
        ranks, suits, decks = "23456789TJQKABEFGILM", "cdhswxyz", 8

    game = registry.find(Vast)
    dealer = DealSource(DealSpace(game, read_one_spot(game, ["random"] * 256)))
    [cards] = dealer.random_deals((1, 0, LANES)).batches()
    assert (np.sort(cards.T) == game.deck.cards).all()
    assert len(set(map(bytes, cards.T))) == LANES
