"""An upright four-in-a-row board. Red discs carry a star and yellow discs a ring, so colour is never needed."""

from trace_tasks_core import LETTERS, Scene, Task, listing, ordinal
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, legible, mix, on, rgb
from trace_tasks_core.draw.game_board import GameBoard

from .rules import PLAYERS, SPAN, Position, cells_of, name, threes

_FRAMES = {"blue": "#1f5bd0", "teal": "#0f7480", "wood": "#8a5a32", "slate": "#56627a", "violet": "#6a46c0"}
_DISCS = {"R": rgb("#e5322d"), "Y": rgb("#fcd116")}
_EDGE = rgb("#1d0d08")
_QUEUE, _FEET = 128, 26

CONNECT_FOUR = Scene(
    "games",
    "connect_four",
    axes={
        "frame_color": tuple(_FRAMES),
        "board_style": ("stand", "tiles", "sheet"),
        "disc_style": ("flat", "embossed"),
    },
)


class ConnectFourTask(Task[Position]):
    """A question about a position. Each cell is placed under its name, such as `C4`."""

    scene = CONNECT_FOUR

    def draw(self, state: Position, look: Look) -> Canvas:
        columns, style, theme = len(state.stacks), look["board_style"], look.theme
        above, below = _QUEUE if state.drops else 0, _FEET if style == "stand" else 0
        board = GameBoard(look, columns, state.rows, above=above, below=below, largest=120)
        canvas, frame, plastic = board.canvas, board.frame, rgb(_FRAMES[look["frame_color"]])
        rim = legible(plastic, theme.page, theme.tint(plastic), ratio=3.2)
        body = theme.tint(plastic) if style == "sheet" else plastic
        if style == "stand":
            for x in (frame.x0, frame.x1 - 120):
                canvas.rect(Box(x + 34, frame.y1, x + 86, frame.y1 + _FEET), mix(plastic, BLACK, 0.35))
                canvas.rect(Box(x, frame.y1 + 12, x + 120, frame.y1 + _FEET), plastic, radius=7)
        canvas.rect(frame, body, rim if style == "sheet" else mix(plastic, BLACK, 0.25), 4, radius=22)
        board.label(LETTERS[:columns], [str(row) for row in range(state.rows, 0, -1)], on(body))

        def paint(cell: Box, disc: str) -> None:
            radius = board.side * 0.42
            if style == "tiles":
                canvas.rect(cell.inset(2), mix(plastic, BLACK, 0.2), radius=12)
            if disc:
                _disc(canvas, look, cell, radius, _DISCS[disc], disc == "R")
            elif style == "sheet":
                canvas.disc(cell.center, radius, theme.page, rim, 3, needed=True)
            else:
                canvas.disc(
                    cell.center, radius, theme.page, mix(plastic, WHITE, 0.8) if theme.dark else _EDGE, 2, needed=True
                )

        for x, stack in enumerate(state.stacks):
            for y in range(state.rows):
                cell = board.cell(x, state.rows - 1 - y)
                canvas.place(name(x * SPAN + y), cell, spacing=board.side)
                board.tile(cell, paint, stack[y : y + 1])
        if state.drops:
            _queue(canvas, look, board.whole.cut_top(_QUEUE - 18)[0], state)
        return canvas

    def meaning(self, state: Position) -> object:
        return state.rows, state.stacks, state.drops

    def family(self, state: Position) -> object:
        # Known before the discs are coloured, which is the costly part of sampling.
        return state.heights


def completion(state: Position, player: int, cell: int) -> str:
    """`D3 completes a row with A3, B3 and C3`."""
    way, three = threes(state.discs[player], cell)[0]
    line = "vertical line" if way == "column" else way
    return f"{name(cell)} completes a {line} with {listing(map(name, cells_of(three)))}"


def out_of_reach(state: Position, player: int) -> list[str]:
    """A sentence on the player's gaps that no disc can land in yet, if there are any."""
    cells = [name(cell) for cell in state.gaps(player) if cell not in state.wins(player)]
    sentence = (
        f"{PLAYERS[player]} would have four with a disc on {' or '.join(cells)}, but one dropped now falls lower."
    )
    return [sentence] if cells else []


def _disc(canvas: Canvas, look: Look, cell: Box, radius: float, colour: Colour, star: bool) -> None:
    embossed = look["disc_style"] == "embossed"
    canvas.disc(cell.center, radius, _EDGE)
    canvas.disc(cell.center, radius - 2, colour, needed=True)
    if embossed:
        canvas.disc(cell.center, radius * 0.78, None, mix(colour, BLACK, 0.22), radius * 0.08)
    if star:
        canvas.symbol("★", (cell.center[0], cell.center[1] - radius * 0.05), radius * 1.35, WHITE, needed=True)
    else:
        canvas.disc(cell.center, radius * 0.46, None, mix(colour, _EDGE, 0.6), radius * 0.16, needed=True)


def _queue(canvas: Canvas, look: Look, room: Box, state: Position) -> None:
    count = len(state.drops)
    tray = look.somewhere(room, min(room.width, count * 78 + 24), room.height)
    canvas.card(tray)
    for turn, (letter, slot) in enumerate(zip(state.drops, tray.inset(12, 0).grid(count), strict=True)):
        colour, center = _DISCS["RY"[(state.mover + turn) % 2]], (slot.center[0], slot.y0 + 68)
        canvas.text(ordinal(turn + 1), (center[0], slot.y0 + 22), 18, look.theme.muted)
        canvas.disc(center, 28, colour, _EDGE)
        canvas.disc(center, 19, WHITE)
        canvas.text(letter, center, 26, _EDGE, bold=True)
