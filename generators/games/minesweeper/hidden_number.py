from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, counted, require

from .game import Game
from .grid import grid_of
from .rules import COVERED, FLAG, SAFE, Field, deduce, members, neighbours
from .scene import BOARDS, MinesweeperTask
from .working import pointed, working

_MINED, _FLAGGED = 0.34, 0.25
_FLAGGINGS = 16
"""A deep game is costly, so its flags are put down afresh this often, until it lies in the split and stays deep."""
_EARLY_ROUNDS = (1, 2, 3)


def _depth(game: Game, near: int, late: int) -> int:
    """The round that settles the last of the `late` cells, or 0 if any of the `near` ones stays unknown."""
    depth = 0
    for number, found in enumerate(game.rounds(), 1):
        settled = found.safe | found.mines
        depth = number if settled & late else depth
        near &= ~settled
        if not near:
            return depth
    return 0


def _deepened(rng: Stream, game: Game, near: int, late: int, rounds: int) -> Game:
    """The game with numbers covered from the marked cell outward, until the `late` cells take so many rounds."""
    grid, depth, before = game.grid, _depth(game, near, late), 0
    inner, beside_blanks = grid.spread(game.given), grid.spread(grid.all & ~grid.spread(game.mines))
    while depth < rounds:
        require(depth > before)
        ring, before = grid.spread(inner) & ~inner, depth
        inner |= ring
        for cell in rng.deal(list(members(ring & game.opened & ~beside_blanks))):
            trial = game._replace(opened=game.opened ^ 1 << cell)
            if depth < rounds and (deeper := _depth(trial, near, late)):
                game, depth = trial, deeper
    return game


class MinesweeperHiddenNumberTask(MinesweeperTask):
    """Work out which cells around a marked safe cell are mines, and so the number that it will show."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "counting", "spatial_relations")
    levels = BOARDS | Levels(
        covered_neighbors=(3, 4, 5, 5, 6, 6, 6, 6, 6, 6),
        most_mines=(3, 4, 4, 5, 5, 5, 5, 5, 5, 5),
        open_share=(1.0, 0.9, 0.9, 0.85, 0.85, 0.85, 0.85, 0.85, 0.85, 0.85),
        fewest_rounds=(1, 3, 4, 5, 6, 6, 7, 8, 9, 10),
        most_rounds=(2, 4, 5, 7, 8, 10, 12, 15, 20, 30),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        rng, sizes = draws.answer, draws.level
        columns, rows, grid = sizes.columns, sizes.rows, grid_of(sizes.columns, sizes.rows)
        margin = max(1, rows // 6)  # a long chain needs room on every side
        target = draws.setup.integer(margin, rows - 1 - margin) * columns
        target += draws.setup.integer(margin, columns - 1 - margin)
        late_mine = draws.setup.chance()
        count, ring = draws.aim_count(range(sizes.most_mines + 1)), neighbours(columns, rows)[target]
        picked = [1 << cell for cell in rng.sample(list(members(ring)), sizes.covered_neighbors)]
        near, given = sum(picked), 1 << target
        mines = grid.scattered(rng, _MINED) & ~(ring | given) | sum(picked[:count])
        clicked = ring | grid.all & ~grid.scattered(rng, 1 - sizes.open_share)
        opened = grid.flooded(clicked & ~(mines | near | given), mines)
        require(not opened & (near | given))
        # A cell that is still unknown near the end of the chain must be able to turn out either way.
        late = near & (mines if late_mine else ~mines) or near
        bare = _deepened(rng, Game(grid, mines, opened, given=given), near, late, sizes.fewest_rounds)
        for _ in range(_FLAGGINGS):
            game = bare._replace(flags=mines & ~grid.spread(ring) & grid.scattered(rng, _FLAGGED))
            field = game.field()
            if draws.belongs(field.rows) and sizes.fewest_rounds <= _depth(game, near, late) <= sizes.most_rounds:
                return replace(field, marked=(field.name(target),), label_step=sizes.label_step)
        raise Reject

    def solve(self, state: Field, query: str) -> Solution:
        target, near = state.index(state.marked[0]), list(members(_unknown(state)))
        verdicts = deduce(state.rows, _unknown(state))
        require(all(cell in verdicts for cell in near))
        mines = [cell for cell in near if verdicts[cell].mine]
        steps = [
            f"The marked cell {pointed(state, [target])} touches the covered cells {pointed(state, near)}.",
            *working(state, near),
            f"It therefore touches {counted(len(mines), 'mine')}{f': {pointed(state, mines)}' if mines else ''}.",
        ]
        return Solution(len(mines), list(map(state.name, mines)), steps)

    def partial(self, state: Field, query: str) -> Guesses:
        verdicts = deduce(state.rows, _unknown(state))
        near = [verdicts[cell] for cell in members(_unknown(state))]
        touching = [state.cells[cell] for cell in members(state.around[state.index(state.marked[0])])]
        guesses: dict[str, int | list[int]] = {
            "a neighbor's number copied": [int(shown) for shown in touching if shown not in (COVERED, FLAG, SAFE)]
        }
        for last in _EARLY_ROUNDS:
            early = [verdict.mine for verdict in near if verdict.depth <= last]
            guesses[f"stopping after round {last}, with the rest safe"] = early.count(True)
            guesses[f"stopping after round {last}, with the rest mines"] = len(near) - early.count(False)
        return guesses


def _unknown(field: Field) -> int:
    return field.around[field.index(field.marked[0])] & field.mask(COVERED)
