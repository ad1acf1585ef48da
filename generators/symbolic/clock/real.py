"""Draws a clock as it really comes: in a case, with its numerals inside the ticks, lit, and seen in perspective."""

from dataclasses import dataclass
from functools import cache, lru_cache

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, cos, legible, mix, polar, rgb

from .camera import Camera, Shape, bar, circle, joined, lettering, ring, shape, spoke, turned
from .dials import HOURS, Dial, View
from .hand_places import place_hand
from .makes import ALARM_EDGING, CASES, FITTINGS, HOUR_REACH, MINUTE_REACH, NAMES, PAINTED, Make, hand_shapes
from .times import DEGREES_PER_HOUR, DEGREES_PER_TICK, TICKS, TICKS_PER_NUMERAL

_NUMERAL_SIZE, _LONE_NUMERAL_SIZE, _NUMERAL_END = 0.24, 0.29, 0.805
_ROMAN = ("I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_TICK_WIDTH, _TICK_START, _MARK_START, _TICK_END = 0.016, 0.895, 0.84, 0.965
_PIN = 0.018
_NAME_SIZE, _SMALLEST_TEXT_PX = 0.1, 14
_THICKNESS = 0.2
_SHADOW_ROOM = 6
_SHORT_SHADOW, _LONG_SHADOW = 0.018, 0.04
_SUB_DIAL_BEARINGS = ((), (180,), (90, 270), (90, 180, 270))
_SUB_DIAL_REACH = 0.36
_LEATHER = rgb("#5a3a28")

_BEZEL, _FACE = shape(circle(1.045)), shape(circle(1))
_RINGS = {"classic": ring(_TICK_END + 0.008, _TICK_END), "outline": ring(0.545, 0.538)}
_TRIANGLE = shape(spoke(((0.058, _TICK_END), (0, 0.81))))
_SUB_DIAL = joined([ring(0.17, 0.163), shape(*(bar(0.009, 0.13, 0.165, 30 * mark) for mark in range(12)))])
_SUB_HAND = shape(spoke(((0.003, 0.13), (0.011, -0.03))), circle(0.018))


@dataclass(frozen=True)
class _Paints:
    case: Colour
    fitting: Colour
    face: Colour
    ink: Colour
    accent: Colour


def _shaded(face: Colour) -> Colour:
    return mix(face, BLACK, 0.17)


def _paints(look: Look, rng: Stream, make: Make, accent: Colour) -> _Paints:
    finish, (face, ink) = rng.pick(make.finishes), map(rgb, rng.pick(make.faces))
    theme = look.theme
    if theme.textbook:
        return _Paints(mix(WHITE, BLACK, 0.72), mix(WHITE, BLACK, 0.45), WHITE, BLACK, BLACK)
    case = accent if finish == PAINTED else rgb(finish)
    fitting = _LEATHER if make.fitting == "strap" else mix(case, BLACK, 0.12)
    case, fitting = (legible(colour, theme.page, theme.panel, ratio=1.8) for colour in (case, fitting))
    return _Paints(case, fitting, face, ink, legible(accent, face, _shaded(face)))


@lru_cache(maxsize=256)
def _ticks(bold_hours: tuple[int, ...], mark_width: float) -> Shape:
    bold = [hour * TICKS_PER_NUMERAL % TICKS for hour in bold_hours]
    sizes = [(mark_width, _MARK_START) if tick in bold else (_TICK_WIDTH, _TICK_START) for tick in range(TICKS)]
    return shape(*(bar(*size, _TICK_END, tick * DEGREES_PER_TICK) for tick, size in enumerate(sizes)))


@cache
def _numeral(hour: int, font: str | None, size: float) -> Shape:
    """An Arabic numeral, which stands upright on the dial. Without a font it is Roman, with its foot to the hub."""
    bearing = hour * DEGREES_PER_HOUR
    if font:
        at_the_top = turned(lettering(str(hour), font, size, bold=True, squeeze=0.85), -bearing)
    else:
        at_the_top = lettering(_ROMAN[hour - 1], "slab", size, squeeze=0.65)
    # Placed by its outer edge, so that a wide one keeps clear of the ticks.
    reach = _NUMERAL_END + float(at_the_top[1].min())
    return turned(at_the_top, bearing, polar((0, 0), reach, bearing))


@cache
def _name(text: str, font: str) -> Shape:
    return turned(lettering(text, font, _NAME_SIZE, squeeze=0.8), 0, (0, -0.32))


def _draw_case(canvas: Canvas, camera: Camera, case: Shape, fitting: Shape | None, paints: _Paints) -> None:
    theme = canvas.theme
    if not theme.textbook:
        shadow = camera.moved(_SHADOW_ROOM / 2 / camera.scale, _SHADOW_ROOM / camera.scale)
        shadow.fill(canvas, case, mix(theme.page, BLACK, 0.4 if theme.dark else 0.14), depth=_THICKNESS)
    if fitting is not None:
        camera.fill(canvas, fitting, paints.fitting, depth=_THICKNESS / 2)
    camera.fill_sides(canvas, case, _THICKNESS, mix(paints.case, BLACK, 0.3))
    camera.fill(canvas, case, paints.case)
    camera.fill(canvas, _BEZEL, mix(paints.case, WHITE, 0.4))
    camera.fill(canvas, _FACE, paints.face)


def _ornaments(look: Look, rng: Stream, camera: Camera) -> list[Shape]:
    """What is printed on the face and tells nothing: a ring, the maker's name and the sub-dials."""
    view, variant, name = camera.view, look["scene_variant"], rng.pick(NAMES)
    printed = [_RINGS[variant]] if variant in _RINGS else []
    if variant != "minimal" and _NAME_SIZE * camera.scale * cos(view.slant) >= _SMALLEST_TEXT_PX:
        printed.append(_name(name, look["font"]))
    for bearing in _SUB_DIAL_BEARINGS[view.sub_dials]:
        at = polar((0, 0), _SUB_DIAL_REACH, bearing)
        printed += [turned(_SUB_DIAL, 0, at), turned(_SUB_HAND, rng.below(360), at)]
    return printed


def _scale(look: Look, view: View, roman: bool) -> Shape:
    """The ticks and the numerals."""
    bold_hours = view.numerals if view.plain_ticks else HOURS
    ticks = _ticks(bold_hours, 0.052 if look["style_variant"] == "marker" else 0.034)
    size = _NUMERAL_SIZE if view.numerals == HOURS else _LONE_NUMERAL_SIZE
    numerals = [_numeral(hour, None if roman else look["font"], size) for hour in view.numerals]
    return joined([ticks, *numerals, *[_TRIANGLE] * view.has_triangle])


def _draw_dial(
    canvas: Canvas, look: Look, rng: Stream, camera: Camera, dial: Dial, paints: _Paints, make: Make
) -> None:
    """The hands' shadows go on first, so that they hide no tick."""
    main, thin = hand_shapes(dial, camera.view, rng.pick(make.hands))
    ornaments, scale = _ornaments(look, rng, camera), _scale(look, camera.view, rng.chance(make.roman_share))
    if not look.theme.textbook:
        drop = _LONG_SHADOW if look["style_variant"] == "studio" else _SHORT_SHADOW
        camera.moved(drop / 2, drop).fill(canvas, joined([main, *thin]), _shaded(paints.face))
    if ornaments:
        camera.fill(canvas, joined(ornaments), legible(mix(paints.ink, paints.face, 0.4), paints.face))
    camera.fill(canvas, scale, paints.ink, needed=True)
    if dial.alarm is not None:
        camera.fill(canvas, turned(ALARM_EDGING, dial.alarm / 2), paints.face)
    for hand in thin:
        camera.fill(canvas, hand, paints.accent, needed=True)
    camera.fill(canvas, main, paints.ink, needed=True)
    canvas.disc(camera.at(0, 0), round(_PIN * camera.scale), paints.accent)


def _place_hand(canvas: Canvas, name: str, camera: Camera, hand: str, angle: float) -> None:
    reach = HOUR_REACH if hand == "hour" else MINUTE_REACH
    place_hand(canvas, name, hand, camera.at(0, 0), lambda turn: camera.at(reach, angle + turn))


def draw_real(canvas: Canvas, look: Look, name: str, room: Box, dial: Dial, make: Make, accent: Colour) -> None:
    """Draw the largest clock that fits, and place its hands. Its face is placed with the case and the fittings."""
    # A stream of its own, so that the rest of the picture is laid out alike whether or not the clock is painted.
    rng, view = look.layout.fork(name), dial.view or View(dial.tilt)
    case, fitting = CASES[rng.pick(make.cases)], FITTINGS.get(make.fitting or "")
    whole = case if fitting is None else joined([case, fitting])
    camera = Camera(view).fitted(whole, _THICKNESS, room.inset(_SHADOW_ROOM), rng.uniform(), rng.uniform())
    if canvas.paints:
        paints = _paints(look, rng, make, accent)
        _draw_case(canvas, camera, case, fitting, paints)
        _draw_dial(canvas, look, rng, camera, dial, paints, make)
    canvas.place(f"{name}.face", camera.box(whole, _THICKNESS))
    for hand, angle in dial.angles().items():
        _place_hand(canvas, name, camera, hand, angle)
