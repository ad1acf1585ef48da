"""What the readers of a predictions file share: its entries, the names of their fields, and their error."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from trace_tasks_core.errors import TraceTasksError

MAX_BYTES = 1 << 30

IDS = ("id", "row_id", "example_id", "sample_id", "question_id")
RESPONSES = ("response", "prediction", "reply", "completion", "output", "model_response", "model_output")
RESPONSE_LISTS = (*(f"{name}s" for name in RESPONSES if name != "reply"), "replies", "generations")
SAMPLE_NUMBERS = ("sample", "sample_index", "sample_idx", "sample_number", "rollout", "rollout_index", "sample_id")

_IN_THOUSANDS = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,3}")  # 35.000 may have three decimals

Entries = Iterator[tuple[str, Mapping[str, Any]]]
"""Where each entry stands in the file, and its fields."""


class PredictionsError(TraceTasksError, ValueError):
    """A predictions file cannot be read."""


def field_name(key: str) -> str:
    """A key or a column heading, without its case, spacing and hyphens."""
    return re.sub(r"[\s-]+", "_", key.strip("\ufeff").strip().lower())


def first_present(fields: Mapping[str, Any], names: tuple[str, ...]) -> str | None:
    """The first of the names that the fields have."""
    return next((name for name in names if name in fields), None)


def whole_number(value: Any) -> int | None:
    """A count, however a program or a spreadsheet wrote it. Being whole, `1.200` can only be 1,200."""
    text = str(value).strip() if isinstance(value, str | int | float) else ""
    if _IN_THOUSANDS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() and number >= 0 else None
