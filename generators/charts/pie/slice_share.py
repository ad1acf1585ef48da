from trace_tasks_core import Draws, Guesses, Levels, Solution

from .pies import RIMS, Pie, divide, draw_names, level_rim, thinnest_of, whole_of
from .scene import PieTask


def _percent(share: int, whole: int) -> float:
    return 100 * share / whole if 100 * share % whole else 100 * share // whole


class ChartsSliceShareTask(PieTask):
    """Read the share of one named slice, from its printed number or from the ticks on the rim."""

    answer_type = "number"
    annotation_type = "point"
    reasoning = ("reading",)
    edition = 2
    levels = RIMS | Levels(
        slices=(3, 4, 6, 8, 10, 8, 7, 6, 5, 5),
        least_percent=(5, 4, 4, 4, 4, 4, 5, 7, 10, 12),
        greatest_percent=(60, 46, 30, 22, 18, 22, 25, 28, 32, 34),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        size, rim = draws.level, level_rim(draws)
        group, names = draw_names(draws.setup, size.slices)
        asked, whole = draws.setup.below(size.slices), whole_of(rim)
        possible = range(size.least_percent * whole // 100, size.greatest_percent * whole // 100 + 1)
        share = round(draws.aim([_percent(share, whole) for share in possible]) * whole / 100)
        shares = divide(draws.answer, whole - share, size.slices - 1, thinnest=thinnest_of(rim))
        shares.insert(asked, share)
        return Pie(group, tuple(names), tuple(shares), (names[asked],), rim=rim)

    def solve(self, state: Pie, query: str) -> Solution:
        (name,) = state.named
        percent = _percent(state.share_of(name), state.whole)
        steps = [f"The chart prints {state.readings(name)}."]
        if state.rim:
            steps = [f"Along the rim I count {state.readings(name)}, out of {state.whole}, which is {percent}%."]
        return Solution(percent, state.place_of(name), steps)

    def meaning(self, state: Pie) -> object:
        return state.from_slice(state.names.index(state.named[0]))

    def slots(self, state: Pie) -> dict[str, object]:
        return {**super().slots(state), "name": state.named[0]}

    def partial(self, state: Pie, query: str) -> Guesses:
        own, *others = (_percent(share, state.whole) for share in state.from_slice(state.names.index(state.named[0])))
        return {
            "any slice": [own, *others],
            "largest slice": max(own, *others),
            "smallest slice": min(own, *others),
            "a neighbour read": [others[0], others[-1]],
        }
