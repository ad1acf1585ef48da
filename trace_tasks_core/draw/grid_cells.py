"""The cells of a square grid: where they are, in numbers and in words, and how to choose some that keep apart."""

from collections.abc import Iterable

from ..mentions import mention


class NumberedCells:
    """A base for a grid whose cells are numbered row by row from the top left, and placed as `cell_<number>`."""

    columns: int

    def position(self, cell: int) -> tuple[int, int]:
        """A cell's column and row, counted from 0."""
        return cell % self.columns, cell // self.columns

    def apart(self, first: int, second: int) -> tuple[int, int]:
        """The columns and the rows from one cell to another."""
        return abs(first % self.columns - second % self.columns), abs(first // self.columns - second // self.columns)

    def where(self, cell: int) -> str:
        """`row 2, column 5`."""
        column, row = self.position(cell)
        return f"row {row + 1}, column {column + 1}"

    def spoken(self, cell: int) -> str:
        """Where a cell is, for a step of the working."""
        return mention(self.where(cell), f"cell_{cell}")


def spaced(cells: Iterable[tuple[int, int]], count: int, gap: int) -> list[tuple[int, int]]:
    """The first `count` cells that each lie `gap` or more from all before them, across or down. They may be too few."""
    kept: list[tuple[int, int]] = []
    for x, y in cells:
        if all(abs(x - u) >= gap or abs(y - v) >= gap for u, v in kept):
            kept.append((x, y))
        if len(kept) == count:
            break
    return kept
