"""The catalogue as Markdown: a page for each scene with an index of them, or all on one page."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from trace_tasks_core.phrases import counted
from trace_tasks_core.registry import TaskRecord, id_parts

from ..level_table import level_range, level_table

_INTRODUCTION = """\
A task's id is `task_<domain>__<scene>__<objective>`. Each of these is a config: a domain, `<domain>__<scene>`, a
task's id, and `<task id>.<query>`. A task that lists no queries has one, `single`. A task's rule is its docstring.
`trace-tasks gallery OUT` shows every task with pictures."""

_BY_GEOMETRY = """\
With `describe=True`, this scene's description gives its geometry, as words would give the answer away or cannot hold
the picture."""


def extent(records: Sequence[TaskRecord]) -> str:
    """`9 tasks in 2 scenes and 1 domain`."""
    scenes, domains = {(r.domain, r.scene_id) for r in records}, {r.domain for r in records}
    return f"{counted(len(records), 'task')} in {counted(len(scenes), 'scene')} and {counted(len(domains), 'domain')}"


def catalogue_page(records: Sequence[TaskRecord]) -> str:
    """Every task's rule, queries, types and levels on one page, by domain and scene."""
    ordered = sorted(records, key=lambda record: id_parts(record.task_id))
    domains = {domain: list(members) for domain, members in groupby(ordered, key=lambda record: record.domain)}
    overview = [["Domain", "Scenes", "Tasks"]]
    for domain, members in domains.items():
        scenes = _codes(dict.fromkeys(record.scene_id for record in members))
        overview.append([f"[{domain}](#{domain})", scenes, str(len(members))])
    parts = ["# Catalogue", f"{extent(records)}.", _INTRODUCTION, _table(overview)]
    for domain, members in domains.items():
        parts.append(f"## {domain}")
        for _, tasks in groupby(members, key=lambda record: record.scene_id):
            parts += _scene(list(tasks), "###")
    return _page(parts)


def catalogue_index(scenes: Iterable[Sequence[str]]) -> str:
    """A link to the page of each (domain, scene). It names no task, so a new task leaves it as it is."""
    written = "`trace-tasks gallery --catalogue FILE` writes the whole catalogue as one page."
    parts = ["# Catalogue", f"{_INTRODUCTION}\n{written}"]
    for domain, members in groupby(sorted(map(tuple, scenes)), key=lambda scene: scene[0]):
        links = [f"- [{scene}](catalogue/{domain}/{scene}.md)" for _, scene in members]
        parts += [f"## {domain}", "\n".join(links)]
    return _page(parts)


def scene_page(records: Sequence[TaskRecord]) -> str:
    """The page of one scene's tasks, at `catalogue/<domain>/<scene>.md` beside the index."""
    scene = f"{records[0].domain}/{records[0].scene_id}"
    heading, *tables = _scene(records, "#")
    origin = (
        f"Part of the [catalogue](../../catalogue.md), and written by `python tests/records.py {scene}`.\n"
        f"Each query has an [example](../../../tests/scenes/{scene}/examples.md)."
    )
    return _page([heading, origin, *tables])


def _scene(records: Sequence[TaskRecord], rank: str) -> list[str]:
    tasks = [["Task", "Rule", "Queries", "Answer", "Annotation", "Levels"], *map(_task_line, records)]
    parts = [f"{rank} `{records[0].domain}__{records[0].scene_id}`", _table(tasks)]
    if records[0].described_by_geometry:
        parts.append(_BY_GEOMETRY)
    for record in records:
        if record.levels:
            levels = [list(map(_escaped, line)) for line in level_table(record)]
            parts += [f"{rank}# Levels of `{id_parts(record.task_id)[2]}`", _table(levels)]
    return parts


def _task_line(record: TaskRecord) -> list[str]:
    queries = "" if record.query_ids == ("single",) else _codes(record.query_ids)
    types = [f"`{record.answer_type}`", f"`{record.annotation_type}`"]
    return [f"`{record.task_id}`", _escaped(record.rule), queries, *types, level_range(record)]


def _page(parts: Iterable[str]) -> str:
    return "\n\n".join(parts) + "\n"


def _table(lines: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(cells)} |" for cells in lines)
    return "\n".join([heading, "|---" * len(lines[0]) + "|", *body])


def _codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _escaped(text: str) -> str:
    return re.sub(r"[|<*]", r"\\\g<0>", text)
