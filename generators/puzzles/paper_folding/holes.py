"""Punched holes: their shapes, the ways they face, and what unfolding does to them."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from trace_tasks_core.draw import Point, polar

from .folds import STRAIGHT, WAY_NAMES, Fold, Folds, Square, layers_at, moved_by, square_name

_HANDED = ("up-left", "up-right", "down-left", "down-right", "left-up", "left-down", "right-up", "right-down")
POSES = {"round": ("",), "arrow": tuple(STRAIGHT), "flag": _HANDED, "tile": _HANDED}
"""A way ahead, and for a shape with a mirror image a way aside."""

_FACING = {
    "arrow": "pointing {}",
    "flag": "pointing {} with its pennant flying {}",
    "tile": "with its notch opening {} and set off-center {}wards",
}

OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


def _ring(*radii: float, corners: int) -> list[Point]:
    return [polar((0, 0), radii[corner % len(radii)], 360 * corner / corners) for corner in range(corners)]


_OUTLINES: dict[str, list[Point]] = {
    "round": _ring(0.29, corners=24),
    "square": _ring(0.37, corners=8)[1::2],
    "diamond": _ring(0.37, corners=4),
    "triangle": [(0, -0.33), (0.34, 0.28), (-0.34, 0.28)],
    "star": _ring(0.42, 0.18, corners=10),
    "arrow": [(0, -0.39), (0.32, 0), (0.11, 0), (0.11, 0.37), (-0.11, 0.37), (-0.11, 0), (-0.32, 0)],
    "flag": [(-0.27, -0.4), (-0.11, -0.4), (0.37, -0.2), (-0.11, 0), (-0.11, 0.4), (-0.27, 0.4)],
    "tile": [
        *((-0.36, -0.36), (0, -0.36), (0, -0.06), (0.21, -0.06)),
        *((0.21, -0.36), (0.36, -0.36), (0.36, 0.36), (-0.36, 0.36)),
    ],
}
"""In squares, in the pose `up-right`."""


class Hole(NamedTuple):
    column: int
    row: int
    shape: str = "round"
    pose: str = ""

    @property
    def square(self) -> Square:
        return self.column, self.row

    @property
    def facing(self) -> str:
        return _FACING.get(self.shape, "").format(*self.pose.split("-"))

    def spoken(self) -> str:
        return f"{self.shape} hole at {square_name(self.square)}" + f" {self.facing}" * bool(self.pose)

    def mirrored(self, fold: Fold) -> "Hole":
        return Hole(*fold.mirrored(self.square), self.shape, _mirrored_pose(self.pose, fold))

    def reversed(self, *, ahead: bool, aside: bool) -> "Hole":
        """The hole with either of its two ways reversed. An arrow has only the first."""
        ways = zip(self.pose.split("-"), (ahead, aside), strict=False)
        return self._replace(pose="-".join(OPPOSITE[way] if flipped else way for way, flipped in ways))

    @property
    def naming(self) -> list[str]:
        """What the name of a pose means, if it has two parts."""
        return [f"Call a {self.shape} up-left if it is drawn {self._replace(pose='up-left').facing}."] * (
            "-" in self.pose
        )

    def outline(self) -> list[Point]:
        """Its corners around its middle, in squares."""
        ahead, _, aside = self.pose.partition("-")
        up_x, up_y = STRAIGHT[ahead or "up"]
        right_x, right_y = STRAIGHT[aside] if aside else (-up_y, up_x)
        return [(x * right_x - y * up_x, x * right_y - y * up_y) for x, y in _OUTLINES[self.shape]]


@cache
def _mirrored_pose(pose: str, fold: Fold) -> str:
    mirror = fold._replace(at=0)
    return "-".join(WAY_NAMES[mirror.mirrored_node(STRAIGHT[way])] for way in pose.split("-") if way)


def unfolded(size: int, folds: Folds, punches: Iterable[Hole]) -> dict[Hole, Hole]:
    """Each hole of the unfolded sheet, from the left, with the punch that made it."""
    made = {}
    for punch in punches:
        for square in layers_at(size, folds, punch.square):
            pose = punch.pose
            for number in reversed(moved_by(folds, square)):
                pose = _mirrored_pose(pose, folds[number - 1])
            made[Hole(*square, punch.shape, pose)] = punch
    return dict(sorted(made.items()))
