"""Lays a puzzle's pictures out as panels, and paints their things on one backdrop."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from trace_tasks_core import LETTERS
from trace_tasks_core.draw import Box, Canvas, Look, Point
from trace_tasks_core.draw.backdrops import DAY_RIM, NIGHT_RIM, backdrop, shelf_top
from trace_tasks_core.draw.panels import CAPTION, RIM, panels
from trace_tasks_core.draw.pictograms import Pose, draw_pictogram, ink_box, reach
from trace_tasks_core.draw.stamps import LARGEST_SIDE
from trace_tasks_core.draw.surface import PATCH
from trace_tasks_core.seeding import Stream

from .puzzle import SHIFTS, Puzzle, thing_id
from .settings import TINTS
from .things import Thing


class Scale(NamedTuple):
    """In pixels. Each thing fits a disc that is `large` or `small` across, and a cell's corners are a `step` apart."""

    cell: int
    large: int
    small: int
    step: int


_SCALES = {8: Scale(132, 106, 78, 26), 14: Scale(100, 80, 59, 20), 24: Scale(82, 66, 48, 16)}
"""By the most cells that lie side by side, in all panels together."""
_PAD, _GAP, _MARGIN, _GUTTER = 6, 12, 8, 34
_MOST_STRETCH = 1.1
_FRAME_ROOM = 10
_FLIP_LEFT_RIGHT: Any = 0  # Pillow's code for it


def draw_puzzle(puzzle: Puzzle, look: Look, *, numbered_rows: bool = False) -> Canvas:
    """Each thing is placed by `thing_id`. Nudged rows are loose, unless they are numbered."""
    count, rows = len(puzzle.pictures), len(puzzle.shifts)
    scale = next(scale for most, scale in _SCALES.items() if max(rows, puzzle.columns) * min(count, 3) <= most)
    gutter = _GUTTER * numbered_rows
    width = (puzzle.columns + 0.5) * scale.cell + 2 * (_PAD + RIM) + gutter
    height = rows * scale.cell + 2 * _PAD + CAPTION + RIM
    canvas, boxes = _panel_boxes(look, count, width, height, puzzle.reflected)
    if count == 2:
        rooms = panels(canvas, boxes, ("Picture 1", "Picture 2"))
    else:
        rooms = panels(canvas, boxes, ("Original", *LETTERS[: count - 1]), prefix="option")
    rooms = [room.cut_left(gutter)[1] for room in rooms]
    _paint_backdrops(canvas, look, puzzle, rooms)
    for picture, room in enumerate(rooms):
        canvas.place(f"picture_{picture + 1}", room)
        shown = _nudged(puzzle, picture, look.layout.fork(picture)) if puzzle.nudged else puzzle
        _draw_things(canvas, look, shown, picture, room, scale, loose=puzzle.nudged and not numbered_rows)
        for row in range(rows * numbered_rows):
            at = (room.x0 - (gutter + RIM) / 2, _middle(puzzle, row * puzzle.columns, room, scale)[1])
            canvas.text(str(row + 1), at, 22, bold=True)
    return canvas


def _nudged(puzzle: Puzzle, picture: int, rng: Stream) -> Puzzle:
    """The puzzle with new starts for its rows, and new corners for one picture's things."""
    pictures = list(puzzle.pictures)
    corners = (divmod(rng.below(4), 2) for _ in pictures[picture])
    pictures[picture] = tuple(thing and Thing(*thing.look, *next(corners)) for thing in pictures[picture])
    return replace(puzzle, shifts=tuple(rng.below(SHIFTS) for _ in puzzle.shifts), pictures=tuple(pictures))


def _panel_boxes(look: Look, count: int, width: float, height: float, reflected: bool) -> tuple[Canvas, list[Box]]:
    """A canvas, and a box for each picture that is at least as large as asked."""
    if count > 2:
        across, down = 3, ceil(count / 3)
    else:
        fits_above = 2 * (height + _MARGIN) + _GAP <= LARGEST_SIDE and not reflected
        across, down = (1, 2) if fits_above and look["arrangement"] == "above" else (2, 1)
    least = across * (width + _GAP) - _GAP, down * (height + _GAP) - _GAP
    sides = [PATCH * ceil((side + 2 * _MARGIN) / PATCH) for side in least]
    canvas = look.canvas(sides[0], sides[1])
    room = canvas.box.inset(_MARGIN)
    size = int(min(room.width, least[0] * _MOST_STRETCH)), int(min(room.height, least[1] * _MOST_STRETCH))
    slack = room.inset((room.width - size[0]) / 4, (room.height - size[1]) / 4)
    boxes = look.somewhere(slack, *size).grid(across, down, _GAP)
    if len(boxes) > count:  # the original has the first column to itself
        boxes[0] = boxes[0].moved(0, (boxes.pop(across).y0 - boxes[0].y0) // 2)
    return canvas, boxes


def _paint_backdrops(canvas: Canvas, look: Look, puzzle: Puzzle, rooms: Sequence[Box]) -> None:
    if not canvas.paints:
        return
    width, height, rng = int(rooms[0].width), int(rooms[0].height), look.layout.fork("backdrop")
    image = backdrop(puzzle.setting, width, height, rng, night=look["light"] == "night", rows=len(puzzle.shifts))
    for picture, room in enumerate(rooms):
        shown = image.transpose(_FLIP_LEFT_RIGHT) if picture and puzzle.reflected else image
        canvas.paint_image(shown, int(room.x0), int(room.y0))


def _middle(puzzle: Puzzle, cell: int, room: Box, scale: Scale) -> tuple[int, int]:
    """The middle of a cell. The cells spread out to fill their room."""
    (row, column), rows = divmod(cell, puzzle.columns), len(puzzle.shifts)
    across = (column + 0.5 + puzzle.shifts[row] / SHIFTS / 2) / (puzzle.columns + 0.5)
    x, y = room.inset(_PAD).point(across, (row + 0.5) / rows)
    if puzzle.setting == "shelves":
        y = room.y0 + shelf_top(room.height, rows, row) - scale.large / 2
    return int(x), int(y)


def pose_of(thing: Thing, scale: Scale) -> Pose:
    across = scale.large if thing.large else scale.small
    return Pose(thing.kind, int(across / reach(thing.kind) / 2), thing.tilt, thing.flipped, TINTS.get(thing.colour))


def _draw_things(
    canvas: Canvas, look: Look, puzzle: Puzzle, picture: int, room: Box, scale: Scale, *, loose: bool
) -> None:
    rim = NIGHT_RIM if look["light"] == "night" else DAY_RIM
    rim_width = 2 if look["outline"] == "bold" else 1
    if picture < puzzle.frames:
        frame = Box.at(_middle(puzzle, puzzle.framed, room, scale), scale.cell + _FRAME_ROOM)
        canvas.rect(frame, stroke=rim, width=4, radius=scale.step, needed=True)
    reflected = picture and puzzle.reflected
    for cell, thing in puzzle.things(picture).items():
        pose = pose_of(thing.reflected() if reflected else thing, scale)
        spare = scale.large - scale.small if loose and not thing.large else 0
        x, y = _corner(puzzle, thing, pose, _middle(puzzle, cell, room, scale), scale._replace(step=scale.step + spare))
        at = (room.x0 + room.x1 - x if reflected else x, y)
        draw_pictogram(canvas, pose, at, rim=rim, rim_width=rim_width, needed=True)
        canvas.place(thing_id(picture, cell), ink_box(pose, at).inset(-rim_width).snapped())


def _corner(puzzle: Puzzle, thing: Thing, pose: Pose, middle: Point, scale: Scale) -> Point:
    x = middle[0] + (thing.right - 0.5) * scale.step
    if puzzle.setting == "shelves":
        return x, middle[1] + scale.large / 2 - ink_box(pose).y1
    return x, middle[1] + (thing.low - 0.5) * scale.step
