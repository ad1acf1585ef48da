"""State diagrams. Each label sits astride its own arrow, and from level 6 the arrows cross."""

from collections.abc import Sequence

from trace_tasks_core import Scene, Task, listing
from trace_tasks_core.draw import Box, Canvas, Look
from trace_tasks_core.draw.nodes import HIGHER_NODE_AXES, NODE_AXES, draw_node, draw_tag, edge_colour, hue_of

from .arrows import draw_arrows, draw_pointer
from .machine import Machine
from .ring import ring_diagram
from .routed import ARROW_STYLES, routed_diagram
from .tidy import arrow_paths as arrow_paths
from .tidy import tidy_diagram

# An accepting state has a double ring, which a square tile cannot show.
_ROUND_NODES = tuple(style for style in HIGHER_NODE_AXES["node_style"] if style != "tile")

AUTOMATON = Scene(
    "graph",
    "automaton",
    axes={**NODE_AXES, "arrow_style": ("straight", "curved")},
    higher_axes={**HIGHER_NODE_AXES, "node_style": _ROUND_NODES, "arrow_style": tuple(ARROW_STYLES)},
    textbook=True,
)

_DIAGRAMS = {"lattice": tidy_diagram, "ring": ring_diagram, "routed": routed_diagram, "wavy": routed_diagram}
_TRAY = 96


def draw_machine(machine: Machine, look: Look, *, cards: bool) -> Canvas:
    """Draw the machine, placing `node_<name>`, and with `cards` its words below it, placing `word_<word>`."""
    diagram, names = _DIAGRAMS[machine.wiring](machine, look, _TRAY * cards), machine.names
    canvas = diagram.canvas
    draw_arrows(canvas, diagram.paths.values(), edge_colour(look), diagram.line_width)
    draw_pointer(diagram, machine.start)
    for (a, b), at in diagram.labels.items():
        symbols = ",".join(symbol for symbol, to in machine.exits(a) if to == b)
        draw_tag(canvas, look, f"label_{names[a]}_{names[b]}", symbols, at, diagram.label_size)
    for state, (name, center) in enumerate(zip(names, diagram.centers, strict=True)):
        # A tangle's states may be numbered along its shortest way, which their colours must not show.
        shade = state if machine.wiring == "lattice" else int(name[1:])
        draw_node(canvas, look, name, center, diagram.radius, shade, doubled=state in machine.accepting)
    if cards:
        _draw_words(canvas, look, machine.words)
    return canvas


def _draw_words(canvas: Canvas, look: Look, words: Sequence[str]) -> None:
    tray = Box(28, canvas.height - _TRAY, canvas.width - 28, canvas.height - 32)
    tray = look.somewhere(tray, min(tray.width, len(words) * (60 + 20 * len(words[0]))), tray.height)
    boxes = tray.grid(len(words), 1, 12)
    size = min(28, int((boxes[0].width - 16) / max(canvas.measure(word, 1, bold=True) for word in words)))
    theme, hue = look.theme, hue_of(look)
    fill, border = (theme.panel, theme.ink) if theme.textbook else (theme.tint(hue), hue)
    for word, box in zip(words, boxes, strict=True):
        canvas.card(box, fill, border)
        canvas.text(word, box.center, size, bold=True)
        canvas.place(f"word_{word}", box)


def _has_cards(machine: Machine) -> bool:
    """A single word is given in the prompt."""
    return len(machine.words) > 1


class MachineTask(Task[Machine]):
    scene = AUTOMATON
    edition = 2

    def draw(self, state: Machine, look: Look) -> Canvas:
        return draw_machine(state, look, cards=_has_cards(state))

    def meaning(self, state: Machine) -> object:
        digits = str.maketrans(state.alphabet, "012"[: len(state.alphabet)])
        return state.canonical(), sorted(word.translate(digits) for word in state.words)

    def prompt_notes(self, state: Machine) -> Sequence[str]:
        return () if state.wiring == "lattice" else ("crossings",)

    def in_words(self, state: Machine) -> str:
        names = state.names
        accepting = listing(names[end] for end in state.in_order(state.accepting))
        lines = [f"A state diagram whose start state is {names[state.start]}.", f"Accepting states: {accepting}."]
        for source in state.in_order(range(len(names))):
            moves = listing(f"{symbol} leads to {names[to]}" for symbol, to in state.exits(source))
            lines.append(f"From {names[source]}, {moves}.")
        if _has_cards(state):
            lines.append(f"The cards show the words {listing(state.words)}.")
        return "\n".join(lines)
