"""What the icons lie on."""

from trace_tasks_core.draw import NAMED, Box, Canvas, Look, mix, polar, rgb

_TIMBER, _CORK = rgb("#c08a4e"), rgb("#c9975b")
_SPECKS = 500
_SPECK_LENGTHS = (1, 2, 4)
_SPRINKLES = 260


def _card(canvas: Canvas, look: Look, board: Box) -> None:
    canvas.card(board, radius=22)


def _framed(canvas: Canvas, look: Look, board: Box) -> None:
    theme = look.theme
    canvas.rect(board, theme.tint(theme.accent), mix(theme.panel, theme.accent, 0.55), 6, radius=26)


def _columns(board: Box, step: int, width: int) -> list[Box]:
    return [board._replace(x0=x, x1=min(x + width, board.x1)) for x in range(int(board.x0) + step, int(board.x1), step)]


def _rows(board: Box, step: int, width: int) -> list[Box]:
    return [board._replace(y0=y, y1=min(y + width, board.y1)) for y in range(int(board.y0) + step, int(board.y1), step)]


def _squared(canvas: Canvas, look: Look, board: Box) -> None:
    theme, step = look.theme, look.layout.integer(26, 40)
    canvas.rect(board, theme.panel)
    for ruling in _columns(board, step, 1) + _rows(board, step, 1):
        canvas.rect(ruling, mix(theme.panel, theme.ink, 0.08))
    canvas.rect(board, None, theme.grid)


def _notebook(canvas: Canvas, look: Look, board: Box) -> None:
    theme = look.theme
    canvas.card(board, radius=8)
    for ruling in _rows(board.inset(2), look.layout.integer(34, 44), 2):
        canvas.rect(ruling, mix(theme.panel, NAMED["blue"], 0.2))
    canvas.rect(board._replace(x0=board.x0 + 96, x1=board.x0 + 98), mix(theme.panel, NAMED["red"], 0.35))
    for hole in _rows(board.inset(0, 8), 48, 1):
        canvas.disc((board.x0 + 12, hole.y0), 6, theme.grid)


def _gingham(canvas: Canvas, look: Look, board: Box) -> None:
    theme, check = look.theme, look.layout.integer(44, 64)
    columns, rows = _columns(board, 2 * check, check), _rows(board, 2 * check, check)
    canvas.rect(board, theme.panel)
    for band in columns + rows:
        canvas.rect(band, mix(theme.panel, theme.accent, 0.08))
    crossed = mix(theme.panel, theme.accent, 0.16)
    for column in columns:
        for row in rows:
            canvas.rect(Box(column.x0, row.y0, column.x1, row.y1), crossed)
    canvas.rect(board, None, mix(theme.panel, theme.accent, 0.4), 4)


def _planks(canvas: Canvas, look: Look, board: Box) -> None:
    theme, rng = look.theme, look.layout
    for plank in board.grid(1, rng.integer(6, 9)):
        wood = mix(theme.panel, _TIMBER, rng.uniform(0.18, 0.3))
        canvas.rect(plank, wood, mix(wood, _TIMBER, 0.4), 1)
        for line in _rows(plank, 17, 1):
            start, end = sorted(line.point(rng.uniform(), 0)[0] for _ in range(2))
            canvas.rect(line._replace(x0=start, x1=end), mix(wood, _TIMBER, 0.22))


def _cork(canvas: Canvas, look: Look, board: Box) -> None:
    rng, cork = look.layout, mix(look.theme.panel, _CORK, 0.28)
    canvas.rect(board, cork, mix(cork, _TIMBER, 0.8), 10, radius=8)
    room, grain = board.inset(16), mix(cork, _CORK, 0.4)
    for _ in range(_SPECKS):
        x, y = map(int, room.point(rng.uniform(), rng.uniform()))
        canvas.paint_box(x, y, x + 2 + rng.pick(_SPECK_LENGTHS), y + 3, grain)
    canvas.mark(False)


def _sprinkled(canvas: Canvas, look: Look, board: Box) -> None:
    theme, rng, room = look.theme, look.layout, board.inset(20)
    canvas.card(board, radius=30)
    sprinkles = [[((0.0, 0.0), polar((0, 0), 11, degrees))] for degrees in range(0, 180, 30)]
    pastels = [mix(theme.panel, colour, 0.3) for colour in theme.series]
    for _ in range(_SPRINKLES):
        canvas.lines(rng.pick(sprinkles), rng.pick(pastels), 4, origin=room.point(rng.uniform(), rng.uniform()))


_BOARDS = {
    "card": _card,
    "framed": _framed,
    "squared": _squared,
    "notebook": _notebook,
    "gingham": _gingham,
    "planks": _planks,
    "cork": _cork,
    "sprinkled": _sprinkled,
}


def draw_board(canvas: Canvas, look: Look) -> Box:
    """Draw what the icons lie on, and return the room on it."""
    board = look.margins(canvas.box, 8, 22)
    _BOARDS[look["board"]](canvas, look, board)
    return board.inset(14)
