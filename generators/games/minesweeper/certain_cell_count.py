from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, Stream, counted, listing, require

from .rules import COMBINED, COVERED, Field, clues, deduce, members, neighbours
from .scene import MinesweeperTask
from .working import working

# For each level: the columns, the rows, the marks, the most rounds of single numbers, and how many of the cells
# to be counted may need several numbers at once.
_LEVELS = (
    (6, 6, 3, 2, (0,)),
    (7, 6, 4, 3, (0, 1)),
    (8, 7, 4, 4, (1, 1, 2)),
    (9, 8, 5, 6, (1, 2)),
    (10, 9, 6, 9, (1, 2, 3)),
)


def _game(rng: Stream, columns: int, rows: int) -> Field:
    """A game in which nearly half the cells are open. As in play, a blank has opened all that it touches."""
    size, around = columns * rows, neighbours(columns, rows)
    mines = sum(1 << cell for cell in rng.sample(range(size), size // 5))
    clicks, opened, border = rng.deal(range(size)), 0, 0
    while opened.bit_count() < 0.42 * size:
        waiting = 1 << next((cell for cell in clicks if not (around[cell] | 1 << cell) & mines), size) & ~opened
        if waiting >> size:
            require(border & ~opened & ~mines)
            waiting = 1 << rng.pick(list(members(border & ~opened & ~mines)))
        while waiting:
            cell = waiting.bit_length() - 1
            opened, border = opened | 1 << cell, border | around[cell]
            waiting = (waiting if around[cell] & mines else waiting | around[cell]) & ~opened
    return Field.of(
        columns, (str((around[c] & mines).bit_count()) if opened >> c & 1 else COVERED for c in range(size))
    )


class MinesweeperCertainCellCountTask(MinesweeperTask):
    """Count the marked cells that hold a mine, or are safe, in every layout of mines that fits the numbers."""

    queries = ("certain_mines", "certainly_safe")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        (columns, rows, marks, deepest, hardest), rng = _LEVELS[level - 1], draws.answer
        wanted, count = draws.setup.pick(hardest), draws.aim(range(marks + 1))
        field = _game(rng, columns, rows)
        require(draws.belongs(field.rows))
        verdicts, mine = deduce(field.rows), query == "certain_mines"
        border = rng.shuffled(dict.fromkeys(cell for _, cells, _ in clues(field) for cell in members(cells)))
        hard = [cell for cell in border if cell in verdicts and verdicts[cell][:2] == (mine, COMBINED)][:wanted]
        easy = [cell for cell in border if cell in verdicts and verdicts[cell].depth <= deepest]
        unsure = [cell for cell in border if cell not in verdicts][: rng.integer(level > 1, level // 2 + 1)]
        hits = hard + [cell for cell in easy if verdicts[cell].mine == mine]
        misses = unsure + [cell for cell in easy if verdicts[cell].mine != mine]
        # The field could have had any answer, so it hints at none.
        require(len(hard) == wanted and min(len(hits), len(misses)) >= marks)
        return replace(field, marked=tuple(map(field.name, hits[:count] + misses[: marks - count][::-1])))

    def solve(self, state: Field, query: str) -> Solution:
        verdicts, mine, cells = deduce(state.rows), query == "certain_mines", sorted(map(state.index, state.marked))
        found = [state.name(cell) for cell in cells if cell in verdicts and verdicts[cell].mine == mine]
        total = counted(len(found), "certain mine" if mine else "certainly safe cell")
        steps = [
            f"The marked cells are {listing(map(state.name, cells))}.",
            *working(state, cells),
            f"Among the marked cells, that makes {total}{f': {listing(found)}' * bool(found)}.",
        ]
        return Solution(len(found), found, steps)

    def partial(self, state: Field, query: str) -> Guesses:
        verdicts, mine, cells = deduce(state.rows), query == "certain_mines", list(map(state.index, state.marked))
        sure, numbers = [verdicts[cell] for cell in cells if cell in verdicts], clues(state)
        crowded = [all(5 * n >= 2 * near.bit_count() for _, near, n in numbers if near >> cell & 1) for cell in cells]
        return {
            "one number at a time": sum(verdict.mine == mine and verdict.depth < COMBINED for verdict in sure),
            "possible taken as certain": len(cells) - sum(verdict.mine != mine for verdict in sure),
            "mines guessed beside high numbers": crowded.count(mine),
        }
