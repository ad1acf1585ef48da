"""Sets a table: its rulings, headers, cells and the notes under it."""

from trace_tasks_core import LETTERS
from trace_tasks_core.draw import Box, Canvas, Look, mix, on

from .codes import FAMILIES, KEY_PITCH, draw_key, draw_symbol
from .pages import page
from .records import Table, cell_id

_KINDS = ("Store", "Depot", "Branch", "Outlet", "Office")
_TITLES = ("{} summary", "{} report", "Monthly figures by {}", "Activity by {}", "{} scorecard")
_COLUMN_WIDTH = 106
_ROW_PITCH, _TIGHT_PITCH, _MOST_ROOMY_LINES = 32, 27, 21
_GUTTER = 26
"""The room for a spreadsheet's column letters and row numbers."""


def draw_table(table: Table, look: Look) -> Canvas:
    """The columns stand in a random order, after the names."""
    rng, theme, style = look.layout, look.theme, look["scene_variant"]
    kind, across, down = rng.pick(_KINDS), len(table.columns) + 1, len(table.rows) + 1
    bracketed = look["negatives"] == "brackets" and any(column.low < 0 for column in table.columns)
    below, above = KEY_PITCH * (table.coded + bracketed), _GUTTER * (look["frame"] == "spreadsheet")
    height = above + down * (_ROW_PITCH if down <= _MOST_ROOMY_LINES else _TIGHT_PITCH) + below
    title = rng.pick(_TITLES).format(kind).capitalize()
    canvas, room = page(look, title, _COLUMN_WIDTH * across, height + 8 * bool(below))
    room = room._replace(y0=room.y0 + above, y1=room.y1 - below)

    wide, high = room.width // across, min(96, (room.height - 8) // down // 2 * 2)
    size, pad = int(min(26, high * 0.56, wide / 6.6)), wide // 10
    frame = look.somewhere(room.inset(0, 4), wide * across, high * down)
    lines = frame.grid(1, down)
    _rule(canvas, style, lines, across)
    if above:
        _gutters(canvas, frame, lines, across)

    heading = on(theme.accent) if style == "solid_header" else theme.accent if style == "ruled" else theme.ink
    canvas.text(kind, (frame.x0 + pad, lines[0].center[1]), size, heading, anchor="lm", bold=True)
    for row, name in enumerate(table.names):
        at = (frame.x0 + pad, lines[row + 1].center[1])
        canvas.place(f"name_{row}", canvas.text(name, at, size, anchor="lm", bold=True))
    centred, hues, order = rng.chance(0.4), rng.shuffled(theme.series), rng.shuffled(range(across - 1))
    families = rng.sample(FAMILIES, table.coded)
    for place, index in enumerate(order, 1):
        column, left = table.columns[index], frame.x0 + wide * place
        x, anchor = (left + wide // 2, "mm") if centred or column.words else (left + wide - pad, "rm")
        header = canvas.text(column.header, (x, lines[0].center[1]), size, heading, anchor=anchor, bold=True)
        canvas.place(f"header_{index}", header)
        for row, values in enumerate(table.rows):
            at, value = (x, lines[row + 1].center[1]), values[index]
            if index < table.coded:
                canvas.place(cell_id(row, index), draw_symbol(canvas, families[index], at, value))
                continue
            text = column.text(value) if column.words else _figure(value, look)
            if column.words and look["words"] == "badges":
                wash = mix(theme.panel, hues[(3 * index + value) % len(hues)], 0.28)
                canvas.rect(Box.at(at, canvas.measure(text, size) + size, size + 8), wash, radius=6)
            canvas.place(cell_id(row, index), canvas.text(text, at, size, anchor=anchor))

    notes = [(frame.x0 + pad, frame.y1 + KEY_PITCH * (line + 0.6)) for line in range(table.coded + 1)]
    for family, start, column in zip(families, notes, table.columns, strict=False):
        draw_key(canvas, family, start, column)
    if bracketed:
        canvas.text("Figures in brackets are negative.", notes[-1], 15, theme.muted, anchor="lm")
    return canvas


def _figure(value: int, look: Look) -> str:
    digits = f"{abs(value):,}" if look["thousands"] == "commas" else str(abs(value))
    if value >= 0:
        return digits
    return f"({digits})" if look["negatives"] == "brackets" else f"−{digits}"


def _rule(canvas: Canvas, style: str, lines: list[Box], across: int) -> None:
    theme, header, frame = canvas.theme, lines[0], lines[0].union(lines[-1])
    if style not in ("ruled", "open"):
        canvas.rect(header, theme.accent if style == "solid_header" else mix(theme.panel, theme.accent, 0.22))
    for row, line in enumerate(lines[1:]):
        if style == "striped" and row % 2:
            canvas.rect(line, mix(theme.panel, theme.ink, 0.07))
        elif style != "striped" and (style != "open" or row % 5 == 4):
            canvas.line(line.point(0, 1), line.point(1, 1), theme.grid, 1)
    if style == "grid":
        for column in frame.grid(across)[1:]:
            canvas.line(column.point(0, 0), column.point(0, 1), theme.grid, 1)
        canvas.rect(frame, None, theme.line, 1)
    for y in (frame.y0, header.y1, frame.y1) if style in ("ruled", "open") else ():
        canvas.line((frame.x0, y), (frame.x1, y), theme.ink, 2)


def _gutters(canvas: Canvas, frame: Box, lines: list[Box], across: int) -> None:
    letters = Box(frame.x0, frame.y0 - _GUTTER, frame.x1, frame.y0 - 2).grid(across)
    numbers = [Box(frame.x0 - _GUTTER - 10, line.y0, frame.x0 - 2, line.y1) for line in lines]
    for box, label in [*zip(letters, LETTERS, strict=False), *((box, str(n)) for n, box in enumerate(numbers, 1))]:
        canvas.rect(box, canvas.theme.tint(canvas.theme.line), canvas.theme.grid, 1)
        canvas.text(label, box.center, 14, canvas.theme.muted)
