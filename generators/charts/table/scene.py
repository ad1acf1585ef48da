"""A report's table: one named row for each place, with columns of words and of numbers."""

from trace_tasks_core import Scene, Task, listing
from trace_tasks_core.draw import Box, Canvas, Look, mix, on
from trace_tasks_core.draw.figure import FIGURE_AXES, figure

from .records import Table, cell_id

_STYLES = ("striped", "ruled", "grid", "solid_header")
TABLE = Scene("charts", "table", {"scene_variant": _STYLES, "words": ("plain", "badges"), **FIGURE_AXES})

_KINDS = ("Store", "Depot", "Branch", "Outlet", "Office")
_TITLES = ("{} summary", "{} report", "Monthly figures by {}", "Activity by {}", "{} scorecard")


class TableTask(Task[Table]):
    scene = TABLE

    def meaning(self, state: Table) -> object:
        read = [condition.column for condition in state.conditions] + ([state.measure] if state.measure else [])
        rows = [[row[column] for column in read] for row in state.rows]
        asked = sorted(rows), state.conditions, None if state.peer is None else rows[state.peer]
        return asked if state.rank == 1 else (*asked, state.rank)

    def in_words(self, state: Table) -> str:
        headers = listing(column.header for column in state.columns)
        lines = [f"A table with named rows and, in some order, the columns {headers}."]
        for name, values in zip(state.names, state.rows, strict=True):
            cells = (
                f"{column.header} {column.text(value)}" for column, value in zip(state.columns, values, strict=True)
            )
            lines.append(f"{name}: {', '.join(cells)}.")
        return "\n".join(lines)

    def draw(self, state: Table, look: Look) -> Canvas:
        rng, theme, style = look.layout, look.theme, look["scene_variant"]
        kind, across, down = rng.pick(_KINDS), len(state.columns) + 1, len(state.rows) + 1
        canvas, room = figure(look, rng.pick(_TITLES).format(kind).capitalize(), 106 * across, 32 * down)
        wide, high = room.width // across, min(96, (room.height - 8) // down // 2 * 2)
        size, pad = int(min(26, high * 0.56, wide / 6.6)), wide // 10
        frame = look.somewhere(room.inset(0, 4), wide * across, high * down)
        lines = frame.grid(1, down)
        _rule(canvas, style, lines, across)
        heading = on(theme.accent) if style == "solid_header" else theme.accent if style == "ruled" else theme.ink
        canvas.text(kind, (frame.x0 + pad, lines[0].center[1]), size, heading, anchor="lm", bold=True)
        for row, name in enumerate(state.names):
            at = (frame.x0 + pad, lines[row + 1].center[1])
            canvas.place(f"name_{row}", canvas.text(name, at, size, anchor="lm", bold=True))
        centred, hues = rng.chance(0.4), rng.shuffled(theme.series)
        for place, index in enumerate(rng.shuffled(range(across - 1)), 1):
            column, left = state.columns[index], frame.x0 + wide * place
            x, anchor = (left + wide // 2, "mm") if centred or column.words else (left + wide - pad, "rm")
            header = canvas.text(column.header, (x, lines[0].center[1]), size, heading, anchor=anchor, bold=True)
            canvas.place(f"header_{index}", header)
            for row, values in enumerate(state.rows):
                at, text = (x, lines[row + 1].center[1]), column.text(values[index])
                if column.words and look["words"] == "badges":
                    wash = mix(theme.panel, hues[(3 * index + values[index]) % len(hues)], 0.28)
                    canvas.rect(Box.at(at, canvas.measure(text, size) + size, size + 8), wash, radius=6)
                canvas.place(cell_id(row, index), canvas.text(text, at, size, anchor=anchor))
        return canvas


def _rule(canvas: Canvas, style: str, lines: list[Box], across: int) -> None:
    theme, header, frame = canvas.theme, lines[0], lines[0].union(lines[-1])
    if style != "ruled":
        canvas.rect(header, theme.accent if style == "solid_header" else mix(theme.panel, theme.accent, 0.22))
    for row, line in enumerate(lines[1:]):
        if style == "striped" and row % 2:
            canvas.rect(line, mix(theme.panel, theme.ink, 0.07))
        elif style != "striped":
            canvas.line(line.point(0, 1), line.point(1, 1), theme.grid, 1)
    if style == "grid":
        for column in frame.grid(across)[1:]:
            canvas.line(column.point(0, 0), column.point(0, 1), theme.grid, 1)
        canvas.rect(frame, None, theme.line, 1)
    for y in (frame.y0, header.y1, frame.y1) if style == "ruled" else ():
        canvas.line((frame.x0, y), (frame.x1, y), theme.ink, 2)
