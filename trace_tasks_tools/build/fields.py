"""Checks each field of a manifest's JSON, so that a damaged one is named before anything is built on it."""

import json
import re
from collections.abc import Collection
from dataclasses import astuple
from typing import Any, NoReturn

from trace_tasks_core.errors import OptionError
from trace_tasks_core.levels import LEVELS, TOP_LEVEL
from trace_tasks_core.mixture import ORDERS
from trace_tasks_core.options import LATER_OPTIONS, MAX_EXAMPLES, OPTION_NAMES, Options

from .layouts import LAYOUTS, part
from .recipe import FORMATS, MAX_SHARDS, check_system

KIND = "trace-tasks-build"
VERSION = 2

_RECIPE_V1 = ("config", "options", "format", "shard_rows", "task_versions", "columns")
_RECIPE_V2 = (*_RECIPE_V1, "editions", "order")
_FIRST_OPTIONS = tuple(name for name in OPTION_NAMES if name not in LATER_OPTIONS)
_SHARD = ("rows", "bytes", "arrow_bytes", "sha256")
_SCALARS = ("int64", "float64", "string", "bool", "image")
_SHA256 = "[0-9a-f]{64}"
_LARGEST = (1 << 63) - 1


class FieldError(ValueError):
    """A field is missing, or holds what it cannot."""


class _Field:
    """A value, and its path in the document."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __getitem__(self, name: str) -> "_Field":
        path = f"{self.path}.{name}".removeprefix(".")
        if name not in self.value:
            raise FieldError(f"`{path}` is missing")
        return _Field(self.value[name], path)

    def refuse(self, wanted: str) -> NoReturn:
        raise FieldError(f"`{self.path}` must be {wanted}, not {json.dumps(self.value)[:80]}")

    def whole(self, low: int, high: int = _LARGEST) -> None:
        if type(self.value) is not int or not low <= self.value <= high:
            self.refuse(f"a whole number from {low}" + (f" to {high:,}" if high < _LARGEST else " up"))

    def text(self, pattern: str, wanted: str) -> None:
        if not isinstance(self.value, str) or not re.fullmatch(pattern, self.value):
            self.refuse(wanted)

    def members(self, *, empty: bool = False) -> list["_Field"]:
        if not isinstance(self.value, dict) or not (self.value or empty):
            self.refuse("an object" if empty else "an object that is not empty")
        return [self[name] for name in self.value]

    def record(self, required: Collection[str], allowed: Collection[str]) -> None:
        self.members(empty=True)
        for name in (*required, *self.value):
            member = self[name]
            if name not in allowed:
                raise FieldError(f"`{member.path}` is not known here; if a newer release wrote it, upgrade")


def check_fields(document: dict[str, Any]) -> None:
    """Raise a `FieldError` for the first field that no build would have written."""
    top = _Field(document)
    top["kind"].text(KIND, json.dumps(KIND))
    top["version"].whole(1, VERSION)
    if not isinstance(finished := top["finished"].value, bool):
        top["finished"].refuse("true or false")
    top["card_sha256"].text(_SHA256 if finished else f"({_SHA256})?", "a SHA-256 in hex")
    if not isinstance(recipes := top["configs"].value, list) or not recipes:
        top["configs"].refuse("a list of one config or more")
    for number, value in enumerate(recipes):
        recipe = _Field(value, f"configs[{number}]")
        recipe.record(_RECIPE_V1 if document["version"] == 1 else _RECIPE_V2, (*_RECIPE_V2, "top_levels", "system"))
        _check_recipe(recipe)
        if value["config"] in (earlier["config"] for earlier in recipes[:number]):
            recipe["config"].refuse("a name that no other config has")
    for shard in top["shards"].members(empty=not finished):
        shard.record(_SHARD, _SHARD)
        for name in ("rows", "bytes", "arrow_bytes"):
            shard[name].whole(1)
        shard["sha256"].text(_SHA256, "a SHA-256 in hex")


def _check_recipe(recipe: _Field) -> None:
    recipe["config"].text(r"\w[\w.\-]*", "a config's name")
    _check_options(recipe["options"])
    recipe["format"].text("|".join(FORMATS), " or ".join(FORMATS))
    most_rows = max(recipe.value["options"]["num_examples"].values())
    recipe["shard_rows"].whole(1, MAX_EXAMPLES)
    if most_rows > MAX_SHARDS * recipe.value["shard_rows"]:
        recipe["shard_rows"].refuse(f"enough to hold `num_examples` in {MAX_SHARDS:,} shards a split")
    for version in recipe["task_versions"].members():
        version.whole(1)
    for column in recipe["columns"].members():
        _check_type(column)
    for path in astuple(LAYOUTS[recipe.value["format"]]):
        if part(recipe.value["columns"], path) is None:
            raise FieldError(f"`{recipe['columns'].path}.{path}` is missing, though rows in this `format` have it")
    if "editions" in recipe.value:
        for edition in recipe["editions"].members():
            edition.text(r"[0-9]+\.[0-9]+", 'an edition such as "1.1"')
        editions, versions = recipe.value["editions"], recipe.value["task_versions"]
        if odd := sorted(editions.keys() ^ versions.keys()):
            raise FieldError(f"`{recipe['editions'].path}` and `task_versions` do not both list {odd[0]}")
    if "order" in recipe.value:
        recipe["order"].whole(ORDERS[0], ORDERS[-1])
    for top in recipe["top_levels"].members(empty=True) if "top_levels" in recipe.value else ():
        top.whole(LEVELS[-1], TOP_LEVEL)
    try:
        check_system(recipe.value.get("system"), recipe.value["format"])
    except OptionError as error:
        raise FieldError(f"`{recipe['system'].path}` is not valid: {str(error).removesuffix('.')}") from error


def _check_options(options: _Field) -> None:
    options.record(_FIRST_OPTIONS, OPTION_NAMES)
    for name, stored in options.value.items():
        try:
            parsed = Options.parse(**{name: stored}).as_dict()[name]
        except (OptionError, OverflowError) as error:
            raise FieldError(f"`{options[name].path}` is not valid: {str(error).removesuffix('.')}") from error
        # A user's `None` or lone level is accepted and spelled out. A manifest holds only the result.
        if parsed != stored or type(parsed) is not type(stored):
            options[name].refuse(f"written as a build writes it, such as {json.dumps(parsed)}")
    for pin in options["params"].members(empty=True):
        if not isinstance(pin.value, str | int | float):
            pin.refuse("a name or a number")


def _check_type(column: _Field) -> None:
    if isinstance(column.value, dict):
        for member in column.members():
            _check_type(member)
    elif isinstance(column.value, list) and len(column.value) == 1:
        _check_type(_Field(column.value[0], f"{column.path}[0]"))
    else:
        column.text("|".join(_SCALARS), f"{', '.join(_SCALARS)}, a list of one type, or an object of types")
