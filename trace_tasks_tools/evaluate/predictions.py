"""Reads replies made elsewhere: JSON Lines, JSON or CSV, as programs, editors and spreadsheets save them."""

import codecs
import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import TraceTasksError

from .completions import FILTERED, OUT_OF_TOKENS, spoken, thinking
from .runner import Reply

MAX_BYTES = 1 << 30

_IDS = ("id", "row_id", "example_id", "sample_id", "question_id")
_RESPONSES = ("response", "prediction", "reply", "completion", "output", "model_response", "model_output")
_SEPARATORS = ",;\t|"
_TITLE_LINES = 20
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a\x1e]|(?:#|//|```)[^\n]*)*+")
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[}\]])', re.DOTALL)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

Entries = Iterator[tuple[str, Mapping[str, Any]]]
"""Where each entry stands in the file, and its fields."""


class PredictionsError(TraceTasksError, ValueError):
    """A predictions file cannot be read."""


def read_predictions(path: Path) -> Iterator[tuple[str, Reply | None]]:
    """Each id with its reply, in the file's order. A null or filtered response is a request that failed."""
    text = _text(path)
    start = _skip(text, 0)
    try:
        for place, entry in _json_entries(text) if text.startswith(("{", "["), start) else _csv_entries(text):
            yield _prediction(place, entry)
    except PredictionsError as error:
        raise PredictionsError(f"{path}: {error}") from None


def _text(path: Path) -> str:
    if not path.exists() or path.is_dir():
        raise PredictionsError(f"{path} is not a file; give a JSONL, JSON or CSV file with `id` and `response`.")
    too_large = PredictionsError(f"{path} is over the limit of {MAX_BYTES >> 20:,} MiB; score it in parts.")
    if path.stat().st_size > MAX_BYTES:
        raise too_large
    with path.open("rb") as file:
        try:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file).read(MAX_BYTES + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise PredictionsError(f"{path} is a damaged gzip file ({error}); copy it again.") from None
    if len(data) > MAX_BYTES:
        raise too_large
    if data.startswith((b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")):
        raise PredictionsError(f"{path} is a workbook, an archive or Parquet; save it as JSONL, JSON or CSV.")
    unmarked = "utf-16-le" if data[1:2] == b"\0" else "utf-16-be" if data[:1] == b"\0" else "utf-8-sig"
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), unmarked)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Excel's plain "CSV" is in the Windows code page. One stray byte in UTF-8 text is not that.
        patched = data.decode(encoding, errors="replace")
        windows = encoding == "utf-8-sig" and patched.replace("\ufffd", "").isascii()
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace") if windows else patched


def _skip(text: str, index: int) -> int:
    return between.end() if (between := _BETWEEN_VALUES.match(text, index)) else index


def _name(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip("\ufeff").strip().lower())


def _field(fields: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    return next((name for name in names if name in fields), None)


class _Object(dict[str, Any]):
    """A JSON object that remembers repeated keys, which are duplicate ids in an object of id to response."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _json_entries(text: str) -> Entries:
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
    fields = {_name(key): item for key, item in value.items()}
    ids = fields.get(_field(fields, _IDS) or "")
    lists = [item for item in value.values() if _holds_entries(item)]
    if isinstance(ids, list | dict):
        columns = {
            k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in fields.items() if isinstance(v, list | dict)
        }
        for key in ids if isinstance(ids, dict) else range(len(ids)):
            yield f"row {key}", {name: column[key] for name, column in columns.items() if key in column}
    elif len(lists) == 1 and not _field(fields, _RESPONSES):
        yield from _unpacked(lists[0], place)
    elif isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):
        for number, cells in enumerate(fields["data"], 1):
            yield f"row {number}", dict(zip(map(_name, map(str, fields["columns"])), cells, strict=False))
    elif ids is None and value and all((key.startswith("task_") and "." in key) or key.isdigit() for key in value):
        for key, item in value.pairs:
            inner = {_name(name): part for name, part in item.items()} if isinstance(item, dict) else {}
            yield f"id {key}", {"id": key, **(inner if _field(inner, _RESPONSES) else {"response": item})}
    else:
        yield place, fields


def _holds_entries(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and any(_name(key) in _IDS for key in first)


def _csv_entries(text: str) -> Entries:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines = io.StringIO(re.sub(r"(\n```\s*|\x1a)\Z", "", text), newline="")
    skipped, separator, names = _header(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        place = f"line {skipped + reader.line_num + 1}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise PredictionsError(
                f'{place} has a stray quote ({error}). Inside a quoted field, write " as "".'
            ) from None
        if cells is None:
            return
        if any(cell.strip() for cell in cells[len(names) :]):
            raise PredictionsError(
                f"{place} has more fields than the header; quote a response that holds {separator!r}."
            )
        if any(cell.strip() for cell in cells) and [_name(cell) for cell in cells[: len(names)]] != names:
            yield place, dict(zip(names, cells + [""] * len(names), strict=False))


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its names. Titles and Excel's `sep=` line may stand above it."""
    seen = []
    for number, line in enumerate(islice(lines, _TITLE_LINES), 1):
        seen.append(line.strip()[:200])
        for separator in _SEPARATORS:
            names = [_name(name) for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
            if set(names) & set(_IDS) and set(names) & set(_RESPONSES):
                if names.count("id") > 1 or names.count("response") > 1:
                    raise PredictionsError(
                        f"the header on line {number} names `id` or `response` twice; keep one of each."
                    )
                while not names[-1]:
                    names.pop()
                return number, separator, names
    found = f"it starts with {next(filter(None, seen))!r}" if any(seen) else "it is empty"
    raise PredictionsError(f"there is no header with the columns `id` and `response`; {found}.")


def _prediction(place: str, entry: Mapping[str, Any]) -> tuple[str, Reply | None]:
    id_name, response_name = _field(entry, _IDS), _field(entry, _RESPONSES)
    if id_name is None or response_name is None:
        lacking, has = "response" if id_name else "id", ", ".join(map(ascii, islice(entry, 12))) or "nothing"
        raise PredictionsError(f"{place} has no `{lacking}`; it has {has}. Add or rename that field.")
    if not (row_id := str(entry[id_name] or "").strip().lower()) and entry[id_name] != 0:
        raise PredictionsError(f"{place} has an empty id; give it the `id` of its row.")
    response, reasoning = entry[response_name], thinking(entry)
    if isinstance(response, list) and response and isinstance(response[-1], dict) and "role" in response[-1]:
        response = response[-1]
    if isinstance(response, dict) and "role" in response:
        response, reasoning = spoken(response.get("content") or ""), thinking(response) or reasoning
    said = {name: str(entry.get(name)).strip().lower() for name in ("finish_reason", "truncated")}
    null = response is None or response != response  # pandas writes NaN for nothing
    if (null and not reasoning) or said["finish_reason"].startswith(FILTERED):
        return row_id, None
    truncated = said["finish_reason"] in OUT_OF_TOKENS or said["truncated"] in ("true", "1", "1.0", "yes")
    sides = [round(float(side)) for side in re.findall(r"\d{1,9}(?:\.\d+)?", str(entry.get("resized") or ""))]
    if sides and (len(sides) != 2 or not 1 <= min(sides) <= max(sides) < 1e6):
        raise PredictionsError(f"{place} has the resized size {entry['resized']!r}; write it as 896x672 or [896, 672].")
    text = "" if null else response if isinstance(response, str) else json.dumps(response, ensure_ascii=False)
    return row_id, Reply(text, truncated, (sides[0], sides[1]) if sides else None, reasoning=reasoning)
