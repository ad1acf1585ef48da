from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter

from trace_tasks_core import (
    LETTERS,
    Draws,
    Foil,
    Guesses,
    Levels,
    Solution,
    Task,
    listing,
    mention,
    only,
    require,
    tied_best,
)
from trace_tasks_core.draw import Canvas, Look, distance

from .cube_options import handed_options, symbol_options
from .folding import SIDES, Net, corners, fold, negated
from .handed import HANDED, TOOLS, mirrored
from .scene import CUBE_NET, TILTS, draw_net_and_cubes, net_in_words, pick_net, pick_tilt
from .symbols import PLAIN, Print, View

_PLACES = ("top", "left", "right")
_POINTING = "A tool points away from its handle, and any other symbol towards its own top."
_TOUCHING = "only faces that touch in the net, and the most of them"


@dataclass(frozen=True)
class State:
    net: Net
    prints: tuple[Print, ...]
    options: tuple[View, ...]
    tilt: int = 0

    def corner_of(self, view: View) -> tuple[int, ...]:
        """The faces of the net that have a view's symbols."""
        symbols = [printed.symbol for printed in self.prints]
        return tuple(symbols.index(printed.symbol) for printed in view)

    def fault(self, view: View) -> str:
        """Why the net cannot look like this, or nothing if it can."""
        corner, faces = self.corner_of(view), fold(self.net)
        for a, b in combinations(corner, 2):
            if faces[a].normal == negated(faces[b].normal):
                return f"shows the {self.prints[a].symbol} and the {self.prints[b].symbol}, which are opposite"
        if corner not in corners(self.net):
            return "has its faces in mirror order"
        needed = zip(corner, _flattened(self.net, corner, view), strict=True)
        return next((f"has the {p.symbol} turned wrongly" for face, p in needed if p != self.prints[face]), "")


def _flattened(net: Net, corner: tuple[int, ...], view: View) -> list[Print]:
    """What must be printed on a corner's faces in the net for them to look like the view."""
    faces, prints = [fold(net)[face] for face in corner], []
    for at, (symbol, turn) in enumerate(view):
        side = faces[at].sides.index(faces[at - 2 + turn % 2].normal) ^ (turn & 2)
        prints.append(Print(symbol, 0 if symbol in PLAIN else side))
    return prints


def _seen(view: View, at: int) -> str:
    """One face of a view in words."""
    symbol, turn = view[at]
    way = f" pointing {'towards' if turn < 2 else 'away from'} the {_PLACES[at - 2 + turn % 2]} face"
    return f"the {symbol} on the {_PLACES[at]}{'' if symbol in PLAIN else way}"


def _ruled_out(faults: dict[str, str]) -> str:
    """The wrong options, with those that share a fault together."""
    clauses = []
    for fault in filter(None, dict.fromkeys(faults.values())):
        letters = [letter for letter in faults if faults[letter] == fault]
        clauses.append(f"{'each of ' if len(letters) > 1 else ''}{listing(letters)} {fault}")
    return "; ".join(clauses)


def _passes(state: State, view: View, places: Sequence[int]) -> bool:
    """Whether a view passes when only some of its places are held against the net."""
    faces, checked = state.corner_of(view), itemgetter(*places)
    fitting = (corner for corner in corners(state.net) if checked(corner) == checked(faces))
    flattened = (_flattened(state.net, corner, view) for corner in fitting)
    return any(all(prints[at] == state.prints[faces[at]] for at in places) for prints in flattened)


def _survivors(state: State, checked: Callable[[View], list[int]]) -> list[str]:
    return [k for k, view in zip(LETTERS, state.options, strict=False) if _passes(state, view, checked(view))]


def _joins(state: State, view: View) -> list[tuple[int, int]]:
    """The pairs of a view's places whose faces touch in the net."""
    squares = [state.net[face] for face in state.corner_of(view)]
    return [(a, b) for a, b in combinations(range(3), 2) if distance(squares[a], squares[b]) == 1]


def _blurred(state: State, blur: Callable[[str], str]) -> list[str]:
    """The options that pass when symbols are told apart only by what `blur` leaves of their names."""
    names, turns = [blur(p.symbol) for p in state.prints], [p.turn for p in state.prints]
    named = {corner: [names[face] for face in corner] for corner in corners(state.net)}

    def passes(view: View) -> bool:
        seen = [blur(printed.symbol) for printed in view]
        fitting = (corner for corner in named if named[corner] == seen)
        return any([p.turn for p in _flattened(state.net, c, view)] == [turns[face] for face in c] for c in fitting)

    return [letter for letter, view in zip(LETTERS, state.options, strict=False) if passes(view)]


def _confusions(state: State) -> dict[str, list[str]]:
    if state.prints[0].symbol not in HANDED:
        return {}
    return {
        "mirror images confused": _blurred(state, lambda symbol: symbol.removeprefix(mirrored(""))),
        "only the hands told apart": _blurred(state, lambda symbol: "left" if mirrored("") in symbol else "right"),
    }


class CubeNetFoldedCubeTask(Task[State]):
    """Pick the one drawn cube that a net with a symbol on each face folds into."""

    scene = CUBE_NET
    answer_type = "option_letter"
    annotation_type = "bbox_map"
    roles = ("cube", *(f"{place}_face" for place in _PLACES))
    reasoning = ("transformation", "matching")
    # Handed symbols are letters, or tools with up to `teeth`. With other symbols, of which some are `pointing`, the
    # options branch into `face_sets`, into the `orders` of their faces, and into `turns` of one symbol.
    levels = TILTS | Levels(
        shortest_strip=(4, 4, 2, 2, 2, 2, 2, 2, 2, 2),
        longest_strip=(4, 4, 4, 4, 3, 4, 4, 3, 3, 3),
        pointing=(0, 1, 1, 2, 3, 3, 3, 3, 3, 3),
        face_sets=(2, 1, 1, 4, 4, 4, 4, 4, 4, 4),
        orders=(2, 2, 2, 1, 1, 1, 1, 1, 1, 1),
        turns=(1, 2, 3, 2, 2, 2, 2, 2, 2, 2),
        handed=(False,) * 5 + (True,) * 5,
        teeth=(0, 0, 0, 0, 0, 0, 4, 6, 8, 9),
    )
    foils = (Foil(_TOUCHING, share=0.65, since=6),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        net, plan = pick_net(draws), draws.level
        if plan.handed:
            prints, options = draws.once(handed_options, plan.teeth)
        else:
            prints, options = draws.once(symbol_options, plan.pointing, plan.face_sets, plan.orders, plan.turns)
        require(4 <= len(options) <= 8)
        view, corner = options[draws.aim_option(len(options))], draws.answer.pick(corners(net))
        shown, symbols = dict(zip(corner, _flattened(net, corner, view), strict=True)), [p.symbol for p in view]
        hidden = draws.answer.deal([printed for printed in prints if printed.symbol not in symbols])
        return State(net, tuple(shown.get(face) or next(hidden) for face in range(6)), options, pick_tilt(draws))

    def solve(self, state: State, query: str) -> Solution:
        faults = dict(zip(LETTERS, map(state.fault, state.options), strict=False))
        letter = only(letter for letter in faults if not faults[letter])
        view = state.options[LETTERS.index(letter)]
        faces = [f"face_{face}" for face in state.corner_of(view)]
        meeting = listing(mention(f"the {printed.symbol}", face) for printed, face in zip(view, faces, strict=True))
        steps = [
            f"When the net is folded, {meeting} run counterclockwise round one corner.",
            f"The cube can be held with {listing(_seen(view, at) for at in range(3))}.",
            f"That is what {mention(letter, f'option_{letter}')} shows.",
            f"Of the others, {_ruled_out(faults)}.",
        ]
        return Solution(letter, dict(zip(self.roles, [f"option_{letter}", *faces], strict=True)), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_net_and_cubes(state.net, state.prints, state.options, look, state.tilt)

    def in_words(self, state: State) -> str:
        contents = [f"the {s}" if s in PLAIN else f"the {s}, pointing to the {SIDES[turn]}" for s, turn in state.prints]
        lines = [net_in_words(state.net, contents, state.tilt), "Each lettered cube shows three faces."]
        for letter, view in zip(LETTERS, state.options, strict=False):
            lines.append(f"{letter}: {listing(_seen(view, at) for at in range(3))}.")
        return "\n".join([*lines, _POINTING] if state.prints[0].symbol in HANDED else lines)

    def prompt_notes(self, state: State) -> list[str]:
        symbol = state.prints[0].symbol
        return ["teeth" if symbol.endswith(TOOLS) else "handed"] if symbol in HANDED else []

    def meaning(self, state: State) -> object:
        return state.net, state.prints

    def options(self, state: State) -> tuple[View, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        views = dict(zip(LETTERS, state.options, strict=False))
        joins = {letter: _joins(state, view) for letter, view in views.items()}
        unrefuted = [k for k, view in views.items() if all(_passes(state, view, pair) for pair in joins[k])]
        shown = [printed.symbol for view in state.options for printed in view]

        def commonest(view: View) -> list[int]:
            return sorted(range(3), key=lambda at: (-shown.count(view[at].symbol), view[at].symbol))[:2]

        def with_next(view: View) -> list[int]:
            return [commonest(view)[0], (commonest(view)[0] + 1) % 3]

        return {
            "opposite faces only": [k for k, view in views.items() if "opposite" not in state.fault(view)],
            "symbols' directions ignored": [k for k in views if state.corner_of(views[k]) in corners(state.net)],
            "most faces that touch in the net": tied_best(joins, map(len, joins.values())),
            _TOUCHING: tied_best(unrefuted, (len(joins[k]) for k in unrefuted)),
            "the top and left faces only": _survivors(state, lambda view: [0, 1]),
            "the two commonest symbols only": _survivors(state, commonest),
            "the commonest symbol and the next face only": _survivors(state, with_next),
        } | _confusions(state)
