"""The form in which a curriculum is stored, and the checks on one that comes back."""

import json
from collections.abc import Mapping
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.levels import TOP_LEVEL
from trace_tasks_core.splits import MAX_INDEX

VERSION = 1
HEAD = ("version", "config", "options", "position")
"""Beside these, a state has `skills`: a rating and a count of rollouts for each task that has had any."""

DECIDING_OPTIONS = ("seed", "start", "level", "tasks", "exclude", "params", "twins")
"""They choose the questions. The others only present them, so a run may change those."""


def check_head(held: Mapping[str, Any], asked: Mapping[str, Any], where: str) -> None:
    """Refuse a stored curriculum that is from a later release, or has other questions than were asked for."""
    check_version(held, where)
    there, here = ({"config": one["config"], **one["options"]} for one in (held, asked))
    differences = [
        f"{name} is {json.dumps(there.get(name))} there and {json.dumps(value)} here"
        for name, value in here.items()
        if there.get(name) != value
    ]
    if differences:
        raise OptionError(f"{where} holds another curriculum: {'; '.join(differences)}. Match it, or start a new one.")


def check_version(held: Mapping[str, Any], where: str) -> None:
    """Refuse a stored curriculum from a later release."""
    if held["version"] > VERSION:
        raise OptionError(
            f"{where} holds a curriculum of format version {held['version']}, and this release reads up to version "
            f"{VERSION}. Install a newer trace-tasks-dataset."
        )


def check_state(state: Any, asked: Mapping[str, Any]) -> None:
    """Refuse what `state_dict` cannot have given for the curriculum that was asked for."""
    try:
        check_head(state, asked, "The state")
        skills = state["skills"].items()
        valid = _is_count(state["position"]) and state["position"] < MAX_INDEX
        valid &= all(name not in HEAD and abs(rating) < TOP_LEVEL and _is_count(n) for name, (rating, n) in skills)
    except OptionError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):
        valid = False
    if not valid:
        raise OptionError(f"Cannot read the state {state!r:.80}; pass what Curriculum.state_dict() gave, unchanged.")


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0
