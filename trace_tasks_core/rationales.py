"""The working as text: plain, or grounded with the coordinates of each thing that it mentions."""

import re

from .annotations import Item, project, split_type
from .draw import Box, Canvas
from .draw.moved import MovedCanvas
from .mentions import located, mentioned
from .phrases import listing
from .question import Question
from .reply_formats import in_text
from .stated_answers import stated_answer

COORDINATES = re.compile(r"\[-?\d+, -?\d+[],]")

_CONCLUSION = "So the answer is "
_PIXELS = re.compile(r"(?:(?<=\d )|(?<=\bin ))pixel(s?)\b")


def _conclusion(question: Question, canvas: Canvas | None, frame: str) -> str:
    return f"{_CONCLUSION}{in_text(stated_answer(question, canvas, frame))}."


def rationale(question: Question, canvas: Canvas | None = None, frame: str = "pixel") -> str:
    """The solver's steps, ending in the answer. Only a point depends on the canvas and the frame."""
    return " ".join([*question.solution.steps, _conclusion(question, canvas, frame)])


def is_grounded(text: str) -> bool:
    """Whether a rationale has coordinates, other than those of a point that is its answer."""
    return bool(COORDINATES.search(text.rsplit(_CONCLUSION, 1)[0]))


def grounded_rationale(question: Question, canvas: Canvas, frame: str) -> str:
    """The same, with coordinates after each mention. Evidence that no step mentions is given before the answer."""
    steps, evidence = question.solution.steps, question.evidence
    asked, _ = split_type(question.task.annotation_type)

    def where(name: str) -> str:
        shape = "point" if asked == "point" else _shape(canvas, name)
        item = Item(role="", coords=canvas.locate(name, shape))
        return str(project(shape, [item], frame, canvas.width, canvas.height))

    sentences = [located(step, where) for step in steps]
    seen = {name for step in steps for name in mentioned(step)}
    unseen = [f"{where(name)} ({role})" if role else where(name) for role, name in evidence if name not in seen]
    if unseen:
        sentences.append(f"The evidence is at {listing(unseen)}.")
    return " ".join([*sentences, _conclusion(question, canvas, frame)])


def true_of(canvas: Canvas, text: str) -> str:
    """A solver measures on the page as it was drawn. In a picture that has moved, those lengths are not pixels."""
    return _PIXELS.sub(r"page unit\1", text) if isinstance(canvas, MovedCanvas) else text


def _shape(canvas: Canvas, name: str) -> str:
    placed = canvas.places.get(name)
    return "bbox" if isinstance(placed, Box) else "segment" if placed and isinstance(placed[0], tuple) else "point"
