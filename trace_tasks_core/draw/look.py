"""A picture's look: its theme, its font, its scene's own axes and its layout stream."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from ..scene import Scene
from ..seeding import Stream, digest
from .canvas import Canvas
from .colours import Colour
from .geometry import Box
from .text import FONTS
from .themes import THEME_NAMES, get_theme


def look_axes(scene: Scene) -> dict[str, Sequence[str]]:
    """Every visual axis of a scene, with its values."""
    return {"theme": THEME_NAMES, "font": FONTS, **scene.axes}


class Look:
    """`look["axis"]` is an axis's value. Positions, sizes and decoration come from `look.layout`."""

    def __init__(self, scene: Scene, stream: Stream, pins: Mapping[str, Any], canvas_type: type[Canvas]) -> None:
        seed = stream.word()
        # Each axis is hashed by name, so that pinning or adding one leaves the others alone.
        self.axes: dict[str, str] = {
            name: pins.get(name) or values[digest(seed, name) % len(values)]
            for name, values in look_axes(scene).items()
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
