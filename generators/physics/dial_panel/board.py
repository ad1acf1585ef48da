"""Lays instruments out on a slanted plate, each with its name tag."""

from collections.abc import Sequence
from math import ceil, copysign
from typing import NamedTuple

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, mix
from trace_tasks_core.draw.planes import MIDDLE, Plane, rounded
from trace_tasks_core.draw.surface import PATCH

from .backing import paint_backing
from .finishes import FACES, METALS, PLATES
from .housing import FLANGE, house, screw

_LONGEST_SIDE = 2240
_WALL, _BORDER = 34, 36
_MOST_ROLL = 4
_SCREW, _SCREW_INSET, _SLOTS = 11, 22, (25, 115)
_TAG_HEIGHT, _TAG_TEXT, _TAG_ROOM = 42, 28, 60
_TAG_GROWS_FROM = 220  # the radius above which tags grow with their instruments
_GAUGE_PITCH, _DIAL_PITCH, _ROW_PITCH = 2.32, 2.1, 2.42  # in radii
_COLUMNS = {1: 1, 2: 2, 4: 2, 7: 4, 8: 4, 12: 4, 15: 5, 20: 5}


class Board(NamedTuple):
    """A canvas, and the instruments' faces on it in reading order."""

    canvas: Canvas
    faces: list[Plane]


def _plate(look: Look, slant: int, width: float, height: float) -> tuple[Canvas, Plane]:
    """A canvas that a plate fills, with room for this much on it. The plate shrinks only if no canvas holds it."""
    rng, width, height = look.layout, width + 2 * _BORDER, height + 2 * _BORDER
    towards = 90 * rng.below(4) + rng.integer(15, 75)
    plane = Plane.slanted(slant, towards, rng.uniform(-_MOST_ROLL, _MOST_ROLL))
    corners = [(x * width / 2, y * height / 2) for x in (-1, 1) for y in (-1, 1)]
    seen = Box.around(map(plane.at, corners))
    sides = [min(_LONGEST_SIDE, PATCH * ceil((side + 2 * _WALL) / PATCH)) for side in (seen.width, seen.height)]
    canvas = look.canvas(sides[0], sides[1])
    room = canvas.box.inset(_WALL)
    scale = min(room.width / seen.width, room.height / seen.height)
    middle = look.somewhere(room, seen.width * scale, seen.height * scale).center
    plane = plane._replace(origin=middle).moved(MIDDLE, 0, scale)
    paint_backing(canvas, look, plane, width, height)
    for number, (x, y) in enumerate(corners, 1):
        head = plane.moved((x - copysign(_SCREW_INSET, x), y - copysign(_SCREW_INSET, y)), 0, _SCREW)
        screw(canvas, head, METALS[look["bezel"]], rng.pick(_SLOTS))
        canvas.place(f"screw_{number}", head.at(MIDDLE))
    return canvas, plane


def _tag_width(text: str) -> int:
    return 36 + 19 * len(text)


def _tag(canvas: Canvas, look: Look, plane: Plane, text: str) -> None:
    face, metal, width = FACES[look["face"]], METALS[look["bezel"]], _tag_width(text)
    plane.fill(canvas, [rounded(width + 6, _TAG_HEIGHT + 6, 9)], metal.plain, shadow=metal.dark)
    plane.fill(canvas, [rounded(width, _TAG_HEIGHT, 6)], face.ground)
    plane.write(canvas, text, MIDDLE, _TAG_TEXT, face.ink)


def grid_board(look: Look, slant: int, names: Sequence[str], radius: int) -> Board:
    """Instruments in rows, each over its tag."""
    columns = _COLUMNS.get(len(names), 3 if len(names) < 12 else 6)
    rows, across = ceil(len(names) / columns), _GAUGE_PITCH * radius
    tag_scale = max(1, radius / _TAG_GROWS_FROM)
    tag_room = tag_scale * _TAG_ROOM
    down = across + tag_room
    canvas, plate = _plate(look, slant, columns * across, rows * down)
    faces = []
    for index, name in enumerate(names):
        row, column = divmod(index, columns)
        in_row = min(columns, len(names) - row * columns)
        x, y = (column - (in_row - 1) / 2) * across, (row - (rows - 1) / 2) * down - tag_room / 2
        faces.append(house(canvas, look, plate.moved((x, y), 0, radius), flanged=look["mount"] == "flanged"))
        _tag(canvas, look, plate.moved((x, y + (FLANGE * radius + tag_room) / 2), 0, tag_scale), name)
    return Board(canvas, faces)


def row_board(look: Look, slant: int, names: Sequence[str], dials: int, radius: int) -> Board:
    """A row of dials for each name, in a recess that starts with its tag."""
    tag_room, across, down = max(map(_tag_width, names)) + 44, _DIAL_PITCH * radius, _ROW_PITCH * radius
    width = tag_room + dials * across + 0.2 * radius
    canvas, plate = _plate(look, slant, width, len(names) * down)
    colour, corner = PLATES[look["plate"]].colour, 0.15 if look["mount"] == "flanged" else 0.6
    faces = []
    for row, name in enumerate(names):
        recess = plate.moved((0, (row - (len(names) - 1) / 2) * down))
        outline = rounded(width, down - 14, corner * radius)
        recess.fill(canvas, [outline], mix(colour, BLACK, 0.28), shadow=mix(colour, WHITE, 0.3))
        tag = recess.moved(((tag_room - width) / 2, 0))
        _tag(canvas, look, tag, name)
        canvas.place(name, tag.at(MIDDLE))
        for dial in range(dials):
            mount = recess.moved((tag_room - width / 2 + (dial + 0.5) * across, 0), 0, radius)
            faces.append(house(canvas, look, mount, flanged=False))
    return Board(canvas, faces)
