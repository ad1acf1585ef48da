"""Finds tasks. The prompt bundles are the index, so naming a task imports no scene, and loading one imports its own."""

import inspect
import warnings
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from .annotations import ANNOTATION_TYPES
from .errors import DefinitionError, unknown
from .levels import LEVELS
from .prompts import Wording, load_bundle, package_folder
from .task import GENERATORS, Task, levels_of

ENTRY_POINT_GROUP = "trace_tasks.tasks"


@dataclass(frozen=True)
class TaskRecord:
    """What `list_tasks` says of a task. Fields read as attributes or as keys."""

    task_id: str
    domain: str
    scene_id: str
    query_ids: tuple[str, ...]
    answer_type: str
    annotation_type: str
    reasoning_families: tuple[str, ...]
    task_version: int
    rule: str
    params: dict[str, tuple[Any, ...]]
    top_level: int = LEVELS[-1]
    levels: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    """Each level parameter, with its value at level 1, 2 and so on."""
    described: bool = False
    first_step: bool = False
    """Whether the task only reads one thing, and so belongs to the config `basics`."""
    described_by_geometry: bool = False
    """Whether its description gives coordinates, as words would give the answer away or cannot hold the picture."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def id_parts(task_id: str) -> list[str]:
    """A task id's domain, scene and objective."""
    return task_id.removeprefix("task_").split("__")


@cache
def _bundled(domain: str = "*", scene: str = "*") -> dict[str, Wording]:
    return {
        f"task_{path.parent.parent.name}__{path.parent.name}__{wording.objective}": wording
        for path in sorted(package_folder("trace_tasks_prompts").glob(f"{domain}/{scene}/*.json"))
        for wording in load_bundle(path)
    }


@cache
def _plugins() -> dict[str, Task[Any]]:
    found: dict[str, Task[Any]] = {}
    for point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            task = _checked(point.load()())
            if task.task_id in found or task.task_id in _bundled():
                raise DefinitionError(f"{task.task_id} is already taken; rename the task's file.")
            found[task.task_id] = task
        except Exception as error:  # another package's fault must not take the catalogue down
            warnings.warn(f"The task entry point {point.value} was left out: {error}", stacklevel=2)
    return found


def task_ids() -> list[str]:
    """Every task's id, built in or from an entry point, in order."""
    return sorted([*_bundled(), *_plugins()])


def query_ids(task_id: str) -> tuple[str, ...]:
    """A task's queries, without importing its scene."""
    return tuple(_bundled()[task_id].queries) if task_id in _bundled() else get_task(task_id).queries


def is_first_step(task_id: str) -> bool:
    """Whether a task only reads one thing, without importing its scene."""
    return (_bundled().get(task_id) or wording_of(get_task(task_id))).first_step


@cache
def get_task(task_id: str) -> Task[Any]:
    """The task with this id."""
    parts = id_parts(str(task_id))
    if len(parts) == 3 and all(part.isidentifier() for part in parts) and task_id in _bundled(*parts[:2]):
        module = import_module(".".join([GENERATORS, *parts]))
        classes = [
            value
            for value in vars(module).values()
            if inspect.isclass(value) and issubclass(value, Task) and value.__module__ == module.__name__
        ]
        if len(classes) != 1:
            raise DefinitionError(f"{module.__file__} must define exactly one Task class.")
        return _checked(classes[0]())
    if task_id not in _plugins():
        raise unknown("task", task_id, task_ids())
    return _plugins()[task_id]


@cache
def wording_of(task: Task[Any]) -> Wording:
    """A task's bundle entry: under `prompts/` for a built-in task, and beside its own file for any other."""
    if task.built_in:
        return _bundled(task.scene.domain, task.scene.scene_id)[task.task_id]
    folder = Path(inspect.getfile(type(task))).parent
    for path in sorted(folder.glob("*.json")):
        if b'"scene_key"' in path.read_bytes():
            for wording in load_bundle(path):
                if (wording.scene_key, wording.objective) == (task.scene.scene_id, task.objective):
                    return wording
    raise DefinitionError(
        f'No bundle in {folder} has the scene_key "{task.scene.scene_id}" and an entry for "{task.objective}". '
        "Add a JSON bundle there, and ship it as package data."
    )


def _checked(task: Task[Any]) -> Task[Any]:
    from .draw.look import look_axes
    from .schema import task_codecs

    task_codecs(type(task))  # refuses a trace that has no Arrow type, or whose names clash
    if taken := sorted(levels_of(task).keys() & {*look_axes(task.scene), *task.knobs, "degradation"}):
        raise DefinitionError(f"{task.task_id} has a level parameter and another param named {taken[0]!r}; rename one.")
    if tuple(wording_of(task).queries) != task.queries:
        raise DefinitionError(f"{task.task_id} has the queries {task.queries}; its bundle entry must list the same.")
    if task.annotation_type not in ANNOTATION_TYPES:
        raise unknown("annotation type", task.annotation_type, ANNOTATION_TYPES)
    if task.annotation_type.endswith("_map") != bool(task.roles):
        raise DefinitionError(f"{task.task_id} must list `roles` if, and only if, its annotation is a map.")
    return task


def describe(task: Task[Any]) -> TaskRecord:
    """A task's public record."""
    from .params import declared_params

    return TaskRecord(
        task_id=task.task_id,
        domain=task.scene.domain,
        scene_id=task.scene.scene_id,
        query_ids=task.queries,
        answer_type=task.answer_type,
        annotation_type=task.annotation_type,
        reasoning_families=task.reasoning,
        task_version=task.version,
        rule=" ".join((type(task).__doc__ or inspect.getmodule(task).__doc__ or "").split()),
        params={name: tuple(values) for name, values in declared_params(task).items()},
        top_level=task.top_level,
        levels=dict(levels_of(task)),
        described=task.described,
        first_step=is_first_step(task.task_id),
        described_by_geometry=task.scene.described_by_geometry,
    )


def list_tasks() -> list[TaskRecord]:
    """A record for every task."""
    return [describe(get_task(task_id)) for task_id in task_ids()]


@cache
def code_hash() -> str:
    """A hash of all code, prompts and fonts that rows depend on, so that changed code never meets an old cache."""
    folders = [package_folder(name) for name in ("trace_tasks_core", GENERATORS, "trace_tasks_prompts")]
    files = [path for folder in folders for path in sorted(folder.rglob("*"))]
    for task in _plugins().values():
        top = import_module(type(task).__module__.partition(".")[0])
        if hasattr(top, "__path__"):
            files += sorted(package_folder(top.__name__).rglob("*"))
        else:
            files += sorted(Path(inspect.getfile(top)).parent.iterdir())
    hashed = blake2b(digest_size=8)
    for path in files:
        if path.suffix in (".py", ".json", ".ttf", ".otf", ".txt") and path.is_file():
            hashed.update(path.name.encode() + path.read_bytes())
    return hashed.hexdigest()
