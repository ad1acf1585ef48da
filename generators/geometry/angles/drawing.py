"""Paints a diagram: its lines, arcs, labels, marks and names."""

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, bearing, legible, mix, polar, rotated

from .diagram import Diagram, Mark
from .pages import page, ruling_colour

_WIDTHS = {"fine": 2.5, "hairline": 2, "named_dots": 2.5}
_USUAL_WIDTH, _STRAND_WIDTH = 3.5, 2
_STRAND_MARK_SCALE = 0.62
"""Marks are shrunk so that they stop short of the next strand."""

_SQUARE, _PITCH = 17, 9
_STROKES = {"ticks": [(-9, 0), (9, 0)], "arrows": [(-7, 4), (0, -4), (7, 4)]}


def draw_diagram(diagram: Diagram, look: Look) -> Canvas:
    """The diagram, with each label placed as `label_0` and so on. It may be mirrored, unless its parts are named."""
    rng, theme, style = look.layout, look.theme, look["figure_style"]
    (canvas, room), bounds = page(look, diagram), diagram.bounds
    scale = max(1, min(room.width / bounds.width, room.height / bounds.height) * rng.uniform(0.88, 1))
    (x, y), (cx, cy) = look.somewhere(room, bounds.width * scale, bounds.height * scale).center, bounds.center
    flip, palette = rng.pick((1,) if diagram.names else (1, -1)), rng.shuffled(theme.series[:6])

    def pixel(point: Point) -> Point:
        return x + (point[0] - cx) * scale * flip, y + (point[1] - cy) * scale

    shade = mix(theme.panel, palette[-1], 0.11) if style == "shaded" else theme.panel
    width, size = _WIDTHS.get(style, _USUAL_WIDTH), int(diagram.text_size * min(scale, 1.5))
    dot, mark_scale = 5, 1.0
    if diagram.strands > 1:
        width, dot, mark_scale = _STRAND_WIDTH, 4, _STRAND_MARK_SCALE
    for face in diagram.faces if style == "shaded" else ():
        canvas.polygon([pixel(point) for point in face], shade)
    if diagram.circle_radius:
        canvas.disc(pixel((0, 0)), diagram.circle_radius * scale + width / 2, None, theme.line, width)
    for index, angle in enumerate(diagram.angles):
        hue = palette[index % 6 if look["angle_marks"] == "colored_wedges" else angle.label.times != 0]
        hue = theme.ink if theme.textbook or look["angle_marks"] == "ink" else hue
        wash, vertex = mix(theme.panel, hue, 0.3), pixel(angle.vertex)
        colour = legible(legible(hue, theme.panel, shade, ruling_colour(theme)), wash, ratio=3.2)
        arc = (angle.radius * scale, angle.start * flip, (angle.start + angle.sweep) * flip)
        at = pixel(angle.label_box.center)
        written = canvas.text(angle.label.text, at, size, colour, bold=True)
        if diagram.spanning:
            _broken_arc(canvas, vertex, *arc, written.inset(-3), colour, dot)
        else:
            if look["angle_marks"].endswith("wedges"):
                canvas.wedge(vertex, *arc, wash)
            canvas.arc(vertex, *arc, colour, 2 if diagram.names else 3, needed=True)
        canvas.place(f"label_{index}", at, size=(written.width, written.height))
        canvas.place(f"vertex_{index}", vertex)
    canvas.lines([(pixel(a), pixel(b)) for a, b in diagram.lines], theme.ink, width, needed=True)
    for index, mark in enumerate(diagram.marks):
        _mark(canvas, mark, pixel(mark.at), mark_scale)
        canvas.place(f"mark_{index}", pixel(mark.at))
    for name in diagram.names:
        canvas.text(name.text, pixel(name.at), size + 1)
    for corner in diagram.corners if style in ("dotted_corners", "named_dots") else ():
        canvas.disc(pixel(corner), 5, theme.accent if style == "named_dots" else theme.ink)
    if diagram.circle_radius:
        canvas.disc(pixel((0, 0)), 8, theme.ink)
    return canvas


def _broken_arc(
    canvas: Canvas, vertex: Point, radius: float, start: float, end: float, label: Box, colour: Colour, dot: float
) -> None:
    """An arc with a gap for its label, and a dot at each end."""
    middle, step = start + (bearing(vertex, label.center) - start) % 360, 115 / radius
    for tip, way in ((start, -1), (end, 1)):
        edge = middle
        while label.holds(Box.at(polar(vertex, radius, edge), 0)):
            edge += way * step
        if way * (tip - edge) > 0:
            canvas.arc(vertex, radius, edge, tip, colour, 2)
        canvas.disc(polar(vertex, radius, tip), dot, colour, needed=True)


def _mark(canvas: Canvas, mark: Mark, at: Point, scale: float) -> None:
    ink = canvas.theme.ink
    if mark.kind == "right":
        square = [(0, -_SQUARE), (_SQUARE, -_SQUARE), (_SQUARE, 0)]
        canvas.polyline(rotated(square, mark.heading, at), ink, 2, needed=True)
        return
    for index in range(mark.number):
        center = polar(at, _PITCH * (index - (mark.number - 1) / 2), mark.heading)
        canvas.polyline(rotated(_STROKES[mark.kind], mark.heading, center, scale), ink, 2, needed=True)
