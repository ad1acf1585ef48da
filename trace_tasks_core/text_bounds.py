"""Finds clipped, touching and small text without painting, so that thousands of pictures can be checked."""

from typing import Any

from .draw import Box, Canvas, Colour
from .draw.outline import Outline
from .draw.stamps import Stamp
from .legibility import MIN_TEXT_SIZE, ink_box
from .question import Question
from .rows import look_of


class _TextOutline(Outline):
    """Keeps the box around the ink of each line of text."""

    _allocate = Canvas._allocate  # another package's drawing may read its own pixels
    _paint_text = Canvas._paint_text

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.faults: list[str] = []
        self._glyphs: list[Box] = []
        self._lines: list[tuple[str, Box]] = []

    def paint(self, stamp: Stamp, x: int, y: int, colour: Colour) -> None:
        if (ink := ink_box(stamp)).width:
            self._glyphs.append(ink.moved(x + stamp.left, y + stamp.top))

    def text(self, *arguments: Any, **options: Any) -> Box:
        self._glyphs = []  # a scene may paint stamps of its own between texts
        return super().text(*arguments, **options)

    def wrote(self, text: str, size: int, colour: Colour) -> None:
        if not self._glyphs:
            return
        box = self._glyphs[0].union(*self._glyphs[1:])
        name, near = f"the text {text!r} at {tuple(box)}", box.inset(-1)
        if size < MIN_TEXT_SIZE:
            self.faults.append(f"size: {name} is {size} px")
        if not self.box.holds(box):
            self.faults.append(f"clipping: {name} runs off the canvas")
        self.faults += [f"overlap: {name} touches {other}" for other, taken in self._lines if near.overlaps(taken)]
        self._lines.append((name, box))


def text_faults(question: Question) -> list[str]:
    """What is wrong with where a question's text lies. Each fault starts with its kind."""
    canvas = question.task.draw(question.state, look_of(question, _TextOutline))
    assert isinstance(canvas, _TextOutline), "draw() must return the canvas that it got from look.canvas()"
    return canvas.faults
