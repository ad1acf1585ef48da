"""Paints the land: meadows, fields, the river, the roads and their bridges."""

from collections.abc import Callable
from itertools import pairwise

from trace_tasks_core.draw import Box, Canvas, Look, Point, Segment, along, bearing, mix, polar, rotated, sin

from .palette import Palette, is_survey
from .sheet import Sheet, rounded
from .sprites import draw_sprite
from .terrain import EDGE, SIDE, Road, Terrain

RIVER_WIDTH = 52
ROAD_WIDTH = 24
BROOK_WIDTH = 12
PATH_WIDTH = 4.5

Shift = Callable[[Point], Point]


def _whole(point: Point) -> Point:
    return round(point[0]), round(point[1])


def track(land: Terrain, road: Road) -> list[Point]:
    """The middle of a road."""
    first, last = ((land.columns[column], land.rows[row]) for column, row in road)
    steps = round((last[0] - first[0] + last[1] - first[1]) / 40)
    return [_whole(land.bent(*along(first, last, step / steps))) for step in range(steps + 1)]


def _hills(canvas: Canvas, look: Look, area: Box, colours: Palette) -> None:
    """A survey's contours, round a wooded top in each quarter of the map."""
    for quarter in area.grid(2, 2):
        top, phase = look.somewhere(quarter.inset(190), 0, 0).center, look.layout.below(360)
        reaches = {angle: 1 + sin(2 * angle + phase) / 6 + sin(3 * angle - phase) / 9 for angle in range(0, 360, 8)}
        for radius in (55, 100, 145):
            contour = [polar(top, radius * reach, angle) for angle, reach in reaches.items()]
            canvas.polygon(contour, colours["meadow"] if radius < 100 else None, colours["tuft"], 1.25)


def _meadows(canvas: Canvas, look: Look, area: Box, colours: Palette) -> None:
    rng, side = look.layout, round(area.width)

    def anywhere(margin: int) -> Point:
        x, y = divmod(rng.below((side - 2 * margin) ** 2), side - 2 * margin)
        return area.x0 + margin + x, area.y0 + margin + y

    for _ in range(6):
        x, y = anywhere(110)
        canvas.disc((x - 20, y - 12), 84, colours["meadow"], radius_y=44)
        canvas.disc((x + 36, y + 22), 64, colours["meadow"], radius_y=34)
    for _ in range(46):
        x, y = anywhere(28)
        canvas.polyline([(x - 5, y - 5), (x - 2, y), (x, y - 7), (x + 2, y), (x + 5, y - 5)], colours["tuft"], 1.5)
    for _ in range(18):
        x, y = anywhere(32)
        for dx, dy in ((0, 0), (9, 4), (2, 10)):
            canvas.disc((x + dx, y + dy), 1.5 if look.theme.dark else 2.5, colours["flower"])


def _river(canvas: Canvas, land: Terrain, colours: Palette, shift: Shift) -> None:
    middle = [shift(land.stream(down)) for down in range(EDGE, SIDE - EDGE + 1, 27)]
    for colour, half in (("shore", RIVER_WIDTH / 2 + 6), ("water", RIVER_WIDTH / 2)):
        dx, dy = (half, 0) if land.upright else (0, half)
        banks = [(x - dx, y - dy) for x, y in middle] + [(x + dx, y + dy) for x, y in reversed(middle)]
        canvas.polygon(banks, colours[colour])
    for number, down in enumerate(range(50, SIDE - 40, 53)):
        x, y = _whole(shift(land.stream(down, (-8, 7, -2, 9)[number % 4])))
        canvas.polyline([(x - 8, y), (x - 4, y + 2), (x, y - 1), (x + 4, y + 2), (x + 8, y)], colours["ripple"], 2)


def _roads(canvas: Canvas, land: Terrain, colours: Palette, shift: Shift, style: str) -> None:
    pieces: list[Segment] = [piece for road in land.roads for piece in pairwise(map(shift, track(land, road)))]
    # Short pieces between whole pixels recur from map to map, so their stamps are cached.
    for colour, width in (("verge", ROAD_WIDTH + 5), ("road", ROAD_WIDTH)):
        for piece in pieces:
            canvas.line(*piece, colours[colour], width)
    if style == "paved":
        paint = mix(colours["road"], colours["white"], 0.7)
        for a, b in pieces:
            canvas.line(_whole(along(a, b, 0.34)), _whole(along(a, b, 0.66)), paint, 2)
        return
    pebble = mix(colours["road"], colours["verge"], 0.6)
    for number, (a, b) in enumerate(pieces):
        for share, aside in ((0.2, -4), (0.7, 4)) if style == "cobbled" else ((0.5, number * 7 % 11 - 5),):
            x, y = along(a, b, share)
            at = round(x + aside), round(y + aside)
            canvas.disc(at, 4.5 if style == "cobbled" else 2, pebble, radius_y=3 if style == "cobbled" else 1.5)


def _bridge(canvas: Canvas, land: Terrain, road: Road, colours: Palette, shift: Shift) -> None:
    down = land.rows[road[0][1]] if land.upright else land.columns[road[0][0]]
    first, last = shift(land.stream(down, -42)), shift(land.stream(down, 42))
    angle, at = 2 * round(bearing(first, last) / 2), _whole(along(first, last))

    def lines(*ends: Point) -> list[Segment]:
        turned = rotated(ends, angle, at)
        return list(zip(turned[::2], turned[1::2], strict=True))

    canvas.polygon(rotated([(-17, -44), (17, -44), (17, 44), (-17, 44)], angle, at), colours["wood"])
    canvas.lines(lines(*((side, y) for y in range(-44, 45, 11) for side in (-17, 17))), colours["bark"], 1.5)
    rails = lines((-18, -45), (-18, 45), (18, -45), (18, 45))
    canvas.lines(rails, colours["ink"], 7)
    canvas.lines(rails, colours["peach"], 3.5)


def draw_ground(canvas: Canvas, look: Look, land: Terrain, area: Box, colours: Palette) -> None:
    """Paint all that lies under the objects, on a canvas that is already grass."""

    def shift(point: Point) -> Point:
        return point[0] + area.x0, point[1] + area.y0

    (_hills if is_survey(look) else _meadows)(canvas, look, area, colours)
    for field in land.fields:
        draw_sprite(canvas, "field", shift(field), colours)
    _river(canvas, land, colours, shift)
    _roads(canvas, land, colours, shift, look["road_style"])
    for road in filter(land.bridged, land.roads):
        _bridge(canvas, land, road, colours, shift)


def draw_sheet(canvas: Canvas, look: Look, sheet: Sheet, area: Box, colours: Palette) -> None:
    """The same for a sheet."""
    (_hills if is_survey(look) else _meadows)(canvas, look, area, colours)
    if not canvas.paints:
        return
    if sheet.river:
        course = (sheet.course + area[:2]).tolist()
        canvas.polyline(course, colours["bank"], BROOK_WIDTH, needed=True)
        canvas.polyline(course, colours["water"], BROOK_WIDTH - 4)
    for path in sheet.paths:
        curve = rounded(tuple(map(sheet.junction, path))) + area[:2]
        canvas.polyline(curve.tolist(), colours["path"], PATH_WIDTH, needed=True)
