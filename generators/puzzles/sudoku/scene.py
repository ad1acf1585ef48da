"""A partly filled sudoku of 4, 6 or 9 cells a side. Each cell is placed as `cell_<number>`."""

from collections.abc import Mapping

from trace_tasks_core import Scene
from trace_tasks_core.draw import Box, Canvas, Colour, Look, mix, on

from .grids import BOX_SHAPES, Digits, layout_of

SUDOKU = Scene("puzzles", "sudoku", {"board": ("newspaper", "shaded", "tiles"), "digits": ("bold", "light", "rainbow")})


def size_slots(digits: Digits) -> dict[str, object]:
    """What the prompt says of the grid's size."""
    size = layout_of(digits).size
    return dict(zip(("size", "box_width", "box_height"), (size, *BOX_SHAPES[size]), strict=True))


def draw_sudoku(digits: Digits, look: Look, marks: Mapping[int, str] | None = None) -> Canvas:
    """The grid, with a character on a coloured patch in each marked cell."""
    size, theme, rng = layout_of(digits).size, look.theme, look.layout
    side = rng.pick((672, 672, 896) if size == 9 else (448, 672, 672))
    canvas, hue = look.canvas(side, side), theme.readable(rng.pick(theme.series[:6]))
    pitch = int((side - 44) * rng.uniform(0.82, 1) / size) // 2 * 2
    board = look.somewhere(canvas.box.inset(22), pitch * size, pitch * size)
    if look["board"] == "tiles":
        cells = _tiles(canvas, board, size, hue)
    else:
        cells = _rulings(canvas, board, size, hue, shaded=look["board"] == "shaded")
    inks = [theme.readable(colour) for colour in (*theme.series, theme.ink)]
    cell_side = cells[0].width
    for cell, (box, digit) in enumerate(zip(cells, digits, strict=True)):
        canvas.place(f"cell_{cell}", box.center, size=cell_side, spacing=cell_side)
        if digit:
            ink = inks[digit - 1] if look["digits"] == "rainbow" else theme.ink
            canvas.text(str(digit), box.center, 4 * round(pitch * 0.15), ink, bold=look["digits"] != "light")
    for cell, character in (marks or {}).items():
        canvas.rect(cells[cell].inset(pitch // 9), hue, radius=pitch // 6, needed=True)
        canvas.text(character, cells[cell].center, 4 * round(pitch * 0.12), on(hue), bold=True)
    return canvas


def _rulings(canvas: Canvas, board: Box, size: int, hue: Colour, shaded: bool) -> list[Box]:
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


def _tiles(canvas: Canvas, board: Box, size: int, hue: Colour) -> list[Box]:
    width, height = BOX_SHAPES[size]
    canvas.rect(board.inset(-5), canvas.theme.muted, radius=14)
    boxes = [box.inset(4) for box in board.grid(size // width, size // height)]
    for box in boxes:
        canvas.rect(box, mix(canvas.theme.panel, hue, 0.3), radius=8)
    tiles = [tile for box in boxes for tile in box.inset(3).grid(width, height, 4)]
    for tile in tiles:
        canvas.rect(tile, canvas.theme.panel, radius=6)
    return sorted(tiles, key=lambda tile: (tile.y0, tile.x0))
