"""The errors that users see. Each names its cause and its fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class TraceTasksError(Exception):
    """Base of every expected failure. The command line prints these without a traceback."""


class OptionError(TraceTasksError, ValueError):
    """A config, split, option or param is not valid."""


class DefinitionError(TraceTasksError, ValueError):
    """A task or its prompt bundle is written wrongly."""


class GenerationError(TraceTasksError, RuntimeError):
    """A sampler found no valid question."""


def unknown(kind: str, value: object, valid: Iterable[object]) -> OptionError:
    """The error for a mistyped name, which points to the nearest valid one."""
    names = [str(name) for name in valid]
    typed = str(value)[:200].lower()
    holding = sorted((name for name in names if len(typed) > 2 and typed in name.lower()), key=len)
    nearest = get_close_matches(typed, names, 1, 0.8) or holding or get_close_matches(typed, names, 1, 0.0)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    choices = f" Valid: {', '.join(names)}." if 0 < len(names) <= 16 else ""
    return OptionError(f"Unknown {kind} {repr(value)[:200]}.{hint}{choices}")
