"""The parts of the manual that are written from the code and the records."""

import re

import audit_record
import scene_folders

from trace_tasks_core.registry import describe, get_task
from trace_tasks_tools.audit import TaskAudit, report
from trace_tasks_tools.gallery import catalogue_index, scene_page

_FIGURES = re.compile(r"^\| Check \| .*\n(?:\|.*\n)+", re.MULTILINE)


def docs_path(name):
    return scene_folders.ROOT / "docs" / name


def catalogue_of(scene):
    """The path and the text of a scene's page."""
    records = [describe(get_task(task_id)) for task_id in scene_folders.tasks_by_scene()[scene]]
    return docs_path(f"catalogue/{scene}.md"), scene_page(records)


def index():
    """The path and the text of the catalogue's list of scenes."""
    return docs_path("catalogue.md"), catalogue_index([scene.split("/") for scene in scene_folders.tasks_by_scene()])


def audit_page():
    """The path and the text of the audit's page, with the worst figures of the records in its table."""
    results = [
        TaskAudit(task_id, entry["measures"])
        for scene in scene_folders.tasks_by_scene()
        for task_id, entry in scene_folders.read_entries(scene, audit_record.RECORD).items()
    ]
    path, table = docs_path("audit.md"), "\n".join(report.worst_lines(results)) + "\n"
    before, after = _FIGURES.split(scene_folders.read_text(path), maxsplit=1)
    return path, before + table + after
