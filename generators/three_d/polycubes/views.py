"""The views from which figures are shown, and random poses in those that leave a shape certain."""

from collections.abc import Iterable
from itertools import product

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw.voxel_views import Figure, View, is_clear
from trace_tasks_core.draw.voxels import TURNS, UNTURNED, Cells, Turn

# Azimuths and elevations from which no face is very thin, and near cubes seldom line up.
_ANGLES = ((36, 22), (54, 22), (26, 33), (64, 33), (30, 27), (60, 27), (33, 47), (57, 47))
_HOME_QUARTER = 180  # from there, the ends of all three axes point towards the viewer


def _views(quarters: Iterable[int], signs: Iterable[int] = (1,)) -> tuple[View, ...]:
    return tuple(View(quarter + at, sign * rise) for (at, rise), quarter, sign in product(_ANGLES, quarters, signs))


VIEWS = {
    "slightly": _views([_HOME_QUARTER]),
    "upright": _views(range(0, 360, 90)),
    "freely": _views(range(0, 360, 90), (1, -1)),
}
"""By how far the figures of a picture are turned against each other."""


def random_turn(rng: Stream, turning: str) -> Turn:
    return rng.pick(TURNS) if turning == "freely" else UNTURNED


def rolled(rng: Stream, view: View, turning: str) -> View:
    return view._replace(roll=rng.below(360)) if turning == "freely" else view


def clear_views(rng: Stream, cubes: Cells, turning: str) -> Iterable[Figure]:
    """The cubes in each clear view, in random order."""
    return (Figure(cubes, rolled(rng, view, turning)) for view in rng.deal(VIEWS[turning]) if is_clear(cubes, view))


def in_clear_view(rng: Stream, cubes: Cells, turning: str) -> Figure:
    for figure in clear_views(rng, cubes, turning):
        return figure
    raise Reject


def posed(rng: Stream, cubes: Cells, turning: str) -> Figure:
    """The cubes, turned at random into a clear view."""
    return in_clear_view(rng, random_turn(rng, turning).of_all(cubes), turning)
