from dataclasses import replace
from itertools import accumulate

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, require
from trace_tasks_core.draw import polar

from .diagram import Diagram, Label, Sketch, looks_straight
from .fan import crossing_fan
from .links import closed_loop, spare_remark, spoken, strand_remark
from .scene import AngleTask
from .spare_labels import with_spare_labels
from .web import Web

# For each level with adjoining angles: the figures and their labels, the most labels that hold x, and the frame.
_FIGURES = (
    ((("line", 2), ("vertical", 2)), 1, (600, 380)),
    ((("line", 3), ("vertical", 3)), 2, (700, 420)),
    ((("point", 4), ("crossing", 3), ("vertical", 4), ("vertical", 3)), 3, (620, 600)),
    ((("point", 5), ("crossing", 4), ("vertical", 4), ("vertical", 5)), 4, (780, 700)),
    ((("point", 6), ("crossing", 5), ("vertical", 5), ("vertical", 6)), 6, (800, 800)),
)
_TOTALS = {"line": 180, "point": 360, "crossing": 180, "vertical": 0}
_REASONS = {
    "line": "The labeled angles lie on a straight line",
    "point": "The labeled angles go once around a point",
    "crossing": "Vertical angles are equal, and with one of each pair labeled, the labels fill a straight line",
    "vertical": "The labels fill two vertical angles between the same two lines, and those are equal",
}
_SEEN = {
    "line": "Side by side on a straight line lie",
    "point": "Side by side around a point, with no gap, lie",
    "crossing": "Lines cross at one point. One angle from each pair of vertical angles is labeled:",
    "vertical": "Two lines cross. One angle between them is filled by",
}
_LEAST = 30
_ANSWERS = range(10, 37)
_ERRORS = (*range(-12, -3), *range(4, 13))
"""How far an angle may be from the size that it is drawn at."""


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


def _errors(rng: Stream, kind: str, count: int) -> list[int]:
    """An error for each angle. They cancel in the equation."""
    signs = [-1 if kind == "vertical" and index < count // 2 else 1 for index in range(count - 1)]
    errors: list[int] = []
    total = 0
    for sign in signs:
        errors.append(rng.pick([error for error in _ERRORS if total + sign * error in _ERRORS]))
        total += sign * errors[-1]
    return [*errors, -total]


def _with_expressions(rng: Stream, web: Web, x: int, most: int) -> Diagram:
    """Each multiple of x takes its sign from its angle's error, so that measurements do not average out to x."""
    labels, lean = [], rng.pick((1, -1))
    for angle, size in zip(web.blank.angles, web.sizes(web.errors(rng)), strict=True):
        times = rng.integer(1, most) * (lean if size > angle.sweep else -lean) if angle.label.times else 0
        labels.append(Label("", times, size - times * x))
    return web.filled(labels)


def _solve_loop(state: Diagram) -> Solution:
    loop = closed_loop(state)
    turns = [(sign, state.angles[link.label]) for link, sign in loop if link.label is not None]
    times = sum(sign * angle.label.times for sign, angle in turns)
    plus = sum(sign * angle.label.plus for sign, angle in turns)
    total = 180 * round(sum(sign * angle.sweep for sign, angle in turns) / 180)
    require(times)
    x = (total - plus) // times
    terms = " ".join(f"{'+' if sign > 0 else '−'} {angle.label.text.removesuffix('°')}" for sign, angle in turns)
    collected = Label("", times, plus).term
    steps = [
        *strand_remark(state),
        "Vertical angles are equal, so a label fixes the turn between its two lines on both sides of the center.",
        f"One loop of labels returns to its first line: {listing(spoken(state, link) for link, _ in loop)}.",
        spare_remark(state, loop),
        f"Going round the loop, clockwise turns add and the others subtract, and the line turns by {total}° in all.",
        f"So {terms.removeprefix('+ ')} = {total}. Collecting terms gives {collected} = {total}, so x = {x}.",
    ]
    return Solution(x, [f"label_{link.label}" for link, _ in loop], [step.replace("-", "−") for step in steps])


class AlgebraicAnglesTask(AngleTask):
    """Solve for x when angles on a line, around a point or between crossing lines are labeled with expressions."""

    levels = Levels(
        largest_multiple=(3, 3, 4, 4, 5, 3, 3, 3, 3, 3),
        strands=(1, 1, 1, 1, 1, 1, 1, 2, 3, 3),
        chain=(0, 0, 0, 0, 0, 3, 5, 7, 9, 12),
        spare_labels=(1, 1, 2, 2, 2, 2, 4, 6, 8, 11),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        most, chain, spare = draws.level.largest_multiple, draws.level.chain, draws.level.spare_labels
        if chain:
            web = draws.once(crossing_fan, draws.level.strands, chain, spare)
            return _with_expressions(draws.answer, web, draws.aim(_ANSWERS), most)
        figures, unknowns, frame = _FIGURES[min(level, len(_FIGURES)) - 1]
        kind, count = draws.setup.pick(figures)
        turn = draws.setup.integer(-18, 18) + draws.setup.pick((0, 0, 180) if level < 3 else range(360))
        rng, x = draws.answer, draws.aim(_ANSWERS)
        errors, lean = _errors(rng, kind, count), rng.pick((1, -1))
        sizes, sketch = _vertical(rng, count) if kind == "vertical" else _fan(rng, kind, count)
        labels = []
        for drawn, error, rank in zip(sizes, errors, rng.shuffled(range(count)), strict=True):
            size = drawn + error
            multiples = [times for times in range(1, most + 1) if abs(size - times * x) < 100]
            require(multiples)
            # Errors one way get the larger multiples, so that measurements do not average out to x.
            half = multiples[:: 1 if error * lean > 0 else -1][: (len(multiples) + 1) // 2]
            times = rng.pick(half) * (rank < unknowns)
            labels.append(Label(kind, times, size - times * x))
        left, right = map(_collected, _sides(labels))
        require(left.times != right.times and draws.belongs(_equation(labels)))
        return with_spare_labels(rng, replace(sketch.fitted(labels, frame, turn), to_scale=False), spare)

    def solve(self, state: Diagram, query: str) -> Solution:
        return _solve_loop(state) if state.links else super().solve(state, query)

    def solve_plain(self, state: Diagram) -> Solution:
        sides = _sides(state.labels)
        left, right = map(_collected, sides)
        x = (right.plus - left.plus) // (left.times - right.times)
        equation = " = ".join(" + ".join(label.text.removesuffix("°") for label in side) for side in sides)
        lead = f"Collecting terms gives {left.term} = {right.term}, so" if max(map(len, sides)) > 1 else "That makes"
        return Solution(x, state.proof, [f"{_REASONS[state.labels[0].kind]}, so {equation}.", f"{lead} x = {x}."])

    def plain_words(self, state: Diagram) -> list[str]:
        kind, (near, far) = state.labels[0].kind, _sides(state.labels)
        opposite = f", and the one opposite by {listing(label.text for label in far)}" * (kind == "vertical")
        return [f"{_SEEN[kind]} {listing(label.text for label in near)}{opposite}."]

    def plain_meaning(self, state: Diagram) -> object:
        return _equation(state.labels)

    def partial(self, state: Diagram, query: str) -> Guesses:
        held = [(angle.label.times, angle.sweep - angle.label.plus) for angle in state.angles if angle.label.times]
        most, measured = max(held, key=lambda pair: abs(pair[0]))
        fitted = sum(times * rest for times, rest in held) / sum(times * times for times, _ in held)
        _, times, plus, _ = _collected(state.labels)
        whole = [(total - plus) // times for total in (180, 360) if times and (total - plus) % times == 0]
        return {
            "measured on the drawing": round(measured / most),
            "one label, judged by eye to 2 degrees": [x for x in _ANSWERS if abs(most * x - measured) <= 2],
            "judged by eye to 3 degrees": [round((measured + error) / most) for error in range(-3, 4)],
            "every label measured": round(fitted),
            "labels added up to 180": [(180 - plus) / times] if times else [],
            "labels added up to 180 or 360": whole,
        }
