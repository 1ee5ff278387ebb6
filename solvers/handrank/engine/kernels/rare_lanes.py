"""Finding the few lanes of a block that need more work, such as those with a flush or a tie."""

from numpy import int64, uint16, uint64

from handrank.engine.kernels import LANES, helper
from handrank.lookup.multisets import Array


@helper
def list_marked(marks: Array, scratch: Array) -> int:
    """Lists in `scratch[0]` the lanes whose byte in `marks` is 1, and returns how many they are.

    They are rare, so it tests eight at once, and has no branch to mispredict.
    """
    eights, listed, busy = marks.view(uint64), scratch[0], scratch[1]
    found = count = uint64(0)
    for eight in range(LANES // 8):
        busy[found] = eight
        found += uint64(eights[eight] != 0)
    for index in range(found):
        start = uint16(8 * busy[index])
        for offset in range(8):
            listed[count] = lane = uint16(start + offset)
            count += uint64(marks[lane])
    return int(int64(count))
