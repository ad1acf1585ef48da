from trace_tasks_core import Draws, Guesses, Solution, listing, require

from .scene import Pie, PieTask, divide, draw_names

_STEPS = {"clockwise": 1, "counterclockwise": -1}
# For each level: the slices, the shortest run, the grain of the shares, and whether one share is missing.
_LEVELS = ((5, 3, 5, False), (6, 3, 5, False), (8, 4, 1, False), (9, 4, 1, True), (10, 5, 1, True))


def _run(state: Pie, step: int) -> list[int]:
    first, last = map(state.names.index, state.named)
    count = len(state.names)
    return [(first + step * along) % count for along in range((last - first) * step % count + 1)]


class ChartsRunShareTask(PieTask):
    """Add up the shares of the slices from one named slice round to another, working out a missing one on the way."""

    queries = tuple(_STEPS)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        rng, (count, shortest, grain, gap) = draws.setup, _LEVELS[level - 1]
        group, names = draw_names(rng, count)
        # Either way round is as likely to be the longer, and both hold the missing share.
        length, turn = rng.integer(shortest, count + 2 - shortest), rng.below(count)
        missing, totals = rng.pick((0, length - 1)), range(40, 81, grain)
        total = draws.aim(totals)
        shares = divide(draws.answer, total, length, grain) + divide(draws.answer, 100 - total, count - length, grain)
        # Going the wrong way round must give another answer that could have been right.
        back = 100 - sum(shares[1 : length - 1])
        require(back in totals and back != total)
        order = [(turn + _STEPS[query] * place) % count for place in range(count)]
        return Pie(
            group,
            tuple(names[at] for at in order),
            tuple(shares[at] for at in order),
            named=(names[0], names[length - 1]),
            missing=order.index(missing) if gap else None,
        )

    def solve(self, state: Pie, query: str) -> Solution:
        run = _run(state, _STEPS[query])
        names, shares = [state.names[at] for at in run], [state.shares[at] for at in run]
        steps = [
            f"Going {query}, the slices are {listing(names)}.",
            *state.recovery(),
            f"Together they have {' + '.join(map(str, shares))} = {sum(shares)}%.",
        ]
        return Solution(sum(shares), [f"share_{name}" for name in names], steps)

    def meaning(self, state: Pie) -> object:
        first, last = map(state.names.index, state.named)
        gap = None if state.missing is None else state.missing == first
        return state.from_slice(first), (last - first) % len(state.names), gap

    def slots(self, state: Pie) -> dict[str, str]:
        return dict(zip(("first", "last"), state.named, strict=True))

    def partial(self, state: Pie, query: str) -> Guesses:
        run, back = _run(state, _STEPS[query]), _run(state, -_STEPS[query])
        total, other = (sum(state.shares[at] for at in way) for way in (run, back))
        return {
            "direction ignored": [total, other],
            "way with fewer slices": [total] * (len(run) <= len(back)) + [other] * (len(back) <= len(run)),
            "smaller way": min(total, other),
            "judged by eye": list(range(total - 5, total + 6)),
        }
