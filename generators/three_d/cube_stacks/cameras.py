"""The places from which a board is seen. Each is above it, and shows its front and its right side."""

from typing import Literal, NamedTuple

from trace_tasks_core import Draws

CameraName = Literal["low", "high_front", "high_right"]


class Camera(NamedTuple):
    """A cube's three edges on the page. They differ, so unlike in an isometric view, no two corners ever coincide."""

    across: tuple[int, int]
    forward: tuple[int, int]
    up: tuple[int, int]


CAMERAS: dict[CameraName, Camera] = {
    "low": Camera((8, 4), (-5, 6), (0, -7)),
    "high_front": Camera((8, 5), (-5, 7), (0, -5)),
    "high_right": Camera((5, 7), (-8, 5), (0, -5)),
}
HIGH_CAMERAS: tuple[CameraName, ...] = ("high_front", "high_right")
"""These see into any hollow that is one cube deep, so a stack need not fall towards them."""


def camera_for(draws: Draws) -> CameraName:
    """The camera that a level's `high_camera` calls for."""
    return draws.setup.pick(HIGH_CAMERAS) if draws.level.high_camera else "low"
