"""What stands on the land, and what a question says about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from trace_tasks_core import Draws, Stream, require
from trace_tasks_core.keys import released_key

from .sheet import SHEET_SIDE, Sheet, meandered, woven
from .terrain import SIDE, Node, Spot, Terrain, survey, thinned

SCENERY = {"house": "houses", "oak": "oaks", "pine": "pines", "tent": "tents", "sheep": "sheep", "bench": "benches"}
LANDMARKS = ("barn", "castle", "fountain", "lighthouse", "market", "pond", "well", "windmill")
WINDS = {
    "N": "north", "NE": "northeast", "E": "east", "SE": "southeast",
    "S": "south", "SW": "southwest", "W": "west", "NW": "northwest",
}  # fmt: skip

_RARE = ("tent", "sheep", "bench")  # a map has one of these, so that its legend fits


@released_key("village_map.thing")
class Thing(NamedTuple):
    kind: str
    spot: Spot

    @property
    def id(self) -> str:
        """The name that it is placed under."""
        return self.kind if self.kind in LANDMARKS else f"{self.kind}_{self.spot[0]}_{self.spot[1]}"


class Walk(NamedTuple):
    """The start arrow points from one node to the next. `letters` name the junctions, column by column."""

    start: tuple[Node, Node]
    turns: tuple[str, ...]
    letters: tuple[str, ...]


@dataclass(frozen=True)
class Village:
    """`north` is where the compass rose points, clockwise from up. `asked` holds the words that the prompt names.

    A village stands on `land` or on a `sheet`. `ring` is a plot that is ringed.
    """

    land: Terrain | None
    scenery: tuple[Thing, ...]
    landmarks: tuple[Thing, ...]
    north: int = 0
    asked: tuple[str, ...] = ()
    walk: Walk | None = None
    sheet: Sheet | None = None
    ring: Spot | None = None

    @property
    def ground(self) -> Terrain | Sheet:
        """Whichever of the two it stands on."""
        ground = self.sheet or self.land
        assert ground
        return ground

    @property
    def side(self) -> int:
        """The width and height of the map."""
        return SHEET_SIDE if self.sheet else SIDE

    @property
    def things(self) -> list[Thing]:
        """All that is drawn. A landmark takes its plot from any scenery."""
        taken = [landmark.spot for landmark in self.landmarks]
        return [*(thing for thing in self.scenery if thing.spot not in taken), *self.landmarks]

    def spot_of(self, kind: str) -> Spot:
        """Where a landmark stands."""
        return next(thing.spot for thing in self.landmarks if thing.kind == kind)

    def planted(self, kind: str, spots: Sequence[Spot]) -> Self:
        """With scenery of this kind on these plots, in place of any other."""
        others = (thing for thing in self.scenery if thing.spot not in spots)
        return replace(self, scenery=(*others, *(Thing(kind, spot) for spot in spots)))

    def moved(self, spots: Sequence[Spot]) -> Self:
        """With the landmarks, in turn, on these plots."""
        return replace(self, landmarks=tuple(Thing(t.kind, s) for t, s in zip(self.landmarks, spots, strict=True)))


def _ground(rng: Stream, lanes: tuple[int, int] | None, bare: Sheet | None) -> Terrain | Sheet:
    if bare:
        return woven(rng, bare, lanes[0] * lanes[1]) if lanes else meandered(rng, bare)
    return survey(rng, *lanes) if lanes else thinned(rng, survey(rng, rng.integer(2, 3), rng.integer(2, 3)), 2)


def _settle(
    rng: Stream, lanes: tuple[int, int] | None, landmarks: int, fill: float, spared: str, bare: Sheet | None
) -> Village:
    land = _ground(rng, lanes, bare)
    rare = spared if spared in _RARE else rng.pick(_RARE)
    kinds = [kind for kind in ("house", "oak", "pine", rare) if kind != spared]
    # Most plots follow the nearest of a few hearts, which gives hamlets, groves and flocks.
    herds = [kind for kind in kinds + kinds[:2] if kind != "bench"]
    hearts = list(zip(rng.sample(land.plots, len(herds)), herds, strict=True))
    scenery = []
    for x, y in land.plots:
        if rng.chance(fill):
            local = min([((x - u) * (x - u) + (y - v) * (y - v), kind) for (u, v), kind in hearts])[1]
            scenery.append(Thing(local if rng.chance(0.7) else rng.pick(kinds), (x, y)))
    sights = map(Thing, rng.sample(LANDMARKS, landmarks), rng.sample(land.plots, landmarks))
    if isinstance(land, Sheet):
        return Village(None, tuple(scenery), tuple(sights), sheet=land)
    return Village(land, tuple(scenery), tuple(sights))


def settle(
    draws: Draws, landmarks: int, fill: float, *, lanes: tuple[int, int] | None = None, spared: str = "", cells: int = 0
) -> Village:
    """A village from the setup, with scenery of any kind but `spared` on a share of its plots.

    Given `lanes`, all its roads are whole; otherwise it has a few lanes with some stretches missing.
    Given `cells`, it stands on a sheet: with as many junctions of footpaths as `lanes` make, or else with a river.
    """
    bare = Sheet(cells, (draws.setup.below(360), draws.setup.below(360))) if cells else None
    require(not bare or draws.belongs(bare.phases))
    return draws.once(_settle, lanes, landmarks, fill, spared, bare)


def turned(draws: Draws) -> int:
    """Where north points: the level's `least_turn`, and any number of its `turn_step` more."""
    return draws.setup.pick(range(draws.level.least_turn, 360, draws.level.turn_step))
