from dataclasses import dataclass
from functools import cache

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task
from trace_tasks_core.draw import Box, Canvas, Look, along, distance, on
from trace_tasks_core.lettering import aimed_order

from .folding import SIDES, Edge, Net, edge_ends, glued_to, nets, outline
from .scene import CUBE_NET, Sheet, canvas_for

# For each level: how far round the outline the two glued edges may lie, and the lettered edges.
_LEVELS = (((1, 3), 4), ((3,), 5), ((3, 5), 6), ((5, 7), 7), ((5, 7), 10))


@dataclass(frozen=True)
class State:
    net: Net
    marked: Edge
    lettered: tuple[Edge, ...]


def _apart(net: Net, first: Edge, second: Edge) -> int:
    steps = abs(outline(net).index(first) - outline(net).index(second))
    return min(steps, 14 - steps)


@cache
def _seams(gaps: tuple[int, ...]) -> list[tuple[Net, Edge]]:
    return [(net, edge) for net in nets() for edge in outline(net) if _apart(net, edge, glued_to(net, edge)) in gaps]


def _name(net: Net, edge: Edge) -> str:
    column, row = net[edge.face]
    return f"the {SIDES[edge.side]} side of the square in row {row + 1}, column {column + 1}"


class CubeNetGluedEdgeTask(Task[State]):
    """Find the lettered edge of a net that meets the starred edge when the net is folded into a cube."""

    scene = CUBE_NET
    answer_type = "option_letter"
    annotation_type = "segment"
    reasoning = ("transformation", "topology")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (gaps, count) = draws.setup, _LEVELS[level - 1]
        ((net, marked),) = draws.fair(_seams(gaps), 1, lambda seam: seam)
        right = glued_to(net, marked)
        # Glued edges are always an odd number of edges apart, so such edges come first as the wrong ones.
        wrong = rng.shuffled(edge for edge in outline(net) if edge not in (marked, right))
        wrong.sort(key=lambda edge: (edge.face == marked.face, _apart(net, marked, edge) % 2 == 0))
        return State(net, marked, aimed_order(draws, right, rng.sample(wrong[: count + 1], count - 1)))

    def solve(self, state: State, query: str) -> Solution:
        net, partner = state.net, glued_to(state.net, state.marked)
        letter, between = LETTERS[state.lettered.index(partner)], _apart(net, state.marked, partner) - 1
        way = f"{between} edges lie between them along the outline and pair up with each other"
        steps = [
            f"The starred edge is {_name(net, state.marked)}.",
            f"Folding brings it to {_name(net, partner)}, as {way if between else 'they meet at an inner corner'}.",
            f"That edge has the letter {letter}.",
        ]
        return Solution(letter, f"edge_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, theme = canvas_for(state.net, look), look.theme
        sheet = Sheet(canvas, look, canvas.box.inset(44), state.net, bare=state.marked)
        for letter, edge in zip(LETTERS, state.lettered, strict=False):
            canvas.place(f"edge_{letter}", segment := sheet.segment(edge))
            canvas.disc(along(*segment), 22, theme.panel, theme.ink, 3, needed=True)
            canvas.text(letter, along(*segment), 26, bold=True)
        marked, hue = sheet.segment(state.marked), theme.readable(sheet.hues[1])
        canvas.rect(Box.around(marked, 6), hue, radius=6, needed=True)
        canvas.disc(along(*marked), 24, hue)
        canvas.symbol("★", along(*marked), 38, on(hue), needed=True)
        return canvas

    def meaning(self, state: State) -> object:
        return state.net, state.marked, sorted(state.lettered)

    def family(self, state: State) -> object:
        return state.net, state.marked

    def options(self, state: State) -> str:
        return LETTERS[: len(state.lettered)]

    def partial(self, state: State, query: str) -> Guesses:
        net, edges = state.net, dict(zip(LETTERS, state.lettered, strict=False))
        star = along(*edge_ends(net, state.marked))
        ranked = sorted(edges, key=lambda letter: distance(star, along(*edge_ends(net, edges[letter]))))
        return {
            "the nearest edge": ranked[0],
            "the farthest edge": ranked[-1],
            "three edges along": [letter for letter in edges if _apart(net, state.marked, edges[letter]) == 3],
        }
