from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, require

from .pies import RIMS, Pie, Rim, divide, draw_names, level_rim, thinnest_of
from .scene import PieTask

_STEPS = {"clockwise": 1, "counterclockwise": -1}
_TICKED_TOTALS, _LONGEST_TICKED_RUN = range(30, 71), 8


def _run(state: Pie, step: int) -> list[int]:
    first, last = map(state.names.index, state.named)
    count = len(state.names)
    return [(first + step * along) % count for along in range((last - first) * step % count + 1)]


def _counted(state: Pie, step: int) -> list[int]:
    return [at for at in _run(state, step) if state.names[at] not in state.skipped]


def _turned(pie: Pie, first: int, step: int) -> Pie:
    """The same slices, listed from another one, and the other way round if `step` is -1."""
    order = [(first + step * place) % len(pie.names) for place in range(len(pie.names))]
    return replace(pie, names=tuple(pie.names[at] for at in order), shares=tuple(pie.shares[at] for at in order))


def _printed(draws: Draws, step: int) -> Pie:
    rng, count, shortest, grain = draws.setup, draws.level.slices, draws.level.shortest_run, draws.level.grain
    require(not draws.level.skipped_slices)
    group, names = draw_names(rng, count)
    # Either way round is as likely to be the longer, and both hold the missing share.
    length, turn = rng.integer(shortest, count + 2 - shortest), rng.below(count)
    missing, totals = rng.pick((0, length - 1)), range(40, 81, grain)
    total = draws.aim(totals)
    shares = divide(draws.answer, total, length, grain) + divide(draws.answer, 100 - total, count - length, grain)
    # Going the wrong way round must give another answer that could have been right.
    back = 100 - sum(shares[1 : length - 1])
    require(back in totals and back != total)
    pie = _turned(Pie(group, tuple(names), tuple(shares), named=(names[0], names[length - 1])), turn, step)
    return replace(pie, missing=pie.names.index(names[missing])) if draws.level.share_missing else pie


def _ticked(draws: Draws, step: int, rim: Rim) -> Pie:
    """No two skipped slices touch, so that each adds two edges to find."""
    rng, count, skips = draws.setup, draws.level.slices, draws.level.skipped_slices
    group, names = draw_names(rng, count)
    length, turn = rng.integer(draws.level.shortest_run, min(count - 1, _LONGEST_TICKED_RUN)), rng.below(count)
    skipped = [place + earlier for earlier, place in enumerate(sorted(rng.sample(range(1, length - skips), skips)))]
    total, thinnest = draws.aim(_TICKED_TOTALS) * rim.steps // 100, thinnest_of(rim)
    inside = divide(draws.answer, total, length - skips, thinnest=thinnest)
    outside = divide(draws.answer, rim.steps - total, count - len(inside), thinnest=thinnest)
    shares = [(inside if place < length and place not in skipped else outside).pop() for place in range(count)]
    back = 100 * (rim.steps - sum(shares[1 : length - 1])) // rim.steps
    require(back in _TICKED_TOTALS)
    pie = _turned(Pie(group, tuple(names), tuple(shares), named=(names[0], names[length - 1])), turn, step)
    return replace(pie, rim=rim, skipped=tuple(sorted(names[at] for at in skipped)))


class ChartsRunShareTask(PieTask):
    """Add up the shares of the slices from one named slice round to another, but for any that are to be left out."""

    queries = tuple(_STEPS)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "aggregation")
    levels = RIMS | Levels(
        slices=(5, 6, 8, 9, 10, 10, 10, 10, 10, 10),
        shortest_run=(3, 3, 4, 4, 5, 5, 5, 5, 6, 7),
        grain=(5, 5, 1, 1, 1, 1, 1, 1, 1, 1),
        share_missing=(False,) * 3 + (True,) * 2 + (False,) * 5,
        skipped_slices=(0, 0, 0, 0, 0, 1, 1, 2, 2, 3),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        rim = level_rim(draws)
        return _ticked(draws, _STEPS[query], rim) if rim else _printed(draws, _STEPS[query])

    def solve(self, state: Pie, query: str) -> Solution:
        passed = [state.names[at] for at in _run(state, _STEPS[query])]
        names = [name for name in passed if name not in state.skipped]
        shares = list(map(state.share_of, names))
        percent = 100 * sum(shares) // state.whole
        without = f"Without {listing(state.skipped)}, that" if state.skipped else "That"
        converted = f" out of {state.whole}, which is {percent}%" if state.rim else ""
        steps = [
            f"Going {query}, the slices are {listing(passed)}.",
            *state.recovery(),
            f"{without} gives {state.readings(*names)}.",
            f"Together they have {' + '.join(map(str, shares))} = {state.size(sum(shares))}{converted}.",
        ]
        return Solution(percent, list(map(state.place_of, names)), steps)

    def meaning(self, state: Pie) -> object:
        first, last = map(state.names.index, state.named)
        gap = None if state.missing is None else state.missing == first
        skipped = sorted((state.names.index(name) - first) % len(state.names) for name in state.skipped)
        return state.from_slice(first), (last - first) % len(state.names), gap, *skipped

    def slots(self, state: Pie) -> dict[str, object]:
        first, last = state.named
        exceptions = f" Leave out {listing(state.skipped)}." if state.skipped else ""
        return {**super().slots(state), "first": first, "last": last, "exceptions": exceptions}

    def partial(self, state: Pie, query: str) -> Guesses:
        def percent(slices: list[int]) -> int:
            return 100 * sum(state.shares[at] for at in slices) // state.whole

        run, back = _counted(state, _STEPS[query]), _counted(state, -_STEPS[query])
        total, other = percent(run), percent(back)
        return {
            "direction ignored": [total, other],
            "way with fewer slices": [total] * (len(run) <= len(back)) + [other] * (len(back) <= len(run)),
            "smaller way": min(total, other),
            "judged by eye": list(range(total - 5, total + 6)),
            "slices taken as equal": 100 * len(run) // len(state.names),
            "ends left out": percent(run[1:-1]),
            "none left out": [percent(_run(state, _STEPS[query]))] * bool(state.skipped),
        }
