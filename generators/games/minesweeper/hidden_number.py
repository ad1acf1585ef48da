from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, counted, listing, require

from .rules import COVERED, FLAG, SAFE, Field, deduce, members, neighbours
from .scene import MinesweeperTask
from .working import working

# For each level: the columns, the rows, the covered cells around the marked one, the most mines among them, the
# share of other safe cells that stay covered, and the least and most rounds of reasoning that settle them all.
_LEVELS = (
    (6, 6, 3, 3, 0.0, 1, 2),
    (7, 6, 4, 4, 0.1, 2, 3),
    (8, 7, 5, 4, 0.2, 2, 4),
    (9, 8, 5, 5, 0.3, 3, 99),
    (10, 9, 6, 5, 0.3, 4, 99),
)


class MinesweeperHiddenNumberTask(MinesweeperTask):
    """Work out which cells around a marked safe cell are mines, and so the number that it will show."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "counting", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        (columns, rows, unknown, most, share, least, deepest), rng = _LEVELS[level - 1], draws.answer
        target = draws.setup.integer(1, rows - 2) * columns + draws.setup.integer(1, columns - 2)
        around, count = neighbours(columns, rows), draws.aim(range(most + 1))
        near = rng.sample(list(members(around[target])), unknown)
        far = [cell for cell in range(columns * rows) if cell != target and not around[target] >> cell & 1]
        buried = len(far) // 5
        far = rng.sample(far, buried + int(share * len(far)))
        mines = sum(1 << cell for cell in near[:count] + far[:buried])
        signs = {target: SAFE, **dict.fromkeys(near + far, COVERED), **dict.fromkeys(far[: buried // 2], FLAG)}
        field = Field.of(columns, (signs.get(c) or str((touch & mines).bit_count()) for c, touch in enumerate(around)))
        require(draws.belongs(field.rows))
        verdicts = deduce(field.rows)
        require(all(cell in verdicts for cell in near) and least <= max(verdicts[c].depth for c in near) <= deepest)
        return replace(field, marked=(field.name(target),))

    def solve(self, state: Field, query: str) -> Solution:
        verdicts, near = deduce(state.rows), _unknown(state)
        require(all(cell in verdicts for cell in near))
        mines = [state.name(cell) for cell in near if verdicts[cell].mine]
        steps = [
            f"The marked cell {state.marked[0]} touches the covered cells {listing(map(state.name, near))}.",
            *working(state, near),
            f"It therefore touches {counted(len(mines), 'mine')}{f': {listing(mines)}' * bool(mines)}.",
        ]
        return Solution(len(mines), mines, steps)

    def partial(self, state: Field, query: str) -> Guesses:
        verdicts, target = deduce(state.rows), state.index(state.marked[0])
        first = [verdicts[cell] for cell in _unknown(state) if verdicts[cell].depth == 1]
        touching = [state.cells[cell] for cell in members(state.around[target])]
        return {
            "only mines that one number proves": sum(verdict.mine for verdict in first),
            "all not plainly safe taken as mines": touching.count(COVERED) - sum(not verdict.mine for verdict in first),
            "a neighbor's number copied": [int(shown) for shown in touching if shown.isdigit()],
        }


def _unknown(field: Field) -> list[int]:
    return list(members(field.around[field.index(field.marked[0])] & field.mask(COVERED)))
