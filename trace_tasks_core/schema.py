"""Column types derived from a task's dataclasses, and the matching plain values.

A spec is a type name (`int64`, `float64`, `string`, `bool`, `image`), a list holding one spec, or a dict of specs.
A live stream skips Arrow's casts, so values are coerced here; otherwise streamed and prepared rows would differ.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from .annotations import split_type
from .draw import Box
from .draw.look import look_axes
from .errors import DefinitionError
from .keys import field_names
from .reply_formats import JSON
from .task import Placements, Task, TracedAs

Spec = str | list[Any] | dict[str, Any]

TRACE_COLUMNS = ("execution_trace", "render_map", "projected_annotation")


@dataclass(frozen=True)
class Codec:
    """A type's spec, and the function that turns one of its values into lists, dicts and scalars."""

    spec: Any
    encode: Callable[[Any], Any]


_SCALARS: dict[Any, Codec] = {
    bool: Codec("bool", bool),
    int: Codec("int64", lambda value: int(operator.index(value))),
    float: Codec("float64", lambda value: round(value * 10_000) / 10_000),
    str: Codec("string", str),
    Fraction: Codec("string", str),
}


@cache
def codec(kind: Any) -> Codec:
    """The codec of a type annotation."""
    origin, arguments = get_origin(kind), get_args(kind)
    if kind in _SCALARS:
        return _SCALARS[kind]
    if kind is Box:
        return codec(tuple[float, ...])
    if origin is Literal:
        return _SCALARS[type(arguments[0])]
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        present = codec(next(argument for argument in arguments if argument is not NoneType))
        return Codec(present.spec, lambda value: None if value is None else present.encode(value))
    if origin in (tuple, list, Sequence) and len(set(arguments) - {...}) == 1:
        item = codec(arguments[0])
        return Codec([item.spec], lambda values: list(map(item.encode, values)))
    if isinstance(kind, type) and (is_dataclass(kind) or hasattr(kind, "_fields")):
        hints = get_type_hints(kind)
        parts = [(key, name, codec(hints[name])) for key, name in _field_keys(kind).items()]
        return Codec(
            {key: part.spec for key, _, part in parts},
            lambda value: {key: part.encode(getattr(value, name)) for key, name, part in parts},
        )
    raise DefinitionError(
        f"{kind} has no Arrow type. Build states from int, float, str, bool, Fraction, Literal, `X | None`, "
        "tuples of one type, NamedTuples and dataclasses."
    )


def _field_keys(kind: type) -> dict[str, str]:
    """Each key of a record's struct, and the field that fills it."""
    hints, keys = get_type_hints(kind, include_extras=True), dict[str, str]()
    for name in field_names(kind):
        notes = getattr(hints[name], "__metadata__", ())
        key = next((note.key for note in notes if isinstance(note, TracedAs)), name)
        if keys.setdefault(key, name) != name:
            raise DefinitionError(f"Two fields of {kind.__name__} have the key {key!r} in the trace; change one.")
    return keys


def state_type(kind: type, bound: Sequence[Any] = ()) -> Any:
    """The `State` of a class that derives from `Task[State]`."""
    if kind is Task:
        return bound[0] if bound else None
    given = dict(zip(getattr(kind, "__parameters__", ()), bound, strict=False))
    for base in vars(kind).get("__orig_bases__", kind.__bases__):
        parent = get_origin(base) or base
        if issubclass(parent, Task):
            return state_type(parent, [given.get(a) if isinstance(a, TypeVar) else a for a in get_args(base)])
    return None


@cache
def task_codecs(kind: type[Task[Any]]) -> tuple[Codec, Codec]:
    """The codecs of a task's execution trace and render map."""
    trace = state_type(kind) if kind.trace is Task.trace else get_type_hints(kind.trace).get("return")
    placed = Placements if kind.render_map is Task.render_map else get_type_hints(kind.render_map).get("return")
    if trace is None or placed is None:
        raise DefinitionError(f"{kind.__name__} must subclass Task[ItsState], and annotate what its overrides return.")
    for axis in look_axes(kind.scene):
        if axis in codec(trace).spec or axis in kind.knobs:
            raise DefinitionError(
                f"{kind.__name__} uses the name {axis!r} for a look axis, and for a knob or a field of its trace, so "
                'one would overwrite the other. Rename one, or type the field Annotated[..., TracedAs("key")].'
            )
    return codec(trace), codec(placed)


def _trace_specs(task: Task[Any]) -> dict[str, Spec]:
    trace, placed = task_codecs(type(task))
    shape, container = split_type(task.annotation_type)
    one: Spec = [["int64"]] if shape == "segment" else ["int64"]
    value = dict.fromkeys(task.roles, one) if container == "map" else [one] if container else one
    return {
        "execution_trace": {**trace.spec, **dict.fromkeys(look_axes(task.scene), "string")},
        "render_map": placed.spec,
        "projected_annotation": {"type": "string", task.annotation_type: value, f"pixel_{task.annotation_type}": value},
    }


def row_spec(
    task: Task[Any] | None, *, described: bool = False, reply_format: str = JSON, max_pixels: int | None = None
) -> dict[str, Spec]:
    """The columns of a row, with one task's nested traces, or with JSON text in their place."""
    return {
        **dict.fromkeys(("id", "task_id", "query_id", "domain", "scene_id"), "string"),
        "reasoning_families": ["string"],
        "instance_seed": "int64",
        "level": "int64",
        "twin": "bool",
        "params": "string",
        "task_version": "int64",
        "content_key": "string",
        "image": "image",
        "width": "int64",
        "height": "int64",
        **dict.fromkeys(("mode", "coords", "prompt"), "string"),
        "prompts": {"answer_only": "string", "answer_and_annotation": "string"},
        "answer_gt": {"type": "string", "value": "string"},
        "annotation_gt": {"type": "string", "items": [{"role": "string", "coords": ["int64"]}]},
        **dict.fromkeys(("target", "rationale", "ground_truth"), "string"),
        **(_trace_specs(task) if task else dict.fromkeys(TRACE_COLUMNS, "string")),
        **({"description": "string"} if described else {}),
        **({"reply_format": "string"} if reply_format != JSON else {}),
        **({"max_pixels": "int64"} if max_pixels else {}),
    }
