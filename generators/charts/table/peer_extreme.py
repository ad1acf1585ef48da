from trace_tasks_core import Draws, Guesses, Levels, Solution, direction, ordinal, require

from .records import SIZES, Table, blank_table, word_condition
from .scene import TableTask


def _ranked(rows: list[int], numbers: list[int], query: str) -> list[int]:
    return sorted(rows, key=lambda row: -direction(query).sign * numbers[row])


class ChartsPeerExtremeTask(TableTask):
    """Look up a named row's word in one column, then rank the rows with that word by a number, and name one."""

    queries = ("highest", "lowest")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("lookup", "extreme")
    reasoning = ("reading", "filtering", "ranking")
    levels = SIZES | Levels(
        group_size=(3, 3, 4, 5, 7, 5, 6, 8, 10, 12),
        spread=(48, 80, 60, 120, 60, 220, 220, 200, 200, 200),
        rank=(1, 1, 1, 1, 1, 2, 3, 4, 5, 7),
    )
    edition = 3

    def sample(self, draws: Draws, query: str, level: int) -> Table:
        rng, size, spread, rank = draws.answer, draws.level.group_size, draws.level.spread, draws.level.rank
        names, columns, rows = blank_table(draws, level)
        require(rank <= size < len(rows))
        measure, peer, winner = len(columns) - 1, draws.setup.below(len(rows)), names.index(draws.aim(names))
        shared = word_condition(draws.setup, columns, 0)
        low = draws.setup.integer(columns[measure].low, columns[measure].high - spread)
        numbers = rng.sample(range(low, low + spread), len(rows))
        for row in rows:
            row[0] = shared.either(rng, columns[0])[0]
        order = list(dict.fromkeys([peer, winner, *rng.shuffled(range(len(rows)))]))
        # A rival group is as large, so the commonest word is no guide.
        group, rivals, word = order[:size], order[size : 2 * size], shared.either(rng, columns[0])[0]
        holder = _ranked(group, numbers, query)[rank - 1]
        numbers[holder], numbers[winner] = numbers[winner], numbers[holder]
        for member in group + rivals:
            rows[member][0] = shared.value if member in group else word
        cells = tuple((*row[:measure], number) for row, number in zip(rows, numbers, strict=True))
        return Table(names, columns, cells, (shared,), measure, peer, rank=rank, coded=draws.level.coded_columns)

    def solve(self, state: Table, query: str) -> Solution:
        rows, word, number = state.things(), state.column(0), state.column(state.measure or 0)
        peer = rows.named(state.names[state.peer or 0])
        peer = peer.say(f"{word.name} is {word.reading(peer.one)}.")
        group = rows.relate(f"{word.name} is the same", peer, lambda row, other: word.of(row) == word.of(other))
        winner = group.nth(state.rank, number, direction(query))
        return winner.prove(winner.one.name, {"lookup": word.id_of(peer.one), "extreme": number.id_of(winner.one)})

    def slots(self, state: Table) -> dict[str, str]:
        return {
            "peer": state.names[state.peer or 0],
            "category": state.columns[0].header,
            "measure": state.columns[state.measure or 0].header,
            "rank": f"{ordinal(state.rank)} " if state.rank > 1 else "",
        }

    def partial(self, state: Table, query: str) -> Guesses:
        numbers = [row[state.measure or 0] for row in state.rows]

        def chosen(rows: list[int]) -> str:
            return state.names[_ranked(rows, numbers, query)[: state.rank][-1]]

        words = range(state.columns[0].high + 1)
        groups = [state.matching([state.conditions[0]._replace(value=word)]) for word in words]
        leader = _ranked(state.matching([]), numbers, query)[0]
        trailing = [row for group in groups if leader not in group for row in group]
        return {
            "best outside the leader's group": chosen(trailing),
            "best of any group": [chosen(group) for group in groups if group],
            "best of the largest group": chosen(max(groups, key=len)),
        }
