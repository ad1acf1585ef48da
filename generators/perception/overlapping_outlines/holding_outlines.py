from collections.abc import Sequence
from functools import cache, partial
from itertools import product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, mention
from trace_tasks_core.draw import distance

from .lattice import Form, Spot, bit, interior, outward_corners
from .scene import subsets
from .tangle import Laying, Tag, Tangle, TangleTask

_PLAIN_SHAPES = (3, 4, 5)
_CORNER_CHOICES = 2
_MOST_HOLDING = 4
_LEAST_SHARE = 0.25
_ROUND = 0.55  # the share of an outline's radius that a circle of its area has


def _holds(corners: Sequence[Spot], dot: Spot | None) -> bool:
    return bool(dot and interior(corners) >> bit(dot) & 1)


def _hull(corners: Sequence[Spot]) -> Sequence[Spot]:
    """A polygon with its bays filled in."""
    outward = outward_corners(corners)
    return corners if len(outward) == len(corners) else _hull(outward)


@cache
def _rings(reach: int) -> list[int]:
    """The points at each whole distance from the middle of a form."""
    rings = [0] * (2 * reach)
    for x, y in product(range(2 * reach + 1), repeat=2):
        rings[round(distance((x, y), (reach, reach)))] |= 1 << bit((x, y))
    return rings


@cache
def _close_calls(form: Form) -> dict[str, int]:
    """The origins that leave the point `(2 * reach, 2 * reach)` inside a form, outside it, or in one of its bays.

    Only distances from the middle that are common both inside and outside are used, so that distance tells little.
    """
    far = 2 * form.reach
    turned = [(far - x, far - y) for x, y in form.corners]
    inside = interior(turned)
    telling_little = 0
    for ring in _rings(form.reach):
        if _LEAST_SHARE <= (ring & inside).bit_count() / max(ring.bit_count(), 1) <= 1 - _LEAST_SHARE:
            telling_little |= ring
    outside = telling_little & ~inside
    return {"inside": telling_little & inside, "outside": outside, "bay": outside & interior(_hull(turned))}


def _origins(laying: Laying, dot: Spot, where: str, form: Form) -> int:
    far = 2 * form.reach
    return _close_calls(form)[where] << bit(dot) >> bit((far, far)) & laying.anywhere(form)


class HoldingOutlinesTask(TangleTask):
    """List the lettered outlines that have the dot inside them."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("topology", "spatial_relations")
    levels = Levels(
        letters=(2, 3, 3, 4, 4, 5, 6, 8, 9, 9),
        plain_outlines=(0, 0, 0, 0, 1, 1, 2, 4, 6, 9),
        colors=(7, 7, 5, 4, 3, 2, 1, 1, 1, 1),
        most_corners=(8, 8, 8, 8, 8, 9, 9, 11, 11, 11),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        rng, letters, most = draws.setup, draws.level.letters, draws.level.most_corners
        laying = Laying(draws, 3 * letters + 1 + draws.level.plain_outlines, least_side=2 * most + 10)
        most_holding, bays = min(letters, _MOST_HOLDING), (letters + 1) // 2
        near = laying.side // 12
        dot = laying.side // 2 + rng.integer(-near, near), laying.side // 2 + rng.integer(-near, near)
        laying.kept_clear |= 1 << bit(dot)
        # Some outlines hold the dot and others just miss it, whatever the answer. The aim only places the tags.
        # Bays have the least room, so they go first.
        places = ["bay"] * bays + rng.shuffled(["inside"] * most_holding + ["outside"] * (letters - bays))
        for where in places:
            corners = most - rng.below(_CORNER_CHOICES)
            laying.add(rng, corners, laying.reach(rng, most) + 2, partial(_origins, laying, dot, where))
        spare: dict[bool, list[Tag]] = {False: [], True: []}
        for number in rng.shuffled(range(len(places))):
            spare[places[number] == "inside"].append(laying.tag(rng, "", number))
        for _ in range(draws.level.plain_outlines):
            laying.add(rng, rng.pick(_PLAIN_SHAPES))
        holding = draws.aim(subsets(letters, most_holding))
        tags = [spare[letter in holding].pop()._replace(letter=letter) for letter in LETTERS[:letters]]
        return laying.tangle(tags, dot)

    def solve(self, state: Tangle, query: str) -> Solution:
        steps = [f"Trace each outline from its letter, and watch whether it goes round {mention('the dot', 'dot')}."]
        holding = {}
        for tag in state.tags:
            outline, name = state.outlines[tag.outline], f"outline_{tag.outline}"
            holds = _holds(outline.corners, state.dot)
            verdict = "goes right round the dot" if holds else "passes the dot by and leaves it outside"
            steps.append(f"{mention(f'Outline {tag.letter}', name)}, with {len(outline.corners)} corners, {verdict}.")
            if holds:
                holding[tag.letter] = name
        return Solution(tuple(holding), list(holding.values()), steps)

    def partial(self, state: Tangle, query: str) -> Guesses:
        lettered, dot = {tag.letter: state.outlines[tag.outline] for tag in state.tags}, state.dot
        assert dot
        offsets = {letter: distance(dot, outline.middle) / outline.radius for letter, outline in lettered.items()}
        return {
            "overlooks the bays": tuple(name for name, shape in lettered.items() if _holds(_hull(shape.corners), dot)),
            "takes each outline for a circle": tuple(letter for letter, offset in offsets.items() if offset < _ROUND),
            "takes the tags near the dot": tuple(t.letter for t in state.tags if distance(t.at, dot) < state.side / 4),
        }
