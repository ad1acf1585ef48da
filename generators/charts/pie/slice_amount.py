from trace_tasks_core import Draws, Guesses, Solution, require

from .scene import Given, Pie, PieTask, divide, draw_names

# For each level: the slices, the grain of the shares, the most that 1% is worth, and whether a share is missing.
_LEVELS = ((4, 5, 30, False), (6, 1, 30, False), (6, 1, 40, True), (8, 1, 60, True), (10, 1, 95, True))


def _known(state: Pie) -> tuple[Given, int]:
    """The stated amount, and its share."""
    assert state.given
    name = state.given.name
    return state.given, state.shares[state.names.index(name)] if name in state.names else 100


class ChartsSliceAmountTask(PieTask):
    """Turn a slice's share into an amount, from the stated total or from the stated amount of another slice."""

    queries = ("from_total", "from_slice")
    answer_type = "integer"
    annotation_type = "point_map"
    roles = ("given", "share")
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Pie:
        count, grain, most, gap = _LEVELS[level - 1]
        group, names = draw_names(draws.setup, count)
        asked, other = draws.setup.sample(range(count), 2)
        shares, unit = divide(draws.answer, 100, count, grain), draws.answer.integer(2, most)
        require(shares[asked] != shares[other])
        given = Given("Total", 100 * unit) if query == "from_total" else Given(names[other], shares[other] * unit)
        return Pie(group, tuple(names), tuple(shares), (names[asked],), asked if gap else None, given)

    def solve(self, state: Pie, query: str) -> Solution:
        ((source, known), whole), (name,) = _known(state), state.named
        share, unit = state.shares[state.names.index(name)], known // whole
        steps = [
            f"{'The total' if whole == 100 else source} is {known}, which is {whole}%, so 1% is {unit}.",
            *state.recovery(),
            f"{name} has {share}%, and {share} × {unit} = {share * unit}.",
        ]
        return Solution(share * unit, {"given": "given", "share": f"share_{name}"}, steps)

    def meaning(self, state: Pie) -> object:
        given, whole = _known(state)
        return state.from_slice(state.names.index(state.named[0])), state.missing is None, given.amount, whole

    def slots(self, state: Pie) -> dict[str, str]:
        return {"name": state.named[0]}

    def partial(self, state: Pie, query: str) -> Guesses:
        (given, whole), share = _known(state), state.shares[state.names.index(state.named[0])]
        return {
            "stated amount taken for the total": given.amount * share // 100,
            "any slice": [given.amount * other // whole for other in state.shares],
            "share judged by eye": [given.amount * near // whole for near in range(share - 2, share + 3)],
        }
