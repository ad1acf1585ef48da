"""Config names, and the tasks that each stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from .errors import OptionError, unknown
from .prompts import package_folder
from .registry import id_parts, is_first_step, query_ids, task_ids


@dataclass(frozen=True)
class Config:
    """A named set of tasks. A mixture keeps its JSON trace columns even while it has one task."""

    task_ids: tuple[str, ...]
    mixture: bool = True
    query: str | None = None


@cache
def configs() -> dict[str, Config]:
    """Every config: `all`, `basics`, the frozen suites, then domains, scenes, tasks and queries."""
    ids = task_ids()
    found = {"all": Config(tuple(ids)), "basics": Config(tuple(filter(is_first_step, ids)))}
    for path in sorted((package_folder("trace_tasks_core") / "suites").glob("*.txt")):
        found[path.stem] = Config(tuple(path.read_text(encoding="utf-8").split()))
    for depth in (1, 2):
        groups: dict[str, list[str]] = {}
        for task_id in ids:
            groups.setdefault("__".join(id_parts(task_id)[:depth]), []).append(task_id)
        found |= {name: Config(tuple(members)) for name, members in groups.items() if name not in found}
    for task_id in ids:
        found[task_id] = Config((task_id,), mixture=False)
        for query in query_ids(task_id):
            found[f"{task_id}.{query}"] = Config((task_id,), mixture=False, query=query)
    return found


def get_config(name: str) -> Config:
    """The config with this name."""
    if not isinstance(name, str) or name not in configs():
        raise unknown("config", name, configs())
    return configs()[name]


def matching(ids: Sequence[str], glob: str, where: str = "in this config") -> list[str]:
    """Those of the tasks that an id, a glob of ids or a config's name stands for."""
    if glob in ids:
        return [glob]
    if (config := configs().get(glob)) is None:
        if matched := [task_id for task_id in ids if fnmatchcase(task_id, glob)]:
            return matched
        names = [name for name, other in configs().items() if other.mixture and not set(other.task_ids).isdisjoint(ids)]
        raise unknown(f"task id or glob ({where})", glob, [*ids, *names])
    if config.query:
        raise OptionError(f"{glob} is one query, and a mixture takes or leaves whole tasks; name {config.task_ids[0]}.")
    members = set(config.task_ids)
    if not (matched := [task_id for task_id in ids if task_id in members]):
        raise OptionError(f"No task of {glob} is {where}; drop it from tasks, or load the config 'all'.")
    return matched


def excluded_by(globs: Sequence[str]) -> set[str]:
    """The tasks that `exclude` names. Any installed one may be named, so that one list serves every config."""
    ids = task_ids()
    return {task_id for glob in globs for task_id in matching(ids, glob, "in exclude")}
