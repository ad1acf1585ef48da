"""Angle diagrams, drawn to scale."""

from trace_tasks_core import Guesses, Scene, Task
from trace_tasks_core.draw import Canvas, Look, Point, legible, mix

from .diagram import TEXT_SIZE, Diagram

ANGLES = Scene(
    "geometry",
    "angles",
    {
        "backdrop": ("plain", "card", "board"),
        "angle_marks": ("colored_wedges", "two_tone_wedges", "arcs"),
        "figure_style": ("shaded", "dotted_corners", "fine"),
    },
)

_CANVASES = ((672, 672), (896, 672), (1120, 672), (896, 896), (1120, 896), (1344, 672))
_MARGIN = 26


def _backdrop(look: Look, frame: tuple[int, int]) -> Canvas:
    theme, spare = look.theme, 2 * _MARGIN
    sizes = [size for size in _CANVASES if all(0 <= a - spare - b < 300 for a, b in zip(size, frame, strict=True))]
    canvas = look.canvas(*look.layout.pick(sizes), theme.panel if look["backdrop"] == "plain" else None)
    if look["backdrop"] == "card":
        canvas.card(canvas.box.inset(10), radius=22)
    elif look["backdrop"] == "board":
        canvas.rect(canvas.box, theme.panel, mix(theme.panel, theme.accent, 0.45), 12)
    return canvas


def draw_diagram(diagram: Diagram, look: Look) -> Canvas:
    """The diagram, perhaps mirrored, with each label placed as `label_0` and so on."""
    rng, theme, style = look.layout, look.theme, look["figure_style"]
    canvas, bounds = _backdrop(look, diagram.frame), diagram.bounds
    room = canvas.box.inset(_MARGIN)
    scale = max(1, min(room.width / bounds.width, room.height / bounds.height) * rng.uniform(0.88, 1))
    (x, y), (cx, cy) = look.somewhere(room, bounds.width * scale, bounds.height * scale).center, bounds.center
    flip, palette = rng.pick((1, -1)), rng.shuffled(theme.series[:6])

    def pixel(point: Point) -> Point:
        return x + (point[0] - cx) * scale * flip, y + (point[1] - cy) * scale

    shade = mix(theme.panel, palette[-1], 0.11) if style == "shaded" else theme.panel
    width = 2.5 if style == "fine" else 3.5
    for face in diagram.faces if style == "shaded" else ():
        canvas.polygon([pixel(point) for point in face], shade)
    if diagram.circle_radius:
        center = pixel((0, 0))
        canvas.disc(center, diagram.circle_radius * scale + width / 2, None, theme.line, width)
    for index, angle in enumerate(diagram.angles):
        hue = palette[index % 6 if look["angle_marks"] == "colored_wedges" else angle.label.times > 0]
        wash, vertex = mix(theme.panel, hue, 0.3), pixel(angle.vertex)
        colour = legible(legible(hue, theme.panel, shade), wash, ratio=3.2)
        arc = (angle.radius * scale, angle.start * flip, (angle.start + angle.sweep) * flip)
        if look["angle_marks"] != "arcs":
            canvas.wedge(vertex, *arc, wash)
        canvas.arc(vertex, *arc, colour, 3, needed=True)
        size, at = int(TEXT_SIZE * min(scale, 1.5)), pixel(angle.label_box.center)
        written = canvas.text(angle.label.text, at, size, colour, bold=True)
        canvas.place(f"label_{index}", at, size=(written.width, written.height))
        canvas.place(f"vertex_{index}", vertex)
    canvas.lines([(pixel(a), pixel(b)) for a, b in diagram.lines], theme.ink, width, needed=True)
    for corner in diagram.corners if style == "dotted_corners" else ():
        canvas.disc(pixel(corner), 5, theme.ink)
    if diagram.circle_radius:
        canvas.disc(center, 8, theme.ink)
    return canvas


class AngleTask(Task[Diagram]):
    """Find x. Every label in the diagram is needed, so the labels are the proof."""

    scene = ANGLES
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "formula_evaluation")

    def draw(self, state: Diagram, look: Look) -> Canvas:
        return draw_diagram(state, look)

    def meaning(self, state: Diagram) -> object:
        return state.labels

    def partial(self, state: Diagram, query: str) -> Guesses:
        times, plus, sweep = max((angle.label.times, angle.label.plus, angle.sweep) for angle in state.angles)
        given = [label.plus for label in state.labels if not label.times]

        def by_eye(total: int) -> int:
            return min(total % 180, -total % 180, key=lambda size: abs(size - sweep))

        return {
            "judged by eye to 3 degrees": [round((sweep + error - plus) / times) for error in range(-3, 4)],
            "labels added, then checked by eye": by_eye(sum(given)),
            "labels added and subtracted in turn": by_eye(sum(given[::2]) - sum(given[1::2])),
        }
