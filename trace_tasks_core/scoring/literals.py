"""JSON as models write it: any quotes or none, tuples, trailing commas, comments. One pass, never backwards."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

_MAX_DEPTH = 16

_OBJECT_START = re.compile(r"""\{\s*+(?:["'“]|//|\w++\s*+:|\Z)""")
_GAP = re.compile(r"(?:\s++|//[^\n]*+)*+")
_STRINGS = {
    '"': (re.compile(r'(?:[^"\\\n]++|\\.?)*+'), '"'),
    "'": (re.compile(r"(?:[^'\\\n]++|\\.?)*+"), "'"),
    "“": (re.compile(r"[^”\n]*+"), "”"),
}
_BARE_KEY = re.compile(r"[\w -]++")
_BARE_VALUE = re.compile(r"""(?:[^,\[\](){}"'\n/]|/(?!/))++""")
_NUMBER = r"-?\d++(?:\.\d++)?+"
_NUMBER_LIST = re.compile(rf"\[({_NUMBER}(?:, ?{_NUMBER})*+)\]")
_CLOSERS = {"[": "]", "(": ")"}


class Bare(str):
    """A value without quotes. Numbers stay text, so `0110` keeps its zero and `7.000000000000000001` is not 7."""

    __slots__ = ()


class Fields(NamedTuple):
    """An object and where it stands. Keys are in lower case, and a repeated key is kept."""

    pairs: list[tuple[str, Any]]
    start: int
    end: int

    def named(self, names: Iterable[str]) -> list[Any]:
        """Every value under one of the names."""
        return [value for name, value in self.pairs if name in names]


class NotALiteral(Exception):
    """The text stops being a literal at `position`, which is the text's length if it only ran out."""

    def __init__(self, position: int) -> None:
        self.position = position


class Parser:
    """Reads literals out of one text. `objects` gathers each object that closed, even inside a broken one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.objects: list[Fields] = []

    def value(self, position: int, depth: int = 0) -> tuple[Any, int]:
        """The `str`, `Bare`, list or `Fields` at a position, and the position after it."""
        first = self.text[position : position + 1]
        if depth > _MAX_DEPTH:
            raise NotALiteral(position)
        if first == "{":
            return self._object(position, depth)
        if first in _CLOSERS:
            return self._list(position, depth)
        return self._scalar(position, _BARE_VALUE)

    def _past(self, pattern: re.Pattern[str], position: int) -> int:
        found = pattern.match(self.text, position)
        return found.end() if found else position

    def _skip(self, position: int) -> int:
        return self._past(_GAP, position)

    def _scalar(self, position: int, bare: re.Pattern[str]) -> tuple[str, int]:
        if string := _STRINGS.get(self.text[position : position + 1]):
            content, closer = string
            end = self._past(content, position + 1)
            if not self.text.startswith(closer, end):
                raise NotALiteral(end)
            return _unescaped(self.text[position + 1 : end]), end + 1
        if not (word := bare.match(self.text, position)):
            raise NotALiteral(position)
        return Bare(word[0].strip()), word.end()

    def _next_entry(self, position: int, closer: str) -> int:
        after = self._skip(position)
        if self.text.startswith(",", after):
            return self._skip(after + 1)
        if self.text.startswith(closer, after) or "\n" in self.text[position:after]:
            return after
        raise NotALiteral(after)

    def _list(self, start: int, depth: int) -> tuple[list[Any], int]:
        if numbers := _NUMBER_LIST.match(self.text, start):
            return list(map(Bare, numbers[1].replace(" ", "").split(","))), numbers.end()
        closer, position, values = _CLOSERS[self.text[start]], self._skip(start + 1), []
        while not self.text.startswith(closer, position):
            value, position = self.value(position, depth + 1)
            values.append(value)
            position = self._next_entry(position, closer)
        return values, position + 1

    def _object(self, start: int, depth: int) -> tuple[Fields, int]:
        position, pairs = self._skip(start + 1), []
        while not self.text.startswith("}", position):
            name, position = self._scalar(position, _BARE_KEY)
            position = self._skip(position)
            if not self.text.startswith(":", position):
                raise NotALiteral(position)
            value, position = self.value(self._skip(position + 1), depth + 1)
            pairs.append((name.strip().casefold(), value))
            position = self._next_entry(position, "}")
        self.objects.append(Fields(pairs, start, position + 1))
        return self.objects[-1], position + 1


def objects_in(text: str) -> tuple[list[Fields], int | None]:
    """Every object of a text in the order that they close, and the start of one that the text's end cuts short."""
    parser, position, unfinished = Parser(text), 0, None
    while opening := _OBJECT_START.search(text, position):
        try:
            _, position = parser.value(opening.start())
        except NotALiteral as stop:
            position = max(stop.position, opening.end())
            unfinished = opening.start() if stop.position == len(text) and text.rstrip()[-1] != "}" else None
    return parser.objects, unfinished


def encodable(text: str) -> str:
    """Text without lone surrogates, which would fail later, in whatever writes a score to a file."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _unescaped(inner: str) -> str:
    if "\\" not in inner:
        return inner
    try:
        # In "\frac", "\boxed" and "\text" the backslash is LaTeX's, though JSON would read an escape.
        return (
            inner
            if re.search(r"(?<!\\)\\(?:[dt]?frac|boxed|text|times|right|to\b)", inner)
            else encodable(json.loads(f'"{inner}"'))
        )
    except ValueError:
        return inner.replace("\\'", "'")
