from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .scene import TABLE, draw_table
from .spinners import Sector, draw_spinner, wide_spans

_DIFFERENCES = range(1, 4)
_CANVASES = ((896, 448), (1120, 672), (896, 672))
_LARGE_CANVASES = ((1568, 896),)
_MOST_PEGS = 200
"""As many as a spinner on that canvas keeps 4 px apart."""


@dataclass(frozen=True)
class State:
    """The numbers of both spinners, and the steps that each sector spans. Without steps, all are equally wide."""

    left: tuple[int, ...]
    right: tuple[int, ...]
    target: int
    left_steps: tuple[int, ...] = ()
    right_steps: tuple[int, ...] = ()
    dotted: bool = False

    def spinners(self) -> dict[str, list[Sector]]:
        return {
            "left": list(map(Sector, self.left, self.left_steps or repeat(1))),
            "right": list(map(Sector, self.right, self.right_steps or repeat(1))),
        }

    def ways(self, pairs: list[tuple[int, int]]) -> tuple[int, int]:
        """How many pairs of steps lie in these pairs of sectors, and how many there are in all."""
        left, right = ([sector.steps for sector in sectors] for sectors in self.spinners().values())
        return sum(left[i] * right[j] for i, j in pairs), sum(left) * sum(right)

    def pairs(self, query: str) -> list[tuple[int, int]]:
        """The positions of the sectors that succeed together."""
        results = {(i, j): _result(a, b, query) for i, a in enumerate(self.left) for j, b in enumerate(self.right)}
        return [pair for pair, result in results.items() if result == self.target]


def _result(first: int, second: int, query: str) -> int:
    return first + second if query == "sum" else abs(first - second)


def _equal_sectors(draws: Draws, query: str, target: int, counts: range) -> State:
    sizes, numbers = (draws.level.fewer_sectors, draws.level.more_sectors), range(1, draws.level.highest_number + 1)
    rng, outcomes = draws.answer, sizes[0] * sizes[1]
    left, right = ([rng.pick(numbers) for _ in range(size)] for size in sizes)
    partners = {number: [_result(a, number, query) for a in left].count(target) for number in rng.shuffled(numbers)}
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


def _unequal_sectors(draws: Draws, query: str, target: int, counts: range) -> State:
    """The widths spread the answers, so none is aimed at."""
    level, rng = draws.level, draws.answer
    sizes = draws.setup.shuffled((level.fewer_sectors, level.more_sectors))
    left_steps, right_steps = (wide_spans(draws.setup, size, level.widest_sector, _MOST_PEGS) for size in sizes)
    left, right = (tuple(rng.integer(1, level.highest_number) for _ in range(size)) for size in sizes)
    state = State(left, right, target, left_steps, right_steps, level.dotted)
    require(len(state.pairs(query)) in counts)
    return state


def _product(state: State, pair: tuple[int, int]) -> str:
    """`3 with 5 (2 × 4)`, or without the steps if all sectors are equally wide."""
    i, j = pair
    numbers = f"{mention(state.left[i], f'left_{i}')} with {mention(state.right[j], f'right_{j}')}"
    return f"{numbers} ({state.left_steps[i]} × {state.right_steps[j]})" if state.left_steps else numbers


def _spoken(state: State, side: str) -> str:
    return listing(sector.in_words() if state.left_steps else sector.number for sector in state.spinners()[side])


class SpinnerJointProbabilityTask(Task[State]):
    """Find the probability that the numbers of two spinners have a given sum, or a given difference."""

    scene = TABLE
    queries = ("sum", "difference")
    answer_type = "fraction"
    annotation_type = "point_set"
    reasoning = ("matching", "counting", "formula_evaluation")
    levels = Levels(
        fewer_sectors=(3, 4, 4, 6, 8, 6, 7, 7, 8, 9),
        more_sectors=(3, 4, 6, 7, 9, 7, 8, 8, 9, 10),
        highest_number=(8, 8, 8, 8, 8, 10, 12, 12, 14, 16),
        fewest_pairs=(0, 0, 1, 3, 5, 2, 3, 3, 4, 5),
        most_pairs=(3, 5, 7, 10, 14, 5, 5, 6, 7, 8),
        widest_sector=(1, 1, 1, 1, 1, 3, 6, 10, 15, 21),
        dotted=(False,) * 7 + (True,) * 3,
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        highest = draws.level.highest_number
        target = draws.setup.pick(range(highest - 1, highest + 4) if query == "sum" else _DIFFERENCES)
        build = _equal_sectors if draws.level.widest_sector == 1 else _unequal_sectors
        return build(draws, query, target, range(draws.level.fewest_pairs, draws.level.most_pairs + 1))

    def solve(self, state: State, query: str) -> Solution:
        pairs, unit = state.pairs(query), "steps" if state.left_steps else "sectors"
        ways, outcomes = state.ways(pairs)
        left, right = (sum(sector.steps for sector in sectors) for sectors in state.spinners().values())
        found = listing(_product(state, pair) for pair in pairs)
        steps = [
            f"The left spinner has {_spoken(state, 'left')}, and the right one {_spoken(state, 'right')}.",
            f"That makes {left} × {right} = {outcomes} equally likely pairs of {unit}.",
            f"A {query} of {state.target} comes from {found}, so from {ways} of the {outcomes}."
            if pairs
            else f"No pair has a {query} of {state.target}.",
        ]
        proof = dict.fromkeys(name for i, j in pairs for name in (f"left_{i}", f"right_{j}"))
        return Solution(Fraction(ways, outcomes), list(proof), steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = look.canvas(*look.layout.pick(_LARGE_CANVASES if state.left_steps else _CANVASES))
        table = look.margins(canvas.box, 6, 20)
        edge, rooms = draw_table(canvas, look, table), table.inset(14).grid(2, 1, 12)
        for (name, sectors), room in zip(state.spinners().items(), rooms, strict=True):
            draw_spinner(canvas, look, name, room, sectors, edge, dotted=state.dotted)
        return canvas

    def in_words(self, state: State) -> str:
        kind = "whose rims are divided into equal steps" if state.left_steps else "with equal sectors"
        lines = [f"Clockwise, the {side} one has {_spoken(state, side)}." for side in state.spinners()]
        return "\n".join([f"Two spinners {kind}.", *lines])

    def meaning(self, state: State) -> object:
        if not state.left_steps:
            return state.target, sorted((sorted(state.left), sorted(state.right)))
        spinners = state.spinners().values()
        return state.target, sorted(sorted((each.number, each.steps) for each in sectors) for sectors in spinners)

    def prompt_notes(self, state: State) -> list[str]:
        return ["unequal" if state.left_steps else "equal"] + ["dotted"] * state.dotted

    def slots(self, state: State) -> dict[str, int]:
        return {"target": state.target}

    def partial(self, state: State, query: str) -> Guesses:
        pairs = state.pairs(query)
        by_numbers = {(state.left[i], state.right[j]): (i, j) for i, j in pairs}
        guesses = {
            "repeated numbers counted once": Fraction(*state.ways(list(by_numbers.values()))),
            "one partner for each left sector": Fraction(*state.ways(list(dict(pairs).items()))),
        }
        if state.left_steps:
            guesses["sector sizes ignored"] = Fraction(len(pairs), len(state.left) * len(state.right))
        return guesses
