"""Writes the gallery's folder."""

import json
from collections.abc import Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from tqdm import tqdm

from trace_tasks_core.errors import OptionError
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import TaskRecord, describe, get_task, id_parts, wording_of
from trace_tasks_core.small_text import without_notice

from .pages import Pair, index_page, page_path, picture_path, task_page

FORMAT_VERSION = 1

_MARKER = "gallery.json"
_GENERATED = ("tasks/task_*.html", "pictures/task_*.webp")


def write_gallery(
    out: str | PathLike[str], config: str = "all", *, seed: int = 0, progress: bool = False,
    degradation: str | None = None, max_pixels: int | None = None,
) -> Path:  # fmt: skip
    """Write the site into a new folder or over an earlier gallery, and return the path of its index."""
    options = {"seed": seed, "degradation": degradation, "max_pixels": max_pixels}
    with without_notice():
        folder, plan = Path(out), Plan(config, **options)
    if max_pixels:  # the gallery shows every level, so the notice has to cover them all
        Plan(config, level=range(1, max(get_task(task_id).top_level for task_id in plan.task_ids) + 1), **options)
    records = [describe(get_task(task_id)) for task_id in sorted(plan.task_ids, key=id_parts)]
    _claim(folder)
    covers, written = [], set()
    for at, record in enumerate(tqdm(records, unit="task", disable=None if progress else True)):
        pairs = _examples(record, plan.config.query, options)
        for row in (row for pair in pairs for row in pair):
            row["image"].save(folder / picture_path(row), lossless=True, method=1, quality=30)
            written.add(folder / picture_path(row))
        page = folder / page_path(record.task_id)
        page.write_text(task_page(record, pairs, records[(at + 1) % len(records)]), encoding="utf-8")
        written.add(page)
        covers.append(picture_path(pairs[2][0]))
    for name in ("gallery.css", "search.js", "task.js"):
        (folder / name).write_bytes(files(__package__).joinpath(name).read_bytes())
    index = folder / "index.html"
    wordings = {task_id: wording_of(get_task(task_id)) for task_id in plan.task_ids}
    index.write_text(index_page(records, covers, wordings), encoding="utf-8")
    for stale in {path for pattern in _GENERATED for path in folder.glob(pattern)} - written:
        stale.unlink()
    return index


def _examples(record: TaskRecord, query: str | None, options: Mapping[str, Any]) -> list[Pair]:
    """Training rows with their twins: enough to show every level and every query."""
    queries, pairs = (query,) if query else record.query_ids, []
    for turn in range(max(record.top_level, len(queries))):
        name, level = f"{record.task_id}.{queries[turn % len(queries)]}", turn % record.top_level + 1
        with without_notice():
            plan = Plan(name, level=level, twins=True, **options)
        pairs.append((plan.row("train", 2 * turn, encoded=False), plan.row("train", 2 * turn + 1, encoded=False)))
    return pairs


def _claim(folder: Path) -> None:
    marker = folder / _MARKER
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        try:
            later = json.loads(marker.read_bytes())["trace_tasks_gallery"] > FORMAT_VERSION
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise OptionError(f"{folder} holds something other than a gallery; name a new or empty folder.") from error
        if later:
            raise OptionError(f"{folder} is a gallery from a later release; upgrade, or name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    marker.write_text(json.dumps({"trace_tasks_gallery": FORMAT_VERSION}) + "\n", encoding="utf-8")
    for pattern in _GENERATED:
        (folder / pattern).parent.mkdir(exist_ok=True)
