"""Paints a pie: flat or tilted, with its shares printed or its rim ticked, and named by callouts or a legend."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, Point, arc_points, legible, mix, on, polar
from trace_tasks_core.draw.figure import figure
from trace_tasks_core.topics import TOPICS

from .pies import Given, Pie, Rim

HOLES = {"pie": 0.0, "donut": 0.5, "ring": 0.64}

_SYMBOLS = "●■▲◆★♥♣✖♪⚑"
_KEY_WIDTH, _CALLOUT_PITCH = 150, 28
_PLAIN_ROOM, _TICKED_ROOM, _UNEVEN_ROOM = (620, 530), (740, 600), (900, 750)
_LARGEST_RADIUS = 320
_TILT, _DEPTH = 0.66, 20
"""At the sides of a tilted pie, 200 ticks are then still more than 4 px apart."""
_TICK, _LONG_TICK = 11, 18
_MOST_STRETCH, _STRETCHED_STEPS = 1.6, (6, 16)
_FRONT, _BACK = (90, 270), (-90, 90)


class _Style(NamedTuple):
    fill: Colour
    symbol: str
    outline: Colour | None


class _Face(NamedTuple):
    """The top of the pie."""

    center: Point
    radius: int
    hole: float
    tilted: bool

    def seen(self, point: Point, drop: float = 0) -> Point:
        """Where a point of the flat pie appears, or one that is further down its side."""
        (x, y), middle = point, self.center[1]
        return (x, middle + (y - middle) * _TILT + drop) if self.tilted else point

    def at(self, radius: float, degrees: float, drop: float = 0) -> Point:
        return self.seen(polar(self.center, radius, degrees), drop)

    def arc(self, radius: float, start: float, end: float, drop: float = 0) -> list[Point]:
        return [self.seen(point, drop) for point in arc_points(self.center, radius, start, end)]

    def outside(self, gap: float, degrees: float) -> Point:
        """A point beyond the rim, or beyond the foot of the side where that shows."""
        return self.at(self.radius + gap, degrees, _DEPTH * (_FRONT[0] < degrees % 360 < _FRONT[1]))


def draw_pie(look: Look, pie: Pie) -> Canvas:
    """The figure, with every name and printed number placed."""
    rng, theme, keyed = look.layout, look.theme, look["naming"] == "legend"
    title = f"{rng.pick(TOPICS).title} by {pie.group}"
    size = _PLAIN_ROOM if pie.rim is None else _UNEVEN_ROOM if pie.rim.uneven else _TICKED_ROOM
    canvas, room = figure(look, title, *size, large=True)
    styles, hole = _styles(look, pie.names), HOLES[look["scene_variant"]]
    if pie.given and not hole:
        strip, room = room.cut_top(40)
        pill = look.somewhere(strip, 220, 38)
        canvas.rect(pill, theme.tint(theme.line), radius=19)
        canvas.place("given", canvas.text("{}: {}".format(*pie.given), pill.center, 20, bold=True))
    if keyed:
        room = _legend(canvas, look, room, styles)
    face = _face(look, room, pie.rim)
    bearings = _bearings(rng, pie)
    edges = [bearings[step] for step in accumulate(pie.shares, initial=0)]
    if canvas.paints:
        _slices(canvas, face, edges, [styles[name] for name in pie.names], pie.rim)
        if pie.rim:
            _ticks(canvas, face, bearings, pie.rim, styles[pie.names[0]].outline or on(theme.ink))
    canvas.place("disc", Box.at(face.center, 2 * face.radius, 2 * face.radius * (_TILT if face.tilted else 1)))
    if pie.given and hole:
        _given_in_hole(canvas, face.center, pie.given)
    middles = [(low + high) / 2 for low, high in pairwise(edges)]
    reach = 0.82 if hole > 0.5 and not pie.rim else 0.77
    for index, (name, middle) in enumerate(zip(pie.names, middles, strict=True)):
        style, inside = styles[name], face.at(face.radius * reach, middle)
        if keyed:
            canvas.symbol(style.symbol, inside, 22 if pie.rim else 26, on(style.fill), needed=True)
        if pie.prints_shares:
            share = "?" if index == pie.missing else f"{pie.shares[index]}%"
            at, colour = (face.outside(29, middle), theme.ink) if keyed else (inside, on(style.fill))
            canvas.place(f"share_{name}", canvas.text(share, at, 18, colour, bold=True))
    if not keyed:
        _callouts(canvas, face, pie.names, middles)
    return canvas


def _styles(look: Look, names: Sequence[str]) -> dict[str, _Style]:
    """Colours and symbols go by the alphabet, so that the legend says nothing of the slices' order."""
    rng, theme = look.layout, look.theme
    hues = [*rng.shuffled(theme.series), *(mix(colour, theme.ink, 0.5) for colour in theme.series[:2])]
    symbols = rng.shuffled(_SYMBOLS)
    if theme.textbook:
        fills = rng.shuffled(mix(WHITE, BLACK, 0.04 * (shade + 1)) for shade in range(len(hues)))
    elif look["palette"] == "pastels":
        fills = [legible(mix(hue, theme.panel, 0.55), theme.ink, ratio=7) for hue in hues]
    else:
        fills = [legible(hue, on(theme.ink)) for hue in hues]
    outline = theme.ink if theme.textbook or look["palette"] == "pastels" else None
    return {name: _Style(fills[at], symbols[at], outline) for at, name in enumerate(sorted(names))}


def _face(look: Look, room: Box, rim: Rim | None) -> _Face:
    rng = look.layout
    beside, above = (58, 42) if look["naming"] == "legend" else (118, 44)
    fitting = min(room.width / 2 - beside, room.height / 2 - above, _LARGEST_RADIUS)
    radius = int(fitting * rng.pick((0.94, 1))) // 4 * 4
    slack = max(0, room.width / 2 - radius - beside)
    center = (round(room.center[0] + slack * rng.uniform(-0.5, 0.5)), round(room.center[1]))
    return _Face(center, radius, radius * HOLES[look["scene_variant"]], bool(rim and rim.tilted))


def _bearings(rng: Stream, pie: Pie) -> list[float]:
    """Where each step, or each percent, begins, and where the last one ends."""
    start = rng.pick((0, 0, rng.below(360)))
    widths: list[float] = [] if pie.rim and pie.rim.uneven else [1] * pie.whole
    while len(widths) < pie.whole:
        widths += [rng.uniform(1, _MOST_STRETCH)] * rng.integer(*_STRETCHED_STEPS)
    reaches = list(accumulate(widths[: pie.whole], initial=0))
    return [start + 360 / reaches[-1] * reach for reach in reaches]


def _slices(canvas: Canvas, face: _Face, edges: Sequence[float], styles: Sequence[_Style], rim: Rim | None) -> None:
    """Strong fills are parted by gaps, and pale ones by an outline."""
    radius, hole, outline = face.radius, face.hole, styles[0].outline
    slices = list(zip(styles, pairwise(edges), strict=True))
    for style, ends in slices if face.tilted else ():
        _side(canvas, face, radius, ends, _FRONT, style)
        _side(canvas, face, hole, ends, _BACK, style)
    for style, (start, end) in slices:
        inner = face.arc(hole, end, start) if hole else [face.center]
        canvas.polygon(face.arc(radius, start, end) + inner, style.fill, needed=not outline)
    seams = [(face.at(hole, edge), face.at(radius + 1, edge)) for edge in edges[1:]]
    canvas.lines(seams, outline or canvas.theme.panel, 2 if rim else 3, needed=bool(outline))
    if outline:
        for circle in filter(None, (radius, hole)):
            canvas.polyline(face.arc(circle, 0, 360), outline, 1.5)


def _side(canvas: Canvas, face: _Face, radius: float, ends: Point, shown: Point, style: _Style) -> None:
    """The parts of a slice's outer or inner wall that lie between the `shown` bearings."""
    shade = mix(style.fill, BLACK, 0.3)
    for turn in (0, 360, 720):
        start, end = max(ends[0], shown[0] + turn), min(ends[1], shown[1] + turn)
        if radius and start < end:
            wall = face.arc(radius, start, end) + face.arc(radius, end, start, _DEPTH)
            canvas.polygon(wall, shade, style.outline, 1.5)


def _ticks(canvas: Canvas, face: _Face, bearings: Sequence[float], rim: Rim, colour: Colour) -> None:
    ticks = []
    for step, degrees in enumerate(bearings[:-1]):
        length = _LONG_TICK if rim.long_every and step % rim.long_every == 0 else _TICK
        ticks.append((face.at(face.radius - length, degrees), face.at(face.radius - 0.5, degrees)))
    canvas.lines(ticks, colour, 1.4, round_ends=False, needed=True)


def _given_in_hole(canvas: Canvas, center: Point, given: Given) -> None:
    x, y = center
    heading = canvas.text(given.name, (x, y - 24), 22, canvas.theme.muted)
    canvas.place("given", heading.union(canvas.text(str(given.amount), (x, y + 16), 40, bold=True)))


def _legend(canvas: Canvas, look: Look, room: Box, styles: dict[str, _Style]) -> Box:
    if look.layout.chance():
        strip, room = room.cut_left(_KEY_WIDTH)
    else:
        room, strip = room.cut_left(room.width - _KEY_WIDTH)
    rows = look.somewhere(strip.inset(0, 8), _KEY_WIDTH, 42 * len(styles)).grid(1, len(styles))
    for row, (name, (fill, symbol, outline)) in zip(rows, styles.items(), strict=True):
        x, y = row.x0 + 26, row.center[1]
        canvas.rect(Box.at((x, y), 32), fill, outline, radius=6, needed=True)
        canvas.symbol(symbol, (x, y), 22, on(fill), needed=True)
        canvas.place(f"name_{name}", canvas.text(name, (x + 26, y), 18, anchor="lm"))
    return room


def _callouts(canvas: Canvas, face: _Face, names: Sequence[str], middles: Sequence[float]) -> None:
    """Names on leader lines. Crowded ones move away from the equator, where the rim curves out of their way."""
    center, elbows = face.center, [face.outside(16, middle) for middle in middles]
    taken: dict[int, list[float]] = {-1: [], 1: []}
    for index in sorted(range(len(names)), key=lambda index: abs(elbows[index][1] - center[1])):
        x, y = elbows[index]
        side, away = 1 if x >= center[0] else -1, 1 if y > center[1] else -1
        y = away * max([away * y, *(away * other + _CALLOUT_PITCH for other in taken[side])])
        taken[side].append(y)
        canvas.polyline([face.outside(1, middles[index]), (x, y), (x + 12 * side, y)], canvas.theme.line)
        label = canvas.text(names[index], (x + 18 * side, y), 18, anchor="lm" if side > 0 else "rm")
        canvas.place(f"name_{names[index]}", label)
