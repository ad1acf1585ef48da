"""A square of two-sided paper, folded step by step in numbered panels, and then marked, punched or cut."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, sqrt
from typing import Protocol, TypeVar

from trace_tasks_core import LETTERS, Draws, Levels, Scene, Task, listing, mention
from trace_tasks_core.draw import Box, Look
from trace_tasks_core.draw.panels import CAPTION, RIM, panel_grid, panels
from trace_tasks_core.draw.stamps import LARGEST_SIDE
from trace_tasks_core.draw.surface import PATCH

from .facets import crease
from .folds import WAY_NAMES, Folds, Node, Square, draw_folds, route, square_name
from .ripples import Glass, spread
from .table import PAPERS, SURFACES, Stock, View, draw_surface

PAPER_FOLDING = Scene("puzzles", "paper_folding", {"surface": tuple(SURFACES), "paper": tuple(PAPERS)})

FOLDING = Levels(
    size=(6, 6, 7, 8, 9, 11, 14, 17, 18, 19),
    folds=(1, 2, 2, 3, 3, 4, 4, 5, 5, 5),
    diagonals=(0, 0, 1, 1, 1, 1, 2, 2, 2, 2),
    numbered=(True,) * 4 + (False,) * 6,
    ripple=(0, 0, 0, 0, 0, 10, 20, 28, 30, 32),
)

UNFOLDED = "Unfolded"
NAMING = "Call the square in row 2 from the top and column 5 from the left R2C5."
SPOT_LETTERS = LETTERS.replace("I", "").replace("O", "")

_GAP, _MARGIN, _NUMBERS, _CLEARANCE = 14, 14, 22, 10
_NARROWEST_CELL, _USUAL_FRAME = 24, 300


@dataclass(frozen=True)
class Sheet:
    """`size` squares a side. Panels may number rows and columns, or show squares `ripple` percent off their size."""

    size: int
    folds: Folds
    numbered: bool
    ripple: int

    @property
    def last_panel(self) -> str:
        number = len(self.folds) + 1
        return mention(f"panel {number}", f"panel_{number}")


class Folded(Protocol):
    @property
    def sheet(self) -> Sheet: ...


State = TypeVar("State", bound=Folded)


class FoldingTask(Task[State]):
    scene = PAPER_FOLDING
    levels = FOLDING

    def family(self, state: State) -> object:
        return folding_key(state.sheet.size, state.sheet.folds)

    def prompt_notes(self, state: State) -> list[str]:
        return ["rippled"] * bool(state.sheet.ripple)

    def shown(self, state: State) -> list[str]:
        """Sentences for all that the picture shows beside the folds."""
        raise NotImplementedError

    def in_words(self, state: State) -> str:
        sheet = state.sheet
        lines = [
            f"The flat sheet fills a frame of {sheet.size} by {sheet.size} squares. {NAMING}",
            "A point (x, y) is x squares from the frame's left side and y squares from its top.",
        ]
        for number, fold in enumerate(sheet.folds, 1):
            start, end = map(point_name, crease(sheet.size, sheet.folds, number))
            way = WAY_NAMES[fold.across, fold.down]
            lines.append(f"Panel {number}: the crease runs from {start} to {end}, and the arrow points {way}.")
        return "\n".join([*lines, *self.shown(state)])


def point_name(node: Node) -> str:
    return f"({node[0] / 2:g}, {node[1] / 2:g})"


def folding_key(size: int, folds: Folds) -> tuple[object, ...]:
    return size, [tuple(fold) for fold in folds]


def draw_sheet(draws: Draws, spare: int = 4) -> Sheet:
    """The level's folds, from the split being sampled. A side has at least `spare` more squares than folds."""
    level = draws.level
    size, diagonals = max(level.size, level.folds + spare), min(level.diagonals, level.folds)

    def in_split(folds: Folds) -> bool:
        return draws.belongs(folding_key(size, folds))

    size += draws.setup.below(3) * (level.folds == 1)  # one size has too few single folds to fill three splits
    folds = draws.once(lambda rng: draw_folds(rng, size, level.folds, diagonals, in_split))
    return Sheet(size, folds, level.numbered, level.ripple)


def unfolding_steps(sheet: Sheet, squares: Iterable[Square]) -> list[str]:
    """How the holes in these squares of the flat sheet come apart as the folds are undone."""
    stages = [sorted(set(stage)) for stage in zip(*(route(sheet.folds, square) for square in squares), strict=True)]
    steps = []
    for number, (before, after) in enumerate(pairwise(stages), 1):
        undoing = f"Undoing {mention(f'fold {number}', f'panel_{number}')}"
        change = "changes nothing there" if before == after else f"gives {listing(map(square_name, before))}"
        steps.append(f"{undoing} {change}.")
    return steps[::-1]


def _canvas_size(sheet: Sheet, count: int, border: int) -> tuple[int, int]:
    """The smallest canvas, not much wider than high, on which the panels have squares of a good size."""
    inner = max(_USUAL_FRAME, sheet.size * _NARROWEST_CELL / (1 - sheet.ripple / 100)) * spread(sheet.ripple) + border
    sizes = []
    for columns in range(1, count + 1):
        width, height = columns * (inner + 2 * RIM + _GAP), ceil(count / columns) * (inner + CAPTION + RIM + _GAP)
        sizes.append((PATCH * ceil((width + _MARGIN) / PATCH), PATCH * ceil((height + _MARGIN) / PATCH)))
    longest = 3 if count <= 3 else 2
    fitting = [(width, height) for width, height in sizes if height <= width <= min(longest * height, LARGEST_SIDE)]
    columns = ceil(sqrt(count))
    rows = ceil(count / columns)
    widest = LARGEST_SIDE, min(LARGEST_SIDE, PATCH * ceil(LARGEST_SIDE * rows / columns / PATCH))
    return min(fitting, key=lambda size: size[0] * size[1], default=widest)


def _boxes(room: Box, count: int) -> list[Box]:
    """The panels in centred rows that differ by one panel at most, the shorter rows first."""
    grid = panel_grid(room, count, gap=_GAP)
    tops, first = sorted({box.y0 for box in grid}), grid[0]
    boxes = []
    for row, top in enumerate(tops):
        length, step = (count + row) // len(tops), first.width + _GAP
        left = round(room.center[0] - (length * step - _GAP) / 2)
        boxes += [
            Box(left + at * step, top, left + at * step + first.width, top + first.height) for at in range(length)
        ]
    return boxes


def draw_folding(sheet: Sheet, look: Look, flat: Sequence[str] = (), prefix: str = "panel") -> list[View]:
    """A panel for each fold, one for the folded sheet, and one with the flat sheet for each name in `flat`."""
    steps, rng = len(sheet.folds) + 1, look.layout
    border = 2 * _CLEARANCE + _NUMBERS * sheet.numbered
    canvas = look.canvas(*_canvas_size(sheet, steps + len(flat), border))
    stock = Stock.drawn(rng, look["surface"], look["paper"])
    boxes = _boxes(look.margins(canvas.box, 6, _MARGIN), steps + len(flat))
    rooms = panels(canvas, boxes[:steps], fill=stock.ground)
    rooms += panels(canvas, boxes[steps:], flat, fill=stock.ground, prefix=prefix)
    cell = int((rooms[0].width - border) / spread(sheet.ripple) / sheet.size) // 2 * 2
    panes, views = Glass.panes(rng, sheet.ripple, len(rooms)), []
    for number, room in enumerate(rooms, 1):
        draw_surface(canvas, rng.fork(number), stock, room)
        x, y = (round(value + _NUMBERS * sheet.numbered / 2) for value in room.center)
        views.append(view := View(canvas, stock, sheet.size, (x, y), cell, panes[number - 1]))
        view.paper(sheet.folds[: number - 1] if number <= steps else ())
        if sheet.numbered:
            view.numbers()
        if number < steps and canvas.paints:
            view.fold(sheet.folds[:number])
    return views
