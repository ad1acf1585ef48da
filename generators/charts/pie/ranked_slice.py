from trace_tasks_core import Draws, Guesses, Solution, listing, ordinal, tied_best

from .scene import Pie, PieTask, divide, draw_names

# For each level: the slices, the first rank asked for from either end, and the points between sizes that may be asked.
_LEVELS = ((4, 2, 10), (5, 2, 7), (6, 2, 4), (7, 2, 3), (8, 3, 3))


def _ranking(state: Pie, query: str) -> list[str]:
    return [name for _, name in sorted(zip(state.shares, state.names, strict=True), reverse=query == "largest")]


class ChartsRankedSliceTask(PieTask):
    """Name the k-th largest, or smallest, slice of a chart that prints no numbers."""

    queries = ("largest", "smallest")
    answer_type = "string"
    annotation_type = "point"
    reasoning = ("comparison", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        count, first, margin = _LEVELS[level - 1]
        (group, names), rank = draw_names(draws.setup, count), draws.setup.integer(first, count + 1 - first)
        smaller = count - rank if query == "largest" else rank - 1
        # Every rank gets the margin, or the answer would be the one slice that is like no other.
        lifts = [margin * max(0, min(size, count + 1 - first) + 2 - first) for size in range(count)]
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
        return min(map(state.from_slice, range(len(state.shares)))), state.rank

    def slots(self, state: Pie) -> dict[str, str]:
        return {"rank": ordinal(state.rank or 1)}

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
