from dataclasses import dataclass
from itertools import combinations

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, listing, only, tied_best
from trace_tasks_core.draw import Canvas, Look, distance

from .folding import Net, corners, fold, negated, nets_with
from .scene import CUBE_NET, draw_net_and_cubes
from .symbols import PLAIN, POINTING, Print, View

# For each level: the longest strips of its nets, its pointing symbols, and how the options branch: into sets of three
# faces, into a view and its mirror image, and into turns of one symbol.
_LEVELS = (
    ((4,), 0, 2, 2, 1),
    ((4,), 1, 1, 2, 2),
    ((4, 3, 2), 1, 1, 2, 3),
    ((4, 3, 2), 2, 2, 2, 2),
    ((3, 2), 3, 2, 2, 2),
)
_PLACES = ("top", "left", "right")


@dataclass(frozen=True)
class State:
    net: Net
    prints: tuple[Print, ...]
    options: tuple[View, ...]

    def corner_of(self, view: View) -> tuple[int, ...]:
        """The faces of the net that have a view's symbols."""
        symbols = [printed.symbol for printed in self.prints]
        return tuple(symbols.index(printed.symbol) for printed in view)

    def fault(self, view: View) -> str:
        """Why the net cannot look like this, or nothing if it can."""
        corner, faces = self.corner_of(view), fold(self.net)
        for a, b in combinations(corner, 2):
            if faces[a].normal == negated(faces[b].normal):
                return f"shows the opposite faces with the {self.prints[a].symbol} and the {self.prints[b].symbol}"
        if corner not in corners(self.net):
            return "has its faces in mirror order"
        needed = zip(corner, _flattened(self.net, corner, view), strict=True)
        return next((f"has the {p.symbol} turned wrongly" for face, p in needed if p != self.prints[face]), "")


def _flattened(net: Net, corner: tuple[int, ...], view: View) -> list[Print]:
    """What must be printed on a corner's faces in the net for them to look like the view."""
    faces, prints = [fold(net)[face] for face in corner], []
    for at, (symbol, turn) in enumerate(view):
        side = faces[at].sides.index(faces[at - 2 + turn % 2].normal) ^ (turn & 2)
        prints.append(Print(symbol, side if symbol in POINTING else 0))
    return prints


def _options(rng: Stream, pointing: int, sets: int, hands: int, turns: int) -> tuple[list[Print], tuple[View, ...]]:
    """Six prints and views of them. All show the first, or else one of two mirror images might have to be right."""
    prints = [Print(symbol, rng.below(4)) for symbol in rng.sample(POINTING, pointing)]
    prints += [Print(symbol, 0) for symbol in rng.sample(PLAIN, 6 - pointing)]
    firsts = [prints[0]._replace(turn=turn) for turn in rng.sample(range(4), turns)] if pointing else prints[:1]
    pairs = [rng.shuffled(pair) for pair in rng.sample(list(combinations(prints[1:], 2)), sets)]
    views = [(first, *pair[::way]) for pair in pairs for way in (1, -1)[:hands] for first in firsts]
    return prints, tuple(rng.shuffled(view[(top := rng.below(3)) :] + view[:top] for view in views))


class CubeNetFoldedCubeTask(Task[State]):
    """Pick the one drawn cube that a net with a symbol on each face folds into."""

    scene = CUBE_NET
    answer_type = "option_letter"
    annotation_type = "bbox_map"
    roles = ("cube", *(f"{place}_face" for place in _PLACES))
    reasoning = ("transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        strips, *branching = _LEVELS[level - 1]
        net, (prints, options) = draws.setup.pick(nets_with(strips)), draws.once(_options, *branching)
        view, corner = options[draws.aim_option(len(options))], draws.answer.pick(corners(net))
        shown, symbols = dict(zip(corner, _flattened(net, corner, view), strict=True)), [p.symbol for p in view]
        hidden = draws.answer.deal([printed for printed in prints if printed.symbol not in symbols])
        return State(net, tuple(shown.get(face) or next(hidden) for face in range(6)), options)

    def solve(self, state: State, query: str) -> Solution:
        faults = dict(zip(LETTERS, map(state.fault, state.options), strict=False))
        letter = only(letter for letter in faults if not faults[letter])
        view = state.options[LETTERS.index(letter)]
        seen = listing(f"the {printed.symbol} on the {place}" for printed, place in zip(view, _PLACES, strict=True))
        steps = [
            f"Against the folded net, {'; '.join(f'{k} {fault}' for k, fault in faults.items() if fault)}.",
            f"The cube can be held with {seen}, just as in {letter}.",
        ]
        proof = [f"option_{letter}", *(f"face_{face}" for face in state.corner_of(view))]
        return Solution(letter, dict(zip(self.roles, proof, strict=True)), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_net_and_cubes(state.net, state.prints, state.options, look)

    def meaning(self, state: State) -> object:
        return state.net, state.prints

    def options(self, state: State) -> tuple[View, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        views = dict(zip(LETTERS, state.options, strict=False))
        squares = {letter: [state.net[face] for face in state.corner_of(view)] for letter, view in views.items()}
        joins = {k: sum(distance(a, b) == 1 for a, b in combinations(squares[k], 2)) for k in views}
        return {
            "opposite faces only": [k for k, view in views.items() if "opposite" not in state.fault(view)],
            "symbols' directions ignored": [k for k in views if state.corner_of(views[k]) in corners(state.net)],
            "most faces that touch in the net": tied_best(joins, joins.values()),
        }
