"""Paints a tangle in its setting, and places its ends, marks and crossings."""

from collections.abc import Sequence

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Canvas, Colour, Look, Point, mix, rgb, rotated
from trace_tasks_core.draw.crossings import Cord, paint_cords, paint_shadows

from .course import Course
from .settings import SETTINGS, End, Setting, dark, heading
from .tangle import Mark, Tangle
from .working import waypoints

# Sizes at a scale of 1.
_CORD = 10
_BADGE, _BEAD, _TAG, _RING = 16, 12.5, 14.5, 29  # radii
_END_SIZE, _CROSSING_SIZE, _BREAK_SIZE = 44, 22, 28
_HALF_BREAK, _BREAK_SPOT = 10, 15.5
_FRAYS = (((-3, 0), (-7, -4)), ((0, 0), (0, -4)), ((3, 0), (7, -4)))
_LEAST_BADGE, _LEAST_TAG = 12, 10
_WASH = 0.11
_MARKER, _LABEL = rgb("#ffe338"), rgb("#171a21")


def _draw_break(canvas: Canvas, course: Course, gap: Mark, cord: Cord) -> None:
    """A highlight over the cord, into which its two frayed ends reach."""
    curve, place, scale = course.curves[gap.cord], course.roomiest(gap), course.scale
    radius, half = max(_BREAK_SPOT * scale, _LEAST_TAG), _HALF_BREAK * scale
    canvas.disc(curve.at(place), radius, _MARKER, _LABEL, 1)
    stubs = [curve.part(place - radius - 1, place - half), curve.part(place + half, place + radius + 1)]
    paint_cords(canvas, stubs, cord._replace(round_ends=False))
    for side in (-1, 1):
        tip = place + side * half
        way = heading(curve.direction(tip)) + 90 * (side + 1)
        frays = [(a, b) for a, b in (rotated(fray, way, curve.at(tip), scale) for fray in _FRAYS)]
        canvas.lines(frays, _LABEL, 2.5 * scale)
    canvas.place(gap.name, curve.at(place), size=_BREAK_SIZE * scale)


def _label(canvas: Canvas, text: str, at: Point, fill: Colour, ink: Colour, radius: float) -> None:
    canvas.disc(at, radius, fill, _LABEL, 1.5)
    canvas.text(text, at, radius + (5 if len(text) == 1 else 2), ink, bold=True)


def _draw_ends(canvas: Canvas, tangle: Tangle, course: Course, setting: Setting, dyes: Sequence[Colour]) -> None:
    scale = course.scale
    for cord, curve in zip(tangle.cords, course.curves, strict=True):
        if not cord.letter:
            continue
        first, last = _pixel(curve.at(0)), _pixel(curve.at(curve.length))
        canvas.place(f"end_{cord.letter}", first, size=_END_SIZE * scale)
        canvas.place(f"end_{cord.number}", last, size=_END_SIZE * scale)
        setting.start(canvas, End(first, heading(curve.direction(_BADGE)), scale, dyes[cord.dye]))
        setting.end(canvas, End(last, heading(curve.direction(curve.length - _BADGE)) + 180, scale, dyes[cord.dye]))
        _label(canvas, cord.letter, first, _LABEL, WHITE, max(_BADGE * scale, _LEAST_BADGE))
        _label(canvas, cord.number, last, WHITE, _LABEL, max(_BADGE * scale, _LEAST_BADGE))


def _pixel(point: Point) -> Point:
    return round(point[0]), round(point[1])


def _draw_marks(canvas: Canvas, tangle: Tangle, course: Course) -> None:
    scale = course.scale
    for bead in tangle.beads:
        (x, y), colour = _pixel(course.point(bead)), NAMED[bead.label]
        canvas.disc((x, y), _BEAD * scale, colour, canvas.theme.ink if canvas.theme.dark else dark(colour), needed=True)
        canvas.disc((x - 4 * scale, y - 4 * scale), 2.5 * scale, mix(colour, WHITE, 0.75))
        canvas.place(bead.name, (x, y), size=2 * _BEAD * scale)
    for tag in tangle.tags:
        at = _pixel(course.curves[tag.cord].at(course.roomiest(tag)))
        _label(canvas, tag.label, at, _MARKER, _LABEL, max(_TAG * scale, _LEAST_TAG))
        canvas.place(tag.name, at, size=2 * _TAG * scale)
    for ring in tangle.rings:
        at = course.crossings[ring].point
        canvas.disc(at, _RING * scale + 1.5, None, _LABEL, 7)
        canvas.disc(at, _RING * scale, None, _MARKER, 4)


def _place_crossings(canvas: Canvas, tangle: Tangle, course: Course) -> None:
    """Those that are circled, or between the two cords that the prompt names. All the others are their rivals."""
    pair = set(map(tangle.lettered, tangle.asked))
    for overpass, crossing in course.crossings.items():
        first, second = overpass.over.cord, overpass.under.cord
        if overpass in tangle.rings or (first != second and {first, second} == pair):
            rivals = [other.point for other in course.crossings.values() if other is not crossing]
            canvas.place(overpass.name, crossing.point, size=_CROSSING_SIZE * course.scale, rivals=rivals)


def draw_tangle(tangle: Tangle, look: Look) -> Canvas:
    canvas, setting, page = look.canvas(*tangle.field[:2]), SETTINGS[look["setting"]], look.theme.page
    course = Course(tangle, look.layout.fork("warp"))
    tone, width = mix(page, rgb(setting.wash), _WASH), round(2 * _CORD * course.scale) / 2
    dyes = look.layout.shuffled(setting.dyes_on(tone))
    cords = [setting.cord(dyes[cord.dye], width, page) for cord in tangle.cords]
    if canvas.paints:
        setting.ground(canvas, tone, look.layout.fork("ground"))
        if setting.shadow and not tangle.field.woven:
            paint_shadows(canvas, course.curves, mix(tone, BLACK, 0.45 if look.theme.dark else 0.14), cords[0].width)
        paint_cords(canvas, course.curves, cords, list(course.crossings.values()), needed=True)
    for gap in tangle.breaks:
        _draw_break(canvas, course, gap, cords[gap.cord])
    for number in range(len(tangle.cords)):
        for spot in waypoints(tangle, number):
            canvas.place(spot.name, course.point(spot), size=_CROSSING_SIZE * course.scale)
    _draw_ends(canvas, tangle, course, setting, dyes)
    _draw_marks(canvas, tangle, course)
    if tangle.rings or len(tangle.asked) == 2:
        _place_crossings(canvas, tangle, course)
    return canvas
