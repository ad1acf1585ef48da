"""One toothed wheel: plain, with a turned web, spoked or drilled."""

from functools import lru_cache

from trace_tasks_core.draw import Canvas, Colour, Point, arc_points, mix, polar, shapes
from trace_tasks_core.draw.raster import Stamp, cached, fill_contours

PHASES = 8
"""The steps of a tooth's pitch by which a wheel may be turned."""

# Half of a tooth, as (height above the pitch circle, half width), in modules.
_TOOTH = ((-1.25, 0.9), (0.0, 0.7), (1.0, 0.3))
_DEGREES_PER_RADIAN = 57.3
_EDGE = 1.6
_FEWEST_TEETH_WITH_WINDOWS = 16


@lru_cache(maxsize=1024)
def outline(teeth: int, phase: int, module: float, inset: float) -> list[Point]:
    """The corners of all the teeth, around the origin."""
    half = [((teeth / 2 + rise) * module - inset, width * module - 0.8 * inset) for rise, width in _TOOTH]
    corners = [(radius, -width) for radius, width in half] + half[::-1]
    return [
        polar((0, 0), radius, (tooth + phase / PHASES) * 360 / teeth + _DEGREES_PER_RADIAN * width / radius)
        for tooth in range(teeth)
        for radius, width in corners
    ]


@cached
def _windows(build: str, teeth: int, phase: int, module: float, inset: float) -> Stamp:
    """The openings between a wheel's spokes, or its drilled holes. Their number says nothing of the teeth."""
    rim = (teeth * 0.46 - 1.9) * module - inset
    hub, count = teeth * 0.15 * module + inset, 4 + phase % 3
    starts = [(window + phase / PHASES) * 360 / count for window in range(count)]
    if build == "drilled":
        radius = teeth * 0.075 * module - inset
        return fill_contours([arc_points(polar((0, 0), (rim + hub) / 2, start), radius, 0, 360) for start in starts])
    half_spoke = (teeth * 0.015 + 0.35) * module + inset
    outer, inner = (_DEGREES_PER_RADIAN * half_spoke / radius for radius in (rim, hub))
    window = 360 / count
    return fill_contours(
        [
            arc_points((0, 0), rim, start + outer, start + window - outer)
            + arc_points((0, 0), hub, start + window - inner, start + inner)
            for start in starts
        ]
    )


def draw_wheel(canvas: Canvas, build: str, teeth: int, center: Point, module: float, phase: int, fill: Colour) -> None:
    """Draw a wheel whose center is on a whole pixel."""
    if not canvas.paints:
        return
    theme, x, y = canvas.theme, round(center[0]), round(center[1])
    # An inset fill makes the outline at a fraction of the cost of stroking every tooth.
    for inset, colour in ((0, theme.ink), (_EDGE, fill)):
        stamp, left, top = shapes.polygon(outline(teeth, phase, module, inset))
        canvas.paint(stamp, x + left, y + top, colour)
    if build == "machined":
        web = (teeth / 2 - 2) * module
        canvas.paint(*shapes.oval(center, web, web), mix(fill, theme.panel, 0.4))
    elif build != "plain" and teeth >= _FEWEST_TEETH_WITH_WINDOWS:
        for inset, colour in ((0, mix(fill, theme.ink, 0.6)), (1.2, mix(fill, theme.panel, 0.8))):
            canvas.paint(_windows(build, teeth, phase, module, inset), x, y, colour)
    canvas.mark(True)
