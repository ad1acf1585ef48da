"""Config names, and the tasks that each stands for."""

from dataclasses import dataclass
from functools import cache

from .errors import unknown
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
