"""Empty grids. Each function draws one, and returns the room in each cell."""

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Segment, mix, on
from trace_tasks_core.draw.lattice import Lattice, trace_edges

from .grids import BOX_SHAPES, Layout

PLAIN_BOARDS = ("newspaper", "shaded", "tiles")

_HEADING = 84
_GRADES = ("Hard", "Expert", "Fiendish", "Tough", "Master")
_LINE_SPACING = 13
"""Of the grey lines that stand for a newspaper's other columns."""


def draw_rulings(canvas: Canvas, board: Box, size: int, hue: Colour, shaded: bool) -> list[Box]:
    theme, (width, height) = canvas.theme, BOX_SHAPES[size]
    canvas.rect(board, theme.panel)
    for number, box in enumerate(board.grid(size // width, size // height)):
        if shaded and sum(divmod(number, size // width)) % 2:
            canvas.rect(box, mix(theme.panel, hue, 0.11))
    pitch, rulings = board.width // size, []
    for line in range(size + 1):
        x, y = board.x0 + line * pitch, board.y0 + line * pitch
        rulings += [(line % width == 0, board._replace(x0=x, x1=x)), (line % height == 0, board._replace(y0=y, y1=y))]
    for heavy, ruling in sorted(rulings):
        colour = (hue if shaded else theme.ink) if heavy else mix(theme.panel, theme.line, 0.6)
        canvas.rect(ruling.inset(-3 if heavy else -1), colour, needed=heavy)
    return board.grid(size, size)


def draw_tiles(canvas: Canvas, board: Box, size: int, hue: Colour) -> list[Box]:
    width, height = BOX_SHAPES[size]
    canvas.rect(board.inset(-5), canvas.theme.muted, radius=14)
    boxes = [box.inset(4) for box in board.grid(size // width, size // height)]
    for box in boxes:
        canvas.rect(box, mix(canvas.theme.panel, hue, 0.3), radius=8)
    tiles = [tile for box in boxes for tile in box.inset(3).grid(width, height, 4)]
    for tile in tiles:
        canvas.rect(tile, canvas.theme.panel, radius=6)
    return sorted(tiles, key=lambda tile: (tile.y0, tile.x0))


def draw_page(canvas: Canvas, look: Look, layout: Layout, hue: Colour, sway: int) -> list[Box]:
    """A grid of any boxes, under the heading of a newspaper, a book or an app, on a page that may be curled."""
    theme, style, size = canvas.theme, look["board"], layout.size
    room = look.margins(_surroundings(canvas, look, hue), 22, 44)
    lattice = Lattice.swaying(look.layout, room, size, size, sway)
    canvas.polygon(lattice.outline(), theme.panel)
    if style in ("shaded", "app"):
        colours = theme.series[:6] if style == "app" else (hue, theme.panel)
        washes = [mix(theme.panel, colour, 0.11) for colour in colours]
        for cell, box in enumerate(layout.box_of):
            canvas.polygon(lattice.corners(cell), washes[box % len(washes)])
    heavy, light = list[Segment](), list[Segment]()
    for cell, side, edge in lattice.edges():
        beyond = cell + (-size, 1, size, -1)[side]
        is_inner = beyond in layout.units[cell]["row" if side % 2 else "column"]
        (light if is_inner and beyond in layout.units[cell]["box"] else heavy).append(edge)
    trace_edges(canvas, light, mix(theme.panel, theme.line, 0.75), 1.5)
    inks = {"shaded": hue, "app": hue, "tiles": theme.muted}
    trace_edges(canvas, heavy, inks.get(style, theme.ink), 7 if style == "tiles" else 6, needed=True)
    spacing = lattice.spacing
    return [Box.at(center, spacing) for center in lattice.centers()]


def _surroundings(canvas: Canvas, look: Look, hue: Colour) -> Box:
    """Draws what stands round the grid, and returns the room that is left."""
    theme, rng, style = canvas.theme, look.layout, look["board"]
    if style in PLAIN_BOARDS:
        return canvas.box
    heading, room = canvas.box.cut_top(_HEADING)
    left, right = (36, heading.center[1]), (heading.x1 - 36, heading.center[1])
    grade, number = rng.pick(_GRADES), rng.integer(14, 480)
    if style == "app":
        canvas.rect(heading, hue)
        canvas.text(grade, left, 32, on(hue), anchor="lm", bold=True)
        canvas.text(f"{number // 60:02}:{number % 60:02}", right, 30, on(hue), anchor="rm")
        return room
    if style == "book":
        canvas.text(f"Puzzle {number}", left, 34, anchor="lm")
        canvas.text(grade, right, 24, theme.muted, anchor="rm")
        canvas.rect(Box(left[0], heading.y1 - 8, right[0], heading.y1 - 6), theme.line)
        return room
    canvas.text("SUDOKU", left, 46, anchor="lm", bold=True)
    canvas.text(f"No. {7 * number}, {grade.lower()}", right, 22, anchor="rm")
    canvas.rect(Box(left[0], heading.y1 - 10, right[0], heading.y1 - 4), theme.ink)
    room, foot = room.cut_top(room.height - 5 * _LINE_SPACING)
    for column in foot.inset(36, 0).grid(4, 1, 22):
        for top in range(int(foot.y0), int(foot.y1), _LINE_SPACING):
            canvas.rect(Box(column.x0, top, column.x1 - rng.pick((0, 0, 0, 30, 70)), top + 5), theme.grid)
    return room
