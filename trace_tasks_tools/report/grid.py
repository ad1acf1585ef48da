"""Accuracy by task and level, and the highest level that a model holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .intervals import Mean
from .runs import Record


class _Cell:
    def __init__(self) -> None:
        self.accuracy, self.chance = Mean(), Mean()

    def figures(self) -> dict[str, Any]:
        chance = self.chance.share()
        return {
            "answered": int(self.accuracy.rows),
            "accuracy": self.accuracy.share(),
            "chance": chance and chance["mean"],
        }


class Grid:
    """One cell for each task and level that has a reply."""

    def __init__(self) -> None:
        self._cells = defaultdict[str, defaultdict[int, _Cell]](lambda: defaultdict(_Cell))

    def add(self, record: Record, values: Mapping[str, Sequence[float]], rows: int) -> None:
        """Count the measures of a row, or of a row and its twin."""
        if rows:
            cell = self._cells[record.task_id][record.level]
            cell.accuracy.add(values["accuracy"], rows)
            cell.chance.add(values["chance"])

    def figures(self) -> dict[str, Any]:
        """The `grid` part of a report."""
        grid = {}
        for task_id, cells in sorted(self._cells.items()):
            levels = {str(level): cells[level].figures() for level in sorted(cells)}
            grid[task_id] = {**_highest_held(levels), "levels": levels}
        return grid


def _highest_held(levels: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The last level before the first that is not held. It is `firm` if both their intervals clear the bar."""
    highest, firm = None, True
    for level, cell in levels.items():
        accuracy, bar = cell["accuracy"], (1 + (cell["chance"] or 0)) / 2
        if accuracy["mean"] < bar:
            return {"highest_level": highest, "firm": firm and accuracy["high"] < bar}
        highest, firm = int(level), accuracy["low"] >= bar
    return {"highest_level": highest, "firm": firm}
