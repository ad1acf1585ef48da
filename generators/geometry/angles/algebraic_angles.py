from itertools import accumulate

from trace_tasks_core import Draws, Guesses, Solution, Stream, require
from trace_tasks_core.draw import polar

from .diagram import Diagram, Label, Sketch, looks_straight
from .scene import AngleTask

# For each level: the figures and their labels, the most labels that hold x, its largest multiple, and the frame.
_LEVELS = (
    ((("line", 2), ("vertical", 2)), 1, 3, (600, 380)),
    ((("line", 3), ("vertical", 3)), 2, 3, (700, 420)),
    ((("point", 4), ("crossing", 3), ("vertical", 4), ("vertical", 3)), 3, 4, (620, 600)),
    ((("point", 5), ("crossing", 4), ("vertical", 4), ("vertical", 5)), 4, 4, (780, 700)),
    ((("point", 6), ("crossing", 5), ("vertical", 5), ("vertical", 6)), 6, 5, (800, 800)),
)
_TOTALS = {"line": 180, "point": 360, "crossing": 180, "vertical": 0}
_REASONS = {
    "line": "The labeled angles lie on a straight line",
    "point": "The labeled angles go once around a point",
    "crossing": "Vertical angles are equal, and with one of each pair labeled, the labels fill a straight line",
    "vertical": "The labels fill two vertical angles between the same two lines, and those are equal",
}
_LEAST = 30


def _shares(rng: Stream, total: int, count: int) -> list[int]:
    spare = total - _LEAST * count
    cuts = [0, *sorted(rng.integer(0, spare) for _ in range(count - 1)), spare]
    return [_LEAST + cuts[index + 1] - cuts[index] for index in range(count)]


def _fan(rng: Stream, kind: str, count: int) -> tuple[list[int], Sketch]:
    """Angles that make up a straight line or a full turn."""
    sizes, opposite = _shares(rng, _TOTALS[kind], count), rng.shuffled(index % 2 == 0 for index in range(count))
    require(max(sizes) < 160 and not looks_straight(sizes))
    center, start = (0.0, 0.0), 270
    sketch = Sketch(corners=[center])
    for size, across in zip(sizes, opposite, strict=True):
        through = kind == "crossing" or (kind == "line" and start == 270)
        sketch.lines.append((polar(center, -1, start) if through else center, polar(center, 1, start)))
        sketch.arcs.append((center, start + 180 * (across and kind == "crossing"), size))
        start += size
    return sizes, sketch


def _vertical(rng: Stream, count: int) -> tuple[list[int], Sketch]:
    """Two vertical angles, cut by rays into `count // 2` parts and the rest."""
    center, whole = (0.0, 0.0), rng.integer(20 * count + 5, 150)
    near, far = _shares(rng, whole, count // 2), _shares(rng, whole, count - count // 2)
    require(all(abs(a - b) >= 10 for a in accumulate(near[:-1]) for b in accumulate(far[:-1])))
    ends = (90 - whole / 2, 90 + whole / 2)
    sketch = Sketch([(polar(center, -1, end), polar(center, 1, end)) for end in ends], [center])
    for sizes, first in ((near, ends[0]), (far, ends[0] + 180)):
        starts = list(accumulate(sizes[:-1], initial=first))
        sketch.lines += [(center, polar(center, 1, start)) for start in starts[1:]]
        sketch.arcs += [(center, start, size) for start, size in zip(starts, sizes, strict=True)]
    return near + far, sketch


def _sides(labels: list[Label]) -> list[list[Label]]:
    """The two sides of the equation."""
    kind, half = labels[0].kind, len(labels) // 2
    return [labels[:half], labels[half:]] if kind == "vertical" else [labels, [Label(kind, 0, _TOTALS[kind])]]


def _equation(labels: list[Label]) -> object:
    return sorted(map(sorted, _sides(labels)))


def _collected(labels: list[Label]) -> Label:
    return Label("", sum(label.times for label in labels), sum(label.plus for label in labels))


class AlgebraicAnglesTask(AngleTask):
    """Solve for x when angles on a line, around a point or between crossing lines are labeled with expressions."""

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        figures, unknowns, most, frame = _LEVELS[level - 1]
        kind, count = draws.setup.pick(figures)
        turn = draws.setup.integer(-18, 18) + draws.setup.pick((0, 0, 180) if level < 3 else range(360))
        rng, x = draws.answer, draws.aim(range(10, 37))
        sizes, sketch = _vertical(rng, count) if kind == "vertical" else _fan(rng, kind, count)
        labels = []
        for size, rank in zip(sizes, rng.shuffled(range(count)), strict=True):
            multiples = [times for times in range(1, most + 1) if abs(size - times * x) < 100]
            require(multiples)
            times = rng.pick(multiples) * (rank < unknowns)
            labels.append(Label(kind, times, size - times * x))
        left, right = map(_collected, _sides(labels))
        require(left.times != right.times and draws.belongs(_equation(labels)))
        return sketch.fitted(labels, frame, turn)

    def solve(self, state: Diagram, query: str) -> Solution:
        sides = _sides(state.labels)
        left, right = map(_collected, sides)
        x = (right.plus - left.plus) // (left.times - right.times)
        equation = " = ".join(" + ".join(label.text.removesuffix("°") for label in side) for side in sides)
        lead = f"Collecting terms gives {left.term} = {right.term}, so" if max(map(len, sides)) > 1 else "That makes"
        return Solution(x, state.proof, [f"{_REASONS[state.labels[0].kind]}, so {equation}.", f"{lead} x = {x}."])

    def meaning(self, state: Diagram) -> object:
        return _equation(state.labels)

    def partial(self, state: Diagram, query: str) -> Guesses:
        _, times, plus, _ = _collected(state.labels)
        whole = [(total - plus) // times for total in (180, 360) if (total - plus) % times == 0]
        eye = "judged by eye to 3 degrees"
        return {
            eye: super().partial(state, query)[eye],
            "labels added up to 180": (180 - plus) / times,
            "labels added up to 180 or 360": [x for x in whole if 10 <= x < 37],
        }
