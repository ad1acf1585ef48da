"""Bent arms of cubes that float freely, and are turned about any axis."""

from collections.abc import Iterable
from typing import TypeVar

from trace_tasks_core import LETTERS, Levels, Scene, Task
from trace_tasks_core.draw import Box, Look
from trace_tasks_core.draw.surface import PATCH
from trace_tasks_core.draw.voxel_sprites import MATERIALS
from trace_tasks_core.draw.voxel_views import Figure
from trace_tasks_core.draw.voxels import STEPS, Cell, Face, between, corner

from .stage import BACKDROPS, GAP, Stage

POLYCUBES = Scene(
    "three_d", "polycubes", {"material": tuple(MATERIALS), "backdrop": BACKDROPS}, described_by_geometry=True
)
TURNING = Levels(turning=("slightly", "upright", "upright") + ("freely",) * 7)
COORDINATES = "Cubes are given as (x, y, z), in right-handed axes."

_WAYS = dict(zip(STEPS, ("+x", "+y", "+z", "-x", "-y", "-z"), strict=True))
# By the number of options: the canvas, and its columns and rows of cards.
_SHEETS = {6: (1792, 896, 4, 2), 8: (1344, 1344, 3, 3), 11: (1792, 1344, 4, 3)}
_LEAD_SHARE = 0.4

State = TypeVar("State")


class PolycubesTask(Task[State]):
    scene = POLYCUBES


def cubes_told(figure: Figure, cubes: Iterable[Cell] | None = None) -> str:
    """A figure's cubes, or some of them, from the lowest corner of its box."""
    origin = corner(figure.cubes)
    return ", ".join(str(between(origin, cube)) for cube in sorted(figure.cubes if cubes is None else cubes))


def face_told(figure: Figure, face: Face) -> str:
    return f"the {_WAYS[face.outwards]} face of {cubes_told(figure, [face.cube])}"


def way_told(way: Cell) -> str:
    return _WAYS[way]


def _lettered(stage: Stage, boxes: Iterable[Box]) -> list[Box]:
    return [stage.card(box, letter, f"option_{letter}") for letter, box in zip(LETTERS, boxes, strict=False)]


def even_sheet(look: Look, options: int, caption: str) -> tuple[Stage, Box, list[Box]]:
    """A leading card and lettered ones, all of one width. Returns their rooms."""
    width, height, columns, rows = _SHEETS[options]
    stage = Stage(look, width, height)
    cards = stage.cards(columns, rows)
    if len(cards) > options + 1:
        column = look.layout.pick((0, columns - 1))
        lead = cards.pop(columns + column).union(cards.pop(column))
    else:
        lead = cards.pop(look.layout.pick((0, columns + 1, options)))
    return stage, stage.card(lead, caption, "lead", leading=True), _lettered(stage, cards)


def side_sheet(look: Look, options: int, caption: str) -> tuple[Stage, Box, list[Box]]:
    """A large leading card, with two rows of small lettered ones beside it. Returns their rooms."""
    columns = options // 2
    stage = Stage(look, PATCH * (columns + 3), 3 * PATCH)
    width = round(stage.room.width * _LEAD_SHARE)
    lead, rest = stage.room.cut_left(width, GAP)
    if look.layout.chance():
        rest, lead = stage.room.cut_left(stage.room.width - width - GAP, GAP)
    cards = [box.snapped() for box in rest.grid(columns, 2, GAP)]
    return stage, stage.card(lead, caption, "lead", leading=True), _lettered(stage, cards)


def pair_sheet(look: Look, cubes: int) -> tuple[Stage, list[Box]]:
    """Two cards, for an original and its copy."""
    stage = Stage(look, *((1120, 672) if cubes <= 10 else (1568, 896)))
    left, right = stage.cards(2)
    return stage, [stage.card(left, "Original", leading=True), stage.card(right, "Copy")]
