"""The entries of a CSV file, as programs and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from .entries import IDS, MAX_BYTES, RESPONSE_LISTS, RESPONSES, Entries, PredictionsError, field_name

_SEPARATORS = ",;\t|"
_TITLE_LINES = 20


def csv_entries(text: str) -> Entries:
    """The rows below the header."""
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
        if any(cell.strip() for cell in cells) and [field_name(cell) for cell in cells[: len(names)]] != names:
            yield place, dict(zip(names, cells + [""] * len(names), strict=False))


def _header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its names. Titles and Excel's `sep=` line may stand above it."""
    seen = []
    for number, line in enumerate(islice(lines, _TITLE_LINES), 1):
        seen.append(line.strip()[:200])
        for separator in _SEPARATORS:
            names = [
                field_name(name) for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            ]
            if set(names) & set(IDS) and set(names) & {*RESPONSES, *RESPONSE_LISTS}:
                if names.count("id") > 1 or names.count("response") > 1:
                    raise PredictionsError(
                        f"the header on line {number} names `id` or `response` twice; keep one of each."
                    )
                while not names[-1]:
                    names.pop()
                return number, separator, names
    found = f"it starts with {next(filter(None, seen))!r}" if any(seen) else "it is empty"
    raise PredictionsError(f"there is no header with the columns `id` and `response`; {found}.")
