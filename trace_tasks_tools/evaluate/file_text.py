"""The text of a predictions file, which may be gzipped."""

import gzip
import zlib
from pathlib import Path

import chardet

from .entries import PredictionsError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def file_text(path: Path, max_bytes: int) -> str:
    """The file's content, unpacked and decoded."""
    data = _content(path, max_bytes)
    found = chardet.detect(data, max_bytes=max_bytes, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def _content(path: Path, max_bytes: int) -> bytes:
    if not path.exists() or path.is_dir():
        raise PredictionsError(f"{path} is not a file; give a JSONL, JSON or CSV file with `id` and `response`.")
    too_large = PredictionsError(f"{path} is over the limit of {max_bytes >> 20:,} MiB; score it in parts.")
    if path.stat().st_size > max_bytes:
        raise too_large
    with path.open("rb") as file:
        try:
            data = (gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file).read(max_bytes + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise PredictionsError(f"{path} is a damaged gzip file ({error}); copy it again.") from None
    if len(data) > max_bytes:
        raise too_large
    if data.startswith((b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")):
        raise PredictionsError(f"{path} is a workbook, an archive or Parquet; save it as JSONL, JSON or CSV.")
    return data
