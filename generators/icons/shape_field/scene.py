"""Icons strewn over a board."""

from collections.abc import Sequence

from trace_tasks_core import Scene
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Look, Point, legible, mix
from trace_tasks_core.draw.icons import draw_icon

from .field import RADII, Icon, Layout, canvas_sizes

FIELD = Scene("icons", "shape_field", {"finish": ("inked", "toned", "sticker"), "board": ("card", "framed", "squared")})


def draw_board(canvas: Canvas, look: Look) -> Box:
    """Draw what the icons lie on, and return the room on it."""
    theme, board = look.theme, look.margins(canvas.box, 8, 22)
    if look["board"] == "framed":
        canvas.rect(board, theme.tint(theme.accent), mix(theme.panel, theme.accent, 0.55), 6, radius=26)
    elif look["board"] == "card":
        canvas.card(board, radius=22)
    else:
        canvas.rect(board, theme.panel)
        step, ruling = look.layout.integer(26, 40), mix(theme.panel, theme.ink, 0.08)
        for x in range(int(board.x0) + step, int(board.x1), step):
            canvas.rect(board._replace(x0=x, x1=x + 1), ruling)
        for y in range(int(board.y0) + step, int(board.y1), step):
            canvas.rect(board._replace(y0=y, y1=y + 1), ruling)
        canvas.rect(board, None, theme.grid)
    return board.inset(14)


def put_icon(canvas: Canvas, look: Look, icon: Icon, center: Point, reach: float) -> Box:
    """Draw an icon, where a large one may reach this far from its center."""
    theme, fill = look.theme, NAMED[icon.color]
    radius = int(min(reach, 72)) // 4 * 4 * RADII[icon.size] // RADII["large"]  # few sizes, so that stamps are reused
    edge, halo = theme.ink, None
    if look["finish"] == "toned":
        toned = mix(fill, WHITE if theme.dark else BLACK, 0.4)
        edge = legible(toned, theme.panel, theme.tint(theme.accent), theme.tint(theme.ink), ratio=3.2)
    elif look["finish"] == "sticker":
        edge, halo, radius = mix(fill, BLACK, 0.6), WHITE if theme.dark else mix(WHITE, fill, 0.28), radius - 2
    return draw_icon(canvas, icon.shape, center, radius, fill, edge, pattern=icon.pattern, halo=halo)


def draw_field(look: Look, layout: Layout, icons: Sequence[Icon]) -> Canvas:
    """Draw the icons on their spots, and place them as `icon_0`, `icon_1` and so on."""
    size = min(canvas_sizes(len(icons)), key=lambda size: abs(size[0] * layout.height - size[1] * layout.width))
    canvas = look.canvas(*size)
    room = draw_board(canvas, look)
    scale = min(room.width / layout.width, room.height / layout.height)
    left, top, *_ = look.somewhere(room, layout.width * scale, layout.height * scale)
    for at, (icon, (x, y)) in enumerate(zip(icons, layout.spots, strict=True)):
        center = (left + x * scale, top + y * scale)
        canvas.place(f"icon_{at}", put_icon(canvas, look, icon, center, RADII["large"] * scale))
    return canvas
