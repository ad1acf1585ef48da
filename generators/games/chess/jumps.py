"""Where a knight gets to, move by move. A set of squares is a mask, in which all of them can jump at once."""

from trace_tasks_core import require

_BOARD = (1 << 64) - 1
_EACH_RANK = _BOARD // 0xFF
_FILES_A_TO_G, _FILES_A_TO_F, _FILES_B_TO_H, _FILES_C_TO_H = (_EACH_RANK * files for files in (0x7F, 0x3F, 0xFE, 0xFC))


def onward(origins: int) -> int:
    """The squares that are one jump from any of these."""
    one_aside = origins >> 1 & _FILES_A_TO_G | origins << 1 & _FILES_B_TO_H
    two_aside = origins >> 2 & _FILES_A_TO_F | origins << 2 & _FILES_C_TO_H
    return (one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8) & _BOARD


def rings(start: int, end: int, taken: int = 0) -> list[int]:
    """The squares that each move is the first to reach, until the end is among them or there are none."""
    found, ring, barred = [], 1 << start, taken
    while ring and not ring >> end & 1:
        barred |= ring
        ring = onward(ring) & ~barred
        found.append(ring)
    return found


def stages(start: int, end: int, taken: int) -> list[int]:
    """The squares that the shortest routes land on, move by move."""
    *earlier, last = rings(start, end, taken)
    require(last)
    found = [1 << end]
    for ring in reversed(earlier):
        found.append(ring & onward(found[-1]))
    return found[::-1]
