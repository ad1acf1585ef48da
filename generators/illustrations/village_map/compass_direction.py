from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, mention, only, ordinal, require
from trace_tasks_core.draw import Point, bearing, distance, polar, to_segment

from .scene import VillageTask
from .terrain import Spot
from .village import SCENERY, WINDS, Thing, Village, settle, turned
from .words import bank_rule, crossing_counts, in_reading_order, ninth

_SLACK = 0.14  # the sine of 8 degrees, where the next wind begins at 22.5
_SLACK_DEGREES = 8
_LEAST_APART = 190
_MOST_OFF_MIDDLE = 230
_FROM_MIDDLE = "measured from the middle of the map"


def _namesakes(village: Village) -> list[Thing]:
    """All that have the goal's name: one landmark, or on a sheet several pieces of scenery."""
    return in_reading_order(thing for thing in village.things if thing.kind == village.asked[1])


def _ends(village: Village) -> tuple[Spot, Thing]:
    """Where the direction starts, and the thing that it points to."""
    origin, goals = village.spot_of(village.asked[0]), _namesakes(village)
    if sheet := village.sheet:
        goals = [goal for goal in goals if sheet.beyond(goal.spot) == sheet.beyond(origin)]
    return origin, only(goals)


def _wind(origin: Point, goal: Spot, north: int) -> str:
    return list(WINDS)[round((bearing(origin, goal) - north) / 45) % 8]


def _to_landmark(draws: Draws, north: int) -> Village:
    village = settle(draws, draws.level.landmarks, draws.level.scenery)
    first, second, *others = village.landmarks
    free = [plot for plot in village.ground.plots if all(plot != spot for _, spot in others)]
    origin, wind = draws.answer.pick(free), list(WINDS).index(draws.aim(list(WINDS)))
    far = polar(origin, 1300, north + 45 * wind)
    ahead = [p for p in free if (d := distance(origin, p)) > _LEAST_APART and to_segment(p, origin, far) < _SLACK * d]
    require(ahead)
    village = village.moved([origin, draws.answer.pick(ahead), *(spot for _, spot in others)])
    return replace(village, north=north, asked=(first.kind, second.kind))


def _to_scenery(draws: Draws, north: int) -> Village:
    """One thing of a kind shares the landmark's bank, and `decoys` more stand across the river."""
    kind = draws.setup.pick(list(SCENERY))
    village = settle(draws, draws.level.landmarks, draws.level.scenery, spared=kind, cells=draws.level.cells)
    ground, (first, *others) = village.ground, village.landmarks
    taken, middle = [spot for _, spot in others], (village.side / 2, village.side / 2)
    free = [plot for plot in ground.plots if plot not in taken]
    origin = draws.answer.pick([plot for plot in free if distance(plot, middle) < _MOST_OFF_MIDDLE])
    clear = [plot for plot in free if (bearing(origin, plot) - north + _SLACK_DEGREES) % 45 < 2 * _SLACK_DEGREES]
    clear = [plot for plot in clear if distance(origin, plot) > _LEAST_APART]
    across = [plot for plot in clear if ground.beyond(plot) != ground.beyond(origin)]
    wind = draws.aim(list(WINDS))
    ahead = [plot for plot in clear if plot not in across and _wind(origin, plot, north) == wind]
    require(ahead and len(across) >= draws.level.decoys)
    spots = [draws.answer.pick(ahead), *draws.answer.sample(across, draws.level.decoys)]
    return replace(village.moved([origin, *taken]).planted(kind, sorted(spots)), north=north, asked=(first.kind, kind))


def _choice(village: Village, origin: Spot, goal: Thing) -> Sequence[str]:
    """The working that picks the goal from its namesakes."""
    if not (sheet := village.sheet):
        return []
    (start, kind), beyond = village.asked, sheet.beyond(origin)
    counts = crossing_counts(sheet, _namesakes(village), beyond)
    return [
        bank_rule(sheet, beyond, f"the {start}'s side"),
        f"For the {SCENERY[kind]}, from the highest on the page to the lowest, the crossings number {counts}.",
        f"Only the {ordinal(_namesakes(village).index(goal) + 1)} of these is even, so that is the {kind} meant.",
    ]


class CompassDirectionTask(VillageTask):
    """Give the direction from a landmark to another, or to the one thing of a kind on its bank, by a turned rose."""

    answer_type = "string"
    annotation_type = "point_map"
    roles = ("from", "to")
    reasoning = ("spatial_relations", "transformation")
    levels = Levels(
        landmarks=(3, 5, 6, 7, 8, 8, 8, 8, 8, 8),
        scenery=(0.3, 0.5, 0.6, 0.7, 0.85, 0.4, 0.45, 0.5, 0.55, 0.6),
        least_turn=(0, 0, 90, 45, 45, 45, 45, 15, 15, 15),
        turn_step=(360, 360, 90, 45, 90, 45, 45, 15, 15, 15),
        cells=(0, 0, 0, 0, 0, 10, 11, 12, 13, 14),
        decoys=(0, 0, 0, 0, 0, 3, 5, 7, 9, 12),
    )
    foils = (Foil(_FROM_MIDDLE, share=0.3, since=6),)

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        return (_to_scenery if draws.level.cells else _to_landmark)(draws, turned(draws))

    def solve(self, state: Village, query: str) -> Solution:
        start, (origin, goal) = state.asked[0], _ends(state)
        wind, heading = _wind(origin, goal.spot, state.north), 5 * round(bearing(origin, goal.spot) / 5) % 360
        steps = [
            *_choice(state, origin, goal),
            f"The {mention(start, start)} is at the {ninth(state, origin)} of the map, "
            f"and the {mention(goal.kind, goal.id)} is at the {ninth(state, goal.spot)}.",
            f"Clockwise from the top of the page, the line to the {goal.kind} points at about {heading} degrees, "
            f"and the rose's north at {state.north}.",
            f"That is a bearing of about {(heading - state.north) % 360} degrees, which is closest to {WINDS[wind]}.",
        ]
        return Solution(wind, {"from": start, "to": goal.id}, steps)

    def meaning(self, state: Village) -> object:
        return state.north, [state.spot_of(state.asked[0]), *(spot for _, spot in _namesakes(state))]

    def slots(self, state: Village) -> dict[str, object]:
        return dict(zip(("origin", "goal"), state.asked, strict=True))

    def partial(self, state: Village, query: str) -> Guesses:
        origin, (_, goal) = _ends(state)
        quarter = round((bearing(origin, goal) - state.north) / 90) % 4
        guesses = {"north taken to be up": _wind(origin, goal, 0), "four winds only": list(WINDS)[2 * quarter]}
        guesses[_FROM_MIDDLE] = _wind((state.side / 2, state.side / 2), goal, state.north)
        if not state.sheet:
            return guesses
        spots = sorted((spot for _, spot in _namesakes(state)), key=lambda spot: distance(origin, spot))
        winds, axis = [_wind(origin, spot, state.north) for spot in spots], int(not state.sheet.upright)
        deepest = (max if state.sheet.beyond(origin) else min)(spots, key=lambda spot: spot[axis])
        return guesses | {
            "the river ignored": winds,
            "the nearest one": winds[0],
            "the one nearest to its bank's edge": _wind(origin, deepest, state.north),
            "the one alone in its direction": [wind for wind in winds if winds.count(wind) == 1],
        }
