"""Throws of dice, and the questions about one colour in a throw."""

from dataclasses import dataclass

from trace_tasks_core import Levels, Stream, Task, listing, require
from trace_tasks_core.draw import Canvas, Look

from .dice import DIE_COLOURS, Die, scatter, scatter_cubes
from .scene import TABLE, draw_table

CUBES = Levels(as_cubes=(False,) * 5 + (True,) * 5)

# The canvases for a throw of fewer than so many dice.
_CANVASES = {
    10: ((672, 448), (672, 672), (896, 448)),
    24: ((896, 672), (896, 896), (1120, 672)),
    64: ((1120, 896), (896, 1120)),
}
_LARGE_CANVASES = ((1120, 1120), (1344, 896))
_ROOM_PER_CUBE = 1.35


@dataclass(frozen=True)
class Throw:
    dice: tuple[Die, ...]
    asked_colour: str
    as_cubes: bool = False

    def asked(self) -> dict[str, int]:
        """The pips of each die of the asked colour, by its placed name."""
        return {f"die_{at}": die.pips for at, die in enumerate(self.dice) if die.colour == self.asked_colour}


def faces_totalling(rng: Stream, count: int, total: int) -> tuple[int, ...]:
    """Random faces of so many dice, which add up to the total."""
    require(count <= total <= 6 * count)
    faces = []
    for others in reversed(range(count)):
        faces.append(rng.integer(max(1, total - 6 * others), min(6, total - others)))
        total -= faces[-1]
    return tuple(faces)


class ThrowTask(Task[Throw]):
    scene = TABLE

    def draw(self, state: Throw, look: Look) -> Canvas:
        count = len(state.dice)
        sizes = next((sizes for limit, sizes in _CANVASES.items() if count < limit), _LARGE_CANVASES)
        canvas = look.canvas(*look.layout.pick(sizes))
        table = look.margins(canvas.box, 8, 28)
        edge = draw_table(canvas, look, table)
        lay, most = (scatter_cubes, round(_ROOM_PER_CUBE * count)) if state.as_cubes else (scatter, count + 1)
        for at, box in enumerate(lay(canvas, look, look.layout, table.inset(16), state.dice, most, edge)):
            canvas.place(f"die_{at}", box)
        return canvas

    def in_words(self, state: Throw) -> str:
        shown = {colour: [die.pips for die in state.dice if die.colour == colour] for colour in DIE_COLOURS}
        lines = [f"{colour.capitalize()}: {listing(faces)}." for colour, faces in shown.items() if faces]
        return "\n".join(["Dice on a table. For each color, the pips on top of each die:", *lines])

    def slots(self, state: Throw) -> dict[str, str]:
        return {"color": state.asked_colour}

    def prompt_notes(self, state: Throw) -> list[str]:
        return ["cubes"] if state.as_cubes else []
