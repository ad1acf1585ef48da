from dataclasses import dataclass
from itertools import chain, product
from operator import sub

from trace_tasks_core import LETTERS, Draws, Guesses, Reject, Solution, Stream, Task, listing, only
from trace_tasks_core.draw import Box, Canvas, Look, option_cards

from .scene import CUBE_STACKS, Stage
from .stacks import Stack, in_plain_view, rise_of, rows_told, turns, with_height

# For each level: the board's side, the tallest column, and the cubes.
_LEVELS = ((3, 2, 5), (3, 3, 7), (3, 3, 10), (3, 3, 13), (4, 3, 17))


@dataclass(frozen=True)
class State:
    original: Stack
    options: tuple[Stack, ...]


def _hands(stack: Stack) -> list[Stack]:
    """The shape of a stack and of its mirror image, however they are turned and wherever they stand on the board."""
    for _ in range(2):
        used = [index for index, row in enumerate(stack) if any(row)]
        stack = tuple(zip(*stack[used[0] : used[-1] + 1], strict=True))
    return [min(turns(stack)), min(turns(stack[::-1]))]


def _poses(stack: Stack) -> list[list[Stack]]:
    """The turns that show all of a lopsided stack, and those of its mirror image. Empty unless each has two."""
    poses = []
    for hand in (stack, stack[::-1]):
        poses.append([pose for pose in dict.fromkeys(turns(hand)) if in_plain_view(pose)])
        if len(poses[-1]) < 2:
            return []
    return poses if len(set(_hands(stack))) == 2 else []


def _mound(rng: Stream, side: int, tallest: int, cubes: int) -> Stack:
    """Cubes dropped mostly near the middle, where they hide the least whichever way the board is turned."""
    rows = [[0] * side for _ in range(side)]
    while cubes:
        x, y = rng.below(side), rng.below(side)
        if rows[y][x] < tallest - (x in (0, side - 1) or y in (0, side - 1)) * rng.chance(0.7):
            rows[y][x], cubes = rows[y][x] + 1, cubes - 1
    return tuple(map(tuple, rows))


def _gap(first: Stack, second: Stack) -> int:
    """How unlike two stacks are as they are drawn."""
    return sum(map(abs, map(sub, chain(*first), chain(*second))))


def _lead(pairs: list[list[Stack]], *rivals: int) -> int:
    """How much oftener an original looks more like its own option than like a rival, than the other way around.

    Each pair is an option and its original. Rival 1 is the option's mirror image, and 2 and 3 are the near copies.
    """
    leads = [_gap(seen, pairs[at ^ by][0]) - _gap(seen, own) for at, (own, seen) in enumerate(pairs) for by in rivals]
    return sum((lead > 0) - (lead < 0) for lead in leads)


def _like(options: tuple[Stack, ...], stack: Stack) -> str:
    return only(letter for letter, option in zip(LETTERS, options, strict=False) if option in turns(stack))


class RotationMatchTask(Task[State]):
    """Among near copies and mirror images, find the stack that is the original with its board turned."""

    scene = CUBE_STACKS
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (side, tallest, cubes), rng = _LEVELS[level - 1], draws.setup
        while not (poses := _poses(first := _mound(rng, side, tallest, cubes))):
            pass
        hands = _hands(first)
        for x, y, u, v in rng.deal(list(product(range(side), repeat=4))):
            if first[y][x] and first[v][u] < tallest and abs(x - u) + abs(y - v) == 1:
                second = with_height(with_height(first, x, y, first[y][x] - 1), u, v, first[v][u] + 1)
                others = _hands(second)
                if others[0] not in hands and draws.belongs(sorted(hands + others)) and (more := _poses(second)):
                    # An original is never posed like its own option, so left to chance it would look least like it.
                    for _ in range(8):
                        pairs = [rng.sample(views, 2) for views in poses + more]
                        if _lead(pairs, 1) >= 0 and _lead(pairs, 2, 3) >= -2:
                            pairs = rng.shuffled(pairs)
                            return State(pairs[draws.aim_option(4)][1], tuple(pair[0] for pair in pairs))
        raise Reject

    def solve(self, state: State, query: str) -> Solution:
        label, mirror = _like(state.options, state.original), _like(state.options, state.original[::-1])
        chosen = state.options[LETTERS.index(label)]
        angle = 90 * turns(state.original).index(chosen)
        others = listing(letter for letter in "ABCD" if letter not in (label, mirror))
        steps = [
            f"From the back row to the front, the original's column heights are {rows_told(state.original)}.",
            f"Turned {angle}° clockwise from above, they read {rows_told(chosen)}, as in {label}.",
            f"Stack {mirror} is a mirror image, and {others} have a cube in another place.",
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, theme = look.layout, look.theme
        canvas = look.canvas(*rng.pick(((1344, 1120), (1120, 896))[: 5 - len(state.original)]))
        cells = look.margins(canvas.box, 6, 14).grid(3, 2, 8)
        spare = cells[rng.pick((0, 2)) :: 3]
        card = look.somewhere(spare[0].union(spare[1]), spare[0].width, spare[0].height)
        canvas.card(card, theme.tint(theme.accent), theme.accent)
        canvas.text("Original", (card.x0 + 16, card.y1 - 24), 22, theme.accent, anchor="lm", bold=True)
        boxes = [cell for cell in cells if cell not in spare]
        option_cards(canvas, boxes)
        headroom = max(rise_of(pose) for option in state.options for pose in turns(option) if in_plain_view(pose))
        for box, stack in zip((card, *boxes), (state.original, *state.options), strict=True):
            Stage(canvas, look, Box(box.x0 + 6, box.y0 + 18, box.x1 - 6, box.y1 - 12), stack, headroom).draw()
        return canvas

    def meaning(self, state: State) -> object:
        return _hands(state.original)[0], self.family(state)

    def family(self, state: State) -> object:
        return sorted(_hands(option)[0] for option in state.options)

    def options(self, state: State) -> tuple[Stack, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        gaps = {letter: _gap(state.original, option) for letter, option in zip(LETTERS, state.options, strict=False)}
        hands = sorted(_like(state.options, hand) for hand in (state.original, state.original[::-1]))
        return {
            "mirror images allowed": hands,
            "the mirror image less alike as drawn": max(hands, key=gaps.__getitem__),
            "least alike as drawn": max(gaps, key=gaps.__getitem__),
        }
