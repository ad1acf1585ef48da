"""Whether annotations are scored fairly. Replies that are right but for one item go through the real scorer."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from math import dist
from statistics import fmean
from typing import NamedTuple

from trace_tasks_core.annotations import Item, project, split_type
from trace_tasks_core.draw import Box, Canvas, Point
from trace_tasks_core.rows import Row, look_of
from trace_tasks_core.scoring import read_ground_truth, score

from .findings import TaskAudit
from .sample import Case

NEIGHBOUR_LIMIT = 0.2
HONEST_LIMIT = 0.9
SLIP_LIMIT = 1

_ITEMS_TRIED = 2
_NEIGHBOURS_TRIED = 4
_OFF_CENTRE = 0.7
"""An honest point lies up to this share of the way from a thing's middle to its side."""

_UNSTEADY = 3
"""Pixels by which an honest point misses a thing that has no size."""

_SAME_SPOT = 2
_ROUNDING = 1e-6
_CORNER = (1, 1)


class Trial(NamedTuple):
    """What a changed reply earned or cost, in items, and how to find it again."""

    figure: float
    what: str


def check_pointing(result: TaskAudit, drawn: Sequence[tuple[Case, Row]]) -> None:
    """Measure the most that a neighbour earns, the mean that an honest point earns, and the most that a slip costs."""
    neighbours, honest, slips = list[Trial](), list[float](), list[Trial]()
    for case, row in drawn:
        question, replies = case.question, Replies(row)
        shape, container = split_type(question.task.annotation_type)
        if container == "sequence":
            slips += [Trial(cost, f"{what} [{case.where}]") for what, cost in replies.slips()]
        if shape == "bbox":
            continue
        canvas = question.task.draw(question.state, look_of(question))
        names = question.proof_names
        for position in range(len(names))[:: len(names) // _ITEMS_TRIED + 1]:
            name = names[position]
            for end, thing in enumerate(_bodies(canvas, name, shape)):
                honest += [replies.earned(position, end, spot) for spot in _honest_spots(thing)]
                for spot in _neighbour_spots(canvas, name, shape, thing):
                    what = f"a point at ({spot[0]:.0f}, {spot[1]:.0f}), on a neighbour of {name} [{case.where}]"
                    neighbours.append(Trial(replies.earned(position, end, spot), what))
    _judge(result, max(neighbours, default=None), honest, max(slips, default=None))


def _judge(result: TaskAudit, neighbour: Trial | None, honest: Sequence[float], slip: Trial | None) -> None:
    if neighbour:
        result.measures["neighbour"] = neighbour.figure
        if neighbour.figure > NEIGHBOUR_LIMIT:
            result.fail(
                "pointing",
                f"{neighbour.what}, earns {neighbour.figure:.2f}, limit {NEIGHBOUR_LIMIT}. "
                "Place each thing at the size and spacing that it is drawn with.",
            )
    if honest:
        mean = result.measures["honest"] = fmean(honest)
        if mean < HONEST_LIMIT:
            result.fail(
                "pointing", f"an honest point earns {mean:.2f}, limit {HONEST_LIMIT}. Draw the things further apart."
            )
    if slip:
        result.measures["slip"] = slip.figure
        if slip.figure > SLIP_LIMIT + _ROUNDING:
            result.fail("pointing", f"{slip.what} costs {slip.figure:.1f} items, limit {SLIP_LIMIT}.")


class Replies:
    """Scores variations on a row's perfect reply."""

    def __init__(self, row: Row) -> None:
        self.truth = read_ground_truth(row)
        self.answer = json.loads(row["target"])["answer"]

    def lost(self, items: Sequence[Item]) -> float:
        """What a reply with these items falls short by, counted in items."""
        truth = self.truth
        annotation = project(truth.annotation_type, items, truth.coords, truth.width, truth.height)
        scored = score(json.dumps({"answer": self.answer, "annotation": annotation}), truth)
        return (1 - scored.annotation_score) * max(len(items), len(truth.items))

    def earned(self, position: int, end: int, spot: Point) -> float:
        """What one item earns, from 0 to 1, when its point or one of its ends is moved to a spot."""
        items = list(self.truth.items)
        coords = list(items[position]["coords"])
        coords[2 * end : 2 * end + 2] = map(round, spot)
        items[position] = Item(role=items[position]["role"], coords=coords)
        return max(1 - self.lost(items), 0.0)

    def slips(self) -> Iterator[tuple[str, float]]:
        """The cost of one dropped, extra or wrong item, at the start of a sequence and in its middle."""
        items = self.truth.items
        for at in {0, len(items) // 2} if items else ():
            stray = Item(role="", coords=list(_CORNER * (len(items[at]["coords"]) // 2)))
            yield f"dropping item {at + 1}", self.lost(items[:at] + items[at + 1 :])
            yield f"an extra item before item {at + 1}", self.lost([*items[:at], stray, *items[at:]])
            yield f"a wrong item {at + 1}", self.lost([*items[:at], stray, *items[at + 1 :]])


def _bodies(canvas: Canvas, name: str, shape: str) -> list[Box]:
    """The box that a placed thing fills, or one for each end of a segment unless it serves as a point."""
    where, size = canvas.places[name], canvas.sizes.get(name)
    if isinstance(where, Box):
        return [Box.at(where.center, *size) if size else where]
    spots = where if isinstance(where[0], tuple) else [where]
    if shape == "point":
        spots = [Box.around(spots).center]
    return [Box.at(spot, *size or (0, 0)) for spot in spots]


def _honest_spots(thing: Box) -> list[Point]:
    x, y = thing.center
    across, down = (max(_OFF_CENTRE * side / 2, _UNSTEADY) for side in (thing.width, thing.height))
    return [(x - across, y), (x + across, y), (x, y - down), (x, y + down)]


def _neighbour_spots(canvas: Canvas, name: str, shape: str, thing: Box) -> list[Point]:
    """On each of the nearest other things, the honest point that is nearest to this one."""
    is_segment = isinstance(canvas.places[name][0], tuple)
    others = [body for other in canvas.places for body in _bodies(canvas, other, shape if is_segment else "segment")]
    others += [rival if isinstance(rival, Box) else Box.at(rival, 0) for rival in canvas.rivals.get(name, ())]
    if name in canvas.spacings:
        across, down = canvas.spacings[name]
        # A marker may be wider than the lattice, and a point that is nearest to its own gridline is no neighbour's.
        cell = Box.at(thing.center, min(thing.width, across), min(thing.height, down))
        others += [cell.moved(across * x, down * y) for x, y in product((-1, 0, 1), repeat=2)]
    middle, around = thing.center, thing.inset(-_SAME_SPOT)
    spots = []
    for other in others:
        is_nested = around.holds(other) or other.inset(-_SAME_SPOT).holds(Box.at(middle, 0))
        if not is_nested or _is_peer(thing, other):
            inner = Box.at(other.center, _OFF_CENTRE * other.width, _OFF_CENTRE * other.height)
            spots.append((min(max(middle[0], inner.x0), inner.x1), min(max(middle[1], inner.y0), inner.y1)))
    return sorted(spots, key=lambda spot: dist(spot, middle))[:_NEIGHBOURS_TRIED]


def _is_peer(thing: Box, other: Box) -> bool:
    """Whether the other is a thing of the same size elsewhere, however much they overlap."""
    is_alike = dist((thing.width, thing.height), (other.width, other.height)) < _SAME_SPOT
    return is_alike and dist(thing.center, other.center) > _SAME_SPOT
