from dataclasses import dataclass
from functools import cache

from trace_tasks_core import LETTERS, Draws, Foil, Guesses, Levels, Solution, Task, listing, mention
from trace_tasks_core.draw import Box, Canvas, Look, along, distance, on
from trace_tasks_core.lettering import aimed_order

from .folding import SIDES, Edge, Net, edge_ends, glued_to, nets, outline
from .scene import CUBE_NET, TILTS, Sheet, canvas_for, extent, net_in_words, pick_tilt, square_name
from .threads import TAG_BAND, Threads

_TAG, _MARGIN = 22, 130


@dataclass(frozen=True)
class State:
    """With `bends`, the star and the letters are tags on threads that bend about so many times."""

    net: Net
    marked: Edge
    lettered: tuple[Edge, ...]
    bends: int = 0
    tilt: int = 0

    def letters(self) -> dict[Edge, str]:
        return dict(zip(self.lettered, LETTERS, strict=False))


def _apart(net: Net, first: Edge, second: Edge) -> int:
    steps = abs(outline(net).index(first) - outline(net).index(second))
    return min(steps, 14 - steps)


@cache
def _seams(least: int, most: int) -> list[tuple[Net, Edge]]:
    edges = ((net, edge) for net in nets() for edge in outline(net))
    return [(net, edge) for net, edge in edges if least <= _apart(net, edge, glued_to(net, edge)) <= most]


def _name(net: Net, edge: Edge) -> str:
    return f"the {SIDES[edge.side]} side of {square_name(net, edge.face)}"


class CubeNetGluedEdgeTask(Task[State]):
    """Find the lettered edge of a net that meets the starred edge when the net is folded into a cube."""

    scene = CUBE_NET
    answer_type = "option_letter"
    annotation_type = "segment"
    reasoning = ("transformation", "topology")
    levels = TILTS | Levels(
        least_apart=(1, 3, 3, 5, 5, 3, 3, 3, 3, 3),
        most_apart=(3, 3, 5, 7, 7, 7, 7, 7, 7, 7),
        letters=(4, 5, 6, 7, 10, 6, 8, 11, 13, 13),
        bends=(0, 0, 0, 0, 0, 2, 4, 6, 8, 11),
    )
    foils = (Foil("the right square, any side", share=0.8),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, count = draws.setup, draws.level.letters
        ((net, marked),) = draws.fair(_seams(draws.level.least_apart, draws.level.most_apart), 1, lambda seam: seam)
        right = glued_to(net, marked)
        # Glued edges are always an odd number of edges apart, so such edges come first as the wrong ones.
        wrong = rng.shuffled(edge for edge in outline(net) if edge not in (marked, right))
        wrong.sort(key=lambda edge: (edge.face == marked.face, _apart(net, marked, edge) % 2 == 0))
        lettered = aimed_order(draws, right, rng.sample(wrong[: count + 1], count - 1))
        return State(net, marked, lettered, draws.level.bends, pick_tilt(draws))

    def solve(self, state: State, query: str) -> Solution:
        net, partner, letters = state.net, glued_to(state.net, state.marked), state.letters()
        letter, between = letters.pop(partner), _apart(net, state.marked, partner) - 1
        rival = min(letters, key=lambda edge: (_apart(net, partner, edge), edge))
        way = f"{between} edges lie between them along the outline and pair up with each other"
        starred = "The star's thread leads to" if state.bends else "The starred edge is"
        reached = mention(_name(net, partner), f"edge_{letter}")
        other = mention(letters[rival], f"edge_{letters[rival]}")
        tag = mention(letter, f"tag_{letter}")
        steps = [
            f"{starred} {mention(_name(net, state.marked), 'starred_edge')}.",
            f"Folding brings it to {reached}, as {way if between else 'they meet at an inner corner'}.",
            f"The thread from that edge leads to {tag}." if state.bends else f"That edge has the letter {letter}.",
            f"The closest rival, {other}, meets {_name(net, glued_to(net, rival))} instead.",
        ]
        return Solution(letter, f"edge_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        theme, (columns, rows), letters = look.theme, extent(state.net), state.letters()
        if state.bends:
            canvas = look.canvas(*((1568, 1344) if columns > rows else (1344, 1568)))
            room = canvas.box.inset(*((_MARGIN, TAG_BAND) if columns > rows else (TAG_BAND, _MARGIN)))
        else:
            canvas = canvas_for(state.net, look)
            room = canvas.box.inset(44)
        sheet = Sheet(canvas, look, room, state.net, bare=state.marked, tilt=state.tilt, dashed=bool(state.bends))
        edges, hue = sorted([state.marked, *letters]), sheet.inks[1]
        spots = [along(*sheet.segment(edge)) for edge in edges]
        if state.bends:
            canvas.line(*sheet.segment(state.marked), theme.ink, 4, needed=True)
            threads = Threads(canvas, look.layout.fork("threads"), spots)
            threads.draw(state.bends, theme.line if theme.textbook else hue)
            spots = threads.tags
            for edge, spot in zip(edges, spots, strict=True):
                canvas.place(f"tag_{letters.get(edge, 'star')}", Box.at(spot, 2 * _TAG))
        else:
            canvas.line(*sheet.segment(state.marked), hue, 12, needed=True)
        for edge, spot in zip(edges, spots, strict=True):
            canvas.place(f"edge_{letters[edge]}" if edge in letters else "starred_edge", sheet.segment(edge))
            if edge in letters:
                canvas.disc(spot, _TAG, theme.panel, theme.ink, 3, needed=True)
                canvas.text(letters[edge], spot, 26, bold=True)
            else:
                canvas.disc(spot, _TAG + 2, hue)
                canvas.symbol("★", spot, 38, on(hue), needed=True)
        return canvas

    def in_words(self, state: State) -> str:
        signs, contents = state.letters() | {state.marked: "the star"}, []
        tie = "tied to" if state.bends else "on"
        for face in range(6):
            edges = sorted(edge for edge in signs if edge.face == face)
            contents.append(listing((f"{signs[edge]} {tie} its {SIDES[edge.side]} side" for edge in edges), "no label"))
        return net_in_words(state.net, contents, state.tilt)

    def prompt_notes(self, state: State) -> list[str]:
        return ["threads" if state.bends else "labels"]

    def meaning(self, state: State) -> object:
        return state.net, state.marked, sorted(state.lettered)

    def family(self, state: State) -> object:
        return state.net, state.marked

    def options(self, state: State) -> str:
        return LETTERS[: len(state.lettered)]

    def partial(self, state: State, query: str) -> Guesses:
        net, marked, edges = state.net, state.marked, dict(zip(LETTERS, state.lettered, strict=False))
        star, faces = along(*edge_ends(net, marked)), [edge.face for edge in state.lettered]
        ranked = sorted(edges, key=lambda letter: distance(star, along(*edge_ends(net, edges[letter]))))
        odd = [letter for letter, edge in edges.items() if _apart(net, marked, edge) % 2]
        distant = [letter for letter in odd if distance(net[marked.face], net[edges[letter].face]) > 1]
        return {
            "the nearest edge": ranked[0],
            "the farthest edge": ranked[-1],
            "three edges along": [letter for letter in edges if _apart(net, marked, edges[letter]) == 3],
            "an odd number along, on no neighbour": distant,
            "the same, and facing as the star does": [k for k in distant if edges[k].side == marked.side] or distant,
            "the same, and sharing a square": [k for k in distant if faces.count(edges[k].face) > 1] or distant,
            "the right square, any side": [k for k in edges if edges[k].face == glued_to(net, marked).face],
        }
