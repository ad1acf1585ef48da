"""Chooses the rows that a page shows."""

from itertools import islice

from .runs import Run


def chosen_positions(run: Run, limit: int) -> list[int]:
    """The positions of at most `limit` rows of a run."""
    return [samples[0].position for samples in islice(run.by_row(), limit)]
