from itertools import pairwise

from trace_tasks_core import Dealt, Draws, Levels, Solution, require
from trace_tasks_core.draw import Point, polar

from .crossings import line_families
from .diagram import Diagram, Label, Sketch, labelled
from .scene import AngleTask
from .spare_labels import with_spare_labels
from .web import with_unknown

# For each number of bends in the path between the parallels: the answers, and the frame.
_PATHS = (
    ([*range(32, 86), *range(95, 149)], (620, 600)),
    (range(62, 141), (620, 600)),
    (range(62, 141), (840, 600)),
    (range(62, 141), (840, 840)),
    (range(62, 141), (840, 840)),
)
_UNBENT_LINES = 3


def _seen(kind: str, slant: int) -> int:
    """The angle at a crossing from the path's slant, or the slant from that angle."""
    return slant if kind == "slant" else 180 - slant


def _sketch(labels: list[Label], slants: list[int], lengths: list[float]) -> Sketch:
    """The arrows point to the right, and a slant is measured clockwise from them."""
    path: list[Point] = [(0, 0)]
    for slant, length in zip(slants, lengths, strict=True):
        path.append(polar(path[-1], length, 90 + slant))
    spare = 0.5 + 0.24 * len(slants)
    left, right = min(x for x, _ in path) - spare, max(x for x, _ in path) + spare
    sketch = Sketch(list(pairwise(path)), path, [((left, 0), (right, 0), (right, path[-1][1]), (left, path[-1][1]))])
    for label, (x, y), slant, outwards in (
        (labels[0], path[0], slants[0], 270),
        (labels[-1], path[-1], slants[-1], 90),
    ):
        tip, wing = (right - 0.25 * spare, y), 0.035 + 0.022 * len(slants)
        sketch.lines += [((left, y), (right, y)), ((x, y), polar((x, y), 0.4 + 0.06 * len(slants), outwards + slant))]
        sketch.lines += [(tip, polar(tip, wing, 270 + side)) for side in (-35, 35)]
        start = (90 if label.kind == "slant" else 90 + slant) + 180 * (label.link == "above")
        sketch.arcs.append(((x, y), start, _seen(label.kind, slant)))
    last = sketch.arcs.pop()
    for before, bend, after in zip(path, path[1:], path[2:], strict=False):
        sketch.mark(bend, before, after)
    sketch.arcs.append(last)
    return sketch


def _follow(labels: list[Label], sign: int) -> tuple[int, str]:
    """The slant after a crossing and some bends, and the working."""
    slant = _seen(labels[0].kind, labels[0].plus)
    text = f"The {labels[0].text} angle gives the path a slant of {slant}° at that parallel"
    for label in labels[1:]:
        slant += (180 - label.plus) * sign * (1 if label.link == "clockwise" else -1)
        text += f"; the {label.text} bend turns it by {180 - label.plus}°, to {slant}°"
    return slant, f"{text}."


def _marks(labels: list[Label]) -> list[tuple[int, bool, bool]]:
    """Each size (0 for x), its side of the path, and whether it lies between the parallels."""
    return [
        (label.plus, label.link == "counterclockwise", True)
        if label.kind == "bend"
        else (label.plus, (label.kind == "slant") == (label.link == "below"), (label.link == "below") == (index == 0))
        for index, label in enumerate(labels)
    ]


def _figure(labels: list[Label]) -> list[tuple[int, bool, bool]]:
    """The marks, read so that they are the same from either end, in a mirror, and whichever way the arrows point."""
    marks = _marks(labels)
    return min([(size, side != way[0][1], between) for size, side, between in way] for way in (marks, marks[::-1]))


def _family(labels: list[Label]) -> object:
    """A straight path shows each answer in only eight figures, so these are dealt round the splits."""
    figure = _figure(labels)
    if len(figure) > 2:
        return figure
    (_, _, first), (given, side, second) = figure
    x = given if labels[0].kind == labels[1].kind else 180 - given
    return Dealt(("transversal", x), 4 * first + 2 * side + second, 8)


class ParallelLinesTask(AngleTask):
    """Find an angle on a path between two parallel lines, or among many lines of which only some are parallel."""

    levels = Levels(
        lines=(3, 4, 5, 6, 7, 10, 16, 10, 11, 12),
        strands=(1, 1, 1, 1, 1, 1, 1, 2, 3, 3),
        chain=(0, 0, 0, 0, 0, 3, 5, 7, 9, 12),
        spare_labels=(1, 1, 2, 2, 3, 2, 4, 6, 9, 11),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        lines, chain, spare = draws.level.lines, draws.level.chain, draws.level.spare_labels
        if chain:
            return with_unknown(draws, draws.once(line_families, lines, draws.level.strands, chain, spare))
        bends = lines - _UNBENT_LINES
        require(bends < len(_PATHS))
        answers, frame = _PATHS[bends]
        rng, x, setup = draws.answer, draws.aim(answers), draws.setup
        turn = setup.integer(-20, 20) + setup.pick((0, 0, 90)) * (bends != 2) + 90 * (bends == 2)
        lengths = [setup.uniform(0.9, 1.15) for _ in range(bends + 1)]
        asked, lean = rng.below(bends + 2), rng.below(2)
        ends = [(rng.pick(("slant", "supplement")), rng.pick(("above", "below"))) for _ in range(2)]
        slants = [rng.integer(28, 80) + 72 * ((piece + lean) % 2) for piece in range(bends + 1)]
        if 0 < asked <= bends:
            slants[asked] = slants[asked - 1] + (180 - x) * (1 if slants[asked - 1] < 90 else -1)
        else:
            slants[-bool(asked)] = _seen(ends[bool(asked)][0], x)
        require(all(28 <= slant <= 152 for slant in slants) and all(abs(a - b) >= 30 for a, b in pairwise(slants)))
        marks = [
            (ends[0][0], _seen(ends[0][0], slants[0]), ends[0][1]),
            *(("bend", 180 - abs(a - b), "clockwise" if b > a else "counterclockwise") for a, b in pairwise(slants)),
            (ends[1][0], _seen(ends[1][0], slants[-1]), ends[1][1]),
        ]
        labels = [labelled(kind, size, index == asked, link) for index, (kind, size, link) in enumerate(marks)]
        require(draws.belongs(_family(labels)))
        return with_spare_labels(rng, _sketch(labels, slants, lengths).fitted(labels, frame, turn), spare)

    def solve_plain(self, state: Diagram) -> Solution:
        labels = state.labels
        asked = next(index for index, label in enumerate(labels) if label.times)
        known = [_follow(part, sign) for part, sign in ((labels[:asked], 1), (labels[:asked:-1], -1)) if part]
        slant, other = known[0][0], known[-1][0]
        if len(known) == 2:
            x = 180 - abs(slant - other)
            last = f"At x the path turns between slants of {slant}° and {other}°, so x = 180 − {180 - x} = {x}."
        else:
            x = _seen(labels[asked].kind, slant)
            relation = "equals that slant" if labels[asked].kind == "slant" else f"is its supplement, 180 − {slant}"
            last = f"The path meets the other parallel at this slant of {slant}°, and x {relation}."
        lead = "Measure the path's slant from the direction of the arrows, which both parallels share."
        return Solution(x, state.proof, [lead, *(text for _, text in known), last])

    def plain_words(self, state: Diagram) -> list[str]:
        lines = ["A path crosses one of two parallel lines and then the other. Its angles, in order:"]
        for label, (_, side, between) in zip(state.labels, _marks(state.labels), strict=True):
            where = (
                "at a bend" if label.kind == "bend" else f"at a parallel, {'between' if between else 'outside'} them"
            )
            lines.append(f"{label.text} {where}, on side {1 + side} of the path.")
        return lines

    def plain_meaning(self, state: Diagram) -> object:
        return _figure(state.labels)

    def family(self, state: Diagram) -> object:
        return self.meaning(state) if state.links else _family(state.labels)
