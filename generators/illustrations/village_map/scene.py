"""A storybook map of a village. A dark theme makes it night."""

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Look, Point, along, bearing, distance, rotated

from .ground import draw_ground, track
from .legend import draw_panel
from .palette import ROAD_STYLES, SEASONS, palette
from .sprites import draw_footing, draw_sprite, sprite_size
from .terrain import EDGE, SIDE, Terrain
from .village import SCENERY, Village, Walk

VILLAGE_MAP = Scene(
    "illustrations",
    "village_map",
    axes={"season": SEASONS, "road_style": ROAD_STYLES, "legend_side": ("left", "right", "top", "bottom")},
)

_PANEL = 224
_JUNCTION_RADIUS = 19
_ROOFS = ("red", "blue", "teal")
_ARROW = ((0, -24), (17, -2), (7, -2), (7, 22), (-7, 22), (-7, -2), (-17, -2))


def _frame(canvas: Canvas, area: Box) -> None:
    """Cover all but the map with the page, which also trims the ends of the roads and the river."""
    (x0, y0, x1, y1), (_, _, width, height) = area.inset(EDGE), canvas.box
    for box in (Box(0, 0, width, y0), Box(0, y1, width, height), Box(0, y0, x0, y1), Box(x1, y0, width, y1)):
        canvas.rect(box, canvas.theme.page)
    canvas.rect(area.inset(EDGE - 4), None, canvas.theme.line, 5, radius=7)


def _draw_walk(canvas: Canvas, land: Terrain, walk: Walk, area: Box) -> None:
    def shift(point: Point) -> Point:
        return round(point[0] + area.x0), round(point[1] + area.y0)

    for node, letter in zip(land.junctions(), walk.letters, strict=True):
        at = shift(land.junction(node))
        canvas.disc(at, _JUNCTION_RADIUS, WHITE, BLACK, 2, needed=True)
        canvas.text(letter, at, 21, BLACK, bold=True)
        canvas.place(f"junction_{letter}", at, size=2 * _JUNCTION_RADIUS)
    tail, head = walk.start
    end, _, before, *_ = track(land, (head, tail)) if head < tail else track(land, (tail, head))[::-1]
    outline = rotated(_ARROW, bearing(before, end), shift(along(end, before, 52 / distance(end, before))))
    canvas.polygon(outline, NAMED["red"], WHITE if canvas.theme.dark else BLACK, 2.5, needed=True)


def draw_village(village: Village, look: Look) -> Canvas:
    """Draw the map and its panel. Each object is placed under its id, and each junction as `junction_<letter>`."""
    side, colours = look["legend_side"], palette(look["season"], look["road_style"], look.theme.dark)
    tall = side in ("top", "bottom")
    canvas = look.canvas(SIDE + _PANEL * (not tall), SIDE + _PANEL * tall, colours["grass"])
    area = Box(0, 0, SIDE, SIDE).moved(_PANEL * (side == "left"), _PANEL * (side == "top"))
    draw_ground(canvas, look, village.land, area, colours)
    _frame(canvas, area)
    things = [(thing, (area.x0 + thing.spot[0], area.y0 + thing.spot[1])) for thing in village.things]
    for thing, at in things:
        draw_footing(canvas, thing.kind, at, colours)
    for thing, at in things:
        draw_sprite(canvas, thing.kind, at, colours, roof=_ROOFS[sum(thing.spot) % 3])
        canvas.place(thing.id, at, size=sprite_size(thing.kind))
    if village.walk:
        _draw_walk(canvas, village.land, village.walk, area)
    start = 12 if side in ("left", "top") else SIDE
    panel = Box(12, start, SIDE - 12, start + _PANEL - 12) if tall else Box(start, 12, start + _PANEL - 12, SIDE - 12)
    scenery = [kind for kind in SCENERY if any(thing.kind == kind for thing in village.scenery)]
    draw_panel(canvas, look, panel, village.north, sorted(thing.kind for thing in village.landmarks), scenery, colours)
    return canvas


class VillageTask(Task[Village]):
    scene = VILLAGE_MAP

    def draw(self, state: Village, look: Look) -> Canvas:
        return draw_village(state, look)
