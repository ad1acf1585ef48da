"""What a task is written with. The drawing vocabulary is in `trace_tasks_core.draw`."""

from .answers import ABSENT, LETTERS, Answer
from .directions import Direction, direction
from .draws import Draws, Reject, only, require, tied_best
from .levels import Levels
from .mentions import mention
from .phrases import counted, listing, ordinal
from .scoring.machines import Machine, Swaps, Walk
from .seeding import Stream
from .splits import Dealt
from .task import Foil, Guesses, Scene, Solution, Task, TracedAs
from .things import Measure, Thing, Things

__all__ = [
    "ABSENT",
    "LETTERS",
    "Answer",
    "Dealt",
    "Direction",
    "Draws",
    "Foil",
    "Guesses",
    "Levels",
    "Machine",
    "Measure",
    "Reject",
    "Scene",
    "Solution",
    "Stream",
    "Swaps",
    "Task",
    "Thing",
    "Things",
    "TracedAs",
    "Walk",
    "counted",
    "direction",
    "listing",
    "mention",
    "only",
    "ordinal",
    "require",
    "tied_best",
]
