"""Stickers that stand for a planner's entries, and their key."""

from collections.abc import Mapping
from typing import NamedTuple

from trace_tasks_core import Stream, mention
from trace_tasks_core.draw import Box, Canvas, Colour, Point
from trace_tasks_core.draw.icons import FACING_SHAPES, PETALS, SHAPES, Pose, draw_icon

STICKER_SETS = ("none",) * 5 + ("shapes", "mirrored", "flowers", "turned", "swirls")
"""The set of each level of a month's page."""

KEY_HEIGHT = 60

_RADIUS = 20
_TURNS = range(0, 360, 30)
_SWIRLS = ("dahlia", "gerbera", "marigold")


class Sticker(NamedTuple):
    """A `turned` one may be stuck on at any angle."""

    shape: str
    mirrored: bool = False
    turned: bool = False

    @property
    def spoken(self) -> str:
        if self.shape in PETALS:
            sweep = "counterclockwise" if self.mirrored else "clockwise"
            return f"the flower with {PETALS[self.shape]} petals that sweep {sweep}"
        if self.shape in FACING_SHAPES:
            return f"the {self.shape} that faces {'left' if self.mirrored else 'right'}{' when upright' * self.turned}"
        return f"the {self.shape}"


def sticker_set(rng: Stream, name: str, count: int) -> tuple[Sticker, ...]:
    """Up to six different stickers from one of the `STICKER_SETS`."""
    if name == "none":
        return ()
    if name == "shapes":
        stickers = [Sticker(shape) for shape in SHAPES]
    elif name == "flowers":
        stickers = [Sticker(shape, turned=True) for shape in PETALS]
    else:
        shapes = _SWIRLS if name == "swirls" else rng.sample(FACING_SHAPES, 3)
        stickers = [Sticker(shape, mirrored, name != "mirrored") for shape in shapes for mirrored in (False, True)]
    return tuple(rng.sample(stickers, count))


def stick(canvas: Canvas, rng: Stream, sticker: Sticker, center: Point, colour: Colour, radius: int = _RADIUS) -> Box:
    pose = Pose(rng.pick(_TURNS) * sticker.turned, sticker.mirrored)
    return draw_icon(canvas, sticker.shape, center, radius, colour, pose=pose)


def draw_key(canvas: Canvas, rng: Stream, room: Box, key: Mapping[str, Sticker]) -> Box:
    """The key, if there is one, along the top or the foot of a room. Returns the rest of the room."""
    if not key:
        return room
    strip, rest = rng.pick((room.cut_top(KEY_HEIGHT), room.cut_top(room.height - KEY_HEIGHT)[::-1]))
    for name, box in zip(sorted(key), strip.grid(len(key)), strict=True):
        x, y = box.point(0.2, 0.5)
        upright = key[name]._replace(turned=False)
        canvas.place(f"key_{name}", stick(canvas, rng, upright, (x, y), canvas.theme.accent))
        canvas.text(name, (x + _RADIUS + 8, y), 17, anchor="lm")
    return rest


def sticker_notes(key: Mapping[str, Sticker]) -> list[str]:
    """The prompt's notes on how stickers are matched."""
    turned = any(sticker.turned for sticker in key.values())
    mirrored = any(sticker.mirrored for sticker in key.values())
    return ["turned"] * turned + ["mirrored"] * mirrored


def looked_up(key: Mapping[str, Sticker], name: str) -> list[str]:
    """The step of the working that reads the key, if there is one."""
    return [f"In the key, {mention(name, f'key_{name}')} is {key[name].spoken}."] if key else []
