from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, counted, require

from .scene import VillageTask
from .terrain import SIDE
from .village import SCENERY, Thing, Village, settle

# For each level: the possible counts, the share of plots with other scenery, and where north may point.
_LEVELS = (
    (range(4), 0.35, (0,)),
    (range(6), 0.5, (0, 180)),
    (range(1, 8), 0.6, (0, 90, 180, 270)),
    (range(2, 10), 0.75, (90, 180, 270)),
    (range(4, 12), 0.9, (90, 180, 270)),
)
_SIDES = ("north", "east", "south", "west")
_ON_PAGE = ("upper", "right", "lower", "left")


def _quarter(village: Village) -> int:
    """Where the asked side lies on the page, in quarter turns from the top."""
    return (_SIDES.index(village.asked[1]) + village.north // 90) % 4


def _banks(village: Village) -> tuple[list[Thing], list[Thing]]:
    """The things of the asked kind on the asked side, and those on the other."""
    things, beyond = [thing for thing in village.things if thing.kind == village.asked[0]], _quarter(village) in (1, 2)
    here = [thing for thing in things if village.land.beyond(thing.spot) == beyond]
    return here, [thing for thing in things if thing not in here]


class BankCountTask(VillageTask):
    """Count the objects of one kind on one side of the river."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "filtering", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        counts, fill, norths = _LEVELS[level - 1]
        kind, north, beyond = draws.setup.pick(list(SCENERY)), draws.setup.pick(norths), draws.setup.chance()
        village = settle(draws, 3, fill, spared=kind)
        land, taken = village.land, [landmark.spot for landmark in village.landmarks]
        quarter = (3, 1)[beyond] if land.upright else (0, 2)[beyond]
        here, there = ([p for p in land.plots if land.beyond(p) == s and p not in taken] for s in (beyond, not beyond))
        require(min(len(here), len(there)) > counts[-1])
        # With the river down the middle, counting half of the page would do.
        require(level == 1 or abs(land.river - SIDE // 2) > 70)
        count, other = draws.aim(counts), max(1, draws.answer.pick(counts))
        require(other != count)
        spots = draws.answer.sample(there, counts[-1])[:other] + draws.answer.sample(here, counts[-1])[:count]
        scenery = (*(thing for thing in village.scenery if thing.spot not in spots), *(Thing(kind, s) for s in spots))
        return replace(village, scenery=scenery, north=north, asked=(kind, _SIDES[(quarter - north // 90) % 4]))

    def solve(self, state: Village, query: str) -> Solution:
        (kind, side), banks = state.asked, _banks(state)
        here, there = (counted(len(things), kind, SCENERY[kind]) for things in banks)
        steps = [
            f"By the compass rose, the {side} side of the river is the {_ON_PAGE[_quarter(state)]} part of the map.",
            f"That side has {here}, and the other side has {there}.",
        ]
        return Solution(len(banks[0]), [thing.id for thing in banks[0]], steps)

    def meaning(self, state: Village) -> object:
        return state.asked[1], state.north, [sorted(things) for things in _banks(state)]

    def slots(self, state: Village) -> dict[str, object]:
        return {"things": SCENERY[state.asked[0]], "side": state.asked[1]}

    def partial(self, state: Village, query: str) -> Guesses:
        (here, there), axis, beyond = _banks(state), int(not state.land.upright), _quarter(state) in (1, 2)
        either = [len(here), len(there)]
        return {
            "north taken to be up": either if state.north % 180 else either[state.north // 180],
            "either side": either,
            "half of the page": sum((thing.spot[axis] > SIDE / 2) == beyond for thing in here + there),
        }
