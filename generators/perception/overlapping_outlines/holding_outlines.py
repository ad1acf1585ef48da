from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, mention
from trace_tasks_core.draw import Canvas, Look, distance

from .lattice import Form, Spot, bit, interior
from .scene import Letters, subsets
from .tangle import Laying, Outline, Tag, Tangle, TangleTask, draw_boxed

_PLAIN_SHAPES = (0, 3, 4)
_CORNER_CHOICES = 2
_MOST_HOLDING = 4
_MOST_SKEW = 3


@dataclass(frozen=True)
class State:
    tangle: Tangle

    @property
    def dot(self) -> Spot:
        assert self.tangle.dot
        return self.tangle.dot

    def lettered(self) -> dict[str, Outline]:
        return {tag.letter: self.tangle.outlines[tag.outline] for tag in self.tangle.tags}


@cache
def _rings(reach: int) -> list[int]:
    """The points at each whole distance from the middle of a form."""
    rings = [0] * (2 * reach)
    for x, y in product(range(2 * reach + 1), repeat=2):
        rings[round(distance((x, y), (reach, reach)))] |= 1 << bit((x, y))
    return rings


@cache
def _close_calls(form: Form) -> tuple[int, int]:
    """Origins that leave the point `(2 * reach, 2 * reach)` outside a form but in its box, and those that hold it.

    Only distances from the middle that are common both inside and outside are used, so that distance tells little.
    """
    far = 2 * form.reach
    turned = [(far - x, far - y) for x, y in form.corners]
    xs, ys = zip(*turned, strict=True)
    box = sum((1 << max(xs)) - (2 << min(xs)) << bit((0, y)) for y in range(min(ys) + 1, max(ys)))
    inside = interior(turned)
    misses = holds = 0
    for ring in _rings(form.reach):
        without, within = ring & box & ~inside, ring & inside
        if within.bit_count() <= _MOST_SKEW * without.bit_count() <= _MOST_SKEW * _MOST_SKEW * within.bit_count():
            misses, holds = misses | without, holds | within
    return misses, holds


def _origins(laying: Laying, dot: Spot, inside: bool, form: Form) -> int:
    far = 2 * form.reach
    return _close_calls(form)[inside] << bit(dot) >> bit((far, far)) & laying.anywhere(form)


def _crossings(outline: Outline, dot: Spot) -> int:
    """How often a line from the dot to the left crosses an outline."""
    x, y = dot
    edges = pairwise([*outline.corners, outline.corners[0]])
    return sum((ay > y) != (by > y) and ax + (bx - ax) * (y - ay) / (by - ay) < x for (ax, ay), (bx, by) in edges)


class HoldingOutlinesTask(TangleTask[State]):
    """List the lettered outlines that have the dot inside them."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("topology", "spatial_relations")
    levels = Levels(
        letters=(2, 3, 3, 4, 4, 5, 5, 6, 6, 6),
        plain_outlines=(0, 0, 0, 0, 1, 1, 2, 2, 4, 6),
        colors=(7, 7, 5, 4, 3, 2, 1, 1, 1, 1),
        most_corners=(7, 7, 7, 8, 8, 8, 9, 9, 9, 9),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, letters, most = draws.setup, draws.level.letters, draws.level.most_corners
        laying = Laying(draws, 3 * letters + 1 + draws.level.plain_outlines, least_side=2 * most + 10)
        most_holding = min(letters, _MOST_HOLDING)
        near = laying.side // 12
        dot = laying.side // 2 + rng.integer(-near, near), laying.side // 2 + rng.integer(-near, near)
        laying.keep_clear(dot)
        # Some outlines hold the dot and others just miss it, whatever the answer. The aim only places the tags.
        holds = rng.shuffled([True] * most_holding + [False] * letters)
        for inside in holds:
            corners = most - rng.below(_CORNER_CHOICES)
            laying.add(rng, corners, laying.reach(rng, most) + 2, partial(_origins, laying, dot, inside))
        for _ in range(draws.level.plain_outlines):
            laying.add(rng, rng.pick(_PLAIN_SHAPES))
        spare: dict[bool, list[Tag]] = {False: [], True: []}
        for number in rng.shuffled(range(len(holds))):
            spare[holds[number]].append(laying.tag(rng, "", number))
        holding = draws.aim(subsets(letters, most_holding))
        tags = [spare[letter in holding].pop()._replace(letter=letter) for letter in LETTERS[:letters]]
        return State(laying.tangle(tags, dot))

    def solve(self, state: State, query: str) -> Solution:
        steps = [f"Trace each outline from its letter, and watch whether it goes round {mention('the dot', 'dot')}."]
        holding = {}
        for tag in state.tangle.tags:
            outline, name = state.tangle.outlines[tag.outline], f"outline_{tag.outline}"
            holds = _crossings(outline, state.dot) % 2
            verdict = "goes right round the dot" if holds else "passes the dot by and leaves it outside"
            steps.append(f"{mention(f'Outline {tag.letter}', name)}, with {len(outline.corners)} corners, {verdict}.")
            if holds:
                holding[tag.letter] = name
        return Solution(tuple(holding), list(holding.values()), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_boxed(state.tangle, look)

    def partial(self, state: State, query: str) -> Guesses:
        lettered, dot, tags = state.lettered(), state.dot, state.tangle.tags

        def round_off(share: float) -> Letters:
            return tuple(name for name, shape in lettered.items() if distance(dot, shape.middle) < share * shape.radius)

        return {
            "judges by the box round each outline": tuple(lettered),
            "takes each outline for a circle": round_off(0.62),
            "takes the tags near the dot": tuple(t.letter for t in tags if distance(t.at, dot) < state.tangle.side / 4),
            "any crossing taken for inside": tuple(name for name, shape in lettered.items() if _crossings(shape, dot)),
        }
