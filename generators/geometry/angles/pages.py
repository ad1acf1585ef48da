"""What a diagram is printed on: a plain ground, an exam paper, a notebook or a geometry program."""

from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Look, Theme, mix

from .diagram import Diagram

_CANVASES = ((672, 672), (896, 672), (1120, 672), (896, 896), (1120, 896), (1344, 672))
_LARGE_CANVASES = ((1344, 896), (1120, 1120), (1344, 1344), (1568, 1568))
_MARGIN, _HEADING, _MOST_SLACK = 26, 24, 300
_HEADINGS = {"exam": ("Question {}", "Exercise {}"), "notebook": ("Homework {}",), "program": ("Construction {}",)}
_WARNINGS = ("Not to scale", "Diagram NOT accurately drawn", "Figure not drawn to scale")
_RULING = 34


def ruling_colour(theme: Theme) -> Colour:
    """So faint that it cannot be taken for a line of the figure."""
    return mix(theme.panel, theme.series[0], 0.12)


def page(look: Look, diagram: Diagram) -> tuple[Canvas, Box]:
    """A canvas, and its room for the figure. A figure that is not to scale says so."""
    rng, theme, backdrop = look.layout, look.theme, look["backdrop"]
    heading = _HEADING * (backdrop in _HEADINGS or not diagram.to_scale)
    least = (diagram.frame[0] + 2 * _MARGIN, diagram.frame[1] + 2 * _MARGIN + heading)

    def fits(size: tuple[int, int]) -> bool:
        return all(0 <= side - needed < _MOST_SLACK for side, needed in zip(size, least, strict=True))

    sizes = list(filter(fits, _CANVASES)) or list(filter(fits, _LARGE_CANVASES))[:1]
    canvas = look.canvas(*rng.pick(sizes), None if backdrop == "card" else theme.panel)
    strip, room = canvas.box.inset(_MARGIN).cut_top(heading)
    _furnish(canvas, backdrop, strip)
    if backdrop in _HEADINGS:
        title = rng.pick(_HEADINGS[backdrop]).format(rng.pick("ABCDEFGH"))
        canvas.text(title, (strip.x0 + 14, strip.y0 + 4), 17, anchor="lm", bold=True)
    if not diagram.to_scale:
        canvas.text(rng.pick(_WARNINGS), (strip.x1 - 6, strip.y0 + 4), 16, anchor="rm")
    return canvas, room


def _furnish(canvas: Canvas, backdrop: str, strip: Box) -> None:
    theme, box = canvas.theme, canvas.box
    if backdrop == "card":
        canvas.card(box.inset(10), radius=22)
    elif backdrop == "board":
        canvas.rect(box, None, mix(theme.panel, theme.accent, 0.45), 12)
    elif backdrop == "exam":
        canvas.rect(box.inset(12), None, theme.ink, 2)
        canvas.line((12, strip.y1 - 5), (box.x1 - 13, strip.y1 - 5), theme.ink, 1)
    elif backdrop == "notebook":
        for y in range(int(strip.y1) - 5, canvas.height, _RULING):
            canvas.line((0, y), (box.x1, y), ruling_colour(theme), 1)
        canvas.line((20, 0), (20, box.y1), theme.grid if theme.textbook else mix(theme.panel, NAMED["red"], 0.4))
    elif backdrop == "program":
        canvas.rect(box.cut_top(strip.y1 - 4)[0], theme.tint(theme.accent))
        for index, colour in enumerate(theme.series[:3]):
            canvas.disc((44 + 16 * index, 11), 4, colour)
        for x in range(_RULING, canvas.width, 2 * _RULING):
            canvas.line((x, strip.y1 - 4), (x, box.y1), ruling_colour(theme), 1)
        for y in range(int(strip.y1) + _RULING, canvas.height, 2 * _RULING):
            canvas.line((0, y), (box.x1, y), ruling_colour(theme), 1)
