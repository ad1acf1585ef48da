from functools import cache
from typing import NamedTuple

from trace_tasks_core import Draws, Levels, Solution, listing, require
from trace_tasks_core.draw import cos, polar

from .chords import chord_web
from .diagram import Diagram, Sketch, labelled, looks_straight
from .scene import AngleTask
from .spare_labels import with_spare_labels
from .web import with_unknown


class _Theorem(NamedTuple):
    """A marked angle is `offset + halves * arc / 2`, where the arc lies between two neighboring radii."""

    offset: int
    halves: int
    arcs: range
    where: str

    def angle(self, arc: int) -> int:
        return self.offset + self.halves * arc // 2

    def working(self, angle: int, arc: int) -> str:
        if not self.offset:
            return f"{arc}° (marked at the center)"
        return f"{'' if self.halves == -2 else '2 × '}({self.offset} − {angle}) = {arc}° ({self.where})"


_THEOREMS = {
    "central": _Theorem(0, 2, range(40, 292, 2), "at the center"),
    "inscribed": _Theorem(180, -1, range(70, 292, 2), "inscribed angle"),
    "base": _Theorem(90, -1, range(50, 114, 2), "base angle of an isosceles triangle"),
    "tangents": _Theorem(180, -2, range(92, 124, 2), "between two tangents"),
}
_SEEN = {
    "central": "at the center",
    "inscribed": "at a point of the sector's arc, between the chords to the ends of that arc",
    "base": "between a radius and the chord that joins the ends of the sector's arc",
    "tangents": "between the tangents at the ends of the sector's arc",
}
# For each level with sectors: the angles not marked at the center, the arcs that x may stand for, and the kinds.
_SECTORS = (
    (1, range(60, 171), ("central", "inscribed")),
    (2, range(70, 161), ("central", "inscribed", "base")),
    (3, range(70, 161), ("inscribed", "base", "tangents")),
    (3, range(56, 125), tuple(_THEOREMS)),
    (4, range(54, 101), tuple(_THEOREMS)),
)


@cache
def _ways(level: int) -> dict[int, list[tuple[str, int]]]:
    """For each answer, the kinds of angle and the arcs that give it."""
    _, arcs, kinds = _SECTORS[level - 1]
    ways: dict[int, list[tuple[str, int]]] = {}
    for kind in kinds:
        for arc in _THEOREMS[kind].arcs:
            if arc in arcs:
                ways.setdefault(_THEOREMS[kind].angle(arc), []).append((kind, arc))
    return dict(sorted(ways.items()))


def _sketch(sectors: list[tuple[str, int]], leans: list[float]) -> Sketch:
    center, start = (0.0, 0.0), 0
    sketch = Sketch(corners=[center], circle_radius=1)
    for (kind, arc), lean in zip(sectors, leans, strict=True):
        a, b = polar(center, 1, start), polar(center, 1, start + arc)
        sketch.lines.append((center, a))
        sketch.corners.append(a)
        if kind == "central":
            sketch.arcs.append((center, start, arc))
        elif kind == "base":
            sketch.lines.append((a, b))
            sketch.faces.append((center, a, b))
            sketch.mark(*((a, center, b) if lean < 0 else (b, center, a)))
        else:
            away, aside = (1, 12 * lean) if kind == "inscribed" else (1 / cos(arc / 2), 0)
            tip = polar(center, away, start + arc / 2 + aside)
            sketch.lines += (a, tip), (tip, b)
            sketch.corners.append(tip)
            sketch.faces.append((center, a, tip, b))
            sketch.mark(tip, a, b)
        start += arc
    return sketch


class CircleAnglesTask(AngleTask):
    """Find an angle in a circle from central and inscribed angles, isosceles triangles of radii, and tangents."""

    levels = Levels(
        points=(3, 3, 3, 4, 5, 9, 13, 17, 21, 23),
        chain=(0, 0, 0, 0, 0, 3, 5, 7, 9, 11),
        spare_labels=(1, 1, 2, 2, 2, 2, 4, 5, 5, 6),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        count, chain, spare = draws.level.points, draws.level.chain, draws.level.spare_labels
        if chain:
            return with_unknown(draws, draws.once(chord_web, count, chain, spare))
        level = min(level, len(_SECTORS))
        (indirect, _, kinds), ways, rng = _SECTORS[level - 1], _ways(level), draws.answer
        turn, leans = draws.setup.below(360), [draws.setup.uniform(-1, 1) for _ in range(count)]
        sectors, left, sway = [rng.pick(ways[draws.aim(list(ways))])], 360, 45 if count == 3 else 12
        central = rng.sample(range(count - 1), count - indirect - (sectors[0][0] == "central"))
        for later in range(count - 2, -1, -1):
            left -= sectors[-1][1]
            arc = left // (later + 1) // 2 * 2 + 2 * rng.integer(-sway, sway) * bool(later)
            fitting = [
                kind for kind in kinds if arc in _THEOREMS[kind].arcs and (kind == "central") == (later in central)
            ]
            require(fitting)
            sectors.append((rng.pick(fitting), arc))
        require(len({kind for kind, _ in sectors}) > 1 and not looks_straight([arc for _, arc in sectors]))
        labels = [labelled(kind, _THEOREMS[kind].angle(arc), not at) for at, (kind, arc) in enumerate(sectors)]
        require(draws.belongs(sorted(labels)))
        frame = (620, 620) if level < 3 else (760, 760)
        return with_spare_labels(rng, _sketch(sectors, leans).fitted(labels, frame, turn), spare)

    def solve_plain(self, state: Diagram) -> Solution:
        asked, *given = state.labels
        rules, own = [_THEOREMS[label.kind] for label in given], _THEOREMS[asked.kind]
        arcs = [2 * (label.plus - rule.offset) // rule.halves for label, rule in zip(given, rules, strict=True)]
        told = (rule.working(label.plus, arc) for label, rule, arc in zip(given, rules, arcs, strict=True))
        left = 360 - sum(arcs)
        formula = f"{own.offset} − {left}{' / 2' * (own.halves == -1)}" if own.offset else left
        steps = [
            f"The radii cut the circle into {len(arcs) + 1} arcs, and the labels fix all but one: {listing(told)}.",
            f"That leaves 360 − {sum(arcs)} = {left}° for the last arc.",
            f"The angle x ({own.where}) is therefore {formula} degrees.",
        ]
        return Solution(own.angle(left), state.proof, steps)

    def plain_words(self, state: Diagram) -> list[str]:
        lead = f"Radii cut a circle into {len(state.labels)} sectors, and each has one labeled angle:"
        return [lead, *(f"{label.text} {_SEEN[label.kind]}." for label in state.labels)]

    def plain_meaning(self, state: Diagram) -> object:
        return sorted(state.labels)
