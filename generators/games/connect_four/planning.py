"""Builds a position: first its outline, then the threats in it, then a game of alternating drops that ends there."""

from collections.abc import Collection, Sequence

from trace_tasks_core import Reject, Stream, require

from .rules import PLAYERS, SPAN, STEPS, Position, cells_of, completing, threes

_WIDEST_PLAYED = 9
"""On a wider board, `Plan.play` seldom gets to the end, and `Plan.fill` is the faster."""

_EVENED_CELLS = 12
"""A lead of one disc is evened out when fewer cells are left, and a larger lead that much earlier."""


def outline(rng: Stream, columns: int, rows: int, total: int) -> list[int]:
    """The heights of columns that hold `total` discs."""
    require(total <= columns * rows)
    mean = total // columns
    heights = [rng.integer(max(0, mean - 3), min(rows, mean + 3)) for _ in range(columns)]
    column = rng.below(columns)
    while missing := total - sum(heights):
        column = (column + 1) % columns
        heights[column] = min(rows, heights[column] + 1) if missing > 0 else max(0, heights[column] - 1)
    return heights


def _can_be_played(stacks: Sequence[str]) -> bool:
    """Whether the discs come off in alternating colours, Red's last, if each is taken from the tallest stack."""
    left = list(stacks)
    for turn in reversed(range(sum(map(len, stacks)))):
        tops = [stack for stack in left if stack.endswith(PLAYERS[turn % 2][0])]
        if not tops:
            return False
        tallest = max(tops, key=len)
        left[left.index(tallest)] = tallest[:-1]
    return True


class Plan:
    """Threats to be planted in an outline. No drop will win in the finished position unless it was planted."""

    def __init__(self, rows: int, heights: Sequence[int]) -> None:
        self.rows, self.heights = rows, heights
        self.landings = [x * SPAN + height for x, height in enumerate(heights) if height < rows]
        self.floating = [x * SPAN + y for x, height in enumerate(heights) for y in range(height + 1, rows)]
        self._filled = sum((1 << height) - 1 << x * SPAN for x, height in enumerate(heights))
        self._discs = [0, 0]
        self._barred = [sum(1 << cell for cell in self.landings)] * 2

    def plant(
        self, word: int, player: int, cells: Sequence[int], ways: Collection[str] = STEPS, *, split: bool = False
    ) -> int | None:
        """Give the player three discs in line with one of the cells, and return that cell, or None if none can be.

        With `split`, the discs lie on both sides of the cell.
        """
        room = self._filled & ~self._discs[1 - player]
        possible = completing(room)
        lines = [
            (cell, three) for cell in cells if possible >> cell & 1 for way, three in threes(room, cell) if way in ways
        ]
        if split:
            lines = [(cell, three) for cell, three in lines if three >> cell and three % (1 << cell)]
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

    def fill(self, rng: Stream) -> Position:
        """Colour the outline from its surface down, where the limits are tightest, and then check the turns."""
        discs, total = self._discs.copy(), sum(self.heights)
        wishes = sum(rng.below(1 << SPAN) << x * SPAN for x in range(len(self.heights)))
        for cell in sorted(cells_of(self._filled), key=lambda cell: self.heights[cell // SPAN] - cell % SPAN):
            if (discs[0] | discs[1]) >> cell & 1:
                continue
            red, yellow = ((own & self._filled).bit_count() for own in discs)
            lead, left = red - yellow - total % 2, total - red - yellow
            player = int(lead > 0) if abs(lead) * _EVENED_CELLS > left else wishes >> cell & 1
            settled = self._settle(discs, player, 1 << cell) or self._settle(discs, 1 - player, 1 << cell)
            if not settled:
                raise Reject
            discs = settled
        stacks = tuple(
            "".join("YR"[discs[0] >> x * SPAN + y & 1] for y in range(height)) for x, height in enumerate(self.heights)
        )
        require((discs[0] & self._filled).bit_count() == (total + 1) // 2 and _can_be_played(stacks))
        return Position(self.rows, stacks)

    def finish(self, rng: Stream) -> Position:
        """The position, by whichever way suits the board."""
        return self.play(rng) if len(self.heights) <= _WIDEST_PLAYED else self.fill(rng)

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
