from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, pairwise, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, mention, require
from trace_tasks_core.draw.node_names import renamed

from .scene import VillageTask
from .sheet import Sheet, way_on
from .terrain import STEPS, Node, Road, arrival, thinned
from .village import Village, Walk, settle
from .words import HEADINGS

_TURNS = {"left": -1, "straight": 0, "right": 1}
_MIRRORED = {"left": "right", "straight": "straight", "right": "left"}
_NAMES = LETTERS.replace("I", "").replace("O", "")


def _legs(sheet: Sheet | None, start: Road, turns: Sequence[str]) -> list[tuple[Node, ...]]:
    """The arrow's stretch, and then the way that each instruction leads along."""
    legs: list[tuple[Node, ...]] = [start]
    for turn in turns:
        legs.append(way_on(sheet, legs[-1][-1], (arrival(legs[-1]) + _TURNS[turn]) % 4))
    return legs


def _route(sheet: Sheet | None, start: Road, turns: Sequence[str]) -> list[Node]:
    """The junctions reached, from the one that the arrow points at."""
    return [leg[-1] for leg in _legs(sheet, start, turns)]


def _arrows(junctions: Sequence[Node]) -> list[Road]:
    return [((x - u, y - v), (x, y)) for x, y in junctions for u, v in STEPS]


@lru_cache(maxsize=4096)
def _starts(lanes: tuple[int, int], turns: tuple[str, ...]) -> list[Road]:
    """The arrows from which a walk along lanes stays on the map and meets no junction twice."""
    junctions = list(product(range(1, lanes[0] + 1), range(1, lanes[1] + 1)))
    arrows, inside = _arrows(junctions), set(junctions)
    if len({arrows[0][0], *_route(None, arrows[0], turns)}) < len(turns) + 2:
        return []
    return [arrow for arrow in arrows if inside.issuperset(_route(None, arrow, turns))]


def _long_walk(sheet: Sheet, start: Road, turns: Sequence[str], least_leg: int) -> bool:
    """Whether a walk along footpaths meets no junction twice, and its legs average this many steps."""
    legs = _legs(sheet, start, turns)
    steps = sum(len(leg) - 1 for leg in legs[1:])
    return len({leg[-1] for leg in legs}) == len(legs) and steps >= least_leg * len(turns)


def _lanes(village: Village) -> tuple[int, int]:
    assert village.land
    return len(village.land.columns) - 2, len(village.land.rows) - 2


def _walked(village: Village) -> tuple[Walk, dict[Node, str]]:
    assert village.walk
    return village.walk, dict(zip(village.ground.junctions(), village.walk.letters, strict=True))


class FollowDirectionsTask(VillageTask):
    """Follow turn-by-turn directions along roads, or tangled footpaths, and name the junction where they end."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "spatial_relations")
    levels = Levels(
        columns=(3, 3, 4, 4, 4, 3, 4, 4, 4, 4),
        rows=(3, 3, 3, 4, 4, 3, 3, 3, 4, 4),
        instructions=(2, 3, 4, 6, 9, 4, 5, 6, 7, 8),
        scenery=(0.45, 0.55, 0.6, 0.7, 0.8, 0.2, 0.2, 0.2, 0.2, 0.2),
        cells=(0, 0, 0, 0, 0, 11, 11, 13, 15, 15),
        least_leg=(1, 1, 1, 1, 1, 4, 5, 7, 9, 11),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        lanes, cells = (draws.level.columns, draws.level.rows), draws.level.cells
        turns = tuple(draws.setup.pick(list(_TURNS)) for _ in range(draws.level.instructions))
        starts = [] if cells else [start for start in _starts(lanes, turns) if draws.belongs((lanes, start, turns))]
        require(turns.count("straight") < len(turns) and (cells or starts))
        village = settle(draws, 4, draws.level.scenery, lanes=lanes, cells=cells)
        if sheet := village.sheet:
            arrows = draws.setup.shuffled(_arrows(sheet.junctions()))
            starts = list(islice((a for a in arrows if _long_walk(sheet, a, turns, draws.level.least_leg)), 1))
            require(starts)
        letters = draws.setup.shuffled(_NAMES[: lanes[0] * lanes[1]])
        start, letter = draws.answer.pick(starts), draws.aim(sorted(letters))
        route = _route(sheet, start, turns)
        if village.land:
            # Three roads or more meet at every letter, so no bend can be taken for a junction.
            walked = [(min(road), max(road)) for road in pairwise([start[0], *route])]
            village = replace(village, land=thinned(draws.answer, village.land, 3, walked))
        end = village.ground.junctions().index(route[-1])
        return replace(village, walk=Walk(start, turns, renamed(letters, {end: letter})))

    def solve(self, state: Village, query: str) -> Solution:
        walk, letters = _walked(state)
        legs = _legs(state.sheet, walk.start, walk.turns)
        names = [letters[leg[-1]] for leg in legs]
        reached = [mention(name, f"junction_{name}") for name in names]
        steps = [f"The arrow leads into junction {reached[0]}, heading {HEADINGS[arrival(walk.start)]} on the page."]
        for turn, leg, name in zip(walk.turns, legs[1:], reached[1:], strict=True):
            winding = f", and that path winds into {name} heading {HEADINGS[arrival(leg)]}"
            onward = winding if state.sheet else f", to {name}"
            steps.append(f"Going {turn} there means heading {HEADINGS[arrival(leg[:2])]}{onward}.")
        return Solution(names[-1], [f"junction_{name}" for name in names], steps)

    def meaning(self, state: Village) -> object:
        walk, _ = _walked(state)
        return state.sheet.paths if state.sheet else _lanes(state), walk.start, walk.turns

    def slots(self, state: Village) -> dict[str, object]:
        return {"turns": ", ".join(_walked(state)[0].turns)}

    def partial(self, state: Village, query: str) -> Guesses:
        (start, turns, _), letters = _walked(state)
        sheet = state.sheet

        def end(arrow: Road, followed: Sequence[str]) -> str | None:
            return letters.get(_route(sheet, arrow, followed)[-1])

        arrows = _arrows(list(letters)) if sheet else _starts(_lanes(state), turns)
        return {
            "the arrow ignored": [end(arrow, turns) for arrow in arrows],
            "the first two instructions": [end(start, turns[:2])],
            "left and right swapped": [end(start, [_MIRRORED[turn] for turn in turns])],
        }
