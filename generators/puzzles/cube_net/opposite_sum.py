from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, Task, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .dots import draw_dots
from .folding import Net, in_line, opposite_pairs
from .scene import CUBE_NET, TILTS, Sheet, canvas_for, net_in_words, pick_net, pick_tilt, square_name


@dataclass(frozen=True)
class State:
    """The numbers are shown as dots if `most_dots`, the most that a square could have, is not 0."""

    net: Net
    numbers: tuple[int, ...]
    most_dots: int = 0
    tilt: int = 0

    def total(self, pair: tuple[int, int]) -> int:
        return self.numbers[pair[0]] + self.numbers[pair[1]]


@released_key("opposite_sum.state")
class _Meaning(NamedTuple):
    net: Net
    numbers: tuple[int, ...]


def _split(rng: Stream, total: int, spread: int) -> tuple[int, int]:
    """Two numbers from 1 to `spread` with this total."""
    first = rng.integer(max(1, total - spread), min(spread, total - 1))
    return first, total - first


class CubeNetOppositeSumTask(Task[State]):
    """Fold a net with numbers or dots into a cube, and find the largest, or the smallest, sum of two opposite faces."""

    scene = CUBE_NET
    queries = ("largest", "smallest")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("transformation", "aggregation", "comparison")
    levels = TILTS | Levels(
        shortest_strip=(4, 4, 3, 2, 2, 2, 2, 2, 2, 2),
        longest_strip=(4, 4, 4, 3, 3, 4, 4, 4, 4, 3),
        as_dots=(False,) * 5 + (True,) * 5,
        least=(1, 1, 1, 1, 1, 2, 5, 10, 17, 27),
        spread=(9, 15, 20, 30, 60, 12, 16, 20, 24, 28),
        greatest_lead=(2, 3, 3, 4, 6, 2, 2, 2, 2, 2),
    )
    foils = (Foil("the pair with the best weaker number", share=0.12),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, least, spread = draws.answer, draws.level.least, draws.level.spread
        net, tilt = pick_net(draws), pick_tilt(draws)
        # A pair in one line is found without folding, so the others win more often.
        winner = draws.setup.weighted({pair: 2 if in_line(net, pair) else 3 for pair in opposite_pairs(net)})
        losers = draws.setup.shuffled(pair for pair in opposite_pairs(net) if pair != winner)
        # Numbers are drawn from 1 to the spread for the largest sum. `shown[number]` is what each becomes.
        shown = range(least - 1, least + spread) if query == "largest" else range(least + spread, least - 1, -1)
        totals = {2 * shown[0] + shown.step * total: total for total in range(spread + 1, spread + (spread + 3) // 2)}
        total = totals[draws.aim(sorted(totals))]
        # One rival is close, so that no number's rank tells the winner. Were both, the ranks would tell the pairs.
        close = total - rng.integer(1, draws.level.greatest_lead)
        distant = rng.integer(3, total - 1)
        numbers: dict[int, int] = {}
        for pair, sum_of_pair in zip((winner, *losers), (total, close, distant), strict=True):
            numbers |= zip(pair, _split(rng, sum_of_pair, spread), strict=True)
        require(len(set(numbers.values())) == 6)
        most_dots = max(shown[1:]) if draws.level.as_dots else 0
        return State(net, tuple(shown[numbers[face]] for face in range(6)), most_dots, tilt)

    def solve(self, state: State, query: str) -> Solution:
        pairs = sorted(opposite_pairs(state.net), key=state.total, reverse=query == "largest")
        best, next_best = state.total(pairs[0]), state.total(pairs[1])
        require(best != next_best)
        named = [mention(number, f"face_{face}") for face, number in enumerate(state.numbers)]
        pairings = (f"{named[a]} is opposite {named[b]}" for a, b in sorted(pairs))
        steps = [
            f"Once the net is folded, {listing(pairings)}.",
            f"Those pairs add up to {listing(map(state.total, sorted(pairs)))}.",
            f"The {query} sum is {best}, and the next is {next_best}.",
        ]
        if state.most_dots:
            counts = (f"{dots} on {square_name(state.net, face)}" for face, dots in enumerate(state.numbers))
            steps.insert(0, f"Counting the dots gives {'; '.join(counts)}.")
        return Solution(best, [f"face_{face}" for face in pairs[0]], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = canvas_for(state.net, look, large=bool(state.most_dots))
        sheet = Sheet(canvas, look, canvas.box.inset(30), state.net, tilt=state.tilt)
        if state.most_dots:
            draw_dots(canvas, look, sheet, state.numbers, state.most_dots)
            return canvas
        for face, number in zip(sheet.faces, state.numbers, strict=True):
            canvas.text(str(number), face.center, 8 * (sheet.side // 20), bold=True)
        return canvas

    def in_words(self, state: State) -> str:
        contents = [counted(number, "dot") if state.most_dots else f"the number {number}" for number in state.numbers]
        return net_in_words(state.net, contents, state.tilt)

    def prompt_notes(self, state: State) -> list[str]:
        return ["dots"] if state.most_dots else []

    def meaning(self, state: State) -> object:
        return _Meaning(state.net, state.numbers)

    def partial(self, state: State, query: str) -> Guesses:
        best, pairs = max if query == "largest" else min, opposite_pairs(state.net)
        ranked = sorted(state.numbers, reverse=query == "largest")
        sum_with = {state.numbers[face]: state.total(pair) for pair in pairs for face in pair}
        weaker = [max(ranked.index(state.numbers[face]) for face in pair) for pair in pairs]
        straight = [pair for pair in pairs if in_line(state.net, pair)]
        return {
            "the two numbers after the extreme one": ranked[1] + ranked[2],
            "the two extreme numbers": ranked[0] + ranked[1],
            "all six paired by rank": best(ranked[at] + ranked[5 - at] for at in range(3)),
            "the extreme four paired by rank": best(ranked[at] + ranked[3 - at] for at in range(2)),
            "pairs in one line only": best(map(state.total, straight), default=0),
            "pairs in one line left out": best((state.total(p) for p in pairs if p not in straight), default=0),
            "the pair with the extreme number": sum_with[ranked[0]],
            "the pair with the second number": sum_with[ranked[1]],
            "the pair with the third number": sum_with[ranked[2]],
            "the pair with the best weaker number": sum_with[ranked[min(weaker)]],
        }
