"""Keeps the pictures that a run's page shows."""

from pathlib import Path

from ..report.examples import chosen_positions
from ..report.runs import Run, picture_path
from .recorder import keep_picture
from .sources import Source


def keep_chosen_pictures(folder: Path, source: Source, examples: int) -> None:
    """Store the pictures of the page's examples, which are known only once the replies are in."""
    for position in chosen_positions(Run(folder), examples) if examples else ():
        if not picture_path(folder, position).is_file():
            keep_picture(folder, position, source.row(position))
