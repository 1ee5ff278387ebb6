"""`review`, beside PokerKit's reader, which finds no equities."""

import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from itertools import cycle, islice
from random import Random

from pairing import paired
from whole_process import FILE, ROOT, SOLVE, process, seconds

sys.path.append(str(ROOT / "tests"))
HANDS, PEER_HANDS, MANY_HANDS = 20_000, 500, 500_000


def _hands(count: int) -> list[str]:
    """About a sixth of them are all in."""
    from random_histories import as_room_text, play

    random = Random(1)
    return [as_room_text(play(random, number, seats=6, shoves=0.09)) for number in range(count)]


def long_history() -> Iterator[bool]:
    texts, costs = _hands(5000), []
    for count in MANY_HANDS // 10, MANY_HANDS:
        with FILE.open("w") as file:
            numbered = enumerate(islice(cycle(texts), count))
            file.writelines(text.replace("Hand #", f"Hand #{n}0") for n, text in numbered)
        costs.append(process(SOLVE, "review", FILE))
        print(f"review of {count:,} hands: {costs[-1][0]:.1f} s, {costs[-1][1]:.0f} MB")
    yield costs[1][0] <= 13 * costs[0][0] and costs[1][1] < 1000


def reviewing() -> Iterator[bool]:
    from pokerkit import HandHistory

    import handrank

    FILE.write_text("".join(texts := _hands(HANDS)))
    print(f"{handrank.review(FILE).all_ins:,} of the {HANDS:,} hands are all in")

    def peer() -> float:
        """Its time is linear, so it is given only the first hands."""
        start = time.perf_counter()
        with redirect_stderr(StringIO()):  # It reports each hand that it can't read.
            read = sum(1 for _ in HandHistory.from_pokerstars("".join(texts[:PEER_HANDS])))
        assert read > 0.9 * PEER_HANDS
        return (time.perf_counter() - start) / PEER_HANDS * HANDS

    yield paired("solve review, and PokerKit", seconds(SOLVE, "review", FILE), peer, 3, 15, "s")
