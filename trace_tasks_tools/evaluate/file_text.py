"""The text of a predictions file, which may be gzipped."""

import codecs
import gzip
import json
import zlib
from pathlib import Path

from .entries import PredictionsError

_AS_WINDOWS = "trace_tasks.cp1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Excel saves a plain CSV in the Windows code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def file_text(path: Path, max_bytes: int) -> str:
    """The file's content, unpacked and decoded. Statistical detectors take some valid UTF-8 for other encodings."""
    data = _content(path, max_bytes)
    return data.decode(json.detect_encoding(data), _AS_WINDOWS)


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
