"""Builds levers that balance: one beam with labelled weights, or a mobile whose weights must be counted."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from trace_tasks_core import Draws, Reject, Stream, require

from .lever import LONGEST_HOOK_ARM, Beam, Lever, Load

_HEAVIEST = 36
_STRONGEST_BALLOON = 9
_LONGEST_ON_STAND = 16
# On a long arm, a miscount would shrink to a fraction of a newton, and rounding would mend it.
_SHORT_ARMS = [mark for mark in range(-LONGEST_HOOK_ARM, LONGEST_HOOK_ARM + 1) if abs(mark) > 1]
_LETTERED_WEIGHTS = range(3, 26)
_PIECES = {"labels": range(3, 13), "discs": range(3, 13), "marbles": range(7, 21)}
_TRIES = 300


def moment(loads: Iterable[Load]) -> int:
    """The clockwise moment, in newtons times marks."""
    return sum(mark * newtons for mark, newtons in loads)


def single_lever(draws: Draws, weight: int) -> Lever:
    """A beam on a stand that an unknown of this weight balances. Its marks are numbered unless it has balloons."""
    span, balloons, rng = draws.level.span, draws.level.balloons, draws.answer
    require(span <= _LONGEST_ON_STAND)
    first = draws.setup.integer(-2, 2) - span // 2
    marks = [mark for mark in range(first, first + span + 1) if mark]
    unknown, *taken = rng.sample(marks, draws.level.weights + balloons)
    loads = [
        Load(mark, -rng.integer(1, _STRONGEST_BALLOON) if at < balloons else rng.integer(1, 16))
        for at, mark in enumerate(taken)
    ]
    owed = -moment(loads) - weight * unknown
    free = [mark for mark in marks if mark != unknown and mark not in taken]
    fitting = [mark for mark in free if owed % mark == 0 and 0 < owed // mark <= _HEAVIEST]
    require(fitting)
    last = rng.pick(fitting)
    require(loads or last != -unknown)  # equal arms would make the answer a copy
    return Lever(first, first + span, not balloons, tuple(sorted([*loads, Load(last, owed // last)])), unknown)


def _beam(rng: Stream, marks: range, forces: Sequence[range], weight: int, below: int) -> Beam:
    """A balanced beam with a load from each range of `forces`, an unknown `weight`, and `below` newtons on its hook."""
    unknown, hook = rng.pick(_SHORT_ARMS), rng.pick(_SHORT_ARMS) if below else 0
    require(abs(unknown - hook) > 1)
    crowded = {mark + step for mark in (0, unknown, hook) for step in (-1, 0, 1)}
    loads = []
    for newtons in forces[:-1]:
        free = [mark for mark in marks if mark not in crowded]
        require(free)
        loads.append(Load(mark := rng.pick(free), rng.pick(newtons)))
        crowded |= {mark - 1, mark, mark + 1}
    owed = -moment(loads) - weight * unknown - below * hook
    fitting = [mark for mark in marks if mark not in crowded and owed % mark == 0 and owed // mark in forces[-1]]
    require(fitting)
    last = rng.pick(fitting)
    return Beam(tuple(sorted([*loads, Load(last, owed // last)])), unknown, hook)


def _lower_beams(rng: Stream, marks: range, forces: Sequence[range], count: int) -> tuple[tuple[Beam, ...], int]:
    """So many beams, from the top, and the weight of all that they carry."""
    beams: list[Beam] = []
    total = 0
    for _ in range(_TRIES):
        if len(beams) == count:
            return tuple(beams), total
        with suppress(Reject):
            weight = rng.pick(_LETTERED_WEIGHTS)
            beams.insert(0, _beam(rng, marks, forces, weight, total))
            total += weight + sum(load.newtons for load in beams[0].loads)
    raise Reject


def mobile(draws: Draws, weight: int) -> Lever:
    """Beams that hang from one another, the top one balanced by an unknown of this weight."""
    level = draws.level
    require(level.span >= 2 * (level.weights + level.balloons + 3))  # the pivot, the hook and the unknown need room too
    first = draws.setup.integer(-2, 2) - level.span // 2
    marks, forces = range(first, first + level.span + 1), (_PIECES[level.pieces],) * level.weights
    lower, below = draws.once(_lower_beams, marks, forces, level.beams - 1)
    balloons = (range(-_STRONGEST_BALLOON, 0),) * level.balloons
    top = _beam(draws.answer, marks, balloons + forces, weight, below)
    return Lever(marks[0], marks[-1], False, top.loads, top.unknown_mark, top.hook, lower, level.pieces)
