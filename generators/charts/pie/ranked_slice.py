from trace_tasks_core import Draws, Guesses, Levels, Solution, ordinal, require, tied_best

from .pies import RIMS, Pie, divide, draw_names, level_rim, thinnest_of, whole_of
from .scene import PieTask

_MARGIN_BY_EYE = 3


def _ranking(state: Pie, query: str) -> list[str]:
    return [name for _, name in sorted(zip(state.shares, state.names, strict=True), reverse=query == "largest")]


class ChartsRankedSliceTask(PieTask):
    """Name the k-th largest, or smallest, slice of a chart that prints no numbers."""

    queries = ("largest", "smallest")
    answer_type = "string"
    annotation_type = "point"
    reasoning = ("comparison", "ranking")
    levels = RIMS | Levels(
        slices=(4, 5, 6, 7, 8, 8, 9, 10, 10, 10),
        least_rank=(2, 2, 2, 2, 3, 3, 3, 3, 3, 3),
        # Both are in the pie's own units. The thicker the thinnest slice, the closer they all lie.
        margin=(10, 7, 4, 3, 3, 1, 1, 2, 1, 1),
        thinnest=(4, 4, 4, 4, 4, 8, 7, 11, 14, 15),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        count, first, margin, rim = draws.level.slices, draws.level.least_rank, draws.level.margin, level_rim(draws)
        require(rim or margin >= _MARGIN_BY_EYE)
        (group, names), rank = draw_names(draws.setup, count), draws.setup.integer(first, count + 1 - first)
        smaller = count - rank if query == "largest" else rank - 1
        # Every rank gets the margin, or the answer would be the one slice that is like no other.
        lifts = [margin * max(0, min(size, count + 1 - first) + 2 - first) for size in range(count)]
        thinnest = max(draws.level.thinnest, thinnest_of(rim))
        rising = sorted(divide(draws.answer, whole_of(rim) - sum(lifts), count, thinnest=thinnest))
        sizes = draws.answer.shuffled(range(count))
        now, wanted = sizes.index(smaller), names.index(draws.aim(names))
        sizes[now], sizes[wanted] = sizes[wanted], sizes[now]
        return Pie(group, tuple(names), tuple(rising[size] + lifts[size] for size in sizes), rank=rank, rim=rim)

    def solve(self, state: Pie, query: str) -> Solution:
        rank = state.rank or 1
        *ahead, name, following = _ranking(state, query)[: rank + 1]
        measured = "Counted along the rim" if state.rim else "By eye"
        steps = [
            f"{measured}, the {query} slices come to {state.readings(*ahead, name)}.",
            f"The next is {state.readings(following)}, so {name} is the {ordinal(rank)} {query}.",
        ]
        return Solution(name, f"name_{name}", steps)

    def meaning(self, state: Pie) -> object:
        return min(map(state.from_slice, range(len(state.shares)))), state.rank

    def slots(self, state: Pie) -> dict[str, object]:
        return {**super().slots(state), "rank": ordinal(state.rank or 1)}

    def partial(self, state: Pie, query: str) -> Guesses:
        ranking = _ranking(state, query)
        shares, rank = dict(zip(state.names, state.shares, strict=True)), state.rank or 1
        room = {name: sorted(abs(shares[name] - other) for other in state.shares)[1] for name in ranking[1:-1]}
        return {
            "leaders not told apart": ranking[:rank],
            "direction ignored": [ranking[rank - 1], ranking[-rank]],
            "middle size": ranking[(len(ranking) - 1) // 2],
            "least like the others": tied_best(room, room.values()),
        }
