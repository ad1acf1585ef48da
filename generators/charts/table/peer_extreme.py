from trace_tasks_core import Draws, Guesses, Solution, listing

from .records import Table, blank_table, word_condition
from .scene import TableTask, cell_id

_BEST = {"highest": max, "lowest": min}
# For each level: the rows in the named row's group, and how far apart the ranked numbers may lie.
_LEVELS = ((3, 48), (3, 80), (4, 60), (5, 120), (7, 60))


class ChartsPeerExtremeTask(TableTask):
    """Look up a named row's word in one column, then name the row with that word and the highest, or lowest, number."""

    queries = tuple(_BEST)
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("lookup", "extreme")
    reasoning = ("reading", "filtering", "ranking")

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        rng, (size, spread), (names, columns, rows) = draws.answer, _LEVELS[level - 1], blank_table(draws, level)
        measure, peer, winner = len(columns) - 1, draws.setup.below(len(rows)), names.index(draws.aim(names))
        shared = word_condition(draws.setup, columns, 0)
        low = draws.setup.integer(columns[measure].low, columns[measure].high - spread)
        for row, value in zip(rows, rng.sample(range(low, low + spread), len(rows)), strict=True):
            row[0], row[measure] = shared.either(rng, columns[0])[0], value
        order = list(dict.fromkeys([peer, winner, *rng.shuffled(range(len(rows)))]))
        # A rival group is as large, so the commonest word is no guide.
        group, rivals, word = order[:size], order[size : 2 * size], shared.either(rng, columns[0])[0]
        best = _BEST[query](group, key=lambda member: rows[member][measure])
        rows[best][measure], rows[winner][measure] = rows[winner][measure], rows[best][measure]
        for member in group + rivals:
            rows[member][0] = shared.value if member in group else word
        return Table(names, columns, tuple(map(tuple, rows)), (shared,), measure, peer)

    def solve(self, state: Table, query: str) -> Solution:
        group, measure, peer = state.matching(state.conditions), state.measure or 0, state.peer or 0
        best = _BEST[query](group, key=lambda row: state.rows[row][measure])
        values = listing(f"{state.rows[row][measure]} for {state.names[row]}" for row in group)
        steps = [
            f"For {state.names[peer]}, {state.spoken(state.conditions)}.",
            f"In the rows that share this, {state.columns[measure].header} is {values}.",
            f"The {query} is {state.rows[best][measure]}.",
        ]
        return Solution(state.names[best], {"lookup": cell_id(peer, 0), "extreme": cell_id(best, measure)}, steps)

    def slots(self, state: Table) -> dict[str, str]:
        category, measure = state.columns[0].header, state.columns[state.measure or 0].header
        return {"peer": state.names[state.peer or 0], "category": category, "measure": measure}

    def partial(self, state: Table, query: str) -> Guesses:
        def best(rows: list[int]) -> str:
            return state.names[_BEST[query](rows, key=lambda row: state.rows[row][state.measure or 0])]

        groups = [
            state.matching([state.conditions[0]._replace(value=word)]) for word in range(state.columns[0].high + 1)
        ]
        leader = best(state.matching([]))
        trailing = [row for group in groups if state.names.index(leader) not in group for row in group]
        return {
            "whole column": leader,
            "best outside the leader's group": best(trailing),
            "any row of the group": [state.names[row] for row in state.matching(state.conditions)],
            "best of any group": [best(group) for group in groups if group],
            "best of the largest group": best(max(groups, key=len)),
        }
