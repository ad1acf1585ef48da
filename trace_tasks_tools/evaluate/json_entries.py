"""The entries of JSON Lines or JSON, as programs write them and chat windows show them."""

import json
import re
from typing import Any

from .entries import IDS, RESPONSE_LISTS, RESPONSES, Entries, PredictionsError, field_name, first_present

_REPLIES = (*RESPONSES, *RESPONSE_LISTS)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|(?:#|//|```)[^\n]*)*+")
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[}\]])', re.DOTALL)


def is_json(text: str) -> bool:
    """Whether the first value, after any comments and fences, is an object or a list."""
    return text.startswith(("{", "["), _skip(text, 0))


def _skip(text: str, index: int) -> int:
    return between.end() if (between := _BETWEEN_VALUES.match(text, index)) else index


class _Object(dict[str, Any]):
    """A JSON object that remembers repeated keys, which are duplicate ids in an object of id to response."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def json_entries(text: str) -> Entries:
    """The entries of each JSON value in the text."""
    decode = json.JSONDecoder(strict=False, object_pairs_hook=_Object).raw_decode
    text = _STRING_OR_TRAILING_COMMA.sub(lambda match: match[1] or " ", text)
    index, line, counted = _skip(text, 0), 1, 0
    while index < len(text):
        line, counted = line + text.count("\n", counted, index), index
        try:
            value, end = decode(text, index)
        except (ValueError, RecursionError) as error:
            raise PredictionsError(
                f"the JSON that starts on line {line} is broken ({error}). Mend or remove it."
            ) from None
        yield from _unpacked(value, f"line {line}")
        index = _skip(text, end)


def _unpacked(value: Any, place: str) -> Entries:
    """The entries in an object, a list, a wrapper around a list, an object keyed by id, or what pandas writes."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            if not isinstance(item, dict):
                raise PredictionsError(f"item {number} from {place} is not an object with `id` and `response`.")
            yield from _unpacked(item, f"item {number} from {place}")
        return
    if not isinstance(value, _Object):
        raise PredictionsError(f"{place} is not an object with `id` and `response`. Mend or remove it.")
    fields = {field_name(key): item for key, item in value.items()}
    ids = fields.get(first_present(fields, IDS) or "")
    lists = [item for item in value.values() if _holds_entries(item)]
    if isinstance(ids, list | dict):
        columns = {
            k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in fields.items() if isinstance(v, list | dict)
        }
        for key in ids if isinstance(ids, dict) else range(len(ids)):
            yield f"row {key}", {name: column[key] for name, column in columns.items() if key in column}
    elif len(lists) == 1 and not first_present(fields, RESPONSES) and not _lists_its_replies(ids, lists[0]):
        yield from _unpacked(lists[0], place)
    elif isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):
        for number, cells in enumerate(fields["data"], 1):
            yield f"row {number}", dict(zip(map(field_name, map(str, fields["columns"])), cells, strict=False))
    elif ids is None and value and all(_is_row_id(key) or key.isdigit() for key in value):
        for key, item in value.pairs:
            inner = {field_name(name): part for name, part in item.items()} if isinstance(item, dict) else {}
            yield f"id {key}", {"id": key, **(inner if first_present(inner, _REPLIES) else {"response": item})}
    else:
        yield place, fields


def _is_row_id(value: Any) -> bool:
    return isinstance(value, str) and value.startswith("task_") and "." in value


def _lists_its_replies(row_id: Any, items: list[Any]) -> bool:
    """Whether the objects under a row's id are its replies, whose own ids are those of messages or samples."""
    return _is_row_id(row_id) and not any(map(_is_row_id, items[0].values()))


def _holds_entries(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(field_name(key) in IDS for key in first)
