"""Reads replies made elsewhere: each entry of a JSON Lines, JSON or CSV file becomes an id and its replies."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from trace_tasks_core.answers import LISTED_TYPES
from trace_tasks_core.errors import OptionError
from trace_tasks_core.registry import get_task

from .completions import FILTERED, OUT_OF_TOKENS, spoken, thinking
from .csv_entries import csv_entries
from .entries import (
    IDS,
    MAX_BYTES,
    RESPONSE_LISTS,
    RESPONSES,
    SAMPLE_NUMBERS,
    Entries,
    PredictionsError,
    first_present,
    whole_number,
)
from .file_text import file_text
from .json_entries import is_json, json_entries
from .replies import Reply
from .reply_lists import is_chat, listed, one_for_each
from .tokens import sharing, token_counts

__all__ = ["MAX_BYTES", "Entries", "Prediction", "PredictionsError", "read_predictions", "read_samples"]

Entry = Mapping[str, Any]

_PUNCTUATION = re.compile(r"[,;>→{\[\n]")


class Prediction(NamedTuple):
    """One reply, or None for a request that failed. `number` is the sample's, if the file gives one."""

    id: str
    reply: Reply | None
    number: int | None = None


def read_predictions(path: Path) -> Iterator[tuple[str, Reply | None]]:
    """Each id with its reply, in the file's order. A null or filtered response is a request that failed."""
    return ((prediction.id, prediction.reply) for prediction in read_samples(path, 1))


def read_samples(path: Path, samples: int) -> Iterator[Prediction]:
    """Each reply in a file that should have `samples` for each id, in the file's order."""
    text = file_text(path, MAX_BYTES)
    try:
        for place, entry in json_entries(text) if is_json(text) else csv_entries(text):
            row_id = _row_id(place, entry)
            replies = _list_of_replies(place, entry, samples)
            if replies is None and samples > 1:
                replies = _response_as_list(row_id, entry, samples)
            if replies is None:
                yield Prediction(row_id, _reply(place, entry), _sample_number(entry))
            else:
                several = [_reply(place, one) for one in one_for_each(place, entry, replies)]
                yield from (Prediction(row_id, reply) for reply in sharing(token_counts(entry), several))
    except PredictionsError as error:
        raise PredictionsError(f"{path}: {error}") from None


def _row_id(place: str, entry: Entry) -> str:
    id_name = first_present(entry, IDS)
    if id_name is None or first_present(entry, (*RESPONSES, *RESPONSE_LISTS)) is None:
        lacking, has = "response" if id_name else "id", ", ".join(map(ascii, islice(entry, 12))) or "nothing"
        raise PredictionsError(f"{place} has no `{lacking}`; it has {has}. Add or rename that field.")
    if not (row_id := str(entry[id_name] or "").strip().lower()) and entry[id_name] != 0:
        raise PredictionsError(f"{place} has an empty id; give it the `id` of its row.")
    return row_id


def _list_of_replies(place: str, entry: Entry, samples: int) -> list[Any] | None:
    """What stands under `responses`. Beside a `response`, it counts only if several samples are wanted."""
    name, has_one = first_present(entry, RESPONSE_LISTS), first_present(entry, RESPONSES)
    if name is None or (has_one and samples == 1):
        return None
    if (replies := listed(entry[name])) is not None:
        return [replies] if is_chat(replies) else replies
    if has_one:
        return None
    if str(entry[name]) in ("None", "nan", ""):  # how JSON, pandas and a table say that the request failed
        return [None] * samples
    raise PredictionsError(f"{place} has no list under `{name}`; write a JSON list, or name one reply `response`.")


def _response_as_list(row_id: str, entry: Entry, samples: int) -> list[Any] | None:
    """The replies under `response`, unless it holds one: text, a chat, or the answer to a task that asks for a list."""
    response = entry[first_present(entry, RESPONSES) or "response"]
    replies = listed(response)
    if not replies or is_chat(replies) or _is_listed_answer(row_id, replies):
        return None
    # Text that spells a list is a cell of a table if it has just the row's samples, and otherwise a model's words.
    as_expected = len(replies) == samples and all(isinstance(reply, str | None) for reply in replies)
    return replies if isinstance(response, list) or as_expected else None


def _is_listed_answer(row_id: str, items: list[Any]) -> bool:
    """Whether the task asks for a list, and these are mere names or numbers. A reply to it would hold a list itself."""
    if all(isinstance(item, str | int | float) and not _PUNCTUATION.search(str(item)) for item in items):
        with suppress(OptionError):
            return get_task(row_id.partition(".")[0]).answer_type in LISTED_TYPES
    return False


def _sample_number(entry: Entry) -> int | None:
    numbers = (whole_number(entry.get(name)) for name in SAMPLE_NUMBERS)
    return next((number for number in numbers if number is not None), None)


def _reply(place: str, entry: Entry) -> Reply | None:
    response, reasoning = entry[first_present(entry, RESPONSES) or "response"], thinking(entry)
    if isinstance(response, list) and response and isinstance(response[-1], dict) and "role" in response[-1]:
        response = response[-1]
    if isinstance(response, dict) and "role" in response:
        response, reasoning = spoken(response.get("content") or ""), thinking(response) or reasoning
    said = {name: str(entry.get(name)).strip().lower() for name in ("finish_reason", "truncated")}
    null = response is None or response != response  # pandas writes NaN for nothing
    if (null and not reasoning) or said["finish_reason"].startswith(FILTERED):
        return None
    truncated = said["finish_reason"] in OUT_OF_TOKENS or said["truncated"] in ("true", "1", "1.0", "yes")
    sides = [round(float(side)) for side in re.findall(r"\d{1,9}(?:\.\d+)?", str(entry.get("resized") or ""))]
    if sides and (len(sides) != 2 or not 1 <= min(sides) <= max(sides) < 1e6):
        raise PredictionsError(f"{place} has the resized size {entry['resized']!r}; write it as 896x672 or [896, 672].")
    text = "" if null else response if isinstance(response, str) else json.dumps(response, ensure_ascii=False)
    return Reply(text, truncated, (sides[0], sides[1]) if sides else None, token_counts(entry), reasoning)
