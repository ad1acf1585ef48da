"""A row's spec as Arrow, Parquet and the Hub each spell it. Importing `datasets` for this would cost seconds."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa

from trace_tasks_core.schema import Spec

_IMAGE = {"bytes": "binary", "path": "string"}
_FILTERED_BY = ("task_id", "query_id", "domain", "scene_id", "level")


def arrow_schema(columns: Mapping[str, Spec]) -> pa.Schema:
    """The Arrow schema, with the note that makes `datasets` decode the images of a lone shard."""
    note = json.dumps({"info": {"features": _feature(dict(columns))}})
    return pa.schema([(name, _arrow_type(spec)) for name, spec in columns.items()], metadata={"huggingface": note})


def _arrow_type(spec: Spec) -> pa.DataType:
    if isinstance(spec, list):
        return pa.list_(_arrow_type(spec[0]))
    if isinstance(spec, dict):
        return pa.struct([(name, _arrow_type(part)) for name, part in spec.items()])
    return _arrow_type(_IMAGE) if spec == "image" else pa.type_for_alias(spec)


def _feature(spec: Spec) -> Any:
    if isinstance(spec, list):
        return [_feature(spec[0])]  # the one spelling of a list that `datasets` reads both before and since 4.0
    if isinstance(spec, dict):
        return {name: _feature(part) for name, part in spec.items()}
    return {"_type": "Image"} if spec == "image" else {"dtype": spec, "_type": "Value"}


def card_features(columns: Mapping[str, Spec]) -> list[dict[str, Any]]:
    """The `features` of a dataset card."""
    return [{"name": name, **_card_type(spec)} for name, spec in columns.items()]


def _card_type(spec: Spec) -> dict[str, Any]:
    if isinstance(spec, list):
        item = _card_type(spec[0])
        return {"list": item.get("dtype") or item.get("struct") or item}
    return {"struct": card_features(spec)} if isinstance(spec, dict) else {"dtype": spec}


def parquet_options(columns: Mapping[str, Spec]) -> dict[str, Any]:
    """Writer options that spend nothing on PNG bytes, which neither compress nor repeat."""
    leaves = dict(leaf for name, spec in columns.items() for leaf in _leaves(name, spec))
    filtered = [name for name in _FILTERED_BY if name in leaves]
    return {
        "compression": {path: "none" if kind == "binary" else "zstd" for path, kind in leaves.items()},
        "use_dictionary": filtered,
        "write_statistics": filtered,
        "write_page_index": True,
        # A page ends only between batches. Small ones let a reader fetch one picture, and spare the writer big copies.
        "write_batch_size": 4,
        "data_page_size": 1 << 18,
    }


def _leaves(path: str, spec: Spec) -> Iterator[tuple[str, str]]:
    if isinstance(spec, list):
        yield from _leaves(f"{path}.list.element", spec[0])
    elif isinstance(spec, dict):
        for name, part in spec.items():
            yield from _leaves(f"{path}.{name}", part)
    elif spec == "image":
        yield from _leaves(path, _IMAGE)
    else:
        yield path, spec
