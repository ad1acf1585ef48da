from collections import Counter
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, listing, only, tied_best
from trace_tasks_core.draw import Canvas, Look, option_cards

from .field import Icon, icon_kinds
from .scene import FIELD, draw_board, put_icon

# For each level: the columns and rows of cards, how many attributes vary, and the colors or shapes if they do.
_LEVELS = ((4, 2, 2, 2), (4, 3, 3, 2), (4, 4, 3, 3), (5, 4, 4, 3), (6, 4, 4, 3))
_CANVASES = {7: (896, 448), 11: (896, 672), 15: (896, 896), 19: (1120, 896), 23: (1120, 896)}


@dataclass(frozen=True)
class State:
    icons: tuple[Icon, ...]
    columns: int


def _without(icon: Icon, attribute: int) -> tuple[str, ...]:
    return icon[:attribute] + icon[attribute + 1 :]


class ShapeFieldUnpairedIconTask(Task[State]):
    """Find the one icon that has no identical partner, among pairs that differ in as little as one attribute."""

    scene = FIELD
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("matching", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (columns, rows, varying, variety), rng = _LEVELS[level - 1], draws.setup
        varied = rng.sample(range(4), varying)
        size, pattern, color, shape = ((2, 2, variety, variety)[at] if at in varied else 1 for at in range(4))
        kinds = rng.shuffled(icon_kinds(rng, (size, pattern, color, shape)))
        # For each attribute, some pair differs from the lone icon in that alone, so none can be overlooked.
        # A decoy gets such near misses too, or the lone icon would be the one that most others resemble.
        near = [
            next(kind for kind in kinds if kind != model and _without(kind, at) == _without(model, at))
            for model in kinds[:2]
            for at in varied
        ]
        lone, *paired = list(dict.fromkeys([*kinds[:2], *near, *kinds]))[: columns * rows // 2]
        icons = [lone, *rng.shuffled(paired * 2)]
        wanted = draws.aim_option(len(icons))
        icons[0], icons[wanted] = icons[wanted], lone
        return State(tuple(icons), columns)

    def solve(self, state: State, query: str) -> Solution:
        letters: dict[Icon, list[str]] = {}
        for letter, icon in zip(LETTERS, state.icons, strict=False):
            letters.setdefault(icon, []).append(letter)
        icon, (letter,) = only(item for item in letters.items() if len(item[1]) == 1)
        pairs = listing(" with ".join(pair) for pair in letters.values() if len(pair) == 2)
        steps = [f"The identical pairs are {pairs}.", f"That leaves {letter}, the only {icon}."]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        count = len(state.icons)
        (width, height), columns, rows = _CANVASES[count], state.columns, (count + 1) // state.columns
        if look.layout.chance(0.35):
            width, height, columns, rows = height, width, rows, columns
        canvas = look.canvas(width, height)
        boxes = draw_board(canvas, look).grid(columns, rows, look.layout.integer(8, 16))
        del boxes[look.layout.below(len(boxes))]
        option_cards(canvas, boxes)
        for box, icon in zip(boxes, state.icons, strict=True):
            room = box._replace(x0=box.x0 + 14, y0=box.y0 + 22)
            put_icon(canvas, look, icon, room.center, min(room.width, room.height) * 0.41)
        return canvas

    def meaning(self, state: State) -> object:
        return sorted(map(tuple, state.icons))

    def options(self, state: State) -> str:
        return LETTERS[: len(state.icons)]

    def partial(self, state: State, query: str) -> Guesses:
        guesses = {}
        for at, attribute in enumerate(Icon._fields):
            seen = [_without(icon, at) for icon in state.icons]
            counts = Counter(seen)
            guesses[f"{attribute} ignored"] = [LETTERS[at] for at, kind in enumerate(seen) if counts[kind] % 2]
        misses = [sum(len(set(icon) - set(other)) == 1 for other in state.icons) for icon in state.icons]
        return guesses | {"most near misses": tied_best(LETTERS, misses)}
