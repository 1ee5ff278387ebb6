import parametrize_from_file as pff

from handrank import registry
from handrank.reading.values import read_table


def weights_of(text):
    return read_table(registry.find("holdem"), [text], "", "").players[0].range.weights


@pff.parametrize
def test_combinations(text, count):
    assert len(weights_of(text)) == int(count)


@pff.parametrize
def test_weights(text, weights):
    assert set(weights_of(text).values()) == set(map(float, weights.split()))


def test_a_plus_raises_the_kicker_and_a_span_keeps_its_gap():
    assert weights_of("KTs+") == weights_of("KTs,KJs,KQs")
    assert weights_of("J9o-97o") == weights_of("J9o,T8o,97o")


@pff.parametrize
def test_refused(solve, text, says):
    """On a file's first line, where it could be taken for a title."""
    run = solve("holdem in.txt", text + "\n7c2d")
    assert (run.status, run.out) == (2, "")
    assert "error: in.txt, line 1: " in run.err
    assert says in run.err
