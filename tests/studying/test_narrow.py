from itertools import combinations, product

import parametrize_from_file as pff
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import handrank
from handrank import registry
from handrank.errors import ignore
from handrank.reading.library import read_one_spot
from handrank.reading.terms.any_term import term_of
from handrank.studying.range_text import range_text
from handrank.studying.vocabulary import WORDS
from studied_games import DECK, Shoe, game_named
from support import ROOT, JokerHoldem

WEIGHTS = st.sampled_from([1, 1, 0.5, 0.3, 1 / 3, 1e-9])


def read_back(game, text, board, seat="{}"):
    """Returns the weight of each combination that the board leaves."""
    table = read_one_spot(game, [seat.format(text), "random"], board, "", ignore)
    left = game.deck.without([card for card in table.board if card != "?"])
    player = table.players[0]
    if not player.range:
        return {tuple(sorted(player.cards, reverse=True)): 1}
    return dict(player.range.among(game.deck, left))


@pytest.mark.slow
@pff.parametrize(schema=pff.defaults(ruleset="holdem", keep=None, drop=None, against=""))
def test_text(ruleset, range, board, keep, drop, against, text, kept):
    game = game_named(ruleset).ruleset
    found = handrank.narrow(game, range, board, keep=keep, drop=drop, against=against)
    assert (found.range, f"{found.combinations} of {found.of}") == (text, kept)
    if text:
        assert handrank.narrow(game, text, board).weights == found.weights


@given(
    weights=st.dictionaries(
        st.sampled_from(["AA", "KK", "QQ", "JJ", "AKs", "AKo", "AQ", "AJs", "A5s", "T9s", "98s"]),
        WEIGHTS,
        min_size=1,
    ),
    lacking=st.sets(st.integers(0, 80), max_size=4),
    board=st.lists(st.sampled_from(DECK), min_size=3, max_size=5, unique=True),
)
def test_any_pairs_read_back(weights, lacking, board):
    game = registry.find("holdem")
    whole = read_back(game, ",".join(f"{k}:{w}" for k, w in weights.items()) + ",32", board)
    wanted = {hand: w for at, (hand, w) in enumerate(whole.items()) if at - 1 not in lacking}
    text = range_text(game, wanted, [game.deck.codes[card] for card in board])
    assert read_back(game, text, board) == wanted


class SmallOmaha(handrank.Omaha):
    ranks = "2345A"


def random_range(random, game, cards):
    """A few weighted groups of hands, each one exact hand or all those with its ranks."""
    deck = game.deck
    size = random.choice(game.hole[:2])
    choices = random.choice([[1], [0.5], [1, 0.5], [1, 0.25, 1e-70]])
    weights = {}
    for _ in range(random.randint(1, 5)):
        hand = random.sample(cards, size)
        alike = [
            [card for card in cards if deck.rank_of(card) == deck.rank_of(own)] for own in hand
        ]
        hands = [hand] if random.random() < 0.6 else product(*alike)
        possible = (tuple(sorted(hand, reverse=True)) for hand in hands if len(set(hand)) == size)
        weights |= dict.fromkeys(possible, random.choice(choices))
    return weights


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", ["holdem", SmallOmaha, JokerHoldem, Shoe])
@given(random=st.randoms(use_true_random=True))
@settings(max_examples=60)
def test_every_range_that_is_written_reads_back(ruleset, random):
    game = registry.find(ruleset)
    board = random.sample(game.deck.cards, 3)
    wanted = random_range(random, game, game.deck.without(board))
    assume(wanted)
    text = range_text(game, wanted, board)
    for seat in "{}", "Ann: {}":
        assert read_back(game, text, game.deck.write(board), seat) == wanted, text


@pytest.mark.parametrize("name", ["holdem", "shortdeck"])
@given(percent=st.integers(1, 99))
def test_the_note_on_a_percentage_reads_back(name, percent):
    game = registry.find(name)
    hands, note = term_of(game, f"{percent}%", 2)
    text = note.partition(" is ")[2].partition(", by equity")[0]
    assert set(read_back(game, text, "")) == set(hands)


@pytest.mark.slow
def test_a_range_too_long_for_a_line_reads_back(solve, tmp_path):
    words = {"keep": "equity over 30", "against": "AsAdQhJh"}
    found = handrank.narrow("omaha", "random", "Kh9h6c2d", **words)
    assert len(found.range) > 100_000
    assert handrank.narrow("omaha", found.range, "Kh9h6c2d").weights == found.weights
    run = solve("narrow omaha @in.txt --board Kh9h6c2d --format json", str(found))
    assert run.json["weights"] == found.weights
    assert solve(f"omaha '{found}' random --board Kh9h6c2d").status == 2


@pytest.mark.slow
@given(
    words=st.sets(st.sampled_from(["wrap", "flush draw", "top pair+", "weak pair"]), min_size=1),
    board=st.lists(st.sampled_from(DECK), min_size=3, max_size=4, unique=True),
)
@settings(max_examples=3)
def test_weighted_omaha_hands_read_back(words, board):
    found = handrank.narrow("omaha", "AA**:0.5,JT9*,(KK**!AA**):0.25", board, keep=words)
    if found.range:
        assert handrank.narrow("omaha", found.range, board).weights == found.weights


def test_the_words_of_study_pick_its_combinations():
    seat = handrank.study("holdem", ["30%", "random"], "Jh9h4c").hands[0]
    for word, count in seat.feature_counts.items():
        kept = handrank.narrow("holdem", "30%", "Jh9h4c", keep=word)
        dropped = handrank.narrow("holdem", "30%", "Jh9h4c", drop=word)
        assert (kept.combinations, dropped.combinations) == (count, seat.live - count)


@pytest.mark.parametrize("board", ["Jh 9h 4c", "Ah 3h 2h 9d", "6s 7d 8c Tc"])
def test_a_draw_is_a_card_away_by_the_plain_evaluator(board):
    def makes(category, *cards):
        found = handrank.evaluate("holdem", " ".join([*cards, board])).category
        return category in found

    left = [card for card in DECK if card not in board]
    hands = [hand for hand in combinations(left[::-1], 2) if {hand[0][1], hand[1][1]} <= {"h", "s"}]
    draws = handrank.narrow("holdem", "random", board, keep="flush draw").weights
    for hand in hands[::3]:
        outs = (makes("flush", *hand, card) for card in left if card not in hand)
        is_draw = not makes("flush", *hand) and any(outs)
        assert is_draw == ("".join(hand) in draws), hand


def test_equities_are_those_of_study():
    equities = handrank.study("holdem", ["20%", "QQ+,AK"], "Jh9h4c").hands[0].by_combination
    found = handrank.narrow("holdem", "20%", "Jh9h4c", keep="equity over 45", against="QQ+,AK")
    assert set(found.weights) == {name for name, equity in equities.items() if equity > 0.45}


def test_the_output_is_a_file_for_the_next_street(solve, tmp_path):
    flop = solve("narrow holdem 'JJ+,AJs:0.5,76s' --board Jh9h4c --keep 'top pair+,flush draw'")
    assert "kept 25 of 28 combos" in flop.err
    (tmp_path / "flop.txt").write_text(flop.out)
    turn = solve(f"narrow holdem @{(tmp_path / 'flop.txt').as_posix()} --board Jh9h4c2h --drop set")
    assert turn.out == "QQ+,7h6h,AJs:0.5\n"


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(f"narrow {arguments}")
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pytest.mark.parametrize(("game", "terms"), [("Holdem", "A2s,TT+,K*"), ("Omaha", "10102*,AJ2*")])
def test_ranks_in_small_letters_change_nothing(game, terms):
    usual = getattr(handrank, game)
    small = type("Small", (usual,), {"ranks": usual.ranks.lower()})
    found, expected = (
        handrank.narrow(kind, terms, "3h4d9c", keep="gutshot") for kind in (small, usual)
    )
    assert found.combinations == expected.combinations > 0


def test_equities_are_found_for_hands_of_at_most_four_cards(solve):
    rest = "--board Js9s4d --keep 'equity over 50' --against"
    assert "expected at most four cards" in solve(f"narrow omaha 'AAKK*' {rest} random").err
    assert solve(f"narrow omaha AAKK {rest} 2c3c7d8h").status == 0


def test_the_manual_lists_the_vocabulary():
    manual = (ROOT / "docs" / "reference" / "study.md").read_text(encoding="utf-8")
    section = manual.partition("## Pairs and draws")[2].partition("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `")]
    expected = []
    for word in WORDS:
        names = ", ".join(f"`{name}`" for name in (word.name, word.short_name) if name)
        expected.append(f"| {names} | {word.meaning} |")
    assert rows == expected


def test_the_help_lists_the_vocabulary(solve):
    help_text = solve("narrow --help").out
    assert [word.name for word in WORDS if word.name not in help_text] == []


@pytest.mark.parametrize("word", ["no fd", "pair + fd", "overpair+", "underpair", "nut flush"])
def test_another_hand_is_never_offered_as_a_guess(solve, word):
    run = solve(f"narrow holdem 20% --board Jh9h4c --keep '{word}'")
    assert (run.status, "Did you mean" in run.err) == (2, False)


def test_a_list_that_is_joined_by_and_gets_a_note_that_works(solve):
    command = "narrow holdem JJ,J9s --board Jh9h4c --keep "
    advice = solve(command + "'sets and two pair'").err.partition("write ")[2].splitlines()[0]
    assert solve(command + advice).out == "JJ,J9s\n"


def test_the_count_gives_the_weight_if_that_differs(solve):
    run = solve("narrow holdem AA,KK --board Jh9h4c --drop overpair:0.75")
    assert "kept 12 of 12 combos, and 25% of the weight" in run.err


def kept(words, board, hands="random"):
    return set(handrank.narrow("holdem", hands, board, keep=words).weights)


@pytest.mark.slow
@given(board=st.lists(st.sampled_from(DECK), min_size=3, max_size=5, unique=True))
@settings(max_examples=8)
def test_players_words_mean_what_they_are_defined_as(board):
    order = "23456789TJQKA"
    everything = kept(None, board)
    ranks = {combo: [order.index(rank) for rank in combo[::2]] for combo in everything}
    on_board = sorted({order.index(card[0]) for card in board}, reverse=True)
    second = on_board[1] if len(on_board) > 1 else -1
    top_kicker = max(set(range(13)) - set(on_board))
    unmade = everything - kept("pair+", board)
    pocket_pairs = {combo for combo in kept("pair", board) if len(set(ranks[combo])) == 1}
    expected = {
        "tptk": {combo for combo in kept("top pair", board) if top_kicker in ranks[combo]},
        "straight draw": kept("open-ended, gutshot", board),
        "overcards": {combo for combo in unmade if min(ranks[combo]) > on_board[0]},
        "air": unmade - kept("flush draw, open-ended, gutshot", board),
        "second pair+": kept("second pair, top pair+", board)
        | {combo for combo in pocket_pairs if ranks[combo][0] > second},
        "set+": kept("set, straight+", board),
        "pair & fd, set": kept("pair", board) & kept("flush draw", board) | kept("set", board),
    }
    assert {word: kept(word, board) for word in expected} == expected


@pff.parametrize
def test_spellings(typed, means):
    def weights(words):
        against = "AsAd" if "equity" in words else ""
        return handrank.narrow("holdem", "60%", "Jh9h4h2c", keep=words, against=against).weights

    assert weights(typed) == weights(means) != {}


def test_a_category_with_and_in_its_name_is_one_word():
    class Named(handrank.Holdem):
        ladder = (handrank.HIGH_CARD, handrank.PAIR._replace(name="one and one"))
        ladder += handrank.Holdem.ladder[2:]

    assert handrank.narrow(Named, "AK,AQ", "Kh9h4c", keep="one and one").range == "AK"
    assert handrank.narrow(Named, "AK,AQ", "Kh9h4c", keep="air").range == "AQs!AhQh,AQo"


def test_an_empty_range_still_has_its_columns(solve):
    run = solve("narrow holdem QQ --board Kh9h4c --keep flush --format csv")
    assert run.out == "combination,weight\n"
