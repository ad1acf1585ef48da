"""A picture's look: its theme, its font, its scene's own axes and its layout stream."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from ..levels import LEVELS, TOP_LEVEL
from ..scene import Scene
from ..seeding import Stream, digest
from .canvas import Canvas
from .colours import Colour
from .geometry import Box
from .text import FONTS
from .themes import TEXTBOOK, THEME_NAMES, get_theme

_TEXTBOOK_TURNS = 4
"""Beside the fourteen themes in colour, so two rows in nine are in black and white."""


def _drawn_from(scene: Scene, level: int) -> dict[str, Sequence[str]]:
    """The values that each axis picks from at a level. One that is listed twice is twice as likely."""
    usual = {"theme": THEME_NAMES, "font": FONTS, **scene.axes}
    if level in LEVELS:
        return usual
    return {**usual, "theme": THEME_NAMES + (TEXTBOOK,) * _TEXTBOOK_TURNS * scene.textbook, **scene.higher_axes}


def look_axes(scene: Scene) -> dict[str, Sequence[str]]:
    """Every visual axis of a scene, with all its values. Each can be pinned at any level."""
    usual, higher = _drawn_from(scene, LEVELS[0]), _drawn_from(scene, TOP_LEVEL)
    return {name: tuple(dict.fromkeys([*values, *higher[name]])) for name, values in usual.items()}


class Look:
    """`look["axis"]` is an axis's value. Positions, sizes and decoration come from `look.layout`."""

    def __init__(
        self, scene: Scene, stream: Stream, pins: Mapping[str, Any], canvas_type: type[Canvas], level: int = LEVELS[0]
    ) -> None:
        seed = stream.word()
        # Each axis is hashed by name, so that pinning or adding one leaves the others alone.
        self.axes: dict[str, str] = {
            name: pins.get(name) or values[digest(seed, name) % len(values)]
            for name, values in _drawn_from(scene, level).items()
        }
        self.theme = get_theme(self.axes["theme"])
        self.layout = stream.fork("layout")
        self._canvas_type = canvas_type

    def __getitem__(self, axis: str) -> str:
        return self.axes[axis]

    def canvas(self, width: int, height: int, background: Colour | None = None) -> Canvas:
        """An empty canvas in this look. Its sides are multiples of 224."""
        return self._canvas_type(width, height, self.theme, self.axes["font"], background)

    def margins(self, box: Box, least: int = 16, most: int = 56) -> Box:
        """The box with another random margin on each side."""
        left, top, right, bottom = (self.layout.integer(least, most) for _ in range(4))
        return Box(box.x0 + left, box.y0 + top, box.x1 - right, box.y1 - bottom)

    def somewhere(self, room: Box, width: float, height: float) -> Box:
        """A box of this size at a random whole-pixel place in the room."""
        x = round(room.x0 + (room.width - width) * self.layout.uniform())
        y = round(room.y0 + (room.height - height) * self.layout.uniform())
        return Box(x, y, x + width, y + height)


def __getattr__(name: str) -> Any:
    """Two functions of `trace_tasks_core.params` were released under this module's name."""
    if name not in ("checked_params", "declared_params"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("trace_tasks_core.params"), name)
