from collections.abc import Mapping
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, listing
from trace_tasks_core.draw import Canvas, Look

from .cylinders import Cylinder, draw_cylinders
from .scene import INSTRUMENTS, amount

# Scales, as (capacity in mL, divisions, numbered every).
_COARSE = ((10, 10, 2), (20, 10, 2), (15, 15, 5), (30, 15, 5), (50, 10, 2), (100, 10, 2), (20, 20, 5), (200, 20, 5))
_MEDIUM = ((10, 20, 4), (25, 25, 5), (50, 25, 5), (100, 20, 4), (60, 30, 5), (150, 30, 10), (250, 25, 5))
_FINE = ((10, 50, 10), (25, 50, 10), (50, 50, 10), (100, 50, 10), (80, 40, 10), (100, 40, 8), (200, 40, 10))
# For each level: the cylinders drawn, those poured, and their scales.
_LEVELS = ((2, 2, _COARSE), (2, 2, _MEDIUM), (3, 2, _MEDIUM + _FINE), (4, 3, _MEDIUM + _FINE), (4, 4, _FINE))


@dataclass(frozen=True)
class Pouring:
    cylinders: tuple[Cylinder, ...]
    poured_labels: tuple[str, ...]

    @property
    def poured(self) -> list[Cylinder]:
        return [cylinder for cylinder in self.cylinders if cylinder.label in self.poured_labels]


def _total(volumes: list[float]) -> float:
    return sum(round(100 * volume) for volume in volumes) / 100


class PouredVolumeTask(Task[Pouring]):
    """Read graduated cylinders with different scales at the bottom of each meniscus, and add up the named ones."""

    scene = INSTRUMENTS
    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Pouring:
        count, poured, scales = _LEVELS[level - 1]
        named = tuple(sorted(draws.setup.sample(LETTERS[:count], poured)))
        cylinders = [
            Cylinder(label, capacity, divisions, every, draws.answer.integer(2, divisions - 1))
            for label, (capacity, divisions, every) in zip(LETTERS, draws.setup.sample(scales, count), strict=False)
        ]
        return Pouring(tuple(cylinders), named)

    def solve(self, state: Pouring, query: str) -> Solution:
        volumes = [cylinder.ml(cylinder.filled) for cylinder in state.poured]
        steps = [
            f"One division is {listing(f'{amount(c.ml(1))} mL on {c.label}' for c in state.poured)}.",
            f"The meniscus is at {listing(f'{amount(c.ml(c.filled))} mL in {c.label}' for c in state.poured)}.",
            f"Together that is {' + '.join(map(amount, volumes))} = {amount(_total(volumes))} mL.",
        ]
        return Solution(_total(volumes), state.poured_labels, steps)

    def draw(self, state: Pouring, look: Look) -> Canvas:
        return draw_cylinders(state.cylinders, look)

    def meaning(self, state: Pouring) -> object:
        return sorted((c.capacity_ml, c.divisions, c.filled) for c in state.poured)

    def slots(self, state: Pouring) -> Mapping[str, object]:
        return {"cylinders": listing(state.poured_labels)}

    def partial(self, state: Pouring, query: str) -> Guesses:
        nearest = [c.ml(round(c.filled / c.numbered_every) * c.numbered_every) for c in state.poured]
        by_ones = [c.ml(c.filled - c.filled % c.numbered_every) + c.filled % c.numbered_every for c in state.poured]
        coarsest = max(state.poured, key=lambda cylinder: cylinder.ml(1))
        mixed = [c.ml(c.filled) if c is coarsest else near for c, near in zip(state.poured, nearest, strict=True)]
        return {
            "nearest numerals only": _total(nearest),
            "only the coarsest scale read exactly": _total(mixed),
            "every division taken as 1 mL": _total(by_ones),
        }
