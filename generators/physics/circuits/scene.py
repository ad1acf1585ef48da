"""What the questions about a circuit share."""

from collections.abc import Sequence

from trace_tasks_core import Draws, Levels, Scene, Task
from trace_tasks_core.draw import Canvas, Look

from .board import SWITCHES, Circuit, is_tangled, part_id, part_nets
from .diagram import draw_circuit as draw_circuit
from .tangle import Tangle

CIRCUITS = Scene(
    "physics",
    "circuits",
    axes={
        "resistor_symbol": ("zigzag", "box"),
        "paper": ("plain", "card", "squared"),
        "part_colors": ("ink", "color"),
        "lamp_symbol": ("cross",),
        "battery_symbol": ("cells",),
        "crossing": ("straight",),
    },
    higher_axes={
        "paper": ("plain", "card", "squared", "sheet"),
        "part_colors": ("ink", "color", "editor"),
        "lamp_symbol": ("cross", "filament"),
        "battery_symbol": ("cells", "cell"),
        "crossing": ("straight", "straight", "hop"),
    },
    textbook=True,
)

TANGLED_GRIDS = ("20x16", "24x20", "28x24", "32x24", "32x28")
"""Those of levels 6 to 10, in columns and rows of points."""

SNARES = Levels(
    bridge=(False,) * 6 + (True,) * 4,
    shorts=(0, 0, 0, 0, 0, 1, 1, 1, 2, 2),
    open_branches=(0, 0, 0, 0, 0, 1, 1, 2, 2, 3),
)
"""What a tangled grid holds besides series and parallel branches."""


def tangle_of(draws: Draws, grid: tuple[int, int], parts: int) -> Tangle:
    """The level's tangle. It has as many closed switches as open ones, so that each must be looked at."""
    level = draws.level
    return Tangle(*grid, level.loops, parts, level.bridge, level.shorts, level.open_branches, level.open_branches)


def part_ids(positions: list[int]) -> list[str]:
    """The names under which these parts are placed."""
    return [part_id(position) for position in sorted(positions)]


class CircuitTask(Task[Circuit]):
    """A question about one circuit."""

    scene = CIRCUITS
    edition = 2

    def draw(self, state: Circuit, look: Look) -> Canvas:
        return draw_circuit(state, look)

    def prompt_notes(self, state: Circuit) -> Sequence[str]:
        return ["crossings"] * is_tangled(state.columns) + ["switches"] * bool(state.positions(*SWITCHES))

    def in_words(self, state: Circuit) -> str:
        nets, nodes = part_nets(state), dict[int, int]()
        lines = ["A circuit, in which a node is a stretch of joined wire. Its parts, row by row from the top left:"]
        for position in sorted(range(len(state.parts)), key=state.middle):
            part = state.parts[position]
            first, second = (nodes.setdefault(net, len(nodes) + 1) for net in nets[position])
            value = f" of {part.value:g} {'V' if part.kind == 'battery' else 'Ω'}" if part.value else ""
            lines.append(f"{part.kind.replace('_', ' ').capitalize()}{value} between nodes {first} and {second}.")
        return "\n".join(lines)
