"""Paints a tangle in its setting, and places its ends, marks and crossings."""

from collections.abc import Sequence

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Canvas, Colour, Look, Point, mix, rgb, rotated
from trace_tasks_core.draw.crossings import Cord, paint_cords, paint_shadows
from trace_tasks_core.draw.curves import Curve
from trace_tasks_core.draw.meetings import Crossing, Pass

from .course import Course
from .settings import SETTINGS, End, Setting, dark, heading
from .tangle import Tangle
from .working import waypoints

# Sizes at a scale of 1.
_CORD = 10
_BADGE, _BEAD, _TAG, _RING = 16, 12.5, 14.5, 29  # radii
_END_SIZE, _CROSSING_SIZE, _BREAK_SIZE = 44, 22, 28
_HALF_BREAK, _BREAK_SPOT = 11.5, 17
_FRAYS = (((-3, 0), (-8, -5)), ((0, 0), (0, -4)), ((3, 0), (8, -5)))
_LEAST_BADGE, _LEAST_TAG = 12, 10
_WASH = 0.17
_MARKER, _LABEL = rgb("#ffe338"), rgb("#171a21")


def _pieces(tangle: Tangle, course: Course) -> list[tuple[int, float, Curve]]:
    """Each unbroken piece: its cord, how far along that it starts, and its curve."""
    half = _HALF_BREAK * course.scale
    gaps = {mark.cord: course.roomiest(mark) for mark in tangle.breaks}
    pieces = [(number, 0.0, curve) for number, curve in enumerate(course.curves)]
    for number, gap in gaps.items():
        curve = course.curves[number]
        pieces[number] = number, 0, curve.part(0, gap - half)
        pieces.append((number, gap + half, curve.part(gap + half, curve.length)))
    return pieces


def _paint_cords(canvas: Canvas, tangle: Tangle, course: Course, cords: Sequence[Cord], shadow: Colour | None) -> None:
    pieces = _pieces(tangle, course)
    second = {number: (piece, start) for piece, (number, start, _) in enumerate(pieces) if start}

    def on_piece(at: Pass) -> Pass:
        piece, start = second.get(at.curve, (at.curve, 0))
        return Pass(piece, at.place - start) if at.place > start else at

    curves = [curve for _, _, curve in pieces]
    crossings = [
        Crossing(at, on_piece(over), on_piece(under), sine) for at, over, under, sine in course.crossings.values()
    ]
    if shadow:
        paint_shadows(canvas, curves, shadow, cords[0].width)
    for mark in tangle.breaks:
        canvas.disc(course.curves[mark.cord].at(course.roomiest(mark)), _BREAK_SPOT * course.scale, _MARKER)
    paint_cords(canvas, curves, [cords[number] for number, _, _ in pieces], crossings, needed=True)
    for mark in tangle.breaks:
        curve, place = course.curves[mark.cord], course.roomiest(mark)
        for side in (-1, 1):
            tip = place + side * _HALF_BREAK * course.scale
            way = heading(curve.direction(tip)) + 90 * (side + 1)
            frays = [(a, b) for a, b in (rotated(fray, way, curve.at(tip), course.scale) for fray in _FRAYS)]
            canvas.lines(frays, _LABEL, 2.75 * course.scale)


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
    for gap in tangle.breaks:
        canvas.place(gap.name, course.curves[gap.cord].at(course.roomiest(gap)), size=_BREAK_SIZE * scale)
    if tangle.ring:
        at = course.crossings[tangle.ring].point
        canvas.disc(at, _RING * scale + 1.5, None, _LABEL, 7)
        canvas.disc(at, _RING * scale, None, _MARKER, 4)
        canvas.place("ring", at, size=2 * _RING * scale)


def _place_crossings(canvas: Canvas, tangle: Tangle, course: Course) -> None:
    """Those of the two cords that the prompt names. All the others are their rivals."""
    pair = set(map(tangle.lettered, tangle.asked))
    for overpass, crossing in course.crossings.items():
        if {overpass.over.cord, overpass.under.cord} == pair:
            rivals = [other.point for other in course.crossings.values() if other is not crossing]
            canvas.place(overpass.name, crossing.point, size=_CROSSING_SIZE * course.scale, rivals=rivals)


def draw_tangle(tangle: Tangle, look: Look) -> Canvas:
    canvas, setting, page = look.canvas(*tangle.field[:2]), SETTINGS[look["setting"]], look.theme.page
    course = Course(tangle, look.layout.fork("warp"))
    dyes = [rgb(code) for code in look.layout.shuffled(setting.dyes.split())]
    if canvas.paints:
        tone = mix(page, rgb(setting.wash), _WASH)
        setting.ground(canvas, tone, look.layout.fork("ground"))
        width = round(2 * _CORD * course.scale) / 2
        cords = [setting.cord(dyes[cord.dye], width, page) for cord in tangle.cords]
        shadow = mix(tone, BLACK, 0.45 if look.theme.dark else 0.14)
        _paint_cords(canvas, tangle, course, cords, shadow if setting.shadow and not tangle.field.woven else None)
    for number in range(len(tangle.cords)):
        for spot in waypoints(tangle, number):
            canvas.place(spot.name, course.point(spot), size=_CROSSING_SIZE * course.scale)
    _draw_ends(canvas, tangle, course, setting, dyes)
    _draw_marks(canvas, tangle, course)
    if len(tangle.asked) == 2:
        _place_crossings(canvas, tangle, course)
    return canvas
