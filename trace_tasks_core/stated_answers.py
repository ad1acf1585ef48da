"""A question's answer as its row states it. A point depends on the picture and the frame, and no other answer does."""

from typing import Any

from .annotations import to_frame
from .answers import ABSENT, LETTERS, answer_json, answer_text
from .draw import Canvas
from .errors import DefinitionError
from .question import Question
from .regions import laid_out, region_of, spot_of
from .scoring.ground_truth import RULED_TYPES


def _clicked(question: Question) -> str | None:
    answer = question.solution.answer
    return str(answer) if question.task.answer_type == "point" and answer != ABSENT else None


def stated_answer(question: Question, canvas: Canvas | None = None, frame: str = "pixel") -> Any:
    """The answer as it stands in a perfect reply. Without a canvas, a point is one of the page as it is drawn."""
    if (name := _clicked(question)) is None:
        return answer_json(question.solution.answer)
    canvas = canvas or laid_out(question)
    return to_frame(spot_of(canvas, name), frame, canvas.width, canvas.height)


def stored_answer(question: Question, canvas: Canvas, frame: str) -> dict[str, Any]:
    """The `answer` of a ground truth, with what else decides whether a reply is right."""
    task, name = question.task, _clicked(question)
    # Reports take chance from the choices, and a set of lettered options is not one choice among them.
    choices = 0 if task.answer_type in RULED_TYPES else len(task.options(question.state))
    stored: dict[str, Any] = {
        "type": task.answer_type,
        "value": answer_text(stated_answer(question, canvas, frame)),
        "choices": list(LETTERS[:choices]),
    }
    if question.tolerance:
        stored["tolerance"] = answer_text(question.tolerance)
    if task.answer_type == "point":
        stored["region"] = region_of(canvas, name) if name else []
    if machine := question.machine:
        if not machine.works(stated_answer(question)):
            raise DefinitionError(f"{task.task_id} answers {stored['value']}, which does not work on its machine().")
        stored["machine"] = machine.stored()
    return stored
