from dataclasses import replace
from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, require

from .puzzle import Draft, Puzzle, draft, thing_id
from .scene import NUDGED_FROM_8, SIZES, PuzzleTask
from .things import BOLD_EDITS, MIRRORED, RECOLORED, REPLACED, RESIZED, TURNED, Thing, edit_between, is_handed

LARGER, SMALLER, CLOCKWISE, COUNTERCLOCKWISE = "larger", "smaller", "clockwise", "counterclockwise"
UNCHANGED = "unchanged"
ANSWERS = (REPLACED, RECOLORED, LARGER, SMALLER, MIRRORED, CLOCKWISE, COUNTERCLOCKWISE, UNCHANGED)
_SEARCHED_FOR = ANSWERS[1:]  # without a frame; a replaced thing would leap to the eye


def _takes_every_edit(first: Draft, cell: int) -> bool:
    """Only a handed thing's mirror image cannot be taken for a turn."""
    return is_handed(first.things[cell].kind) and all(first.shows(edit, cell) for edit in (RECOLORED, MIRRORED, TURNED))


def _answer(before: Thing, after: Thing) -> str:
    edit = edit_between(before, after)
    if edit == TURNED:
        return CLOCKWISE if after.tilt > before.tilt else COUNTERCLOCKWISE
    if edit == RESIZED:
        return LARGER if after.large else SMALLER
    return edit


class SpotTheDifferenceEditKindTask(PuzzleTask):
    """Name the way in which one thing has changed between two pictures, if any has. At first, a frame shows which."""

    answer_type = "string"
    annotation_type = "bbox_set"
    reasoning = ("comparison",)
    knobs = {"setting": ("aquarium", "stickers", "picnic")}
    levels = SIZES | NUDGED_FROM_8 | Levels(frames=(2, 2, 2, 1, 1, 0, 0, 0, 0, 0))

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first, rng = draft(draws, self.knobs["setting"]), draws.setup
        cell = next((cell for cell in rng.deal(list(first.things)) if _takes_every_edit(first, cell)), -1)
        require(cell >= 0)
        before = after = first.things[cell]
        frames = draws.level.frames
        wanted = draws.aim(ANSWERS if frames else _SEARCHED_FOR)
        if wanted in (CLOCKWISE, COUNTERCLOCKWISE):
            tilts = sorted(rng.pick(list(pairwise(first.tilts))), reverse=wanted == COUNTERCLOCKWISE)
            before, after = (before._replace(tilt=tilt) for tilt in tilts)
        elif wanted in (LARGER, SMALLER):
            before, after = before._replace(large=wanted == SMALLER), before._replace(large=wanted == LARGER)
        elif wanted != UNCHANGED:
            after = first.edit(rng, cell, [wanted])
        puzzle = first.puzzle({cell: before}, {cell: after})
        return replace(puzzle, framed=cell, frames=frames) if frames else puzzle

    def prompt_notes(self, state: Puzzle) -> list[str]:
        return [*super().prompt_notes(state), f"frames_{state.frames}"]

    def solve(self, state: Puzzle, query: str) -> Solution:
        for cell, (before, after) in state.changes().items():
            steps = [state.told(cell)] if state.frames else [state.told(cell), state.all_else_agrees()]
            return Solution(_answer(before, after), [thing_id(1, cell)], steps)
        if not state.frames:
            return Solution(UNCHANGED, [], [state.all_else_agrees()])
        same = "has the same kind, color, size, facing and tilt in picture 2"
        return Solution(UNCHANGED, [], [f"The frame holds {state.cite(state.framed)}, which {same}."])

    def partial(self, state: Puzzle, query: str) -> Guesses:
        answer = str(self.solve(state, query).answer)
        subtle = [other for other in ANSWERS if other not in BOLD_EDITS]
        unframed = {} if state.frames else state.noticed()
        guesses = {reader: answer if cells else UNCHANGED for reader, cells in unframed.items()}
        return guesses | {"compares only names and colors": subtle if answer in subtle else answer}
