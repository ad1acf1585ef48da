from trace_tasks_core import Draws, Guesses, Solution, Stream, require
from trace_tasks_core.draw import polar

from .diagram import Diagram, Label, Sketch, looks_straight
from .scene import AngleTask

# For each level: how the angles lie, the labels, those that hold x, its largest multiple, and the frame.
_LEVELS = (
    ("line", 2, 1, 3, (600, 380)),
    ("line", 3, 2, 3, (700, 420)),
    ("point", 4, 3, 4, (600, 600)),
    ("point", 6, 5, 4, (700, 700)),
    ("crossing", 4, 4, 5, (800, 800)),
)
_TOTALS = {"line": 180, "point": 360, "crossing": 180}
_REASONS = {
    "line": "The labeled angles lie on a straight line",
    "point": "The labeled angles go once around a point",
    "crossing": "Vertical angles are equal, and with one of each pair labeled, the labels fill a straight line",
}
_LEAST = 34


def _shares(rng: Stream, total: int, count: int) -> list[int]:
    spare = total - _LEAST * count
    cuts = [0, *sorted(rng.integer(0, spare) for _ in range(count - 1)), spare]
    return [_LEAST + cuts[index + 1] - cuts[index] for index in range(count)]


def _sketch(kind: str, sizes: list[int], opposite: list[bool]) -> Sketch:
    center, start = (0.0, 0.0), 270
    sketch = Sketch(corners=[center])
    for size, across in zip(sizes, opposite, strict=True):
        through = kind == "crossing" or (kind == "line" and start == 270)
        sketch.lines.append((polar(center, -1, start) if through else center, polar(center, 1, start)))
        sketch.arcs.append((center, start + 180 * (across and kind == "crossing"), size))
        start += size
    return sketch


class AlgebraicAnglesTask(AngleTask):
    """Solve for x when angles on a line, around a point or between crossing lines are labeled with expressions."""

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        kind, count, unknowns, most, frame = _LEVELS[level - 1]
        turn = draws.setup.integer(-18, 18) + draws.setup.pick((0, 0, 180) if kind == "line" else range(360))
        rng, x = draws.answer, draws.aim(range(10, 37))
        sizes, opposite = _shares(rng, _TOTALS[kind], count), rng.shuffled(index % 2 == 0 for index in range(count))
        require(max(sizes) < 160 and not looks_straight(sizes))
        labels = []
        for size, rank in zip(sizes, rng.shuffled(range(count)), strict=True):
            multiples = [times for times in range(1, most + 1) if abs(size - times * x) < 100]
            require(multiples)
            times = rng.pick(multiples) * (rank < unknowns)
            labels.append(Label(kind, times, size - times * x))
        require(draws.belongs(sorted(labels)))
        return _sketch(kind, sizes, opposite).fitted(labels, frame, turn)

    def solve(self, state: Diagram, query: str) -> Solution:
        labels, kind = state.labels, state.labels[0].kind
        whole = Label(kind, sum(label.times for label in labels), sum(label.plus for label in labels))
        total, terms = _TOTALS[kind], " + ".join(label.text.removesuffix("°") for label in labels)
        x = (total - whole.plus) // whole.times
        steps = [
            f"{_REASONS[kind]}, so {terms} = {total}.",
            f"Collecting terms gives {whole.term} = {total}, so x = {x}.",
        ]
        return Solution(x, state.proof, steps)

    def meaning(self, state: Diagram) -> object:
        return sorted(state.labels)

    def partial(self, state: Diagram, query: str) -> Guesses:
        times, total = sum(label.times for label in state.labels), _TOTALS[state.labels[0].kind]
        return {**super().partial(state, query), "constants ignored": round(total / times)}
