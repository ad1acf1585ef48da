"""The options of a dataset, checked and brought to one spelling."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, dataclass, fields
from numbers import Integral, Real
from typing import Any

from .annotations import FRAMES, MODES
from .errors import OptionError, unknown
from .levels import LEVELS, TOP_LEVEL
from .reply_formats import ANSWER_ALONE, JSON, REPLY_FORMATS
from .splits import MAX_SEED, SPLITS

MAX_EXAMPLES = 10**9
MAX_START = 10**12
DEFAULT_EXAMPLES = {"train": 2000, "validation": 200, "test": 500}
DEGRADATIONS = ("jpeg", "blur", "noise", "low_resolution", "mixed", "photo", "scan")
LEAST_PIXELS, MOST_PIXELS = 128 * 128, 10**12
TRACE_FORMS = ("nested", "json")
RATIONALES = ("plain", "grounded")


@dataclass(frozen=True)
class Options:
    """Make one with `Options.parse`. `Options.parse(**options.as_dict())` gives an equal one."""

    seed: int
    num_examples: dict[str, int]
    start: int
    level: tuple[int, ...] | dict[int, float]
    mode: str
    coords: str
    params: dict[str, Any]
    tasks: tuple[str, ...] | dict[str, float] | None
    trace: str | None
    twins: bool
    degradation: str | None
    rationale: str = "plain"
    describe: bool = False
    exclude: tuple[str, ...] = ()
    reply_format: str = JSON
    max_pixels: int | None = None

    @classmethod
    def parse(cls, **given: Any) -> "Options":
        """Check the options as a user gave them. `None` means the default."""
        for name in given:
            if name not in OPTION_NAMES:
                raise unknown("option", name, OPTION_NAMES)
        get = {name: value for name, value in given.items() if value is not None}.get
        reply_format = one_of("reply_format", get("reply_format", JSON), REPLY_FORMATS)
        return cls(
            seed=whole("seed", get("seed", 0), -(1 << 64), 1 << 64),
            num_examples=_counts(get("num_examples", DEFAULT_EXAMPLES)),
            start=whole("start", get("start", 0), 0, MAX_START),
            level=_levels(get("level", LEVELS)),
            mode=mode_for(get("mode"), reply_format),
            coords=one_of("coords", get("coords", "pixel"), FRAMES),
            params=param_dict(get("params")),
            tasks=None if get("tasks") is None else _globs(get("tasks")),
            trace=None if get("trace") is None else one_of("trace", get("trace"), TRACE_FORMS),
            twins=switch("twins", get("twins", False)),
            degradation=one_of("degradation", get("degradation"), DEGRADATIONS) if get("degradation") else None,
            rationale=one_of("rationale", get("rationale", "plain"), RATIONALES),
            describe=switch("describe", get("describe", False)),
            exclude=_excluded(get("exclude", ())),
            reply_format=reply_format,
            max_pixels=pixel_budget(get("max_pixels")),
        )

    @property
    def level_weights(self) -> dict[int, float]:
        """Each level that has rows, with its weight."""
        return self.level if isinstance(self.level, dict) else dict.fromkeys(self.level, 1.0)

    def as_dict(self) -> dict[str, Any]:
        """The options as plain JSON values."""
        plain = {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}
        if isinstance(self.level, dict):
            plain["level"] = {str(level): weight for level, weight in self.level.items()}
        return plain


OPTION_NAMES = tuple(part.name for part in fields(Options))
LATER_OPTIONS = tuple(part.name for part in fields(Options) if part.default is not MISSING)
"""Older builds and runs do not record these, and hold the rows of their defaults."""


def whole(name: str, value: Any, low: int, high: int) -> int:
    """The value as an `int` within its limits."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise OptionError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")
    return int(value)


def switch(name: str, value: Any) -> bool:
    """The value, if it is True or False."""
    if value not in (True, False):
        raise OptionError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def one_of(name: str, value: Any, valid: Sequence[str]) -> str:
    """The value, if it is one of the valid names."""
    if not isinstance(value, str) or value not in valid:
        raise unknown(name, value, valid)
    return value


def mode_for(mode: Any, reply_format: str) -> str:
    """The mode that was asked for, or else the fullest one that the reply format has room for."""
    fullest = "answer_only" if reply_format in ANSWER_ALONE else "answer_and_annotation"
    if mode is not None and one_of("mode", mode, MODES) not in ("answer_only", fullest):
        raise OptionError(
            f"reply_format {reply_format!r} asks for the answer alone, so mode cannot be {mode!r}. "
            "Drop mode, or use the reply_format 'json' or 'tags'."
        )
    return mode or fullest


def pixel_budget(value: Any) -> int | None:
    """A valid `max_pixels`, or None."""
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) < LEAST_PIXELS:
        raise OptionError(
            f"max_pixels is a picture's width times its height, and must be {LEAST_PIXELS} (128*128) or more, not "
            f"{value}. In a smaller picture, neighbouring things would share their coordinates."
        )
    return None if value is None else whole("max_pixels", value, LEAST_PIXELS, MOST_PIXELS)


def with_degradation(params: Mapping[str, Any], degradation: Any) -> dict[str, Any]:
    """The pins, and the degradation among them, which is how a row records it. The option wins over a pin."""
    return {**params, **({"degradation": one_of("degradation", degradation, DEGRADATIONS)} if degradation else {})}


def instance_seed(value: Any) -> int:
    """A valid instance seed."""
    return whole("instance_seed", value, 0, MAX_SEED - 1)


def param_dict(value: Any) -> dict[str, Any]:
    """`params` as a sorted dict."""
    if value is not None and not isinstance(value, Mapping):
        raise OptionError(f'params must be a dict such as {{"theme": "paper"}}, not {value!r}.')
    return dict(sorted((value or {}).items(), key=lambda pin: str(pin[0])))


def _counts(value: Any) -> dict[str, int]:
    by_split = {str(k): v for k, v in value.items()} if isinstance(value, Mapping) else dict.fromkeys(SPLITS, value)
    counts = {one_of("split", k, SPLITS): whole("num_examples", v, 0, MAX_EXAMPLES) for k, v in by_split.items()}
    if not any(counts.values()):
        raise OptionError("num_examples asks for no rows; give at least one split a count above zero.")
    return {split: counts[split] for split in SPLITS if counts.get(split)}


def _weight(option: str, name: object, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise OptionError(f"The weight of {name!r} in {option} must be a number of zero or more, not {value!r}.")
    return float(value)


def _weighted_levels(value: Mapping[Any, Any]) -> tuple[int, ...] | dict[int, float]:
    keys = [int(key) if isinstance(key, str) and key.isdecimal() else key for key in value]  # JSON's keys are text
    levels = [whole("level", key, 1, TOP_LEVEL) for key in keys]
    if len(set(levels)) < len(levels):
        raise OptionError(f"level names a level twice in {dict(value)!r}; give each one weight.")
    given = {level: _weight("level", level, weight) for level, weight in zip(levels, value.values(), strict=True)}
    weights = {level: given[level] for level in sorted(given) if given[level]}
    if not weights:
        raise OptionError("Every level has the weight zero; give at least one a weight above zero.")
    return tuple(weights) if len(set(weights.values())) == 1 else weights


def _levels(value: Any) -> tuple[int, ...] | dict[int, float]:
    if isinstance(value, Mapping) and value:
        return _weighted_levels(value)
    levels = {whole("level", level, 1, TOP_LEVEL) for level in _listed(value)}
    if not levels:
        raise OptionError(f"level is empty; give one level from 1 to {TOP_LEVEL}, or several.")
    return tuple(sorted(levels))


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _excluded(value: Any) -> tuple[str, ...]:
    globs = _listed(value)
    if isinstance(value, Mapping) or not all(isinstance(glob, str) for glob in globs):
        raise OptionError(f'exclude must be config names or id globs, such as ["games", "*clock*"], not {value!r}.')
    return tuple(sorted(set(globs)))


def _globs(value: Any) -> tuple[str, ...] | dict[str, float]:
    globs = _listed(value)
    if not globs or not all(isinstance(glob, str) for glob in globs):
        raise OptionError(
            f'tasks must be config names or id globs, such as ["games", "*clock*"], or a dict that gives each a '
            f"weight, not {value!r}."
        )
    if not isinstance(value, Mapping):
        return tuple(sorted(set(globs)))
    return {glob: _weight("tasks", glob, value[glob]) for glob in sorted(globs)}
