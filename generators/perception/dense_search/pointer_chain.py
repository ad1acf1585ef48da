from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, mention, require
from trace_tasks_core.draw import bearing, cos, distance, polar, sin
from trace_tasks_core.draw.scatter import picks

from .designs import COLOR, EVERY_DESIGN, spoken
from .field import TURN, Field, empty_field, replaced, specimen_id
from .painting import Painter
from .scene import SearchTask

_LONGEST_STEP = 1.35  # in spacings: so short that no third specimen can lie near the line of sight
_SHARPEST_TURN = 110
_SPECIMENS_A_STEP = 6
_WAYS = ("up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left")


@dataclass(frozen=True)
class State:
    field: Field
    ringed: int
    steps: int


class _Sight:
    """What lies around and ahead of each specimen."""

    def __init__(self, field: Field) -> None:
        self.field, self.xs, self.ys = field, np.array(field.xs), np.array(field.ys)

    def _offsets(self, at: int) -> tuple[Any, Any]:
        return self.xs - self.field.xs[at], self.ys - self.field.ys[at]

    def neighbors(self, at: int) -> list[int]:
        across, down = self._offsets(at)
        reach = _LONGEST_STEP * self.field.spacing
        return [
            other for other in np.flatnonzero(across * across + down * down < reach * reach).tolist() if other != at
        ]

    def ahead(self, at: int, heading: int) -> int:
        """The first specimen that a line in this direction meets, or the same one if there is none."""
        across, down = self._offsets(at)
        forward, aside = across * sin(heading) - down * cos(heading), across * cos(heading) + down * sin(heading)
        met = np.flatnonzero((forward > 0) & (np.abs(aside) < self.field.radius))
        return int(met[forward[met].argmin()]) if len(met) else at


def _walk(state: State, step: Callable[[int], int], extra: int = 0) -> list[int]:
    path = [state.ringed]
    for _ in range(state.steps + extra):
        path.append(step(path[-1]))
    return path


class PointerChainTask(SearchTask[State]):
    """Start at the ringed specimen, and step a given number of times to the neighbor that each one points at."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("path_finding", "spatial_relations")
    levels = Levels(specimens=(12, 18, 30, 48, 80, 130, 200, 280, 350, 420), steps=(1, 2, 3, 4, 6, 8, 11, 15, 18, 22))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, steps = draws.answer, draws.level.steps
        field = empty_field(draws, max(draws.level.specimens, _SPECIMENS_A_STEP * steps), tilt=180)
        designs = tuple(picks(draws.setup, EVERY_DESIGN, len(field)))
        sight = _Sight(field)
        ringed = at = rng.below(len(field))
        headings: dict[int, int] = {}
        heading = field.headings[at]
        # The last one points at a neighbor too, so that the chain shows no end.
        for _ in range(steps + 1):
            ways = {
                other: round(bearing(field.center(at), field.center(other)) / TURN) * TURN % 360
                for other in sight.neighbors(at)
                if other not in headings
            }
            onward = [other for other, way in ways.items() if abs((way - heading + 180) % 360 - 180) <= _SHARPEST_TURN]
            require(onward)
            following = rng.pick(onward)
            heading = headings[at] = ways[following]
            at = following
        return State(replace(field, designs=designs, headings=replaced(field.headings, headings)), ringed, steps)

    def solve(self, state: State, query: str) -> Solution:
        field, sight = state.field, _Sight(state.field)
        path = _walk(state, lambda at: sight.ahead(at, field.headings[at]))
        steps = [f"Start at {mention(f'the ringed {field.kind}', specimen_id(path[0]))}, {field.region(path[0])}."]
        for number, at in enumerate(path[1:], 1):
            way = _WAYS[round(field.headings[path[number - 1]] / 45) % len(_WAYS)]
            reached = mention(f"a {spoken(field.species, field.designs[at], [COLOR])}", specimen_id(at))
            steps.append(f"Step {number} goes {way}, to {reached}.")
        steps.append(f"The walk stops there, at a {spoken(field.species, field.designs[path[-1]])}.")
        return Solution(specimen_id(path[-1]), [specimen_id(at) for at in path[1:]], steps)

    def sought(self, state: State) -> object:
        return state.ringed, state.steps

    def slots(self, state: State) -> Mapping[str, object]:
        walk = {"steps": counted(state.steps, "step"), "marks": state.steps}
        return {**super().slots(state), **walk, "front": state.field.species.front}

    def annotate(self, state: State, painter: Painter) -> None:
        painter.ring(state.field.center(state.ringed))

    def extras_in_words(self, state: State) -> list[str]:
        return [f"The ring is around the {state.field.kind} at {state.field.center(state.ringed)}."]

    def partial(self, state: State, query: str) -> Guesses:
        field, sight = state.field, _Sight(state.field)
        path = _walk(state, lambda at: sight.ahead(at, field.headings[at]), extra=1)
        start, first_heading = field.center(state.ringed), field.headings[state.ringed]
        afar = polar(start, state.steps * field.spacing, first_heading)
        ends = {
            "one step short": path[-3],
            "one step too many": path[-1],
            "back taken for front": _walk(state, lambda at: sight.ahead(at, field.headings[at] + 180))[-1],
            "directions rounded to a quarter turn": _walk(
                state, lambda at: sight.ahead(at, round(field.headings[at] / 90) * 90)
            )[-1],
            "straight on from the ring": min(range(len(field)), key=lambda at: distance(field.center(at), afar)),
        }
        return {name: specimen_id(at) for name, at in ends.items()}
