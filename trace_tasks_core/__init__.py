"""What a task is written with. The drawing vocabulary is in `trace_tasks_core.draw`."""

from .answers import LETTERS, Answer
from .directions import Direction, direction
from .draws import Draws, Reject, only, require, tied_best
from .levels import Levels
from .mentions import mention
from .phrases import counted, listing, ordinal
from .seeding import Stream
from .splits import Dealt
from .task import Foil, Guesses, Scene, Solution, Task, TracedAs
from .things import Measure, Thing, Things

__all__ = [
    "LETTERS",
    "Answer",
    "Dealt",
    "Direction",
    "Draws",
    "Foil",
    "Guesses",
    "Levels",
    "Measure",
    "Reject",
    "Scene",
    "Solution",
    "Stream",
    "Task",
    "Thing",
    "Things",
    "TracedAs",
    "counted",
    "direction",
    "listing",
    "mention",
    "only",
    "ordinal",
    "require",
    "tied_best",
]
