"""Draws a gear train. All its teeth have one size, and each gear is turned so that they fall between its parent's."""

from collections.abc import Container, Sequence
from math import sqrt

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, arc_points, bearing, distance, polar, rotated

from .scene import canvas_side, finishes, workbench
from .trains import BELTS, Gear, Room, StarredGear
from .wheels import PHASES, draw_wheel

_SIZES = ((672, 448), (448, 672), (672, 672), (896, 448), (896, 672), (672, 896), (1120, 672), (896, 896), (1120, 896))
_MODULES = (6, 7, 8, 10, 12)
FINE_MODULE = 5
_MARGIN = 24
_LEAST_PACKED_WIDTH = 600
_NEARBY = 4  # gears with fewer modules than this between their tips get different shades
INSCRIBED = 0.7  # the side of the largest square on a wheel, in diameters


def _phases(gears: Sequence[Gear], rng: Stream | None = None) -> list[int]:
    """How far each gear is turned from having a tooth at the top. `rng` turns those that no mesh holds."""
    phases: list[int] = []
    for gear in gears:
        parent = gears[gear.parent]
        toward = bearing(parent.center, gear.center) / 360
        turn = toward * parent.teeth + (toward + 0.5) * gear.teeth - 0.5
        if gear.link == "mesh":
            phases.append((round(turn * PHASES) - phases[gear.parent]) % PHASES)
        else:
            phases.append(rng.below(PHASES) if rng else 0)
    return phases


def _belt(canvas: Canvas, a: Point, b: Point, first: float, second: float, crossed: bool) -> None:
    """A belt round pulleys of these radii, along their common tangents."""
    theme, toward, apart = canvas.theme, bearing(a, b), distance(a, b)
    cosine = (first + (second if crossed else -second)) / apart
    spread = bearing((0, 0), (sqrt(1 - cosine * cosine), -cosine))
    near = arc_points(a, first, toward + spread, toward + 360 - spread)
    far = (toward + 180 - spread, toward - 180 + spread) if crossed else (toward - spread, toward + spread)
    for center, radius in ((a, first), (b, second)):
        canvas.disc(center, radius, theme.panel)
    canvas.polyline([*near, *arc_points(b, second, *far), near[0]], theme.ink, 5, needed=True)


def draw_axle(canvas: Canvas, center: Point, module: float) -> None:
    """The end of a gear's shaft."""
    canvas.disc(center, module + 1, canvas.theme.muted, canvas.theme.ink)


def draw_star(canvas: Canvas, train: StarredGear, module: float) -> None:
    """A badge over the starred gear's axle."""
    center = canvas.places[f"gear_{train.starred}"]
    radius = min(train.gears[train.starred].teeth / 2 - 2, 4.5) * module
    canvas.disc(center, radius, canvas.theme.panel, canvas.theme.ink)
    canvas.symbol("★", center, 1.6 * radius, canvas.theme.accent, needed=True)


def draw_arrow(canvas: Canvas, look: Look, driver: Gear, module: float, clockwise: bool) -> None:
    """The way that the first gear turns."""
    center, radius = canvas.places["gear_0"], (driver.teeth / 2 - 4) * module
    way, middle = 1 if clockwise else -1, look.layout.pick((0, 90, 180, 270))
    end = middle + way * 100
    canvas.arc(center, radius, middle - way * 130, end, look.theme.ink, 5, needed=True)
    head = rotated([(0, -2.4), (1.4, 0.3), (-1.4, 0.3)], end + way * 100, polar(center, radius, end), module + 1)
    canvas.polygon(head, look.theme.ink, needed=True)


def _assemble(
    canvas: Canvas, look: Look, gears: Sequence[Gear], centers: Sequence[Point], module: float,
    fills: Sequence[Colour], phases: Sequence[int], solid: Container[int],
) -> None:  # fmt: skip
    """Draw the wheels from the back, and then the belts. The `solid` ones keep a whole face, to be written on."""
    for at in sorted(range(len(gears)), key=lambda at: gears[at].layer):
        build = "machined" if at in solid and look["build"] != "plain" else look["build"]
        draw_wheel(canvas, build, gears[at].teeth, centers[at], module, phases[at], fills[at])
        canvas.place(f"gear_{at}", centers[at], size=INSCRIBED * gears[at].teeth * module)
    for gear, center in zip(gears, centers, strict=True):
        if gear.link in BELTS:
            radii = (gears[gear.parent].pulley_radius * module, gear.pulley_radius * module)
            _belt(canvas, centers[gear.parent], center, *radii, gear.link == "crossed_belt")


def _frame(bounds: Box, headroom: int) -> tuple[tuple[int, int], int]:
    """The size of canvas, and the module, that show a train largest for the pixels spent."""
    across, down = 2 * _MARGIN, 2 * _MARGIN + headroom

    def fitted(size: tuple[int, int]) -> int:
        most = min((size[0] - across) / bounds.width, (size[1] - down) / bounds.height)
        return max((module for module in _MODULES if module <= most), default=0)

    size = max(_SIZES, key=lambda size: fitted(size) * fitted(size) / (size[0] * size[1] + 150_000))
    if fitted(size):
        return size, fitted(size)
    width, height = bounds.width * FINE_MODULE + across, bounds.height * FINE_MODULE + down
    return (canvas_side(width), canvas_side(height)), FINE_MODULE


def draw_train(gears: Sequence[Gear], look: Look, headroom: int = 0, solid: Container[int] = ()) -> tuple[Canvas, int]:
    """The train as large as it fits, and its module in pixels. Each gear's center is placed as `gear_<position>`."""
    first, *others = (Box.at(gear.center, 2 * gear.tip_radius) for gear in gears)
    bounds = first.union(*others)
    size, module = _frame(bounds, headroom)
    canvas, palette = workbench(look, *size), finishes(look)
    _, floor = canvas.box.inset(_MARGIN).cut_top(headroom)
    stage = look.somewhere(floor, bounds.width * module, bounds.height * module)
    centers = [
        (round(stage.x0 + (gear.x - bounds.x0) * module), round(stage.y0 + (gear.y - bounds.y0) * module))
        for gear in gears
    ]
    shades = [0]
    for gear in gears[1:]:
        near = (shades[gear.parent], shades[gears[gear.parent].parent])
        shades.append(look.layout.pick([shade for shade in range(len(palette)) if shade not in near]))
    _assemble(canvas, look, gears, centers, module, [palette[shade] for shade in shades], _phases(gears), solid)
    return canvas, module


def draw_packed(
    gears: Sequence[Gear], room: Room, look: Look, least_module: float = FINE_MODULE, solid: Container[int] = ()
) -> tuple[Canvas, float]:
    """Like `draw_train` but with axles, for gears around the middle of a room, which alone sets canvas and module."""
    scale = max(least_module, _LEAST_PACKED_WIDTH / room.width)
    width, height = (canvas_side(side * scale + 2 * _MARGIN) for side in room)
    canvas, palette = workbench(look, width, height), finishes(look)
    most = min((width - 2 * _MARGIN) / room.width, (height - 2 * _MARGIN) / room.height)
    module = int(4 * look.layout.uniform(max(least_module, 0.75 * most), most)) / 4
    x, y = look.somewhere(canvas.box.inset(_MARGIN), room.width * module, room.height * module).center
    fills: list[Colour] = []
    for gear in gears:  # a shade depends on nearness alone, so it does not tell a mesh from a near miss
        earlier, reach = zip(gears, fills, strict=False), gear.tip_radius + _NEARBY
        near = [fill for other, fill in earlier if distance(gear.center, other.center) < reach + other.tip_radius]
        fills.append(look.layout.pick([fill for fill in palette if fill not in near] or palette))
    centers = [(round(x + gear.x * module), round(y + gear.y * module)) for gear in gears]
    _assemble(canvas, look, gears, centers, module, fills, _phases(gears, look.layout.fork("phases")), solid)
    for center in centers:
        draw_axle(canvas, center, module)
    return canvas, module
