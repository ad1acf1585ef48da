from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, require

from .pies import RIMS, Given, Pie, divide, draw_names, level_rim, thinnest_of, whole_of
from .scene import PieTask


def _known(state: Pie) -> tuple[Given, int]:
    """The stated amount, and its share."""
    assert state.given
    name = state.given.name
    return state.given, state.share_of(name) if name in state.names else state.whole


class ChartsSliceAmountTask(PieTask):
    """Turn a slice's share into an amount, from the stated total or from the stated amount of another slice."""

    queries = ("from_total", "from_slice")
    answer_type = "integer"
    annotation_type = "point_map"
    roles = ("given", "share")
    reasoning = ("reading", "formula_evaluation")
    levels = RIMS | Levels(
        slices=(4, 6, 6, 8, 10, 8, 8, 8, 8, 8),
        grain=(5, 1, 1, 1, 1, 1, 1, 1, 1, 1),
        greatest_unit=(30, 30, 40, 60, 95, 95, 95, 45, 45, 45),
        share_missing=(False,) * 2 + (True,) * 3 + (False,) * 5,
        # Added to three slices, of which two matter, so that there are more ticks to count.
        extra_percent=(0, 0, 0, 0, 0, 4, 6, 9, 12, 15),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        size, rim = draws.level, level_rim(draws)
        require(not (rim and size.share_missing))
        group, names = draw_names(draws.setup, size.slices)
        asked, other, decoy = draws.setup.sample(range(size.slices), 3)
        whole = whole_of(rim)
        extra = size.extra_percent * whole // 100
        shares = divide(draws.answer, whole - 3 * extra, size.slices, size.grain, thinnest_of(rim))
        shares = [share + extra * (at in (asked, other, decoy)) for at, share in enumerate(shares)]
        require(sum(shares) == whole)
        unit = draws.answer.integer(2, size.greatest_unit)
        require(shares[asked] != shares[other])
        given = Given("Total", whole * unit) if query == "from_total" else Given(names[other], shares[other] * unit)
        missing = asked if size.share_missing else None
        return Pie(group, tuple(names), tuple(shares), (names[asked],), missing, given, rim=rim)

    def solve(self, state: Pie, query: str) -> Solution:
        ((source, known), whole), (name,) = _known(state), state.named
        share, unit, place = state.share_of(name), known // whole, state.place_of(name)
        stated = f"{'The total' if whole == state.whole else source} is {mention(known, 'given')}"
        steps = [
            f"{stated}, which is {state.size(whole)}, so {'one step' if state.rim else '1%'} is {unit}.",
            *state.recovery(),
            f"{mention(name, place)} has {state.size(share)}, and {share} × {unit} = {share * unit}.",
        ]
        return Solution(share * unit, {"given": "given", "share": place}, steps)

    def meaning(self, state: Pie) -> object:
        given, whole = _known(state)
        return state.from_slice(state.names.index(state.named[0])), state.missing is None, given.amount, whole

    def slots(self, state: Pie) -> dict[str, object]:
        return {**super().slots(state), "name": state.named[0]}

    def partial(self, state: Pie, query: str) -> Guesses:
        (given, whole), share = _known(state), state.share_of(state.named[0])
        return {
            "stated amount taken for the total": given.amount * share // state.whole,
            "any slice": [given.amount * other // whole for other in state.shares],
            "largest slice": given.amount * max(state.shares) // whole,
            "share judged by eye": [given.amount * near // whole for near in range(share - 2, share + 3)],
        }
