"""What a build raises, and what it warns of."""

import warnings

from trace_tasks_core.errors import TraceTasksError

RESUME = "Run the same command again to resume; finished shards are kept."
RESTORE = "Restore the folder from a copy, or build into a new one."


class BuildError(TraceTasksError, RuntimeError):
    """A folder cannot be built, read or uploaded."""


class BuildWarning(UserWarning):
    """The build goes on, but may not be what was wanted."""


def warn(message: str) -> None:
    """Issue a `BuildWarning`."""
    warnings.warn(message, BuildWarning, stacklevel=2)


def few(items: list[str], separator: str = ", ") -> str:
    """The first items of what may be a long list."""
    return separator.join(items[:4] + ([f"and {len(items) - 4} more"] if len(items) > 4 else []))
