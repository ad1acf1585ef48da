"""What a question's key may be made of. A key hashes the text of its values, so that text must never change."""

import json
import warnings
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path
from types import NoneType
from typing import Any, TypeVar

from .errors import DefinitionError

Record = TypeVar("Record", bound=type)

_SCALARS = {NoneType, bool, int, float, str, Fraction}
_SPELLINGS: dict[str, str] = json.loads(Path(__file__).with_name("released_keys.json").read_bytes())
_PLAIN = "Build it from None, bool, int, float, str, Fraction, tuples and lists: sort a set, and unpack a record."

_spelled: set[type] = set()


def field_names(kind: type) -> list[str]:
    """The fields of a dataclass or a named tuple, in order. Any other class has none."""
    return [part.name for part in fields(kind)] if is_dataclass(kind) else list(getattr(kind, "_fields", ()))


def released_key(entry: str) -> Callable[[Record], Record]:
    """Fix a record's text as `released_keys.json` has it, so that the class and its fields may be renamed.

    That list is closed. It holds the records that were inside keys before those had to be plain.
    """

    def spell(kind: Record) -> Record:
        names, spelling = field_names(kind), _SPELLINGS.get(entry, "")
        if spelling.count("{}") != len(names):
            raise DefinitionError(
                f"{kind.__name__} does not have the fields of {entry!r} in released_keys.json. A released key cannot "
                "change: keep its fields in their order, and put new ones in another record."
            )

        def text(record: object) -> str:
            return spelling.format(*[repr(getattr(record, name)) for name in names])

        kind.__repr__ = text  # type: ignore[method-assign, assignment]
        _spelled.add(kind)
        return kind

    return spell


def _unplain(value: Any) -> Iterator[type]:
    kind = type(value)
    if kind not in (tuple, list):
        if kind not in _spelled:
            yield kind
        value = [getattr(value, name) for name in field_names(kind)]
    for part in value:
        if type(part) not in _SCALARS:
            yield from _unplain(part)


def check_plain(value: object, source: str, *, built_in: bool) -> None:
    """Refuse a value whose text could change between processes or releases.

    Another package's task may have stored rows whose keys hold a class's name, so it is warned and keeps them.
    """
    for kind in _unplain([value]):
        unstable = issubclass(kind, set | frozenset) or kind.__repr__ is object.__repr__
        if built_in or unstable:
            raise DefinitionError(f"{source} holds a {kind.__name__}, which is not a plain value. {_PLAIN}")
        warnings.warn(
            f"{source} holds a {kind.__name__}, which is not a plain value: renaming it or its fields would move "
            f"questions between splits. If the task is not yet released, change that now. {_PLAIN}",
            FutureWarning,
            stacklevel=2,
        )
