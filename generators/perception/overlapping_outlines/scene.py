"""Outlines, loops and strips that cross, touch, nest and cover each other, on paper, cloth, wood or stone."""

from functools import cache
from itertools import combinations

from trace_tasks_core import LETTERS, Scene

OUTLINES = Scene(
    "perception",
    "overlapping_outlines",
    {
        "ground": ("print", "linen", "wood", "stone", "sketchbook"),
        "finish": ("flat", "raised", "glossy"),
    },
    textbook=True,
    described_by_geometry=True,
)

Letters = tuple[str, ...]


@cache
def subsets(count: int, most: int) -> tuple[Letters, ...]:
    """Every choice of up to `most` of the first letters, from none upwards."""
    return tuple(chosen for size in range(most + 1) for chosen in combinations(LETTERS[:count], size))
