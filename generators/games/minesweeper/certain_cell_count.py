from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, require
from trace_tasks_core.draw.bitboards import mask_of

from .game import Game
from .grid import Grid, grid_of
from .rules import COMBINED, COVERED, Field, clues, deduce, groups, members, neighbours
from .scene import BOARDS, MinesweeperTask
from .working import pointed, working

_OPEN_SHARE = 0.42
_MINED, _CLICKED = 0.25, 0.6
"""The shares at which the chains on a scattered board are longest."""
_GROUP_SIZES = range(2, 15)
"""On a scattered board, a player is asked to think through only so many linked cells at once."""


def _opened_up(rng: Stream, grid: Grid) -> Field:
    """A game in which clicks on blanks have opened nearly half the cells."""
    around = neighbours(grid.columns, grid.size // grid.columns)
    mines = mask_of(rng.sample(range(grid.size), grid.size // 5))
    blanks = (cell for cell in rng.deal(range(grid.size)) if not (around[cell] | 1 << cell) & mines)
    opened = 0
    while opened.bit_count() < _OPEN_SHARE * grid.size:
        click = next(blanks, None)
        if click is None:
            border = list(members(grid.spread(opened) & ~opened & ~mines))
            require(border)
            click = rng.pick(border)
        opened = grid.flooded(opened | 1 << click, mines)
    return Game(grid, mines, opened).field()


class MinesweeperCertainCellCountTask(MinesweeperTask):
    """Count the marked cells that hold a mine, or are safe, in every layout of mines that fits the numbers."""

    queries = ("certain_mines", "certainly_safe")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "counting")
    levels = BOARDS | Levels(
        scattered=(False,) * 5 + (True,) * 5,
        marks=(3, 4, 4, 5, 6, 7, 8, 10, 12, 14),
        most_rounds=(2, 3, 4, 6, 9, 9, 12, 15, 20, 20),
        # How many of the cells to be counted may need several numbers at once.
        combined=("0", "0 1 2", "0 1 2", "0 1 2 3", "1 2 3", "1 2", "1 2", "1 2 3", "1 2 3", "1 2 3"),
        fewest_unsure=(0, 1, 1, 1, 1, 1, 1, 1, 1, 1),
        most_unsure=(1, 2, 2, 3, 3, 3, 3, 4, 4, 4),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        rng, sizes, mine = draws.answer, draws.level, query == "certain_mines"
        combined = int(draws.setup.pick(sizes.combined.split()))
        marks, grid = sizes.marks, grid_of(sizes.columns, sizes.rows)
        count = draws.aim_count(range(marks + 1))
        field = Game.scattered(rng, grid, _MINED, _CLICKED).field() if sizes.scattered else _opened_up(rng, grid)
        require(draws.belongs(field.rows))
        border = field.mask(COVERED) & grid.spread(field.opened)
        if sizes.scattered:
            border -= sum(group for group in groups(field.rows) if group.bit_count() not in _GROUP_SIZES)
        verdicts = deduce(field.rows, border)
        require(sum(verdict == (mine, COMBINED) for verdict in verdicts.values()) >= combined)
        cells = rng.shuffled(
            dict.fromkeys(cell for _, near, _ in clues(field, border) for cell in members(near & border))
        )
        hard = [cell for cell in cells if verdicts.get(cell) == (mine, COMBINED)][:combined]
        easy = [cell for cell in cells if cell in verdicts and verdicts[cell].depth <= sizes.most_rounds]
        if sizes.scattered:
            easy.sort(key=lambda cell: -verdicts[cell].depth)
        unsure = [cell for cell in cells if cell not in verdicts][: rng.integer(sizes.fewest_unsure, sizes.most_unsure)]
        hits = hard + [cell for cell in easy if verdicts[cell].mine == mine]
        misses = unsure + [cell for cell in easy if verdicts[cell].mine != mine]
        # The field could have had any answer, so it hints at none.
        require(min(len(hits), len(misses)) >= marks)
        marked = hits[:count] + misses[: marks - count][::-1]
        return replace(field, marked=tuple(map(field.name, marked)), label_step=sizes.label_step)

    def solve(self, state: Field, query: str) -> Solution:
        cells, mine = sorted(map(state.index, state.marked)), query == "certain_mines"
        verdicts = deduce(state.rows, mask_of(cells))
        found = [cell for cell in cells if cell in verdicts and verdicts[cell].mine == mine]
        total = counted(len(found), "certain mine" if mine else "certainly safe cell")
        steps = [
            f"The marked cells are {pointed(state, cells)}.",
            *working(state, cells),
            f"Among the marked cells, that makes {total}{f': {pointed(state, found)}' if found else ''}.",
        ]
        return Solution(len(found), list(map(state.name, found)), steps)

    def partial(self, state: Field, query: str) -> Guesses:
        cells, mine = list(map(state.index, state.marked)), query == "certain_mines"
        marked = mask_of(cells)
        verdicts, numbers = deduce(state.rows, marked), clues(state, marked)
        sure = [verdicts[cell] for cell in cells if cell in verdicts]
        crowded = [all(5 * n >= 2 * near.bit_count() for _, near, n in numbers if near >> cell & 1) for cell in cells]
        simple = sum(verdict.mine == mine and verdict.depth < COMBINED for verdict in sure)
        return {
            "one number at a time": simple,
            "one number at a time, and one more guessed": simple + 1,
            "possible taken as certain": len(cells) - sum(verdict.mine != mine for verdict in sure),
            "mines guessed beside high numbers": crowded.count(mine),
        }
