"""The parts of a field that lie to one side of a landmark."""

from trace_tasks_core import Reject, Stream, require

from .field import RADII, Layout, Spot

_SIDES = {"to the left of": (0, -1), "to the right of": (0, 1), "higher than": (1, -1), "lower than": (1, 1)}
ACROSS, DOWN = tuple(_SIDES)[:2], tuple(_SIDES)[2:]
_CLEAR = 2 * RADII["large"] + 6  # so that centers and edges give the same answer
_TRIES = 20


def lead(spot: Spot, side: str, landmark: Spot) -> int:
    """How far a spot lies to that side of the landmark. It is negative on the other side."""
    axis, sign = _SIDES[side]
    return sign * (spot[axis] - landmark[axis])


def by_middle(layout: Layout, sides: tuple[str, ...]) -> list[int]:
    """The spots that lie on all these sides of the field's middle."""
    middle = Spot(layout.width // 2, layout.height // 2)
    return [at for at, spot in enumerate(layout.spots) if all(lead(spot, side, middle) > 0 for side in sides)]


def landmark_region(
    rng: Stream, layout: Layout, sides: tuple[str, ...], most: int
) -> tuple[list[int], list[int], list[int]]:
    """A landmark for each side, `most` or more spots clearly inside their region, and more outside, decoys first."""
    leads = [[lead(spot, side, Spot(0, 0)) for spot in layout.spots] for side in sides]
    ranked, guessed = [sorted(axis) for axis in leads], by_middle(layout, sides)
    # A landmark needs enough spots beyond it, and one behind it.
    able = [
        [at for at, own in enumerate(axis) if order[0] + _CLEAR <= own <= order[-most] - _CLEAR]
        for axis, order in zip(leads, ranked, strict=True)
    ]
    require(all(able))
    for _ in range(_TRIES):
        marks = [rng.pick(choices) for choices in able]
        gaps = [[own - axis[mark] for own in axis] for axis, mark in zip(leads, marks, strict=True)]
        least = list(map(min, zip(*gaps, strict=True)))
        inside = [at for at, gap in enumerate(least) if gap >= _CLEAR]
        outside = [at for at, gap in enumerate(least) if gap <= -_CLEAR and at not in marks]
        if len(set(marks)) < len(marks) or len(inside) < most or len(outside) <= most:
            continue
        # Each of two landmarks alone lets a decoy in, and the field's middle is no stand-in for them.
        decoys = [[at for at in outside if axis[at] > 0] for axis in gaps]
        if (len(sides) == 1 or all(decoys)) and inside != [at for at in guessed if at in inside + outside]:
            return marks, inside, sorted(outside, key=lambda at: not any(at in spots for spots in decoys))
    raise Reject
