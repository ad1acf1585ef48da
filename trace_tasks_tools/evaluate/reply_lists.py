"""An entry that holds several replies, as one entry for each."""

import ast
import json
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .entries import RESPONSES, PredictionsError, field_name, first_present
from .tokens import NAMES

_PER_REPLY = ("finish_reason", "truncated", "reasoning", "reasoning_content", "usage")
_COUNTS = tuple(spelling for spellings in NAMES.values() for spelling in spellings)
_ITEM = r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+"|None|nan"""
_PRINTED_LIST = re.compile(rf"\[(?:\s*+(?:{_ITEM})\s*+,?)*+\s*\]", re.DOTALL)


def listed(value: Any) -> list[Any] | None:
    """A list, or the one that a cell of a table spells: in JSON, or as Python or NumPy prints a list of texts."""
    if not (isinstance(value, str) and value.lstrip().startswith("[")):
        return value if isinstance(value, list) else None
    with suppress(ValueError, RecursionError):
        return list(json.loads(value, strict=False))
    if _PRINTED_LIST.fullmatch(value.strip()):
        # NumPy leaves out the commas, so reading the whole as Python would join the texts into one.
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
            return [None if item == "nan" else ast.literal_eval(item) for item in re.findall(_ITEM, value, re.DOTALL)]
    return None


def is_chat(items: list[Any]) -> bool:
    """Whether a list is a chat, and not several of the model's own messages."""
    roles = [item["role"] for item in items if isinstance(item, dict) and "role" in item]
    return bool(roles) and (len(items) == 1 or any(role != "assistant" for role in roles))


def one_for_each(place: str, entry: Mapping[str, Any], replies: list[Any]) -> list[dict[str, Any]]:
    """The entry for each reply. A list beside the replies, such as `finish_reasons`, gives each its own value."""
    shared = {name: value for name, value in entry.items() if name in ("resized", "finish_reason", "truncated")}
    entries = [dict(shared) for _ in replies]
    for name in (*_PER_REPLY, *_COUNTS):
        value = entry.get(f"{name}s", entry.get(name))
        values = listed(value)
        if values is None and value and name in ("reasoning", "reasoning_content"):
            values = [value]
        if values is not None and len(values) != len(replies):
            raise PredictionsError(
                f"{place} has {len(replies)} replies and {len(values)} of `{name}`; give a list with one for each."
            )
        for one, own in zip(entries, values or (), strict=False):
            one[name] = own
    return [one | _fields_of(reply) for one, reply in zip(entries, replies, strict=True)]


def _fields_of(reply: Any) -> dict[str, Any]:
    """A reply may be an entry of its own, a choice of a chat completion, or one of vLLM's outputs."""
    fields = {field_name(key): value for key, value in reply.items()} if isinstance(reply, dict) else {}
    name = None if "role" in fields else first_present(fields, (*RESPONSES, "message", "text"))
    return {**fields, "response": fields[name]} if name else {"response": reply}
