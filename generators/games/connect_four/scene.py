"""An upright four-in-a-row board. Red discs carry a star and yellow discs a ring, so colour is never needed.

At the highest levels the discs are unpainted, and only their dots tell whose they are.
"""

from trace_tasks_core import LETTERS, Levels, Scene, Stream, Task, listing, mention, ordinal
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, legible, mix, on, polar, rgb
from trace_tasks_core.draw.dots import draw_dots
from trace_tasks_core.draw.game_board import GameBoard

from .chutes import braid_height, draw_chutes, inlet_of
from .rules import PLAYERS, SPAN, Position, cells_of, name, threes

_FRAMES = {"blue": "#1f5bd0", "teal": "#0f7480", "wood": "#8a5a32", "slate": "#56627a", "violet": "#6a46c0"}
_HIGHER_FRAMES = _FRAMES | {"graphite": "#3b3f47", "forest": "#24623f", "walnut": "#5d3b24"}
_DISCS = {"R": rgb("#e5322d"), "Y": rgb("#fcd116")}
_PRINTED_DISCS = {"R": rgb("#6e6e6e"), "Y": rgb("#e2e2e2")}
_UNPAINTED = {"flat": rgb("#efd9ae"), "embossed": rgb("#b9d7e8"), "ridged": rgb("#d3dcae")}
_EDGE = rgb("#1d0d08")
_QUEUE, _FEET = 128, 26
_DOT_COUNTS = 6
"""How many different numbers of dots a board has, if `most_dots` allows."""

DOTS = Levels(most_dots=(0, 0, 0, 0, 0, 0, 4, 7, 10, 13))

CONNECT_FOUR = Scene(
    "games",
    "connect_four",
    axes={
        "frame_color": tuple(_FRAMES),
        "board_style": ("stand", "tiles", "sheet"),
        "disc_style": ("flat", "embossed"),
    },
    higher_axes={
        "frame_color": tuple(_HIGHER_FRAMES),
        "board_style": ("stand", "tiles", "sheet", "ruled"),
        "disc_style": tuple(_UNPAINTED),
    },
    textbook=True,
)


class ConnectFourTask(Task[Position]):
    """A question about a position. Each cell is placed under its name, such as `C4`."""

    scene = CONNECT_FOUR

    def draw(self, state: Position, look: Look) -> Canvas:
        columns, style, theme = len(state.stacks), look["board_style"], look.theme
        if theme.textbook and style != "ruled":
            style = "sheet"
        above = _QUEUE + braid_height(state.crossings) if state.drops else 0
        board = GameBoard(look, columns, state.rows, above=above, below=_FEET if style == "stand" else 0, largest=120)
        canvas, frame = board.canvas, board.frame
        plastic = BLACK if theme.textbook else rgb(_HIGHER_FRAMES[look["frame_color"]])
        printed, rim = style in ("sheet", "ruled"), legible(plastic, theme.page, theme.tint(plastic), ratio=3.2)
        body = WHITE if theme.textbook else theme.tint(plastic) if printed else plastic
        if style == "stand":
            for x in (frame.x0, frame.x1 - 120):
                canvas.rect(Box(x + 34, frame.y1, x + 86, frame.y1 + _FEET), mix(plastic, BLACK, 0.35))
                canvas.rect(Box(x, frame.y1 + 12, x + 120, frame.y1 + _FEET), plastic, radius=7)
        canvas.rect(frame, body, rim if printed else mix(plastic, BLACK, 0.25), 4, radius=22)
        board.label(LETTERS[:columns], [str(row) for row in range(state.rows, 0, -1)], on(body))

        def paint(cell: Box, disc: str) -> None:
            radius = board.side * (0.46 if state.most_dots else 0.42)
            if style == "tiles":
                canvas.rect(cell.inset(2), mix(plastic, BLACK, 0.2), radius=12)
            if style == "ruled":
                canvas.rect(cell, None, rim, 1, needed=True)
            if disc and state.most_dots:
                canvas.disc(cell.center, radius, WHITE if theme.textbook else _UNPAINTED[look["disc_style"]], _EDGE)
            elif disc:
                _disc(canvas, look, cell, radius, _colour(look, disc), disc == "R")
            elif style == "sheet":
                canvas.disc(cell.center, radius, theme.page, rim, 3, needed=True)
            elif style != "ruled":
                lip = mix(plastic, WHITE, 0.8) if theme.dark else _EDGE
                canvas.disc(cell.center, radius, theme.page, lip, 2, needed=True)

        for x, stack in enumerate(state.stacks):
            for y in range(state.rows):
                cell = board.cell(x, state.rows - 1 - y)
                canvas.place(name(x * SPAN + y), cell, spacing=board.side)
                board.tile(cell, paint, stack[y : y + 1])
                if state.most_dots and y < len(stack):
                    _dots(canvas, look.layout.fork(x * SPAN + y), cell, state.most_dots, odd=stack[y] == "R")
        if state.drops:
            _queue(canvas, look, board.whole.cut_top(_QUEUE - 18)[0], state)
        if state.crossings:
            room = Box(frame.x0, board.whole.y0 + _QUEUE, frame.x1, frame.y0)
            draw_chutes(canvas, look, room, state.crossings, [board.cell(x, 0).center[0] for x in range(columns)])
        return canvas

    def in_words(self, state: Position) -> str:
        lines = [f"A board of {state.rows} rows. Each column's discs from the bottom up, R for Red and Y for Yellow:"]
        lines += [f"{LETTERS[x]}: {' '.join(stack) or 'empty'}." for x, stack in enumerate(state.stacks)]
        if state.drops:
            lines.append(f"From the left, the queued discs carry {listing(queued(state))}.")
        if state.crossings:
            leads = sorted((inlet_of(state.crossings, x), LETTERS[x]) for x in range(len(state.stacks)))
            lines.append(f"The chutes lead {listing(f'from inlet {inlet} to {letter}' for inlet, letter in leads)}.")
        return "\n".join(lines)

    def prompt_notes(self, state: Position) -> list[str]:
        return ["dotted" if state.most_dots else "painted"]

    def meaning(self, state: Position) -> object:
        return state.rows, state.stacks, state.drops

    def family(self, state: Position) -> object:
        # Known before the discs are coloured, which is the costly part of sampling.
        return state.heights


def named(cell: int) -> str:
    """A cell's name, for the working."""
    return mention(name(cell), name(cell))


def queued(state: Position) -> list[str]:
    """What each queued disc carries: its column's letter, or its inlet's number if there are chutes."""
    if not state.crossings:
        return list(state.drops)
    return [str(inlet_of(state.crossings, LETTERS.index(letter))) for letter in state.drops]


def whose_discs(state: Position, player: int) -> list[str]:
    """A sentence on which discs are the player's, if that has to be worked out from their dots."""
    cells, parity = listing(map(name, cells_of(state.discs[player]))), ("odd", "even")[player]
    return [f"{PLAYERS[player]}'s discs, with an {parity} number of dots, are {cells}."] if state.most_dots else []


def completion(state: Position, player: int, cell: int) -> str:
    """`D3 completes a row with A3, B3 and C3`."""
    way, three = threes(state.discs[player], cell)[0]
    line = "vertical line" if way == "column" else way
    return f"{named(cell)} completes a {line} with {listing(map(named, cells_of(three)))}"


def out_of_reach(state: Position, player: int) -> list[str]:
    """A sentence on the player's gaps that no disc can land in yet, if there are any."""
    cells = " or ".join(named(cell) for cell in state.gaps(player) if cell not in state.wins(player))
    sentence = f"{PLAYERS[player]} would have four with a disc on {cells}, but one dropped now falls lower."
    return [sentence] if cells else []


def _colour(look: Look, disc: str) -> Colour:
    return (_PRINTED_DISCS if look.theme.textbook else _DISCS)[disc]


def _dots(canvas: Canvas, rng: Stream, cell: Box, most: int, *, odd: bool) -> None:
    counts = [count for count in range(1, most + 1)[-_DOT_COUNTS:] if count % 2 == odd]
    pitch = cell.width / 6
    draw_dots(canvas, rng, rng.pick(counts), cell.center, BLACK, pitch=pitch, radius=pitch / 4)


def _disc(canvas: Canvas, look: Look, cell: Box, radius: float, colour: Colour, star: bool) -> None:
    embossed = look["disc_style"] == "embossed"
    canvas.disc(cell.center, radius, _EDGE)
    canvas.disc(cell.center, radius - 2, colour, needed=True)
    if embossed:
        canvas.disc(cell.center, radius * 0.78, None, mix(colour, BLACK, 0.22), radius * 0.08)
    if look["disc_style"] == "ridged":
        ridges = [(polar((0, 0), radius * 0.76, at), polar((0, 0), radius - 2, at)) for at in range(0, 360, 15)]
        canvas.lines(ridges, mix(colour, BLACK, 0.22), 1.5, round_ends=False, origin=cell.center)
    if star:
        canvas.symbol("★", (cell.center[0], cell.center[1] - radius * 0.05), radius * 1.35, WHITE, needed=True)
    else:
        canvas.disc(cell.center, radius * 0.46, None, mix(colour, _EDGE, 0.6), radius * 0.16, needed=True)


def _queue(canvas: Canvas, look: Look, room: Box, state: Position) -> None:
    count = len(state.drops)
    tray = look.somewhere(room, min(room.width, count * 78 + 24), room.height)
    canvas.card(tray)
    for turn, (label, slot) in enumerate(zip(queued(state), tray.inset(12, 0).grid(count), strict=True)):
        colour, center = _colour(look, "RY"[(state.mover + turn) % 2]), (slot.center[0], slot.y0 + 68)
        canvas.text(ordinal(turn + 1), (center[0], slot.y0 + 22), 18, look.theme.muted)
        canvas.disc(center, min(28, slot.width / 2), colour, _EDGE)
        canvas.disc(center, 19, WHITE)
        canvas.text(label, center, 22 if state.crossings else 26, _EDGE, bold=True)
