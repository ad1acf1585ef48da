"""Sticks more cubes on a figure, for as long as its view stays clear."""

from trace_tasks_core.draw import Point, distance
from trace_tasks_core.draw.space import dot
from trace_tasks_core.draw.voxel_views import Figure, Hidden, with_cubes
from trace_tasks_core.draw.voxels import STEPS, Cell, moved, touches_one

_APART = 1.4  # in edges, as drawn


class Builder:
    def __init__(self, figure: Figure) -> None:
        self._view, self._page = figure.view, figure.view.page
        self._hidden = with_cubes({}, figure.cubes, figure.view) or {}
        self._spots: list[Point] = []

    def _with(self, *cubes: Cell) -> Hidden | None:
        for cube in cubes:
            if not touches_one(cube, self._hidden):
                return None
        return with_cubes(self._hidden, cubes, self._view)

    def _spot(self, cube: Cell) -> Point:
        return dot(cube, self._page[0]), dot(cube, self._page[1])

    def takes(self, *cubes: Cell) -> bool:
        """Whether each would touch just one cube, and the view would stay clear."""
        return self._with(*cubes) is not None

    def takes_apart(self, cube: Cell) -> bool:
        """Whether it also lies so far from the added ones that a click cannot mean two."""
        spot = self._spot(cube)
        return all(distance(spot, other) >= _APART for other in self._spots) and self.takes(cube)

    def free_ways(self, cube: Cell) -> list[Cell]:
        """The ways in which another cube could stick out of this one."""
        return [way for way in STEPS if self.takes(moved(cube, way))]

    def add(self, cube: Cell) -> None:
        """Add the cube, if the figure takes it."""
        if hidden := self._with(cube):
            self._hidden = hidden
            self._spots.append(self._spot(cube))
