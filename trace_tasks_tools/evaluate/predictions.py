"""Reads replies made elsewhere: each entry of a JSON Lines, JSON or CSV file becomes an id and a reply."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from .completions import FILTERED, OUT_OF_TOKENS, spoken, thinking
from .csv_entries import csv_entries
from .entries import IDS, MAX_BYTES, RESPONSES, Entries, PredictionsError, first_present
from .file_text import file_text
from .json_entries import is_json, json_entries
from .replies import Reply

__all__ = ["MAX_BYTES", "Entries", "PredictionsError", "read_predictions"]


def read_predictions(path: Path) -> Iterator[tuple[str, Reply | None]]:
    """Each id with its reply, in the file's order. A null or filtered response is a request that failed."""
    text = file_text(path, MAX_BYTES)
    try:
        for place, entry in json_entries(text) if is_json(text) else csv_entries(text):
            yield _prediction(place, entry)
    except PredictionsError as error:
        raise PredictionsError(f"{path}: {error}") from None


def _prediction(place: str, entry: Mapping[str, Any]) -> tuple[str, Reply | None]:
    id_name, response_name = first_present(entry, IDS), first_present(entry, RESPONSES)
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
