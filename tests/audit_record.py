"""The result of each task's full audit, kept beside a stamp of what was audited."""

import json
from dataclasses import asdict
from hashlib import sha256

from scene_folders import read_entries, scene_of, write_entries

from trace_tasks_core.registry import get_task
from trace_tasks_core.shortcuts import shortcuts
from trace_tasks_tools.audit import FULL, RULES_NUMBER, audit_task

RECORD = "audit.json"
FORMAT_VERSION = 1
EFFORT = FULL
SEED = 0

# These depend on the machine, or on the release of a compression library.
_COSTS = ("sample_ms", "row_ms", "row_kb", "audit_seconds")
_DIGITS = 4
_ROUNDING = 10**-_DIGITS
# Another release of scikit-learn grows other trees, which are right on other rows.
_MODEL_NOISE = 0.03


def stamp(golden_rows):
    """What a record vouches for. It is stale once any part of this differs."""
    entry = golden_rows.entry
    higher = [question for questions in golden_rows.higher_undrawn.values() for question in questions]
    guesses = [_spelled(shortcuts(question)) for question in golden_rows.undrawn + higher]
    return {
        "digest": entry["digest"],
        "text": entry["text"],
        **({"levels": _short_hash(entry["levels"])} if "levels" in entry else {}),
        "shortcuts": _short_hash(guesses),
        "rules": RULES_NUMBER,
        "effort": asdict(EFFORT),
        "seed": SEED,
    }


def _spelled(guesses):
    """Guesses as text. A list of candidates has no order, and may have come from a set."""
    return {name: sorted(map(repr, guess if isinstance(guess, list) else [guess])) for name, guess in guesses.items()}


def _short_hash(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def findings(task_id):
    """Audit the task, and keep the verdict, the measures and each check's most worrying score."""
    result = audit_task(get_task(task_id), EFFORT, seed=SEED)
    limited = [score for score in result.scores if score.limit is not None]
    # Of each check's scores, the last one stays: that nearest to its limit, or furthest past it.
    worst = {score.check: score for score in sorted(limited, key=lambda score: score.accuracy - score.limit)}
    return {
        "passed": result.passed,
        "failures": [f"{failure.check}: {failure.message}" for failure in result.failures],
        "measures": {name: round(value, _DIGITS) for name, value in result.measures.items() if name not in _COSTS},
        "worst": {check: _score(worst[check]) for check in sorted(worst)},
    }


def _score(score):
    figures = {"accuracy": round(score.accuracy, _DIGITS), "limit": round(score.limit, _DIGITS)}
    return {"solver": score.solver, "slice": score.slice, **figures}


def recorded(task_id):
    return read_entries(scene_of(task_id), RECORD).get(task_id)


def record(task_id, audited, found):
    scene, entry = scene_of(task_id), {"version": FORMAT_VERSION, "audited": audited, **found}
    write_entries(scene, RECORD, read_entries(scene, RECORD) | {task_id: entry})


def fault(entry, current_stamp):
    """Why an entry does not vouch for the task as it is now, or None if it does."""
    if entry is None:
        return "has no audit record"
    if entry["version"] != FORMAT_VERSION:
        return "has an audit record in another format"
    audited = entry["audited"]
    if changed := [part for part in audited | current_stamp if audited.get(part) != current_stamp.get(part)]:
        return f"has a stale audit record (changed: {', '.join(changed)})"
    if not entry["passed"]:
        return f"failed its audit: {' '.join(entry['failures'])}"
    return None


def disagreements(entry, found):
    """The measures in which a fresh audit differs from the record, each as (recorded, fresh)."""
    differing = {}
    for name in entry["measures"] | found["measures"]:
        kept, fresh = entry["measures"].get(name), found["measures"].get(name)
        allowed = _MODEL_NOISE if name == "blind_excess" else 2 * _ROUNDING
        if kept is None or fresh is None or abs(kept - fresh) > allowed:
            differing[name] = (kept, fresh)
    return differing


def share(task_ids, commit, count):
    """The tasks that are audited afresh at a commit: `count` of them, however many there are."""
    return sorted(task_ids, key=lambda task_id: _short_hash([commit, task_id]))[:count]
