from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, mention
from trace_tasks_core.draw import Canvas, Look, along

from .dots import draw_dots
from .folding import Net, nets
from .scene import CUBE_NET, Sheet, canvas_for, net_in_words, square_name

_FRAME_INSET, _FRAME_WIDTH = 0.07, 7


@dataclass(frozen=True)
class State:
    net: Net
    dots: tuple[int, ...]
    framed: int
    most_dots: int


class CubeNetSquareDotsTask(Task[State]):
    """Count the dots on the one square of a net that has a thick frame."""

    scene = CUBE_NET
    answer_type = "integer"
    annotation_type = "bbox"
    reasoning = ("reading", "counting")
    levels = Levels(most_dots=(5, 6, 8, 11, 15))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        net, framed, counts = draws.setup.pick(nets()), draws.setup.below(6), range(1, draws.level.most_dots + 1)
        dots = [draws.answer.pick(counts) for _ in range(5)]
        dots.insert(framed, draws.aim(counts))
        return State(net, tuple(dots), framed, draws.level.most_dots)

    def solve(self, state: State, query: str) -> Solution:
        dots, face = state.dots[state.framed], f"face_{state.framed}"
        square = mention(square_name(state.net, state.framed), face)
        return Solution(dots, face, [f"The frame is on {square}, which has {counted(dots, 'dot')}."])

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(state.net, look)
        sheet = Sheet(canvas, look, canvas.box.inset(30), state.net)
        face = sheet.faces[state.framed]
        frame = [along(corner, face.center, _FRAME_INSET) for corner in sheet.corners(state.framed)]
        canvas.polygon(frame, None, sheet.inks[2], _FRAME_WIDTH, needed=True)
        draw_dots(canvas, look, sheet, state.dots, state.most_dots)
        return canvas

    def in_words(self, state: State) -> str:
        contents = [counted(dots, "dot") for dots in state.dots]
        contents[state.framed] += ", in a thick frame"
        return net_in_words(state.net, contents)

    def meaning(self, state: State) -> object:
        return state.net, state.dots, state.framed

    def partial(self, state: State, query: str) -> Guesses:
        return {"frame ignored": list(state.dots), "the commonest count": max(state.dots, key=state.dots.count)}
