from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, require

from .scene import VillageTask
from .terrain import Node, thinned
from .village import Village, Walk, settle

# For each level: the lanes each way, the instructions, and the share of plots with scenery.
_LEVELS = (((3, 3), 2, 0.45), ((3, 3), 3, 0.55), ((4, 3), 4, 0.6), ((4, 4), 6, 0.7), ((4, 4), 9, 0.8))
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_TURNS = {"left": -1, "straight": 0, "right": 1}
_NAMES = LETTERS.replace("I", "").replace("O", "")


def _route(start: tuple[Node, Node], turns: Sequence[str]) -> list[Node]:
    """The junctions reached, from the one that the arrow points at."""
    (u, v), (x, y) = start
    route, facing = [(x, y)], _STEPS.index((x - u, y - v))
    for turn in turns:
        facing = (facing + _TURNS[turn]) % 4
        route.append((x := x + _STEPS[facing][0], y := y + _STEPS[facing][1]))
    return route


@lru_cache(maxsize=4096)
def _starts(lanes: tuple[int, int], turns: tuple[str, ...]) -> list[tuple[Node, Node]]:
    """The arrows from which the walk stays on the map and meets no junction twice."""
    junctions = list(product(range(1, lanes[0] + 1), range(1, lanes[1] + 1)))
    arrows, inside = [((x - u, y - v), (x, y)) for x, y in junctions for u, v in _STEPS], set(junctions)
    if len({arrows[0][0], *_route(arrows[0], turns)}) < len(turns) + 2:
        return []
    return [arrow for arrow in arrows if inside.issuperset(_route(arrow, turns))]


def _lanes(village: Village) -> tuple[int, int]:
    return len(village.land.columns) - 2, len(village.land.rows) - 2


def _walked(village: Village) -> tuple[Walk, dict[Node, str]]:
    assert village.walk
    return village.walk, dict(zip(village.land.junctions(), village.walk.letters, strict=True))


class FollowDirectionsTask(VillageTask):
    """Follow turn-by-turn directions along the roads, and name the junction where they end."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        lanes, count, fill = _LEVELS[level - 1]
        turns = tuple(draws.setup.pick(list(_TURNS)) for _ in range(count))
        starts = [start for start in _starts(lanes, turns) if draws.belongs((lanes, start, turns))]
        require(turns.count("straight") < count and starts)
        village, letters = settle(draws, 4, fill, lanes=lanes), draws.setup.shuffled(_NAMES[: lanes[0] * lanes[1]])
        start, letter = draws.answer.pick(starts), draws.aim(sorted(letters))
        route = _route(start, turns)
        # Three roads or more meet at every letter, so no bend can be taken for a junction.
        land = thinned(draws.answer, village.land, 3, [(min(road), max(road)) for road in pairwise([start[0], *route])])
        end = land.junctions().index(route[-1])
        letters[letters.index(letter)], letters[end] = letters[end], letter
        return replace(village, land=land, walk=Walk(start, turns, tuple(letters)))

    def solve(self, state: Village, query: str) -> Solution:
        walk, letters = _walked(state)
        names = [letters[node] for node in _route(walk.start, walk.turns)]
        moves = ", ".join(f"{turn} to {name}" for turn, name in zip(walk.turns, names[1:], strict=True))
        steps = [f"The red arrow leads to junction {names[0]}.", f"From there, the walker goes {moves}."]
        return Solution(names[-1], [f"junction_{name}" for name in names], steps)

    def meaning(self, state: Village) -> object:
        walk, _ = _walked(state)
        return _lanes(state), walk.start, walk.turns

    def slots(self, state: Village) -> dict[str, object]:
        return {"turns": ", ".join(_walked(state)[0].turns)}

    def partial(self, state: Village, query: str) -> Guesses:
        (start, turns, _), letters = _walked(state)
        return {
            "the arrow ignored": [letters[_route(arrow, turns)[-1]] for arrow in _starts(_lanes(state), turns)],
            "the first two instructions": letters[_route(start, turns[:2])[-1]],
        }
