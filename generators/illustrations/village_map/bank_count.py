from dataclasses import replace
from itertools import groupby

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention, require

from .scene import VillageTask
from .terrain import SIDE
from .village import SCENERY, Thing, Village, settle, turned
from .words import EDGES, bank_rule, crossing_counts, in_reading_order, ninth

_SIDES = ("north", "east", "south", "west")
_OFF_MIDDLE = 70


def _quarter(village: Village) -> int:
    """Where the asked side lies on the page, in quarter turns from the top."""
    return (_SIDES.index(village.asked[1]) + village.north // 90) % 4


def _beyond(village: Village) -> bool:
    return EDGES[_quarter(village)] in ("right", "bottom")


def _banks(village: Village) -> tuple[list[Thing], list[Thing]]:
    """The things of the asked kind on the asked side, and those on the other."""
    things, beyond = [thing for thing in village.things if thing.kind == village.asked[0]], _beyond(village)
    here = [thing for thing in things if village.ground.beyond(thing.spot) == beyond]
    return here, [thing for thing in things if thing not in here]


def _tally(village: Village, things: list[Thing]) -> str:
    """How many of the things stand in each part of the map."""
    kind, parts = village.asked[0], []
    placed = sorted((ninth(village, thing.spot), thing.id) for thing in things)
    for part, group in groupby(placed, key=lambda entry: entry[0]):
        marks = [mention("", name) for _, name in group]
        parts.append(f"{counted(len(marks), kind, SCENERY[kind])}{''.join(marks)} at the {part}")
    return listing(parts, f"no {SCENERY[kind]}")


class BankCountTask(VillageTask):
    """Count the objects of one kind on one side of the river, which from level 6 winds all over the map."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "filtering", "spatial_relations")
    levels = Levels(
        least_count=(0, 0, 1, 2, 4, 2, 3, 4, 5, 6),
        greatest_count=(3, 5, 7, 9, 11, 7, 9, 11, 13, 15),
        scenery=(0.35, 0.5, 0.6, 0.75, 0.9, 0.4, 0.45, 0.5, 0.55, 0.6),
        least_turn=(0, 0, 0, 90, 90, 0, 0, 0, 0, 0),
        turn_step=(360, 180, 90, 90, 90, 90, 90, 90, 90, 90),
        cells=(0, 0, 0, 0, 0, 9, 11, 12, 13, 14),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        most = draws.level.greatest_count
        counts = range(draws.level.least_count, most + 1)
        kind, north, beyond = draws.setup.pick(list(SCENERY)), turned(draws), draws.setup.chance()
        village = settle(draws, 3, draws.level.scenery, spared=kind, cells=draws.level.cells)
        ground, taken = village.ground, [landmark.spot for landmark in village.landmarks]
        quarter = (3, 1)[beyond] if ground.upright else (0, 2)[beyond]
        free = [plot for plot in ground.plots if plot not in taken]
        here, there = ([plot for plot in free if ground.beyond(plot) == bank] for bank in (beyond, not beyond))
        require(min(len(here), len(there)) > most)
        # With a straight river down the middle, counting half of the page would do.
        require(level == 1 or not village.land or abs(village.land.river - SIDE // 2) > _OFF_MIDDLE)
        count, other = draws.aim(counts), max(1, draws.answer.pick(counts))
        require(other != count)
        spots = draws.answer.sample(there, most)[:other] + draws.answer.sample(here, most)[:count]
        return replace(village.planted(kind, spots), north=north, asked=(kind, _SIDES[(quarter - north // 90) % 4]))

    def solve(self, state: Village, query: str) -> Solution:
        (kind, side), (here, there) = state.asked, _banks(state)
        steps = [f"By the compass rose, {side} is toward the {EDGES[_quarter(state)]} of the page."]
        if state.sheet:
            counts = crossing_counts(state.sheet, in_reading_order(here + there), _beyond(state))
            steps += [
                bank_rule(state.sheet, _beyond(state), f"the {side} side"),
                f"For the {SCENERY[kind]}, from the highest on the page to the lowest, the crossings number {counts}.",
                f"That is even for {len(here)} of them, and odd for the other {len(there)}.",
            ]
        else:
            steps += [
                f"Between the river and that edge, the map has {_tally(state, here)}.",
                f"Across the river, and so left out, it has {_tally(state, there)}.",
            ]
        return Solution(len(here), [thing.id for thing in here], steps)

    def meaning(self, state: Village) -> object:
        return state.asked[1], state.north, [sorted(things) for things in _banks(state)]

    def slots(self, state: Village) -> dict[str, object]:
        return {"things": SCENERY[state.asked[0]], "side": state.asked[1]}

    def partial(self, state: Village, query: str) -> Guesses:
        (here, there), axis, beyond = _banks(state), int(not state.ground.upright), _beyond(state)
        either, things = [len(here), len(there)], here + there
        guesses: dict[str, int | list[int]] = {
            "north taken to be up": either if state.north % 180 else either[state.north // 180],
            "either side": either,
            "half of the page": sum((thing.spot[axis] > state.side / 2) == beyond for thing in things),
            "half of them": [len(things) // 2, (len(things) + 1) // 2],
        }
        if state.sheet:
            crossings = [state.sheet.crossings(thing.spot, beyond) for thing in things]
            guesses["the river's loops ignored"] = crossings.count(0)
        return guesses
