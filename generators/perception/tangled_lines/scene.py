"""Tangled cords between lettered and numbered ends: patch cables, yarn, kite strings, ropes, laces or inked lines."""

from trace_tasks_core import Levels, Scene, Task
from trace_tasks_core.draw import Canvas, Look

from .field import ROW, SIDE_OF
from .picture import draw_tangle
from .settings import SETTINGS
from .tangle import Tangle, family_of

TANGLE = Scene("perception", "tangled_lines", {"setting": tuple(SETTINGS)}, described_by_geometry=True)

SIZES = Levels(
    cords=(4, 4, 5, 5, 6, 6, 7, 7, 7, 7),
    length=(7, 10, 12, 16, 22, 35, 59, 104, 115, 138),
    colors=(4, 2, 2, 1, 1, 1, 1, 1, 1, 1),
)
"""`length` is in cells of the honeycomb, which are 92 px wide in a small tangle and 49 px in a large one."""

_SIDES = ("E", "SE", "SW", "W", "NW", "NE")
_KEY = (
    "The cords lie on an unseen honeycomb. A cell is given as (x, y), from the top left. Its sides E, SE, SW, W, NW "
    "and NE lead to (x+2, y), (x+1, y+1), (x-1, y+1), (x-2, y), (x-1, y-1) and (x+1, y-1). Each piece of cord joins "
    "two sides of a cell, and carries on in the cell beyond. Two pieces cross if their sides alternate round the cell, "
    "and the one listed first lies on top."
)


class TangleTask(Task[Tangle]):
    scene = TANGLE

    def draw(self, state: Tangle, look: Look) -> Canvas:
        return draw_tangle(state, look)

    def meaning(self, state: Tangle) -> object:
        cords = [(cord.letter, cord.number, cord.cells, cord.heights) for cord in state.cords]
        marks = [tuple(mark) for mark in (*state.beads, *state.tags, *state.breaks)]
        return tuple(state.field), cords, state.asked, marks, [ring.name for ring in state.rings]

    def family(self, state: Tangle) -> object:
        tips = (0, -1) if state.field.woven else (0,)
        return family_of(state.field, [cord.cells[tip] for cord in state.cords if cord.letter for tip in tips])

    def in_words(self, state: Tangle) -> str:
        """Cell by cell, since telling a cord from end to end would be the working."""
        found: dict[int, list[tuple[str, str]]] = {}
        for cord in state.cords:
            for step, chord in zip(cord.steps(), cord.chords(), strict=True):
                piece = "-".join(_SIDES[side] for side in sorted(chord))
                found.setdefault(cord.cells[step], []).append((cord.heights[step], piece))
            for label, tip, inward in ((cord.letter, 0, 1), (cord.number, -1, -2)) if cord.letter else ():
                side = SIDE_OF[cord.cells[inward] - cord.cells[tip]]
                found[cord.cells[tip]] = [("", f"end {label}, whose cord leaves by side {_SIDES[side]}")]
        lines = [_KEY]
        for cell, pieces in sorted(found.items()):
            lines.append(f"{_spoken(cell)}: {', '.join(piece for _, piece in sorted(pieces, reverse=True))}.")
        return "\n".join(lines + _marks_in_words(state))


def _spoken(cell: int) -> str:
    return f"({cell % ROW}, {cell // ROW})"


def _marks_in_words(tangle: Tangle) -> list[str]:
    marks = []
    for kind, some in (("A {} bead", tangle.beads), ("Tag {}", tangle.tags), ("A break", tangle.breaks)):
        for mark in some:
            cells = tangle.cords[mark.cord].cells
            marks.append((sorted((cells[mark.step], cells[(mark.step + 1) % len(cells)])), kind.format(mark.label)))
    lines = [f"{what} is on the cord between {_spoken(a)} and {_spoken(b)}." for (a, b), what in sorted(marks)]
    circled = sorted(tangle.cell(ring.over) for ring in tangle.rings)
    return lines + [f"The crossing in {_spoken(cell)} is circled." for cell in circled]
