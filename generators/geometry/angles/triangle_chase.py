from trace_tasks_core import Dealt, Draws, Levels, Solution, require
from trace_tasks_core.draw import Point, along, bearing, distance, polar, sin, to_segment

from .crossings import overlapping_triangles
from .diagram import Diagram, Label, Sketch, labelled
from .scene import AngleTask
from .spare_labels import with_spare_labels
from .web import with_unknown

# For each level with triangles in a row: the chance that a given angle is an exterior one, the answers, and the frame.
_ROWS = (
    (0, range(34, 89), (620, 600)),
    (0.7, range(34, 147), (620, 600)),
    (0.3, range(36, 145), (840, 600)),
    (0.4, range(38, 143), (1060, 600)),
    (0.5, range(40, 141), (1290, 620)),
)
_LEAST = 34
_LINKS = {"vertical": "vertically opposite", "straight": "on a straight line with"}


def _mark(sketch: Sketch, label: Label, vertex: Point, extended: Point, other: Point) -> None:
    if label.kind == "exterior":
        extended = polar(vertex, 0.4, bearing(extended, vertex))
        sketch.lines.append((vertex, extended))
    sketch.mark(vertex, extended, other)


def _sketch(labels: list[Label], triangles: list[tuple[int, int, int]], swaps: list[bool]) -> Sketch:
    """Each triangle is entered at one corner, has a label at the next, and leads on from the last."""
    sketch = Sketch()
    entry, side, onward = (0.0, 0.0), 0.0, float(triangles[0][0])
    for label, (_, second, third), swap in zip(labels[1:], triangles, swaps, strict=False):
        size = 1.0
        if label.link:
            before, given, entry = sketch.faces[-1]
            side, onward = bearing(given, entry), bearing(before, entry)
            if label.link == "straight":
                side, size = side + 180, distance(entry, given) / sin(third)
            elif swap:
                side, onward = onward, side
        given, last = polar(entry, size * sin(third), side), polar(entry, size * sin(second), onward)
        require(all(to_segment(last, *line) > 0.35 for line in sketch.lines))
        if not label.link:
            _mark(sketch, labels[0], entry, last, given)
        _mark(sketch, label, given, entry, last)
        sketch.lines += [(entry, last), (given, last)] + [(entry, given)] * (label.link != "straight")
        sketch.faces.append((entry, given, last))
        sketch.corners += entry, given, last
    _mark(sketch, labels[-1], last, entry, given)
    return sketch


def _inside(label: Label) -> tuple[int, str]:
    if label.kind == "interior":
        return label.plus, f"{label.plus}°"
    return 180 - label.plus, f"{180 - label.plus}° (beside the exterior {label.plus}°)"


def _family(labels: list[Label]) -> Dealt:
    """The first triangle's shape, dealt so that every split has each size of its third angle."""
    first, second = (_inside(label)[0] for label in labels[:2])
    return Dealt(("triangle", first + second), min(first, second) % 5, 5)


class TriangleChaseTask(AngleTask):
    """Chase an angle through triangles that adjoin or overlap, by angle sums, straight lines and equal sides."""

    levels = Levels(
        triangles=(1, 1, 2, 3, 4, 4, 5, 4, 4, 4),
        strands=(1, 1, 1, 1, 1, 1, 1, 2, 3, 3),
        chain=(0, 0, 0, 0, 0, 3, 5, 7, 9, 12),
        spare_labels=(1, 1, 2, 2, 3, 2, 4, 5, 8, 10),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        count, chain, spare = draws.level.triangles, draws.level.chain, draws.level.spare_labels
        if chain:
            return with_unknown(draws, draws.once(overlapping_triangles, count, draws.level.strands, chain, spare))
        outside, answers, frame = _ROWS[min(level, len(_ROWS)) - 1]
        rng, x, tilt = draws.answer, draws.aim(answers), draws.setup.integer(-14, 14)
        swaps = [draws.setup.chance(0.3) for _ in range(count)]
        links = ["", *(rng.pick(tuple(_LINKS)) for _ in range(count - 1)), ""]
        exterior = (rng.chance(outside) and x > 80) or x > 100
        first = rng.integer(_LEAST, 100)
        labels = [Label("exterior", 0, 180 - first) if rng.chance(outside) else Label("interior", 0, first)]
        triangles = []
        for index in range(count):
            least, most = 76 if links[index + 1] == "straight" else _LEAST, min(104, 180 - _LEAST - first)
            require(least <= most)
            third = rng.integer(least, most) if index < count - 1 else 180 - x if exterior else x
            second = 180 - first - third
            require(second >= _LEAST)
            out = rng.chance(outside) and "straight" not in links[index : index + 2]
            labels.append(Label("exterior" if out else "interior", 0, 180 - second if out else second, links[index]))
            triangles.append((first, second, third))
            first = 180 - third if links[index + 1] == "straight" else third
        labels.append(labelled("exterior" if exterior else "interior", x, True))
        require(draws.belongs(_family(labels)))
        sketch = _sketch(labels, triangles, swaps)
        start, end = along(sketch.corners[0], sketch.corners[1]), along(sketch.corners[-2], sketch.corners[-1])
        turn = 90 - bearing(start, end) + tilt if count > 1 else 12 * tilt
        return with_spare_labels(rng, sketch.fitted(labels, frame, turn), spare)

    def solve_plain(self, state: Diagram) -> Solution:
        first, *given, asked = state.labels
        (angle, known), steps = _inside(first), []
        for label in given:
            lead = "One triangle has"
            if label.link:
                angle = 180 - angle if label.link == "straight" else angle
                known = f"{angle}° ({_LINKS[label.link]} that one)"
                lead = "The next triangle has"
            second, told = _inside(label)
            angle = 180 - angle - second
            steps.append(f"{lead} angles of {known} and {told}, which leaves {angle}° of its 180°.")
        if asked.kind == "exterior":
            steps.append(f"The angle x lies beside it on a straight line: 180 − {angle} = {180 - angle}.")
            return Solution(180 - angle, state.proof, steps)
        return Solution(angle, state.proof, [*steps, "That is the angle marked x."])

    def plain_words(self, state: Diagram) -> list[str]:
        first, *given, asked = state.labels
        lines = [f"A triangle has an {first.kind} angle of {first.text} at its first corner."]
        for label in given:
            if label.link:
                lines.append(f"Its third angle is {_LINKS[label.link]} the first angle of the next triangle.")
            lines.append(f"That triangle has an {label.kind} angle of {label.text} at its second corner.")
        return [*lines, f"At its third corner, the {asked.kind} angle is x°."]

    def plain_meaning(self, state: Diagram) -> object:
        return sorted(state.labels[:2]), state.labels[2:]

    def family(self, state: Diagram) -> object:
        return self.meaning(state) if state.links else _family(state.labels)
