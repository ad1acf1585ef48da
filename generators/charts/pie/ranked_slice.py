from trace_tasks_core import Draws, Guesses, Solution, listing, ordinal

from .scene import Pie, PieTask, divide, draw_names

# For each level: the slices, the ranks asked for, and the points between that slice and the next in size either way.
_LEVELS = ((4, (2,), 10), (5, (2, 3), 7), (6, (2, 3), 5), (7, (3, 4), 4), (8, (3, 4), 3))


def _ranking(state: Pie, query: str) -> list[str]:
    return [name for _, name in sorted(zip(state.shares, state.names, strict=True), reverse=query == "largest")]


class ChartsRankedSliceTask(PieTask):
    """Name the k-th largest, or smallest, slice of a chart that prints no numbers."""

    queries = ("largest", "smallest")
    answer_type = "string"
    annotation_type = "point"
    reasoning = ("comparison", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        count, ranks, margin = _LEVELS[level - 1]
        (group, names), rank = draw_names(draws.setup, count), draws.setup.pick(ranks)
        smaller = count - rank if query == "largest" else rank - 1
        lifts = [0] * smaller + [margin] + [2 * margin] * (count - smaller - 1)
        rising = sorted(divide(draws.answer, 100 - sum(lifts), count))
        sizes = draws.answer.shuffled(range(count))
        now, wanted = sizes.index(smaller), names.index(draws.aim(names))
        sizes[now], sizes[wanted] = sizes[wanted], sizes[now]
        return Pie(group, tuple(names), tuple(rising[size] + lifts[size] for size in sizes), rank=rank)

    def solve(self, state: Pie, query: str) -> Solution:
        *ahead, name = _ranking(state, query)[: state.rank]
        share, way = state.shares[state.names.index(name)], "larger" if query == "largest" else "smaller"
        steps = [
            f"{name} takes up about {share}% of the circle.",
            f"Only {listing(ahead)} {'are' if ahead[1:] else 'is'} {way}, so it comes {ordinal(len(ahead) + 1)}.",
        ]
        return Solution(name, f"name_{name}", steps)

    def meaning(self, state: Pie) -> object:
        return state.shares, state.rank

    def slots(self, state: Pie) -> dict[str, str]:
        return {"rank": ordinal(state.rank or 1)}

    def partial(self, state: Pie, query: str) -> Guesses:
        ranking = _ranking(state, query)
        return {"leaders not told apart": ranking[: state.rank], "only the extremes ruled out": ranking[1:-1]}
