"""What a task is written with. The drawing vocabulary is in `trace_tasks_core.draw`."""

from .answers import LETTERS, Answer
from .draws import Draws, Reject, only, require, tied_best
from .phrases import counted, listing, ordinal
from .seeding import Stream
from .splits import Dealt
from .task import Guesses, Scene, Solution, Task, TracedAs

__all__ = [
    "LETTERS",
    "Answer",
    "Dealt",
    "Draws",
    "Guesses",
    "Reject",
    "Scene",
    "Solution",
    "Stream",
    "Task",
    "TracedAs",
    "counted",
    "listing",
    "only",
    "ordinal",
    "require",
    "tied_best",
]
