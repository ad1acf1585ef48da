from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, listing, only, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .folding import Net, in_line, nets_with, opposite_pairs
from .scene import CUBE_NET, Sheet, canvas_for

# For each level: the longest strips of its nets, and the largest number.
_LEVELS = (((4,), 9), ((4,), 15), ((4, 3), 20), ((3, 2), 30), ((3, 2), 60))


@released_key("opposite_sum.state")
@dataclass(frozen=True)
class State:
    net: Net
    numbers: tuple[int, ...]

    def total(self, pair: tuple[int, int]) -> int:
        return self.numbers[pair[0]] + self.numbers[pair[1]]


class CubeNetOppositeSumTask(Task[State]):
    """Fold a numbered net into a cube, and find the largest, or the smallest, sum of two opposite faces."""

    scene = CUBE_NET
    queries = ("largest", "smallest")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("transformation", "aggregation", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (strips, top) = draws.answer, _LEVELS[level - 1]
        net = draws.setup.pick(nets_with(strips))
        # A pair in one line is found without folding, so the others win more often.
        winner = draws.setup.weighted({pair: 1 if in_line(net, pair) else 4 for pair in opposite_pairs(net)})
        # Half of the time the largest number is in a losing pair, so that folding one pair is not enough.
        losers, decoy = [pair for pair in opposite_pairs(net) if pair != winner], draws.setup.chance()
        # The numbers are drawn for the largest sum, and mirrored for the smallest.
        sums = range(top + 2, top + 2 + (top + 1) // 2)
        total = draws.aim(sums) if query == "largest" else 2 * top + 2 - draws.aim([2 * top + 2 - s for s in sums])
        first = rng.integer((total + 2) // 2, top - 1)
        numbers = dict(zip(winner, rng.shuffled((first, total - first)), strict=True))
        for pair, higher in zip(rng.shuffled(losers), (decoy, False), strict=True):
            big = rng.integer(first + 1, top) if higher else rng.integer(2, first - 1)
            numbers |= zip(pair, rng.shuffled((big, rng.integer(1, min(big, total - big) - 1))), strict=True)
        require(len(set(numbers.values())) == 6)
        return State(net, tuple(numbers[face] if query == "largest" else top + 1 - numbers[face] for face in range(6)))

    def solve(self, state: State, query: str) -> Solution:
        pairs, numbers = opposite_pairs(state.net), state.numbers
        best = (max if query == "largest" else min)(map(state.total, pairs))
        winner = only(pair for pair in pairs if state.total(pair) == best)
        steps = [
            f"Once the net is folded, {listing(f'{numbers[a]} is opposite {numbers[b]}' for a, b in pairs)}.",
            f"Those pairs add up to {listing(map(state.total, pairs))}, and the {query} of these is {best}.",
        ]
        return Solution(best, [f"face_{face}" for face in winner], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(state.net, look)
        sheet = Sheet(canvas, look, canvas.box.inset(30), state.net)
        for face, number in zip(sheet.faces, state.numbers, strict=True):
            canvas.text(str(number), face.center, 8 * (sheet.side // 20), bold=True)
        return canvas

    def meaning(self, state: State) -> object:
        return state

    def partial(self, state: State, query: str) -> Guesses:
        best = max if query == "largest" else min
        straight = [pair for pair in opposite_pairs(state.net) if in_line(state.net, pair)]
        extreme = state.numbers.index(best(state.numbers))
        ranked = sorted(state.numbers)
        return {
            "the two numbers after the extreme one": best(ranked[1] + ranked[2], ranked[3] + ranked[4]),
            "the two extreme numbers": best(ranked[0] + ranked[1], ranked[4] + ranked[5]),
            "pairs in one line only": best(map(state.total, straight), default=0),
            "the pair with the extreme number": state.total(only(p for p in opposite_pairs(state.net) if extreme in p)),
        }
