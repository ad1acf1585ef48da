from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Task, mention, require
from trace_tasks_core.draw import Canvas, Look, distance, to_segment

from .figure import ARROW_NAMES, MIRROR_NAMES, Figure, draw_figure, random_figure
from .motions import NAMED_WORDS, WORDS, Motion, random_motion
from .scene import COORDINATE_PLANE, Cell, Plane, Window, as_answer, points_in_words, signed, window_of

_QUARTER_TURNS = ("clockwise", "counterclockwise")
_OTHER_WAY = dict(zip(_QUARTER_TURNS, _QUARTER_TURNS[::-1], strict=True))
_LEAST_CELL = 36


@dataclass(frozen=True)
class State:
    """With `mirrors` and `arrows`, each motion is about one of them or a lettered point, and the rest are rivals."""

    window: Window
    points: tuple[Cell, ...]
    asked: int
    motions: tuple[Motion, ...]
    mirrors: tuple[Motion, ...] = ()
    arrows: tuple[Motion, ...] = ()

    def name(self, motion: Motion) -> str:
        """The name of the motion's line, vector or center, if the figure has names."""
        if not self.mirrors:
            return ""
        if motion.kind == "reflect":
            return MIRROR_NAMES[self.mirrors.index(motion)]
        if motion.kind == "translate":
            return ARROW_NAMES[self.arrows.index(motion)]
        return LETTERS[self.points.index(motion.anchor)]


def _path(start: Cell, motions: Sequence[Motion]) -> list[Cell]:
    path = [start]
    for motion in motions:
        path.append(motion.moved(path[-1]))
    return path


def _one_of_each(draws: Draws, window: Window, asked: int, level: int) -> State:
    """At most one mirror, one arrow and one ring, which need no names."""
    setup, rng, slanted = draws.setup, draws.answer, draws.level.slanted
    turn = setup.pick(_QUARTER_TURNS if slanted else ("half_turn",))
    kinds = setup.sample(("reflect", "translate", turn)[: 2 if level == 1 else 3], draws.level.motions)
    motions = tuple(random_motion(rng, window, kind, slanted) for kind in kinds)
    path = _path(window.cell(rng), motions)
    require(len(set(path)) == len(path) and all(map(window.holds, path)))
    strokes = [motion.stroke(window) for motion in motions]
    pivots = [motion.anchor for motion in motions if motion.kind != "reflect"]
    require(all(sum(to_segment(pivot, *stroke) < 0.9 for stroke in strokes) == 1 for pivot in pivots))
    require(all(to_segment(path[0], *stroke) > 0.6 for stroke in strokes))
    require(draws.belongs((path[0], [motion.meaning for motion in motions])))
    points = [path[0]]
    while len(points) < draws.level.points:
        cell = window.cell(rng)
        if all(to_segment(cell, *s) > 0.6 for s in strokes) and all(distance(cell, p) > 1 for p in points + path):
            points.append(cell)
    points.insert(asked, points.pop(0))
    return State(window, tuple(points), asked, motions)


class _Naming:
    """Things of one sort. The prompt's names come first, and then a thing is found for each."""

    def __init__(self, things: Sequence[Any], names: Sequence[int]) -> None:
        self.things, self.free = list(things), list(names)

    def unnamed(self) -> list[Any]:
        return [self.things[name] for name in self.free]

    def give_next_name(self, thing: object) -> None:
        name, place = self.free.pop(0), self.things.index(thing)
        self.things[name], self.things[place] = self.things[place], self.things[name]


def _named(draws: Draws, window: Window, asked: int) -> State:
    """A chain through a figure of named things. Each step takes a new one that keeps the point in view."""
    setup, rng, sizes = draws.setup, draws.answer, draws.level
    figure = draws.once(random_figure, window, sizes.points, sizes.mirrors, sizes.mirrors // 2 + 1)
    points, mirrors, arrows = (_Naming(things, setup.shuffled(range(len(things)))) for things in figure)
    points.free.sort(key=lambda name: name != asked)
    turns = (*_QUARTER_TURNS, *_QUARTER_TURNS, "half_turn") if sizes.slanted else ("half_turn",)
    cycle = setup.shuffled(("reflect", "translate", ""))
    kinds = [cycle[step % len(cycle)] or setup.pick(turns) for step in range(sizes.motions)]
    path, motions = [rng.pick(figure.points)], list[Motion]()
    points.give_next_name(path[0])
    for kind in kinds:
        sort = {"reflect": mirrors, "translate": arrows}.get(kind, points)
        offers = [Motion(kind, thing) if sort is points else thing for thing in sort.unnamed()]
        offers = [offer for offer in offers if window.holds(image := offer.moved(path[-1])) and image not in path]
        require(offers)
        motion = rng.pick(offers)
        sort.give_next_name(motion.anchor if sort is points else motion)
        motions.append(motion)
        path.append(motion.moved(path[-1]))
    return State(window, tuple(points.things), asked, tuple(motions), tuple(mirrors.things), tuple(arrows.things))


class TransformedPointTask(Task[State]):
    """Find where a point lands after it is reflected in lines, turned about centers and slid along arrows."""

    scene = COORDINATE_PLANE
    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("reading", "transformation")
    levels = Levels(
        reach=(6, 6, 7, 7, 8, 9, 11, 13, 15, 16),
        points=(1, 3, 4, 5, 6, 5, 6, 8, 9, 10),
        motions=(1, 1, 2, 2, 3, 4, 5, 6, 7, 9),
        slanted=(False, True, False, True, True, True, True, True, True, True),
        mirrors=(0, 0, 0, 0, 0, 3, 4, 5, 6, 8),
        numbered_every=(1, 1, 1, 1, 1, 1, 2, 5, 5, 10),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sizes = draws.level
        window = window_of(draws.setup, sizes.reach, sizes.reach)._replace(numbered_every=sizes.numbered_every)
        asked = draws.setup.below(sizes.points)
        return _named(draws, window, asked) if sizes.mirrors else _one_of_each(draws, window, asked, level)

    def solve(self, state: State, query: str) -> Solution:
        path = _path(state.points[state.asked], state.motions)
        proof = [f"position_{index}" for index in range(len(path))]
        start, *images = (mention(signed(cell), name) for cell, name in zip(path, proof, strict=True))
        steps = [f"Point {LETTERS[state.asked]} starts at {start}."]
        for motion, image in zip(state.motions, images, strict=True):
            steps.append(f"{motion.told(state.name(motion))} takes it to {image}.")
        return Solution(as_answer(path[-1]), proof, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        if state.mirrors:
            plane = Plane(look, state.window, least_cell=_LEAST_CELL, crowded=True)
            draw_figure(plane, Figure(state.points, state.mirrors, state.arrows))
        else:
            plane = Plane(look, state.window)
            for motion, colour in zip(state.motions, plane.colours[1:], strict=False):
                motion.draw(plane, colour)
            for letter, point in zip(LETTERS, state.points, strict=False):
                plane.tag(letter, point, plane.colours[0])
        for index, cell in enumerate(_path(state.points[state.asked], state.motions)):
            plane.place(f"position_{index}", cell)
        return plane.canvas

    def meaning(self, state: State) -> object:
        return state.points[state.asked], [motion.meaning for motion in state.motions]

    def slots(self, state: State) -> dict[str, str]:
        words = NAMED_WORDS if state.mirrors else WORDS
        motions = ", then ".join(words[motion.kind].format(state.name(motion)) for motion in state.motions)
        return {"point": LETTERS[state.asked], "motions": motions}

    def prompt_notes(self, state: State) -> list[str]:
        return [*state.window.notes, "figure" if state.mirrors else "disks"]

    def in_words(self, state: State) -> str:
        lines = ["A coordinate plane.", points_in_words(state.points)]
        lines += [f"Line {state.name(mirror)} is {mirror.equation}." for mirror in state.mirrors]
        for arrow in state.arrows:
            tail, head = map(signed, arrow.stroke(state.window))
            lines.append(f"Vector {state.name(arrow)} runs from {tail} to {head}.")
        if not state.mirrors:
            lines += sorted(motion.in_words() for motion in state.motions)
        return "\n".join(lines)

    def partial(self, state: State, query: str) -> Guesses:
        start, motions = state.points[state.asked], state.motions
        chains = {
            "first motion only": motions[:1],
            "order reversed": motions[::-1],
            "first motion skipped": motions[1:],
            "last motion skipped": motions[:-1],
        }
        if any(motion.kind in _QUARTER_TURNS for motion in motions):
            chains["turned the other way"] = tuple(m._replace(kind=_OTHER_WAY.get(m.kind, m.kind)) for m in motions)
        if any(motion.kind != "translate" for motion in motions):
            chains["mirrors and centers moved to the origin"] = tuple(m._replace(anchor=(0, 0)) for m in motions)
        return {name: as_answer(_path(start, chain)[-1]) for name, chain in chains.items()}
