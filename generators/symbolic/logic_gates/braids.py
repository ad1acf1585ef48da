"""Random wiring between two columns, and the braid that carries it."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice

from trace_tasks_core import Reject, Stream, require

_TRIES = 100


def twisted(lanes: Sequence[int], twist: int) -> list[int]:
    """What each lane holds after a twist."""
    after = list(lanes)
    for at in range(twist.bit_length()):
        if twist >> at & 1:
            after[at], after[at + 1] = after[at + 1], after[at]
    return after


def _random_braid(rng: Stream, lanes: int, twists: int) -> tuple[int, ...]:
    """Odd and even pairs of lanes take turns, and three in four of them cross."""
    pairs = [sum(1 << at for at in range(first, lanes - 1, 2)) for first in rng.shuffled((0, 1))]
    return tuple(pairs[turn % 2] & (rng.word() | rng.word()) for turn in range(twists))


def tangled_column(
    rng: Stream, sources: range, pins: Sequence[int], twists: int | None
) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    """What each gate reads, and the braid that brings it. With `twists` of `None`, the wires are simply shuffled.

    Every source is read. No gate reads one twice, or the same ones as another gate.
    """
    laps, spare = divmod(sum(pins), len(sources))
    require(laps)
    for _ in range(_TRIES):
        lanes = [*sources] * laps + rng.sample(sources, spare)
        braid = _random_braid(rng, len(lanes), twists or 0)
        arriving = iter(rng.shuffled(lanes) if twists is None else reduce(twisted, braid, sorted(lanes)))
        reads = [tuple(islice(arriving, count)) for count in pins]
        distinct = {frozenset(read) for read in reads}
        if sum(map(len, distinct)) == len(lanes):
            return reads, braid
    raise Reject
