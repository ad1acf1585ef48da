"""State diagrams. Arrows follow the lattice, so none crosses another, and each label sits astride its own arrow."""

from collections.abc import Sequence
from itertools import pairwise

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import Box, Canvas, Look, Point, Segment, along, bearing, distance, polar, rotated
from trace_tasks_core.draw.nodes import NODE_AXES, diagram_canvas, draw_node, draw_tag, edge_colour, hue_of

from .machine import STEPS, Machine

AUTOMATON = Scene("graph", "automaton", axes={**NODE_AXES, "arrow_style": ("straight", "curved")})

_RADIUS = 34
_MARGIN = 122  # room for a loop and its label
_LEAST_STEP = 220
_TRAY = 96
_BEND = 16
_ARROWHEAD = ((0, 0), (7, 18), (0, 14.5), (-7, 18))


def _lattice(site: tuple[int, int], mirror: int, turn: int) -> Point:
    return rotated([(site[0] * mirror / 2, site[1] * 0.866)], turn)[0]


def _arranged(machine: Machine, look: Look, tray: int) -> tuple[Canvas, list[Point], list[Point]]:
    """The canvas, the states' centres, and the directions in which the start state has no neighbour."""
    rng = look.layout
    mirror, choices = rng.pick((1, -1)), []
    for turn in range(0, 360, 30):
        bounds = Box.around(_lattice(site, mirror, turn) for site in machine.sites)
        for width, height in ((672, 672), (896, 672), (1120, 672), (896, 896), (1120, 896), (672, 896), (896, 1120)):
            across, down = (width - 2 * _MARGIN) / bounds.width, (height - 2 * _MARGIN - tray) / bounds.height
            if (step := min(across, down)) >= _LEAST_STEP:
                waste = max(across, down) / step + width * height / 1e6 + 0.4 * (height > width)
                choices.append((waste, turn, width, height, min(across, 1.14 * step), min(down, 1.14 * step), bounds))
    _, turn, width, height, across, down, bounds = rng.pick(sorted(choices)[:8])
    canvas = diagram_canvas(look, width, height)
    room = look.somewhere(Box(0, 0, width, height - tray).inset(_MARGIN), bounds.width * across, bounds.height * down)

    def center(site: tuple[int, int]) -> Point:
        x, y = _lattice(site, mirror, turn)
        return round(room.x0 + (x - bounds.x0) * across), round(room.y0 + (y - bounds.y0) * down)

    x, y = machine.sites[machine.start]
    empty = [center((x + u, y + v)) for u, v in STEPS if (x + u, y + v) not in machine.sites]
    return canvas, [center(site) for site in machine.sites], empty


def _arc(tail: Point, head: Point, bend: float) -> list[Point]:
    """A curve from rim to rim that leaves `bend` degrees to the left of the straight way."""
    way = bearing(tail, head)
    first, last = polar(tail, _RADIUS, way - bend), polar(head, _RADIUS + 1, way + 180 + bend)
    pull = polar(along(first, last), distance(first, last) * bend / 125, way - 90)
    return [along(along(first, pull, step / 10), along(pull, last, step / 10), step / 10) for step in range(11)]


def _loop(center: Point, taken: Sequence[float]) -> list[Point]:
    """A loop in the middle of the widest gap between the state's other arrows."""
    ways = sorted(taken)
    gap, first = max((round(after - before), before) for before, after in pairwise([*ways, ways[0] + 360]))
    outline = [polar((0, -_RADIUS - 27), 27, angle) for angle in range(-126, 127, 18)]
    ends = [polar((0, 0), _RADIUS + 1, side) for side in (-17, 17)]
    return rotated([ends[0], *outline, ends[1]], first + gap / 2, center)


def arrow_paths(
    machine: Machine, centers: Sequence[Point], entry: float, curved: bool
) -> dict[tuple[int, int], list[Point]]:
    """The line of each arrow, by its two states. Its middle point carries the label."""
    pairs = list(dict.fromkeys((state, to) for state, row in enumerate(machine.moves) for to in row))
    paths = {}
    for a, b in pairs:
        if a == b:
            others = [sum(pair) - a for pair in pairs if a in pair and pair != (a, a)]
            taken = [bearing(centers[a], centers[other]) for other in others] + [entry] * (a == machine.start)
            paths[a, b] = _loop(centers[a], taken)
        else:
            paths[a, b] = _arc(centers[a], centers[b], _BEND if (b, a) in pairs else 11 if curved else 0)
    return paths


def draw_machine(machine: Machine, look: Look, *, cards: bool) -> Canvas:
    """Draw the machine, placing `node_<name>`, and with `cards` its words below it, placing `word_<word>`."""
    canvas, centers, empty = _arranged(machine, look, _TRAY * cards)
    start, colour = centers[machine.start], edge_colour(look)
    entry = bearing(start, min(empty))
    paths = arrow_paths(machine, centers, entry, look["arrow_style"] == "curved")
    pieces: list[Segment] = []
    for path in paths.values():
        tip, back = path[-1], along(path[-1], path[-2], 12 / distance(path[-1], path[-2]))
        pieces += pairwise([*path[:-1], back])
        canvas.polygon(
            rotated(_ARROWHEAD, 4 * round(bearing(back, tip) / 4), (round(tip[0]), round(tip[1]))), colour, needed=True
        )
    canvas.lines(pieces, colour, 2.5, needed=True)
    pointer = polar(start, _RADIUS + 62, entry), polar(start, _RADIUS + 1, entry)
    canvas.arrow(*pointer, look.theme.ink, 6, needed=True)
    canvas.place("start_arrow", pointer)
    for (a, b), path in paths.items():
        symbols = ",".join(symbol for symbol, to in zip(machine.alphabet, machine.moves[a], strict=True) if to == b)
        draw_tag(canvas, look, f"label_{machine.names[a]}_{machine.names[b]}", symbols, path[len(path) // 2])
    for state, name in enumerate(machine.names):
        draw_node(canvas, look, name, centers[state], _RADIUS, state, doubled=state in machine.accepting)
    if cards:
        _draw_words(canvas, look, machine.words)
    return canvas


def _draw_words(canvas: Canvas, look: Look, words: Sequence[str]) -> None:
    tray = Box(28, canvas.height - _TRAY, canvas.width - 28, canvas.height - 32)
    tray = look.somewhere(tray, min(tray.width, len(words) * (60 + 20 * len(words[0]))), tray.height)
    boxes = tray.grid(len(words), 1, 12)
    size = min(28, int((boxes[0].width - 16) / max(canvas.measure(word, 1, bold=True) for word in words)))
    for word, box in zip(words, boxes, strict=True):
        canvas.card(box, look.theme.tint(hue_of(look)), hue_of(look))
        canvas.text(word, box.center, size, bold=True)
        canvas.place(f"word_{word}", box)


class MachineTask(Task[Machine]):
    scene = AUTOMATON

    def draw(self, state: Machine, look: Look) -> Canvas:
        return draw_machine(state, look, cards=len(state.words) > 1)

    def meaning(self, state: Machine) -> object:
        digits = str.maketrans(state.alphabet, "012"[: len(state.alphabet)])
        return state.canonical(), sorted(word.translate(digits) for word in state.words)
