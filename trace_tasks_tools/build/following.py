"""Finds the shards of a config that do not follow its recipe."""

from collections.abc import Iterator

import pyarrow.parquet as pq

from trace_tasks_core.rows import Row

from .errors import RESTORE, few
from .folder import Folder
from .manifest import MANIFEST
from .placement import Placement
from .recipe import Recipe, Slot


def recipe_faults(folder: Folder, recipe: Recipe) -> Iterator[str]:
    """How a config whose files are sound belies its recipe, judged by each shard's first row, which is not drawn."""
    check = RecipeCheck(recipe)
    for slot in recipe.slots():
        with folder.open(slot.path) as file:
            check.first_row(slot, pq.ParquetFile(file))
    return check.faults()


class RecipeCheck:
    """One edited option puts every shard in the wrong, so they are named together."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.placement = recipe, Placement(recipe)
        self.misplaced: dict[str, str] = {}

    def first_row(self, slot: Slot, parquet: pq.ParquetFile) -> bool:
        """Whether a shard begins with the row that it should."""
        first = parquet.read_row_group(0, self.placement.columns).slice(0, 1).to_pylist()
        return self.row(slot, first[0] if first else {}, slot.indices[0])

    def row(self, slot: Slot, row: Row, index: int) -> bool:
        """Whether a row is in its place."""
        if fault := self.placement.row_fault(row, slot.split, index):
            self.misplaced[slot.path] = fault
        return not fault

    def faults(self) -> Iterator[str]:
        """What was found."""
        if fault := self.placement.recipe_fault():
            yield f"{MANIFEST} is corrupt in {self.recipe.config}: {fault}. {RESTORE}"
        if self.misplaced:
            path, *others = self.misplaced
            also = f" Nor {'do' if len(others) > 1 else 'does'} {few(others)}." if others else ""
            yield (
                f"{path} does not follow the recipe in {MANIFEST}: {self.misplaced[path]}.{also} The manifest was "
                f"edited, or shards were renamed or rewritten. {RESTORE}"
            )
