from collections.abc import Callable
from functools import cache
from itertools import combinations, pairwise

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, counted, listing, require
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Colour, Look, Segment, bearing, distance, mix, polar

from .board import seen_board
from .layout import Layout
from .pieces import STAR, Piece
from .scene import Table, TableTask, family_of, place

_TALLEST, _THICKEST = 3.3, 0.4
_TRIES = 40
_SEAM = range(-84, 85, 21)  # bearings from the side that faces the viewer


@cache
def _subsets(count: int) -> list[tuple[str, ...]]:
    """Every choice from the first letters, the empty one too."""
    return [chosen for size in range(count + 1) for chosen in combinations(LETTERS[:count], size)]


def _with_chips(stack: Piece, chips: int) -> Piece:
    return stack._replace(chips=chips, height=round(stack.height / stack.chips * chips, 3))


class EqualStacksTask(TableTask[Table]):
    """Find all the stacks of chips that are truly as tall as the starred one, however near or far they stand."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "counting")
    levels = Levels(
        stacks=(3, 3, 4, 4, 5, 6, 7, 8, 9, 10),
        fewest_chips=(2, 3, 4, 6, 7, 9, 11, 14, 16, 18),
        difference=(2, 1, 1, 1, 1, 1, 1, 1, 1, 1),
        extras=(1, 2, 2, 3, 3, 4, 4, 4, 5, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        rng, count = draws.setup, draws.level.stacks
        fewer = draws.level.fewest_chips + rng.below(3)
        more = fewer + draws.level.difference
        height = more * round(min(_THICKEST, _TALLEST / more), 3)
        board = seen_board(rng, count + 6, count // 2 + 6, elevations=(27, 33), headroom=round(height, 1))

        def any_stack(label: str) -> Piece:
            return Piece("stack", *board.any_tile(rng), rng.integer(70, 100) / 100, height, label=label, chips=more)

        # Each has room for the greater number of chips, so its place tells nothing.
        layout, stacks = Layout(board), list[Piece]()
        for label in (STAR, *rng.shuffled(LETTERS[:count])):
            stacks.append(layout.first(any_stack(label) for _ in range(_TRIES)))
            require(label != STAR or draws.belongs(family_of(board, stacks[0].spot)))
        (starred, other), equal = rng.shuffled((fewer, more)), (STAR, *draws.aim(_subsets(count)))
        stacks = [_with_chips(stack, starred if stack.label in equal else other) for stack in stacks]
        return Table(board, tuple(stacks), draws.level.extras)

    def solve(self, state: Table, query: str) -> Solution:
        starred = state.labelled(STAR)
        equal = [stack for stack in state.lettered if stack.chips == starred.chips]
        labels = tuple(stack.label for stack in equal)
        steps = [
            f"The chips are equally thick, and {starred.cited} has {counted(starred.chips, 'chip')}.",
            *(f"Stack {stack.cited} has {stack.chips}." for stack in state.lettered),
            f"So its height is shared by {listing(labels, 'no lettered stack')}.",
        ]
        return Solution(labels, [stack.id for stack in equal], steps)

    def colour(self, state: Table, piece: Piece, look: Look) -> Colour:
        return mix(super().colour(state, piece, look), WHITE, 0.3 if piece.chips else 0)

    def draw(self, state: Table, look: Look) -> Canvas:
        canvas, camera = super().draw(state, look), state.board.camera
        for stack in state.pieces if canvas.paints else ():
            facing, seams = bearing(stack.spot, camera.eye[:2]), list[Segment]()
            arc = [polar(stack.spot, stack.width / 2, facing + turn) for turn in _SEAM]
            for chip in range(1, stack.chips):
                seams += pairwise(camera.project((x, y, stack.height * chip / stack.chips)) for x, y in arc)
            canvas.lines(seams, mix(self.colour(state, stack, look), BLACK, 0.78), 1.6, round_ends=False)
        return canvas

    def piece_in_words(self, state: Table, piece: Piece) -> str:
        return f"{piece.label}: a stack of {counted(piece.chips, 'chip')} at {place(piece.spot)}."

    def partial(self, state: Table, query: str) -> Guesses:
        starred, first, camera = state.labelled(STAR), state.lettered[0], state.board.camera

        def seen(stack: Piece) -> float:
            return distance(camera.project(stack.foot), camera.project((*stack.spot, stack.height)))

        def those(test: Callable[[Piece], bool]) -> tuple[str, ...]:
            return tuple(stack.label for stack in state.lettered if test(stack))

        def grouped(size: Callable[[Piece], float]) -> tuple[str, ...]:
            """Those on the starred stack's side of the widest step in size."""
            cut = max(pairwise(sorted(map(size, state.pieces))), key=lambda pair: pair[1] / pair[0])[0]
            return those(lambda stack: (size(stack) > cut) == (size(starred) > cut))

        return {
            "as tall in the picture": those(lambda stack: abs(seen(stack) / seen(starred) - 1) < 0.5 / starred.chips),
            "tall and short in the picture": grouped(seen),
            "slender and squat": grouped(lambda stack: stack.height / stack.width),
            "star ignored": [those(lambda s: s.chips == first.chips), those(lambda s: s.chips != first.chips)],
        }
