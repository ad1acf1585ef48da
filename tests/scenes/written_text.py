"""Draws a question while noting every text that is written, so that a test can read the page as a person would."""

from trace_tasks_core.draw import Box, Canvas
from trace_tasks_core.rows import look_of


class NotedCanvas(Canvas):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.texts = []

    def text(self, text, *arguments, **options):
        box = super().text(text, *arguments, **options)
        self.texts += [(text.strip(), box)] * bool(text)
        return box

    def within(self, box):
        """The texts whose middles lie in a box, from left to right."""
        found = [(at.center[0], text) for text, at in self.texts if box.holds(Box.at(at.center, 0))]
        return [text for _, text in sorted(found, key=lambda entry: round(entry[0]))]

    def line_of(self, box):
        """The texts on the same line as a box, from left to right."""
        return self.within(box._replace(x0=0, x1=self.width))

    def colour_at(self, point):
        return int(self.pixels[round(point[1]), round(point[0])]) & 0xFFFFFF


def drawn(question):
    return question.task.draw(question.state, look_of(question, NotedCanvas))
