"""Where a scene's records lie, and how one with an entry for each task is read and written."""

import json
from pathlib import Path

from trace_tasks_core.registry import id_parts, task_ids

ROOT = Path(__file__).parents[1]


def scene_of(task_id):
    """`<domain>/<scene>`."""
    return "/".join(id_parts(task_id)[:2])


def tasks_by_scene():
    found = {}
    for task_id in task_ids():
        found.setdefault(scene_of(task_id), []).append(task_id)
    return found


def record_path(scene, name):
    return ROOT / "tests" / "scenes" / scene / name


def refresh_hint(scene):
    return f"Run: python tests/records.py {scene}"


def read_text(path):
    """The file's text, which is empty until it is first written."""
    return path.read_text(encoding="utf-8") if path.exists() else ""


def write_text(path, text):
    """Replace the file in one step, so that an interrupted run leaves it whole."""
    if read_text(path) != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.part")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)


def read_entries(scene, name):
    return json.loads(read_text(record_path(scene, name)) or "{}")


def write_entries(scene, name, entries):
    """One line a task, so that a diff names the tasks that changed."""
    lines = [f" {json.dumps(task_id)}: {json.dumps(entries[task_id])}" for task_id in sorted(entries)]
    write_text(record_path(scene, name), "{\n" + ",\n".join(lines) + "\n}\n")
