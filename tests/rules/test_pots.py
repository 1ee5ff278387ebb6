import parametrize_from_file as pff
import pytest

from handrank import equity


@pff.parametrize(schema=pff.defaults(board=""))
def test_shares(ruleset, hands, board, shares):
    result = equity(ruleset, hands.split(), board)
    assert [hand.equity for hand in result.hands] == pytest.approx(list(map(eval, shares.split())))
