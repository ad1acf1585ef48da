"""Angle diagrams. A plain figure has one row of angles, and a linked one has named parts and many crossings."""

from abc import abstractmethod

from trace_tasks_core import Guesses, Scene, Solution, Task, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .diagram import SPARE, Diagram
from .diagram import TEXT_SIZE as TEXT_SIZE
from .drawing import draw_diagram as draw_diagram
from .links import FROM_TICKS, chased, closed_loop, linked_words, turn_of

ANGLES = Scene(
    "geometry",
    "angles",
    {
        "backdrop": ("plain", "card", "board"),
        "angle_marks": ("colored_wedges", "two_tone_wedges", "arcs"),
        "figure_style": ("shaded", "dotted_corners", "fine"),
    },
    higher_axes={
        "backdrop": ("plain", "exam", "notebook", "program", "board"),
        "angle_marks": ("ink", "two_tone_wedges", "arcs"),
        "figure_style": ("hairline", "named_dots", "fine"),
    },
    textbook=True,
)


class DiagramTask(Task[Diagram]):
    """A question about the size of an angle."""

    scene = ANGLES
    answer_type = "integer"

    def draw(self, state: Diagram, look: Look) -> Canvas:
        return draw_diagram(state, look)

    def prompt_notes(self, state: Diagram) -> list[str]:
        marks = sorted({mark.kind for mark in state.marks})
        return (
            ["not_to_scale"] * (not state.to_scale)
            + ["spanning"] * state.spanning
            + ["strands"] * (state.strands > 1)
            + marks
        )

    def in_words(self, state: Diagram) -> str:
        return "\n".join(linked_words(state))


class AngleTask(DiagramTask):
    """Find x. The labels that it rests on are the proof, and every figure has others."""

    annotation_type = "point_set"
    reasoning = ("spatial_relations", "formula_evaluation")
    version = 2
    edition = 2

    @abstractmethod
    def solve_plain(self, state: Diagram) -> Solution:
        """Solve a figure without links."""

    @abstractmethod
    def plain_meaning(self, state: Diagram) -> object:
        """The meaning of a figure without links."""

    @abstractmethod
    def plain_words(self, state: Diagram) -> list[str]:
        """Describe a figure without links, but for its spare labels."""

    def solve(self, state: Diagram, query: str) -> Solution:
        if state.links:
            return chased(state)
        solution = self.solve_plain(state)
        spare = listing(mention(text, f"label_{index}") for index, text in _spare_labels(state).items())
        lead = f"Leave out {spare}: an angle on a line with no other label says nothing about the rest."
        return Solution(solution.answer, solution.proof, [lead, *solution.steps])

    def meaning(self, state: Diagram) -> object:
        if not state.links:
            return self.plain_meaning(state)
        loop = closed_loop(state)
        terms = [(0, 0) if link.label is None else state.angles[link.label].label[1:3] for link, _ in loop]
        return min(
            sorted((link.kind, way * sign, term) for (link, sign), term in zip(loop, terms, strict=True))
            for way in (1, -1)
        )

    def in_words(self, state: Diagram) -> str:
        if state.links:
            return super().in_words(state)
        cuts = [f"A further line leaves one of these at {text}." for text in _spare_labels(state).values()]
        return "\n".join(self.plain_words(state) + cuts)

    def partial(self, state: Diagram, query: str) -> Guesses:
        drawn = next(angle.sweep for angle in state.angles if angle.label.times)
        given = [label.plus for label in state.labels if not label.times]
        signed, chosen = {0}, {0}
        for size in (angle.label.plus for angle in state.angles if not angle.label.times):
            signed = {(total + way * size) % 180 for total in signed for way in (1, -1)}
            chosen |= {(total + way * size) % 180 for total in chosen for way in (1, -1)}

        def by_eye(total: int) -> int:
            return min(total % 180, -total % 180, key=lambda size: abs(size - drawn))

        return {
            **_slips(state),
            "judged by eye to 3 degrees": [round(drawn + error) for error in range(-3, 4)],
            "labels added, then checked by eye": by_eye(sum(given)),
            "labels added and subtracted in turn": by_eye(sum(given[::2]) - sum(given[1::2])),
            "all labels with any signs, checked by eye": sorted(size for size in signed if abs(size - drawn) <= 3),
            "any labels with any signs, checked by eye": sorted(size for size in chosen if abs(size - drawn) <= 3),
        }


def _spare_labels(state: Diagram) -> dict[int, str]:
    return {index: angle.label.text for index, angle in enumerate(state.angles) if angle.label.kind == SPARE}


def _slips(state: Diagram) -> Guesses:
    """Ways to trust the drawing, or to go wrong once, in a linked figure."""
    if not state.links:
        return {}
    (asked, _), *chain = closed_loop(state)
    turns, drawn = [sign * turn_of(state, link) for link, sign in chain], state.angles[asked.label or 0].sweep
    alike = [angle.label.plus for angle in state.angles if abs(angle.sweep - drawn) < 1 and not angle.label.times]
    needs_marks = any(link.label is None or link.kind in FROM_TICKS for link, _ in chain)
    return {
        "marks ignored": [sum(turns) % 180] if state.marks and not needs_marks else [],
        "measured on the drawing": round(drawn),
        "a label on an angle that looks the same": alike,
        "one link left out": [(sum(turns) - turn) % 180 for turn in turns if turn],
        "one link taken backwards": [(sum(turns) - 2 * turn) % 180 for turn in turns if turn % 90],
    }
