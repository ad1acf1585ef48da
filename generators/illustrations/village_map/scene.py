"""A map of a village, in pictures or in a survey's signs. A dark theme makes it night."""

from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Scene, Solution, Task
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, Point, along, bearing, distance, rotated

from .ground import draw_ground, draw_sheet, track
from .legend import draw_panel
from .palette import ROAD_STYLES, SEASONS, Palette, is_survey, look_palette
from .sheet import Sheet
from .sprites import draw_footing, draw_sprite, sprite_size
from .terrain import EDGE, Terrain
from .village import SCENERY, Village, Walk
from .words import described

VILLAGE_MAP = Scene(
    "illustrations",
    "village_map",
    axes={
        "season": SEASONS,
        "road_style": ROAD_STYLES,
        "legend_side": ("left", "right", "top", "bottom"),
        "map_style": ("pictorial",),
    },
    higher_axes={"map_style": ("pictorial", "survey")},
    textbook=True,
)

_PANEL = 224
_JUNCTION_RADIUS = 19
_RING_RADIUS = 42
_SHEET_SCALE = 0.6
_ROOFS = ("red", "blue", "teal")
_ARROW = ((0, -24), (17, -2), (7, -2), (7, 22), (-7, 22), (-7, -2), (-17, -2))
_LANE_ARROW, _SHEET_ARROW = (52, 1.0), (39, 0.75)
"""How far the arrow stands from its junction, and its scale."""


def _frame(canvas: Canvas, area: Box) -> None:
    """Cover all but the map with the page, which also trims the ends of the roads and the river."""
    (x0, y0, x1, y1), (_, _, width, height) = area.inset(EDGE), canvas.box
    for box in (Box(0, 0, width, y0), Box(0, y1, width, height), Box(0, y0, x0, y1), Box(x1, y0, width, y1)):
        canvas.rect(box, canvas.theme.page)
    canvas.rect(area.inset(EDGE - 4), None, canvas.theme.line, 5, radius=7)


def _draw_walk(canvas: Canvas, land: Terrain | Sheet, walk: Walk, area: Box, colours: Palette) -> None:
    def shift(point: Point) -> Point:
        return round(point[0] + area.x0), round(point[1] + area.y0)

    for node, letter in zip(land.junctions(), walk.letters, strict=True):
        at = shift(land.junction(node))
        canvas.disc(at, _JUNCTION_RADIUS, WHITE, BLACK, 2, needed=True)
        canvas.text(letter, at, 21, BLACK, bold=True)
        canvas.place(f"junction_{letter}", at, size=2 * _JUNCTION_RADIUS)
    tail, head = walk.start
    way: Sequence[Point]
    if isinstance(land, Sheet):
        way, (behind, scale) = [land.junction(head), land.junction(tail)], _SHEET_ARROW
    else:
        road = track(land, (head, tail)) if head < tail else track(land, (tail, head))[::-1]
        way, (behind, scale) = [road[0], road[2]], _LANE_ARROW
    end, before = way
    outline = rotated(_ARROW, bearing(before, end), shift(along(end, before, behind / distance(end, before))), scale)
    canvas.polygon(outline, colours["marked"], WHITE if canvas.theme.dark else BLACK, 2.5, needed=True)


def _draw_things(canvas: Canvas, village: Village, area: Box, colours: Palette, signs: bool) -> None:
    scale = _SHEET_SCALE if village.sheet else 1
    things = [(thing, (area.x0 + thing.spot[0], area.y0 + thing.spot[1])) for thing in village.things]
    if not (signs or village.sheet):
        for thing, at in things:
            draw_footing(canvas, thing.kind, at, colours)
    for thing, at in things:
        if canvas.paints:
            draw_sprite(canvas, thing.kind, at, colours, scale, roof=_ROOFS[sum(thing.spot) % 3], sign=signs)
        width, height = sprite_size(thing.kind)
        canvas.place(thing.id, at, size=(scale * width, scale * height))
    if village.ring:
        at = area.x0 + village.ring[0], area.y0 + village.ring[1]
        canvas.disc(at, _RING_RADIUS, None, WHITE if canvas.theme.dark else BLACK, 7, needed=True)
        canvas.disc(at, _RING_RADIUS - 2, None, colours["marked"], 3)


def draw_village(village: Village, look: Look) -> Canvas:
    """Draw the map and its panel. Each object is placed under its id, and each junction as `junction_<letter>`."""
    side, size, colours, ground = look["legend_side"], village.side, look_palette(look), village.ground
    tall = side in ("top", "bottom")
    canvas = look.canvas(size + _PANEL * (not tall), size + _PANEL * tall, colours["grass"])
    area = Box(0, 0, size, size).moved(_PANEL * (side == "left"), _PANEL * (side == "top"))
    if isinstance(ground, Sheet):
        draw_sheet(canvas, look, ground, area, colours)
    else:
        draw_ground(canvas, look, ground, area, colours)
    _frame(canvas, area)
    _draw_things(canvas, village, area, colours, is_survey(look))
    if village.walk:
        _draw_walk(canvas, ground, village.walk, area, colours)
    start = 12 if side in ("left", "top") else size
    panel = Box(12, start, size - 12, start + _PANEL - 12) if tall else Box(start, 12, start + _PANEL - 12, size - 12)
    scenery = [kind for kind in SCENERY if any(thing.kind == kind for thing in village.scenery)]
    draw_panel(canvas, look, panel, village.north, sorted(thing.kind for thing in village.landmarks), scenery, colours)
    return canvas


class VillageTask(Task[Village]):
    scene = VILLAGE_MAP
    edition = 2

    def draw(self, state: Village, look: Look) -> Canvas:
        return draw_village(state, look)

    def family(self, state: Village) -> object:
        # How a sheet is bent is known before anything is laid on it, so no work is spent on another split's.
        return state.sheet.phases if state.sheet else self.meaning(state)

    def prompt_notes(self, state: Village) -> Sequence[str]:
        return ("sheet",) if state.sheet else ()

    def trace(self, state: Village, query: str, solution: Solution) -> Village:
        return replace(state, scenery=tuple(thing for thing in state.things if thing.kind in SCENERY))

    def in_words(self, state: Village) -> str:
        return described(state)
