from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing
from trace_tasks_core.draw import Canvas, Look

from .form import FIELDS, Field, Form, draw_form
from .scene import PAPERWORK

# For each level: the fields, the greatest count, and the share of empty fields that show a placeholder.
_LEVELS = ((6, 3, 0), (10, 4, 0), (12, 5, 0.5), (18, 7, 0.6), (24, 9, 0.8))


class PagesEmptyRequiredCountTask(Task[Form]):
    """Count the fields of a form that are marked as required and have been left empty."""

    scene = PAPERWORK
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Form:
        rng, (count, most, prompted) = draws.setup, _LEVELS[level - 1]
        labels, fields = rng.sample(tuple(FIELDS), count), []
        missing = draws.answer.shuffled(labels)[: draws.aim_count(range(most + 1))]
        for label in labels:
            required, filled = draws.answer.weighted({(True, True): 2, (False, False): 2, (False, True): 1})
            required, filled = (True, False) if label in missing else (required, filled)
            fields.append(Field(label, required, rng.pick(FIELDS[label]) * filled, rng.chance(prompted)))
        return Form(tuple(fields))

    def solve(self, state: Form, query: str) -> Solution:
        required = {index: field for index, field in enumerate(state.fields) if field.required}
        empty = {index: field.label for index, field in required.items() if not field.value}
        steps = [
            f"An asterisk marks {listing((field.label for field in required.values()), 'no field')}.",
            f"That leaves {listing(empty.values(), 'nothing')} still to be filled in: {counted(len(empty), 'field')}.",
        ]
        return Solution(len(empty), [f"field_{index}" for index in empty], steps)

    def draw(self, state: Form, look: Look) -> Canvas:
        return draw_form(state, look)

    def meaning(self, state: Form) -> object:
        return [(field.required, bool(field.value)) for field in state.fields]

    def partial(self, state: Form, query: str) -> Guesses:
        empty = [field for field in state.fields if not field.value]
        starred = sum(field.required for field in state.fields)
        return {
            "asterisks and blanks tallied apart": max(0, round((starred + len(empty) - 0.8 * len(state.fields)) / 1.2)),
            "placeholders taken for values": sum(field.required and not field.prompted for field in empty),
        }
