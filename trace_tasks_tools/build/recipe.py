"""All that decides the shards of one config, and how to say it as a command."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from importlib import import_module
from typing import Any

from trace_tasks_core.editions import FIRST_EDITION
from trace_tasks_core.errors import OptionError
from trace_tasks_core.mixture import LISTED
from trace_tasks_core.options import Options
from trace_tasks_core.plan import Plan
from trace_tasks_core.rows import Row
from trace_tasks_core.schema import Spec

NATIVE = "native"
FORMATS = (NATIVE, "verl", "easyr1")
MAX_SHARDS = 100_000  # five digits, so that names sort in row order


@dataclass(frozen=True)
class Slot:
    """The place of one shard, and the indices of the rows that belong in it."""

    config: str
    split: str
    number: int
    indices: range

    @property
    def path(self) -> str:
        """The shard's name in the folder."""
        return f"data/{self.config}/{self.split}-{self.number:05d}.parquet"


@dataclass(frozen=True)
class Recipe:
    """Every field is plain JSON, so that a recipe read from a manifest equals the one that was written.

    `editions` and `order` default to those of the first release, whose manifests record neither.
    """

    config: str
    options: dict[str, Any]
    format: str
    shard_rows: int
    task_versions: dict[str, int]
    columns: dict[str, Spec]
    editions: dict[str, str] = field(default_factory=dict)
    order: int = LISTED
    top_levels: dict[str, int] = field(default_factory=dict)
    """If a level past 5 is asked for: the top level of each task that was chosen, whether or not it has rows."""
    system: str | None = None

    def __post_init__(self) -> None:
        if not self.editions:
            object.__setattr__(self, "editions", dict.fromkeys(self.task_versions, FIRST_EDITION))

    @classmethod
    def of(cls, plan: Plan, format: str, shard_rows: int, system: str | None = None) -> "Recipe":
        """The recipe that the installed tasks give for a plan."""
        columns = plan.spec if format == NATIVE else _adapter(format).SPEC
        options, versions = plan.options.as_dict(), plan.task_versions()
        editions, tops = plan.editions(), plan.top_levels
        return cls(plan.name, options, format, shard_rows, versions, dict(columns), editions, plan.order, tops, system)

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows in each split."""
        return dict(self.options["num_examples"])

    def as_dict(self) -> dict[str, Any]:
        """The recipe for a manifest. An earlier release would refuse the field `system`, even if it were null."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    def plan(self) -> Plan:
        """The plan of these rows: with the tasks that are listed and in their order, whatever came later."""
        return Plan.stored(self.config, self.options, self.task_versions, self.top_levels, self.order)

    def installed(self) -> "Recipe":
        """The recipe that this release would follow to add rows to these."""
        return Recipe.of(self.plan(), self.format, self.shard_rows, self.system)

    def continued(self, asked: "Recipe") -> "Recipe":
        """This recipe, with the row counts of another."""
        # Equal columns may be in another order, if a tool sorted the manifest's keys.
        columns = asked.columns if asked.columns == self.columns else self.columns
        return replace(self, options=self.options | {"num_examples": asked.counts}, columns=columns)

    def row(self, plan: Plan, split: str, index: int) -> Row:
        """One row as it is stored."""
        row = plan.row(split, index)
        return row if self.format == NATIVE else dict(_adapter(self.format).convert(row, index, system=self.system))

    def slots(self) -> Iterator[Slot]:
        """Every shard's place. Raising a count moves none of them; it only fills up a split's last one."""
        for split, count in self.counts.items():
            indices = range(self.options["start"], self.options["start"] + count)
            for number, first in enumerate(range(0, count, self.shard_rows)):
                yield Slot(self.config, split, number, indices[first : first + self.shard_rows])

    def flags(self) -> str:
        """The flags of `trace-tasks build` that give these shards, but for `--config`."""
        defaults = Options.parse().as_dict() | {"format": NATIVE, "seed": None, "num_examples": None}
        words = []
        for name, value in self._settings().items():
            if value != defaults.get(name):
                words += _flag(name, value)
        return shlex.join(words)

    def differences(self, asked: "Recipe") -> list[str]:
        """Why rows made by the `asked` recipe cannot stand beside this one's. Row counts may differ."""
        return self.other_settings(asked) or self.other_versions(asked.task_versions) or self.other_editions(asked)

    def other_settings(self, asked: "Recipe") -> list[str]:
        """The differences that a user chose."""
        defaults, held = Options.parse().as_dict(), self._settings()
        return [
            f"{name} is {json.dumps(old)} there and {json.dumps(new)} here"
            for name, new in asked._settings().items()
            if name != "num_examples" and (old := held.get(name, defaults.get(name))) != new
        ]

    def other_versions(self, versions: dict[str, int]) -> list[str]:
        """The tasks that would ask other questions, or that only one side has."""
        found = []
        for task_id in sorted({*self.task_versions, *versions}):
            old, new = self.task_versions.get(task_id), versions.get(task_id)
            if old != new:
                there, here = ("absent" if version is None else f"at version {version}" for version in (old, new))
                found.append(f"{task_id} is {there} there and {here} here")
        return found

    def other_editions(self, asked: "Recipe") -> list[str]:
        """How a recipe of the same tasks would give the same questions in another form."""
        found = [
            f"{task_id} is in edition {old} there and {new} here"
            for task_id, new in asked.editions.items()
            if (old := self.editions.get(task_id)) != new
        ]
        if self.order != asked.order:
            found.append(f"its tasks take turns in order {self.order} there and {asked.order} here")
        if any(self.top_levels.get(task_id) != asked.top_levels.get(task_id) for task_id in asked.task_versions):
            found.append("its tasks have other top levels there than here")
        changed = [name for name in self.columns | asked.columns if self.columns.get(name) != asked.columns.get(name)]
        if changed and not found:
            found.append(f"another release made it, with other columns ({', '.join(sorted(changed))})")
        return found

    def _settings(self) -> dict[str, Any]:
        return self.options | {"format": self.format, "shard_rows": self.shard_rows, "system": self.system}


def check_system(system: object, format: str) -> None:
    """Refuse a system turn that rows in this format cannot hold."""
    if format != NATIVE:
        _adapter(format).checked_system(system)
    elif system is not None:
        raise OptionError(
            "Native rows hold no system turn. Give system to the adapter that reads them, or build in the verl format."
        )


def _adapter(format: str) -> Any:
    return import_module(f"trace_tasks_tools.adapters.{format}")


def _flag(name: str, value: Any) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if name == "system":
        return [f"{flag}={value}"]  # one word, since the text may start with a dash
    return [flag, *_flag_value(name, value)]


def _flag_value(name: str, value: Any) -> list[str]:
    if value is True:
        return []
    if name == "num_examples":
        return [",".join(f"{split}={count}" for split, count in value.items())]
    if isinstance(value, list):
        return [",".join(map(str, value))]
    return [json.dumps(value) if isinstance(value, dict) else str(value)]
