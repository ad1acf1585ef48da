from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing, require
from trace_tasks_core.draw import Canvas, Look

from .scene import TABLE, draw_table
from .spinners import Sector, draw_spinner

# For each level: the sectors of the two spinners, and how many pairs of them may succeed.
_LEVELS = ((3, 3, range(4)), (4, 4, range(6)), (4, 6, range(1, 8)), (6, 7, range(3, 11)), (8, 9, range(5, 15)))
_TARGETS = {"sum": range(7, 12), "difference": range(1, 4)}
_NUMBERS = range(1, 9)


@dataclass(frozen=True)
class State:
    left: tuple[int, ...]
    right: tuple[int, ...]
    target: int

    def pairs(self, query: str) -> list[tuple[int, int]]:
        """The positions of the sectors that succeed together."""
        results = {(i, j): _result(a, b, query) for i, a in enumerate(self.left) for j, b in enumerate(self.right)}
        return [pair for pair, result in results.items() if result == self.target]


def _result(first: int, second: int, query: str) -> int:
    return first + second if query == "sum" else abs(first - second)


class SpinnerJointProbabilityTask(Task[State]):
    """Find the probability that the numbers of two spinners have a given sum, or a given difference."""

    scene = TABLE
    queries = tuple(_TARGETS)
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("matching", "counting", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        *sizes, counts = _LEVELS[level - 1]
        target, rng, outcomes = draws.setup.pick(_TARGETS[query]), draws.answer, sizes[0] * sizes[1]
        left, right = ([rng.pick(_NUMBERS) for _ in range(size)] for size in sizes)
        partners = {
            number: [_result(a, number, query) for a in left].count(target) for number in rng.shuffled(_NUMBERS)
        }
        aimed = draws.aim([Fraction(count, outcomes) for count in counts])
        short = int(aimed * outcomes) - sum(partners[number] for number in right)
        for at, number in enumerate(right):
            # A number is replaced only by one that brings the count nearer to the aim.
            gains = {other: partners[other] - partners[number] for other in (number, *partners)}
            right[at] = next((other for other, gain in gains.items() if abs(short - gain) < abs(short)), number)
            short -= gains[right[at]]
        require(not short and len(set(left)) > 1 and len(set(right)) > 1)
        first, second = draws.setup.shuffled((tuple(left), tuple(draws.setup.shuffled(right))))
        return State(first, second, target)

    def solve(self, state: State, query: str) -> Solution:
        pairs, outcomes = state.pairs(query), len(state.left) * len(state.right)
        kinds = Counter((state.left[i], state.right[j]) for i, j in pairs)
        ways = listing(f"{a} with {b} ({counted(count, 'pair')})" for (a, b), count in sorted(kinds.items()))
        steps = [
            f"The left spinner has {listing(sorted(state.left))}, and the right one {listing(sorted(state.right))}.",
            f"That makes {len(state.left)} × {len(state.right)} = {outcomes} equally likely pairs of sectors.",
            f"A {query} of {state.target} comes from {ways}, so from {len(pairs)} of the {outcomes}."
            if pairs
            else f"No pair has a {query} of {state.target}.",
        ]
        proof = dict.fromkeys(name for i, j in pairs for name in (f"left_{i}", f"right_{j}"))
        return Solution(Fraction(len(pairs), outcomes), list(proof), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = look.canvas(*look.layout.pick(((896, 448), (1120, 672), (896, 672))))
        table = look.margins(canvas.box, 6, 20)
        edge, rooms = draw_table(canvas, look, table), table.inset(14).grid(2, 1, 12)
        for name, room, numbers in zip(("left", "right"), rooms, (state.left, state.right), strict=True):
            draw_spinner(canvas, look, name, room, [Sector(number) for number in numbers], edge)
        return canvas

    def meaning(self, state: State) -> object:
        return state.target, sorted((sorted(state.left), sorted(state.right)))

    def slots(self, state: State) -> dict[str, int]:
        return {"target": state.target}

    def partial(self, state: State, query: str) -> Guesses:
        pairs, outcomes = state.pairs(query), len(state.left) * len(state.right)
        return {
            "repeated numbers counted once": Fraction(
                len({(state.left[i], state.right[j]) for i, j in pairs}), outcomes
            ),
            "one partner for each left sector": Fraction(len({i for i, _ in pairs}), outcomes),
        }
