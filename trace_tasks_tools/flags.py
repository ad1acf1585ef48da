"""The builder's options as command-line flags, shared by every command that makes rows."""

import argparse
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.levels import TOP_LEVEL
from trace_tasks_core.options import OPTION_NAMES

_FLAGS: dict[str, dict[str, Any]] = {
    "seed": {"type": int, "help": "the dataset's seed (default 0)"},
    "num_examples": {"metavar": "N|train=N,test=M", "help": "rows in every split, or by split"},
    "start": {"type": int, "help": "the first row (default 0)"},
    "level": {"metavar": "1|1,3|2-4|1=9,5=1", "help": "levels from 1 to 10, or their weights (default 1-5)"},
    "mode": {"help": "answer_only or answer_and_annotation (default)"},
    "coords": {"help": "pixel (default), norm1000 or norm1000_yx"},
    "params": {"action": "append", "metavar": "NAME=VALUE", "help": "pin an axis; repeat it, or give a JSON object"},
    "tasks": {"action": "append", "metavar": "GLOB[=WEIGHT]", "help": "the ids or configs to keep; repeatable"},
    "exclude": {"action": "append", "metavar": "GLOB", "help": "ids or configs that never appear; repeatable"},
    "reply_format": {"help": "json (default), tags, boxed or none"},
    "trace": {"help": "nested or json"},
    "twins": {"action": "store_true", "default": None, "help": "follow each row with its twin"},
    "degradation": {"help": "jpeg, blur, noise, low_resolution, mixed (one of those), photo or scan"},
    "max_pixels": {"metavar": "N|WxH", "help": "scale each picture down to this many pixels; coordinates follow"},
    "rationale": {"help": "plain (default), or grounded: with the coordinates of each thing"},
    "describe": {"action": "store_true", "default": None, "help": "add the picture in words, as `description`"},
}


def add_dataset_flags(parser: argparse.ArgumentParser, names: Iterable[str] = OPTION_NAMES) -> None:
    """Add a flag for each named builder option."""
    group = parser.add_argument_group("dataset options")
    for name in names:
        group.add_argument(f"--{name.replace('_', '-')}", **_FLAGS[name])


def dataset_options(args: argparse.Namespace) -> dict[str, Any]:
    """The builder options that were given, as keyword arguments."""
    return {name: _read(name, value) for name in OPTION_NAMES if (value := getattr(args, name, None)) is not None}


def parse_flag(name: str, text: str) -> Any:
    """An option's value from the text of its flag. Text that the flag would not change comes back as it is."""
    return _read(name, [text] if _FLAGS.get(name, {}).get("action") == "append" else text)


def _read(name: str, value: Any) -> Any:
    try:
        return _READERS[name](value) if name in _READERS else value
    except ValueError as error:
        flag, form = name.replace("_", "-"), _FLAGS[name].get("metavar", "a whole number")
        raise OptionError(f"Cannot read --{flag} {value!r}; write it as {form}.") from error


def _pairs(texts: Sequence[str], read: Callable[[str], Any]) -> dict[str, Any]:
    pairs: dict[str, Any] = {}
    for text in texts:
        if text.lstrip().startswith("{"):
            pairs |= json.loads(text)
        else:
            pairs |= {
                name.strip(): read(value.strip()) for name, value in (part.split("=") for part in text.split(","))
            }
    return pairs


def _pin(text: str) -> Any:
    try:
        return json.loads(text.lower())
    except ValueError:
        return text


def _levels(text: str) -> list[int] | dict[str, float]:
    if "=" in text or "{" in text:
        return _pairs([text], float)
    spans = [[int(end) for end in part.split("-", 1)] for part in text.split(",")]
    return [level for span in spans for level in range(span[0], span[-1] + 1)[: TOP_LEVEL + 1]]


def _tasks(texts: Sequence[str]) -> Any:
    if any("=" in text or text.lstrip().startswith("{") for text in texts):
        return _pairs(texts, float)
    return _globs(texts)


def _pixels(text: str) -> int:
    return math.prod(int(factor) for factor in re.split("[x*]", text, maxsplit=1))


def _globs(texts: Sequence[str]) -> list[str]:
    return [glob.strip() for text in texts for glob in text.split(",")]


_READERS: dict[str, Callable[[Any], Any]] = {
    "seed": int,
    "start": int,
    "num_examples": lambda text: _pairs([text], int) if "=" in text or "{" in text else int(text),
    "level": _levels,
    "params": lambda texts: _pairs(texts, _pin),
    "tasks": _tasks,
    "exclude": _globs,
    "max_pixels": _pixels,
}
