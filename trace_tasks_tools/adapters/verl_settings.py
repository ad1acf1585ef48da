"""What a live verl run is asked for: its `data.train_files`, `data.val_files` and `data.trace_tasks`."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, NamedTuple

from trace_tasks_core.errors import OptionError, unknown
from trace_tasks_core.options import OPTION_NAMES, one_of, switch
from trace_tasks_core.plan import Plan
from trace_tasks_core.splits import SPLITS

from ..flags import parse_flag
from .verl import checked_system

KEY = "trace_tasks"
TRAIN = "train"
EXCLUDED = "excluded"
"""In `data.val_files`, it stands for the tasks that `exclude` kept out of training."""

_OWN = ("system", "curriculum", "folder", "validation")
_WITHOUT_A_COLUMN = ("rationale", "describe", "trace")
_SLIP = 0.8  # how alike two names are, if one is the other mistyped


class Source(NamedTuple):
    """An entry of `data.train_files` or `data.val_files`."""

    config: str
    split: str

    def __str__(self) -> str:
        return f"{self.config}@{self.split}"


@dataclass(frozen=True)
class Settings:
    """Make one with `Settings.parse`. `validation` holds the options that differ for the held-out sets."""

    training: Source
    held_out: tuple[Source, ...]
    options: dict[str, Any]
    validation: dict[str, Any]
    system: str | None
    curriculum: bool
    folder: str | None

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Settings":
        """Check verl's `data` settings, given as plain values."""
        _check_strays(data)
        training, held_out = sources(data["train_files"]), sources(data["val_files"])
        if [source.split for source in training] != [TRAIN]:
            raise OptionError(
                f"data.train_files must be one CONFIG@train, not {data['train_files']!r}. To mix configs, give "
                f"all@train and +data.{KEY}.tasks=[CONFIG,CONFIG]."
            )
        if not held_out or any(source.split == TRAIN for source in held_out):
            raise OptionError(f"data.val_files must be held out, such as all@validation, not {data['val_files']!r}.")
        given = _group(f"data.{KEY}", data.get(KEY), _OWN)
        if given.get("num_examples") is not None:
            raise OptionError(
                f"data.{KEY}.num_examples cannot apply to live training rows. Set trainer.total_training_steps, and "
                f"size the held-out sets with +data.{KEY}.validation.num_examples."
            )
        curriculum = switch("curriculum", given.get("curriculum", True))
        if not curriculum and given.get("folder") is not None:
            raise OptionError(f"data.{KEY}.folder is the curriculum's; drop it, or drop curriculum=false.")
        return cls(
            training=training[0],
            held_out=held_out,
            options=_options(given),
            validation=_options(_group(f"data.{KEY}.validation", given.get("validation"), ())),
            system=checked_system(given.get("system")),
            curriculum=curriculum,
            folder=given.get("folder"),
        )

    def held_out_plan(self, source: Source) -> Plan:
        """The rows of a held-out set. `tasks` and `exclude` narrow only the config that is trained on."""
        if source.config == EXCLUDED:
            if not self.options.get("exclude"):
                raise OptionError(f"{source} is empty; name the tasks to hold out in +data.{KEY}.exclude.")
            config, choice = self.training.config, {"tasks": self.options["exclude"], "exclude": None}
        elif source.config == self.training.config:
            config, choice = source.config, {}
        else:
            config, choice = source.config, {"tasks": None, "exclude": None}
        return Plan(config, **(self.options | choice | self.validation))


def sources(files: Any) -> tuple[Source, ...]:
    """The entries of `data.train_files` or `data.val_files`, each once."""
    found = []
    for entry in files if isinstance(files, list) else [files]:
        config, at, split = str(entry).partition("@")
        if not at:
            raise OptionError(
                f"A live run reads no files, so {entry!r} cannot be used. Write CONFIG@SPLIT, as in "
                "data.train_files=all@train and data.val_files=all@validation."
            )
        found.append(Source(config, one_of("split", split, SPLITS)))
    return tuple(dict.fromkeys(found))


def _check_strays(data: Mapping[str, Any]) -> None:
    """Hydra's `+` adds any name to `data`, where nothing would read it."""
    for name in data.keys() - {KEY, "seed"}:  # `data.seed` is verl's own
        if name in (*_OWN, *OPTION_NAMES):
            raise OptionError(f"Nothing reads data.{name}; write +data.{KEY}.{name}.")
        if get_close_matches(name, [KEY], cutoff=_SLIP):
            raise unknown("setting", f"data.{name}", [f"data.{KEY}"])


def _group(path: str, given: Any, own: tuple[str, ...]) -> Mapping[str, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise OptionError(f"{path} is a group of settings, such as +{path}.level=3, and cannot be {given!r}.")
    for name in given:
        if name in _WITHOUT_A_COLUMN:
            raise OptionError(f"verl's rows hold no rationale, description or trace; drop {path}.{name}.")
        if name not in (*own, *OPTION_NAMES):
            raise unknown(f"setting of {path}:", name, [*own, *OPTION_NAMES])
    return given


def _options(given: Mapping[str, Any]) -> dict[str, Any]:
    """The builder's options. Text is read as the option's flag would read it."""
    return {
        name: parse_flag(name, value) if isinstance(value, str) else value
        for name, value in given.items()
        if name in OPTION_NAMES
    }
