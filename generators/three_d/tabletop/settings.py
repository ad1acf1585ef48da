"""Where the board lies: its tiles, the table under it and the wall behind. And what the solids are made of."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, WHITE, Colour, Look, mix, rgb
from trace_tasks_core.draw.space import Vector
from trace_tasks_core.draw.stage import Backdrop, level, upright

from .board import RIM, Board, Grid

Layer = tuple[Colour, Sequence[Sequence[Vector]]]

_THICKNESS, _LINE, _FAR = 0.22, 0.022, 40
_DUSK = rgb("#140c1c")
_MARKING = rgb("#16181d")


class Setting(NamedTuple):
    """The board's two tiles, its lines and its rim, then the table, and how wide the table's planks are."""

    tile: Colour
    other_tile: Colour
    line: Colour
    rim: Colour
    table: Colour
    plank: float


def _setting(colours: str, plank: float) -> Setting:
    tile, other_tile, line, rim, table = map(rgb, colours.split())
    return Setting(tile, other_tile, line, rim, table, plank)


SETTINGS = {
    "game_board": _setting("#f3e2c0 #ddc094 #7d5a34 #6f4526 #a9744a", 2.1),
    "cutting_mat": _setting("#6fb59a #5fa68b #f2fbf5 #2f6f5a #d9c7a5", 3.2),
    "marble": _setting("#f4f3f0 #d3d8de #6f7782 #3c434d #8d959e", 0),
    "blueprint": _setting("#86aee0 #759ed3 #f4f8ff #2d528c #e2d3b8", 1.6),
    "terracotta": _setting("#efc3a0 #e0aa82 #fdf6ea #9c4f2e #6f8f86", 1.2),
    "picnic_cloth": _setting("#fdf8ef #f3cfc8 #b5554d #b8433c #b99563", 1.4),
    "linoleum": _setting("#f1f0dc #c5ddd0 #55786b #3f6a63 #e6b95f", 0),
    "concrete": _setting("#cfd0cd #bbbdbb #55585c #e0a020 #55595f", 4.5),
}


class Finish(NamedTuple):
    """The solids' colours, none of them white, and their gloss."""

    colours: tuple[Colour, ...]
    gloss: float


def _finish(colours: str, gloss: float) -> Finish:
    return Finish(tuple(map(rgb, colours.split())), gloss)


FINISHES = {
    "plastic": _finish("#e5383b #2b74e8 #25a750 #fbc91b #9747d9 #fb8418 #17b8cc #f062a6", 0.6),
    "clay": _finish("#d9694a #3f8f9b #e5ac3c #7f9c4d #9a659c #5577b8 #c9566e", 0.05),
    "glazed": _finish("#c2255c #1864c9 #0b9c7a #f0a202 #7341d6 #e2571e #1aa3c8", 0.9),
    "sweets": _finish("#ff7f9f #4fb3f6 #4fcf9a #ffcb45 #b28af5 #ff9855", 0.4),
}


def table_colour(look: Look) -> Colour:
    """The background of the canvas. The room is dim in a dark theme."""
    table = SETTINGS[look["setting"]].table
    return mix(table, _DUSK, 0.55) if look.theme.dark else table


def surroundings(board: Board, grid: Grid, look: Look, markings: Sequence[Sequence[Vector]]) -> list[Backdrop]:
    """The wall, the table's planks and the board, with any markings that are painted on its tiles."""
    setting, rng = SETTINGS[look["setting"]], look.layout.fork("surroundings")
    back = board.rows + rng.uniform(1.4, 2.4)
    table = table_colour(look)
    shadow = [(x + 0.1, y - 0.08, z) for x, y, z in board.outline(RIM + 0.06, -_THICKNESS)]
    wood = _planks(rng, board, table, setting.plank, back) if setting.plank else []
    rim = [corner[:2] for corner in board.outline(RIM)]
    sides = [upright(rim[at - 1], rim[at], -_THICKNESS, 0) for at in range(4)]
    return [
        *wood,
        _wall(rng, look, board, back),
        Backdrop(shadow, mix(table, BLACK, 0.3), shadowed=False),
        *(
            Backdrop(side, mix(setting.rim, BLACK, 0.25 + at % 2 * 0.1), shadowed=False)
            for at, side in enumerate(sides)
        ),
        Backdrop(board.outline(RIM), setting.rim, [*_tiles(board, grid, setting), (_MARKING, markings)]),
    ]


def _tiles(board: Board, grid: Grid, setting: Setting) -> list[Layer]:
    right, back = board.columns + 0.5, board.rows + 0.5
    # Strips that run round in opposite senses cancel where they cross, which leaves a chequer.
    strips = [level(start, 0.5, end, back) for start, end in list(pairwise(grid.across))[::2]]
    strips += [level(0.5, start, right, end)[::-1] for start, end in list(pairwise(grid.back))[::2]]
    lines = [level(x - _LINE, 0.5, x + _LINE, back) for x in grid.across]
    lines += [level(0.5, y - 1.3 * _LINE, right, y + 1.3 * _LINE) for y in grid.back]
    return [(setting.tile, [board.outline()]), (setting.other_tile, strips), (setting.line, lines)]


def _planks(rng: Stream, board: Board, colour: Colour, width: float, back: float) -> list[Backdrop]:
    width *= board.columns / 12
    joints = [back - width * plank for plank in range(1, int((back + board.rows / 2) / width) + 1)]
    paler, *more = [level(-_FAR, y, _FAR, y + width, -_THICKNESS) for y in rng.sample(joints, (len(joints) + 2) // 3)]
    seams = [level(-_FAR, y, _FAR, y + 0.04, -_THICKNESS) for y in joints]
    tint = mix(colour, WHITE, 0.07)
    return [Backdrop(paler, tint, [(tint, more), (mix(colour, BLACK, 0.22), seams)], shadowed=False)]


def _wall(rng: Stream, look: Look, board: Board, back: float) -> Backdrop:
    paint, step = look.theme.tint(look.theme.accent), board.columns / rng.uniform(5, 9)
    ends = (-_FAR, back), (_FAR, back)
    stripes = [upright((step * at, back), (step * (at + 0.5), back), 0, _FAR) for at in range(-5, 14)]
    skirting = upright(*ends, -_THICKNESS, 0.25)
    pattern = [(mix(paint, look.theme.accent, 0.1), stripes * rng.below(2)), (look.theme.grid, [skirting])]
    return Backdrop(upright(*ends, -_THICKNESS, _FAR), paint, pattern, shadowed=False)
