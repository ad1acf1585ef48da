"""A picture's look: its theme, its font, its scene's own axes and its layout stream."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import unknown
from ..options import DEGRADATIONS
from ..seeding import Stream, digest
from ..task import Scene, Task
from .canvas import Canvas
from .colours import Colour
from .geometry import Box
from .text import FONTS
from .themes import THEME_NAMES, get_theme


def look_axes(scene: Scene) -> dict[str, Sequence[str]]:
    """Every visual axis of a scene, with its values."""
    return {"theme": THEME_NAMES, "font": FONTS, **scene.axes}


def declared_params(task: Task[Any]) -> dict[str, Sequence[Any]]:
    """All that `params` may pin for a task."""
    return {**look_axes(task.scene), **task.knobs, "degradation": DEGRADATIONS}


def checked_params(tasks: Sequence[Task[Any]], params: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The pins of each task: those that it declares. Each pin must suit at least one of the tasks."""
    declared = {task.task_id: declared_params(task) for task in tasks}
    pins: dict[str, dict[str, Any]] = {task_id: {} for task_id in declared}
    for name, value in sorted(params.items(), key=lambda pin: str(pin[0])):
        offers = {task_id: axes[name] for task_id, axes in declared.items() if name in axes}
        if not offers:
            raise unknown("param", name, dict.fromkeys(name for axes in declared.values() for name in axes))
        takers = [task_id for task_id, values in offers.items() if value in values]
        if not takers:
            raise unknown(name, value, dict.fromkeys(value for values in offers.values() for value in values))
        for task_id in takers:
            pins[task_id][name] = offers[task_id][offers[task_id].index(value)]
    return pins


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
