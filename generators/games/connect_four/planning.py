"""Builds a position: first its outline, then the threats in it, then a game of alternating drops that ends there."""

from collections.abc import Collection, Sequence

from trace_tasks_core import Reject, Stream

from .rules import PLAYERS, SPAN, STEPS, Position, completing, threes


def outline(rng: Stream, columns: int, rows: int, total: int) -> list[int]:
    """The heights of columns that hold `total` discs."""
    mean = total // columns
    heights = [rng.integer(max(0, mean - 3), min(rows, mean + 3)) for _ in range(columns)]
    column = rng.below(columns)
    while missing := total - sum(heights):
        column = (column + 1) % columns
        heights[column] = min(rows, heights[column] + 1) if missing > 0 else max(0, heights[column] - 1)
    return heights


class Plan:
    """Threats to be planted in an outline. No drop will win in the finished position unless it was planted."""

    def __init__(self, rows: int, heights: Sequence[int]) -> None:
        self.rows, self.heights = rows, heights
        self.landings = [x * SPAN + height for x, height in enumerate(heights) if height < rows]
        self.floating = [x * SPAN + y for x, height in enumerate(heights) for y in range(height + 1, rows)]
        self._filled = sum((1 << height) - 1 << x * SPAN for x, height in enumerate(heights))
        self._discs = [0, 0]
        self._barred = [sum(1 << cell for cell in self.landings)] * 2

    def plant(self, word: int, player: int, cells: Sequence[int], ways: Collection[str] = STEPS) -> int | None:
        """Give the player three discs in line with one of the cells, and return that cell, or None if none can be."""
        room = self._filled & ~self._discs[1 - player]
        possible = completing(room)
        lines = [
            (cell, three) for cell in cells if possible >> cell & 1 for way, three in threes(room, cell) if way in ways
        ]
        first = word % (len(lines) or 1)
        for cell, three in lines[first:] + lines[:first]:
            discs, barred = self._discs[player] | three, self._barred[player] & ~(1 << cell)
            if not completing(discs) & (discs | barred):
                self._discs[player], self._barred[player] = discs, barred
                return cell
        return None

    def expect(self, cells: Sequence[int]) -> None:
        """Let the players fill these cells next, in turn, without completing a four. Other threats may then exist."""
        self._barred = [0, 0]
        for turn, cell in enumerate(cells, sum(self.heights)):
            self._discs[turn % 2] |= 1 << cell

    def play(self, rng: Stream) -> Position:
        """Fill the outline turn by turn. Each cell has a wished colour, so a changed plan changes few discs."""
        discs, stacks = self._discs.copy(), [""] * len(self.heights)
        wishes = sum(rng.below(1 << SPAN) << x * SPAN for x in range(len(stacks)))
        for turn in range(sum(self.heights)):
            player, choices, decided = turn % 2, [], discs[0] | discs[1]
            for x, height in enumerate(self.heights):
                cell, left = x * SPAN + len(stacks[x]), height - len(stacks[x])
                if left and not discs[1 - player] >> cell & 1:
                    # Cells whose colour is decided are reached early, as the last turns have the least choice.
                    waiting = (decided >> cell & (1 << left) - 1).bit_count()
                    wished = decided >> cell & 1 or wishes >> cell & 1 == player
                    choices.append((3 * wished + 2 * waiting + left, cell))
            for _, cell in sorted(choices, reverse=True):
                if settled := self._settle(discs, player, 1 << cell):
                    break
            else:
                raise Reject
            discs = settled
            stacks[cell // SPAN] += PLAYERS[player][0]
        return Position(self.rows, tuple(stacks))

    def _settle(self, discs: list[int], player: int, cells: int) -> list[int] | None:
        """Give the player these cells, and the opponent those that would then make a four, and so on, if that works."""
        discs = discs.copy()
        while cells:
            discs[player] |= cells
            gaps = completing(discs[player])
            if gaps & (discs[player] | self._barred[player]):
                return None
            player = 1 - player
            cells = gaps & self._filled & ~discs[player]
        return discs
