"""A set of a board's cells as the bits of one integer, so that all of them can be moved or tested at once."""

from collections.abc import Iterable, Iterator


def mask_of(cells: Iterable[int]) -> int:
    """The mask of some different cells."""
    return sum(1 << cell for cell in cells)


def members(mask: int) -> Iterator[int]:
    """The cells of a mask, in order."""
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1
