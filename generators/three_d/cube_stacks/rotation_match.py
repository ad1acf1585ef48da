from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, counted, mention, only, tied_best
from trace_tasks_core.draw import Box, Canvas, Look, option_cards

from .cameras import HIGH_CAMERAS, CameraName
from .look_alikes import gap, hands, look_alikes, peaks
from .scene import StacksTask, Stage, stack_in_words
from .stacks import Stack, rise_of, rows_told, square_told, squares, turns

_FEW_OPTIONS = 4
# By the side of the board.
_FOUR_CARD_CANVASES = {3: (1120, 896), 4: (1344, 1120), 5: (1568, 1120), 6: (1568, 1120)}
_EIGHT_CARD_CANVASES = {3: (1120, 1120), 4: (1344, 1344), 5: (1568, 1568), 6: (1568, 1568)}
_PARTS: dict[str, Callable[[Stack], object]] = {
    "the two near edges": lambda stack: (stack[-1], [row[-1] for row in stack]),
    "the two far edges": lambda stack: (stack[0], [row[0] for row in stack]),
    "outer ring only": lambda stack: (stack[0], stack[-1], [(row[0], row[-1]) for row in stack]),
    "outer ring skipped": lambda stack: [row[1:-1] for row in stack[1:-1]],
    "front half only": lambda stack: stack[-(len(stack) // 2) :],
    "back half only": lambda stack: stack[: len(stack) // 2],
    "left half only": lambda stack: [row[: (len(row) + 1) // 2] for row in stack],
    "right half only": lambda stack: [row[len(row) // 2 :] for row in stack],
    "tallest columns only": peaks,
    "footprint only": lambda stack: [height > 0 for height in chain(*stack)],
    "a tally of heights": lambda stack: sorted(chain(*stack)),
}


@dataclass(frozen=True)
class State:
    original: Stack
    options: tuple[Stack, ...]
    camera: CameraName = "low"


def _like(options: tuple[Stack, ...], stack: Stack) -> str:
    poses = turns(stack)
    return only(letter for letter, option in zip(LETTERS, options, strict=False) if option in poses)


def _nearest_miss(state: State, rivals: dict[str, Stack]) -> str:
    """The sentence on the near copy that is most like the original."""
    poses = turns(state.original)
    _, letter, pose = min((gap(pose, rival), letter, pose) for letter, rival in rivals.items() for pose in poses)
    rival = rivals[letter]
    x, y = next((x, y) for x, y in squares(len(pose), len(pose)) if pose[y][x] != rival[y][x])
    return (
        f"The closest of the others, {mention(letter, f'option_{letter}')}, has {counted(rival[y][x], 'cube')} in "
        f"{square_told(x, y)}, where the original, turned to suit it, has {pose[y][x]}."
    )


def _cards(look: Look, state: State) -> tuple[Canvas, Box, list[Box]]:
    """The canvas, the original's card and the options' cards."""
    rng, side = look.layout, len(state.original)
    if len(state.options) > _FEW_OPTIONS:
        canvas = look.canvas(*_EIGHT_CARD_CANVASES[side])
        cells = look.margins(canvas.box, 6, 14).grid(3, 3, 8)
        return canvas, cells.pop(rng.pick((0, 4, 8))), cells
    canvas = look.canvas(*_FOUR_CARD_CANVASES[side])
    cells = look.margins(canvas.box, 6, 14).grid(3, 2, 8)
    spare = cells[rng.pick((0, 2)) :: 3]
    card = look.somewhere(spare[0].union(spare[1]), spare[0].width, spare[0].height)
    return canvas, card, [cell for cell in cells if cell not in spare]


class RotationMatchTask(StacksTask[State]):
    """Among near copies and mirror images, find the stack that is the original with its board turned."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")
    levels = Levels(
        side=(3, 4, 4, 4, 4, 5, 5, 6, 6, 6),
        tallest=(2, 2, 3, 4, 5, 3, 4, 3, 4, 4),
        ring_change=(False,) + (True,) * 9,
        moved=(False,) * 9 + (True,),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        camera = draws.setup.pick(HIGH_CAMERAS)
        originals, options = zip(*look_alikes(draws, camera), strict=True)
        return State(originals[draws.aim_option(len(options))], options, camera)

    def solve(self, state: State, query: str) -> Solution:
        label, mirror = _like(state.options, state.original), _like(state.options, state.original[::-1])
        rivals = dict(zip(LETTERS, state.options, strict=False))
        chosen, _ = rivals.pop(label), rivals.pop(mirror)
        angle = 90 * turns(state.original).index(chosen)
        steps = [
            f"From the back row to the front, the original's column heights are {rows_told(state.original)}.",
            f"Turned {angle}° clockwise from above, they read {rows_told(chosen)}, as in "
            f"{mention(label, f'option_{label}')}.",
            f"Stack {mention(mirror, f'option_{mirror}')} is its mirror image, which no turn gives.",
            _nearest_miss(state, rivals),
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, card, boxes = _cards(look, state)
        theme = look.theme
        canvas.card(card, theme.tint(theme.accent), theme.accent)
        canvas.text("Original", (card.x0 + 14, card.y1 - 22), 22, theme.accent, anchor="lm", bold=True)
        option_cards(canvas, boxes)
        headroom = max(rise_of(pose, state.camera) for option in state.options for pose in turns(option))
        for box, stack in zip((card, *boxes), (state.original, *state.options), strict=True):
            room = Box(box.x0 + 6, box.y0 + 12, box.x1 - 6, box.y1 - 12)
            Stage(canvas, look, room, stack, headroom, camera=state.camera).draw()
        return canvas

    def meaning(self, state: State) -> object:
        return hands(state.original)[0], self.family(state)

    def family(self, state: State) -> object:
        return sorted(hands(option)[0] for option in state.options)

    def options(self, state: State) -> tuple[Stack, ...]:
        return state.options

    def in_words(self, state: State) -> str:
        options = [f"Stack {LETTERS[at]}, in the same order: {rows_told(one)}." for at, one in enumerate(state.options)]
        return "\n".join([f"The original comes first. {stack_in_words(state.original)}", *options])

    def partial(self, state: State, query: str) -> Guesses:
        poses = {letter: turns(option) for letter, option in zip(LETTERS, state.options, strict=False)}
        gaps = {letter: gap(state.original, turned[0]) for letter, turned in poses.items()}
        both_hands = sorted(_like(state.options, hand) for hand in (state.original, state.original[::-1]))

        def matching(see: Callable[[Stack], object]) -> list[str]:
            seen = see(state.original)
            return [letter for letter, turned in poses.items() if seen in map(see, turned)]

        return {name: matching(see) for name, see in _PARTS.items()} | {
            "mirror images allowed": both_hands,
            "the mirror image less alike as drawn": tied_best(both_hands, map(gaps.__getitem__, both_hands)),
            "least alike as drawn": tied_best(gaps, gaps.values()),
            "most alike as drawn": tied_best(gaps, gaps.values(), -1),
        }
