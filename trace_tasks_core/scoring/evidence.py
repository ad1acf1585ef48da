"""Finds the annotation in a reply."""

import re
from contextlib import suppress
from typing import Any

from .literals import Fields, NotALiteral, Parser, objects_in
from .marks import COORD_KEYS, tagged_boxes

_KEYS = ("annotation", "annotations")
_LABEL = re.compile(r"(?:annotations?|bbox_2d(?=:))[\"'*]{0,3} ?(?:[:=>]| is\b)[\s*`]*+(?=[\[({])", re.IGNORECASE)


def beside_answer(fields: Fields) -> list[Any]:
    """What an answer's object holds as its annotation: under that key, or else under one such as `bbox_2d`."""
    return fields.named(_KEYS) or fields.named(COORD_KEYS)


def anywhere(text: str) -> Any:
    """The last value that is labelled as the annotation, or else every shape that the text gives in a model's form."""
    if labels := list(_LABEL.finditer(text)):
        with suppress(NotALiteral):
            return Parser(text).value(labels[-1].end())[0]
    return tagged_boxes(text) or [fields for fields in objects_in(text)[0] if fields.named(COORD_KEYS)] or None
