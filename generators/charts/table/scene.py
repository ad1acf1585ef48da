"""A report's table: one named row for each place, with columns of words and of numbers."""

from trace_tasks_core import Scene, Task, listing
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.figure import FIGURE_AXES

from .drawing import draw_table
from .pages import PAGES
from .records import Table
from .records import cell_id as cell_id

TABLE = Scene(
    "charts",
    "table",
    {
        "scene_variant": ("striped", "ruled", "grid", "solid_header"),
        "words": ("plain", "badges"),
        "negatives": ("minus",),
        "thousands": ("plain",),
        **FIGURE_AXES,
    },
    higher_axes={
        "scene_variant": ("striped", "ruled", "grid", "solid_header", "open"),
        "negatives": ("minus", "brackets"),
        "thousands": ("plain", "commas"),
        "frame": tuple(PAGES),
    },
    textbook=True,
)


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
        for name, row in zip(state.names, state.rows, strict=True):
            cells = (f"{column.header} {column.text(cell)}" for column, cell in zip(state.columns, row, strict=True))
            lines.append(f"{name}: {', '.join(cells)}.")
        return "\n".join(lines)

    def prompt_notes(self, state: Table) -> list[str]:
        return ["coded"] if state.coded else []

    def draw(self, state: Table, look: Look) -> Canvas:
        return draw_table(state, look)
