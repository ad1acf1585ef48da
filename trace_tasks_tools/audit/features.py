"""Turns the prompt, the options and the look into numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice
from zlib import crc32

import numpy as np

from trace_tasks_core.splits import SPLITS

from .sample import Case, Floats

_TOKEN = re.compile(r"(?P<number>(?:(?<![\w)])[-−])?\d+(?:\.\d+)?)|[^\W\d]+|[^\s,:'\"()\[\]]")
_TIME = re.compile(r"(\d\d?):(\d\d)")
_FRACTION = re.compile(r"(-?\d+)/([1-9]\d*)")
_MAX_PARTS = 64
_NAMED_PARTS = 6
_PROMPT_NUMBERS = 4
_DIAL = 720


def _code(text: str) -> float:
    return float(crc32(text.encode()) % 997)


@lru_cache(maxsize=1 << 14)
def parts(text: str) -> tuple[float, ...]:
    """The numbers in a text, with a code for each word or sign, so that equal parts are equal."""
    tokens = islice(_TOKEN.finditer(text), _MAX_PARTS)
    return tuple([float(t[0].replace("−", "-")) if t["number"] else _code(t[0]) for t in tokens]) or (0.0,)


def _numbers(text: str) -> Iterator[float]:
    return (float(token[0].replace("−", "-")) for token in _TOKEN.finditer(text) if token["number"])


@lru_cache(maxsize=1 << 14)
def magnitude(text: str) -> float:
    """One number for a value: a time's minutes, a fraction's size, or else its first number."""
    if time := _TIME.fullmatch(text):
        return int(time[1]) * 60 % _DIAL + int(time[2])
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1]) / int(fraction[2])
    first = next(_numbers(text), None)
    return parts(text)[0] if first is None else first


def prompt_numbers(case: Case) -> dict[str, float]:
    """The first few numbers in the prompt's slots, by name."""
    found = {}
    for name, value in case.slots.items():
        text = str(value)
        if _TIME.fullmatch(text) or _FRACTION.fullmatch(text):
            found[f"{{{name}}}"] = magnitude(text)
        else:
            found |= {f"{{{name}}}" + (f"[{at}]" if at else ""): number for at, number in enumerate(_numbers(text))}
    return dict(list(found.items())[:_PROMPT_NUMBERS])


def _table(rows: Sequence[dict[str, float]]) -> tuple[list[str], Floats]:
    names = list(dict.fromkeys(name for row in rows for name in row))
    return names, np.array([[row.get(name, 0.0) for name in names] for row in rows], dtype=np.float32)


def context_features(cases: Sequence[Case]) -> tuple[Floats, Floats]:
    """For each row, what its prompt says, and its look and wording."""
    queries = cases[0].question.task.queries
    said, looks = [], []
    for case in cases:
        numbers, question = prompt_numbers(case), case.question
        said.append(
            {"query": queries.index(question.query), "level": question.level, "split": SPLITS.index(case.split)}
            | {name: _code(str(value)) for name, value in case.slots.items() if f"{{{name}}}" not in numbers}
            | numbers
            | {f"{a} - {b}": numbers[a] - numbers[b] for a, b in combinations(numbers, 2)}
            | {"option count": len(case.options), "option total": sum(magnitude(str(item)) for item in case.options)}
        )
        look = {axis: _code(str(value)) for axis, value in case.look.items()}
        looks.append(look | {"text length": len(case.text), "example": magnitude(case.example)})
    return _table(said)[1], _table(looks)[1]


def option_features(cases: Sequence[Case]) -> dict[str, Floats]:
    """Each named feature of every option, as rows by options. NaN pads a row that has fewer options."""
    names, numbers = _table([prompt_numbers(case) for case in cases])
    by_count = defaultdict(list)
    for row, case in enumerate(cases):
        by_count[len(case.options)].append(row)
    features: dict[str, Floats] = defaultdict(lambda: np.full((len(cases), max(by_count)), np.nan, dtype=np.float32))
    for count, group in by_count.items():
        for start in range(0, len(group), 500):  # pairs of options by parts would be too large all at once
            rows = group[start : start + 500]
            for name, values in _describe([cases[row] for row in rows], names, numbers[rows]).items():
                features[name][rows, :count] = values
    return dict(features)


def _describe(cases: Sequence[Case], names: Sequence[str], numbers: Floats) -> dict[str, Floats]:
    texts = [[str(option) for option in case.options] for case in cases]
    split = [_split_alike(row) for row in texts]
    width = max(len(option) for row in split for option in row)
    grid = np.array([[option + (0.0,) * (width - len(option)) for option in row] for row in split])
    value = np.array([[magnitude(text) for text in row] for row in texts], dtype=float)
    said = [{part for slot in case.slots.values() for part in parts(str(slot))} for case in cases]
    listed = {
        "text length": [[len(text) for text in row] for row in texts],
        "number of parts": [[len(option) for option in row] for row in split],
        "number of different parts": [[len(set(option)) for option in row] for row in split],
        "rank part by part": [[sorted(row).index(option) for option in row] for row in split],
        "number of parts that the prompt has": [
            [len(words.intersection(option)) for option in row] for row, words in zip(split, said, strict=True)
        ],
    }
    found: dict[str, Floats] = {name: np.array(values, dtype=float) for name, values in listed.items()}
    found |= _of_value(value) | _of_parts(grid)
    for name, number in zip(names, numbers.T, strict=True):
        found |= _against(value, number[:, None], name)
    return found


def _split_alike(texts: Sequence[str]) -> list[tuple[float, ...]]:
    """The options' parts. Single words or numbers of one length, such as `RGBB`, are compared sign by sign."""
    split = [parts(text) for text in texts]
    if all(len(found) == 1 and len(text) == len(texts[0]) for found, text in zip(split, texts, strict=True)):
        return [parts(" ".join(text)) for text in texts]
    return split


def _apart(distance: Floats, name: str) -> dict[str, Floats]:
    nearest = np.sort(distance, axis=2)[:, :, min(1, distance.shape[2] - 1)]
    return {f"total {name} from the others": distance.sum(2), f"{name} from the nearest other": nearest}


def _matches(values: Floats) -> Floats:
    return np.asarray((values[:, :, None] == values[:, None]).sum(2), dtype=float)


def _of_value(value: Floats) -> dict[str, Floats]:
    gaps = value[:, :, None] - value[:, None]
    return {
        "value": value,
        "rank by value": (gaps > 0).sum(2),
        "distance from the mean": abs(gaps.mean(2)),
        "gap to the next lower value": np.where(gaps > 0, gaps, 1e9).min(2),
        "gap to the next higher value": np.where(gaps < 0, -gaps, 1e9).min(2),
        "number of pairs that it lies midway between": (gaps[..., None] == -gaps[:, :, None]).sum((2, 3)),
        "number of options with its value": _matches(value),
        "number of options in its hour": _matches(value // 60),
        **_apart(abs(gaps), "distance"),
        **_apart(np.minimum(gaps % _DIAL, -gaps % _DIAL), "distance round the dial"),
        **{f"value mod {base}": value % base for base in (2, 5, 10, 60)},
        **{f"number of options equal to it mod {base}": _matches(value % base) for base in (10, 60)},
    }


def _of_parts(grid: Floats) -> dict[str, Floats]:
    steps = grid[:, :, None] - grid[:, None]
    unlike, ordered = (steps != 0).sum(3), np.sort(grid, axis=2)
    found = {
        "sum of parts": grid.sum(2),
        "rank by sum of parts": (steps.sum(3) > 0).sum(2),
        "distance from the mean sum of parts": abs(steps.sum((2, 3))),
        "largest part": grid.max(2),
        "smallest part": np.where(grid == 0, 1e9, grid).min(2),
        "common divisor": np.gcd.reduce(grid.clip(-1e9, 1e9).astype(int), axis=2),
        "number of options one part away": (unlike == 1).sum(2),
        "number of options that reorder it": (ordered[:, :, None] == ordered[:, None]).all(3).sum(2),
        **_apart(unlike, "number of parts that differ"),
        **_apart(abs(steps).sum(3), "distance in parts"),
    }
    for at in range(min(grid.shape[2], _NAMED_PARTS) if grid.shape[2] > 1 else 0):
        found[f"part {at + 1}"] = grid[:, :, at]
        found[f"number of options below it in part {at + 1}"] = (steps[..., at] > 0).sum(2)
        found[f"number of options that share part {at + 1}"] = _matches(grid[:, :, at])
    return found


def _against(value: Floats, number: Floats, name: str) -> dict[str, Floats]:
    gaps = value[:, :, None] - value[:, None]
    return {
        f"value less {name}": value - number,
        f"distance from {name}": abs(value - number),
        f"value mod {name}": value % np.where(number == 0, 1, number),
        **{
            f"number of options {times:+} × {name} away": ((gaps + times * number[..., None]) % _DIAL == 0).sum(2)
            for times in (-2, -1, 1, 2)
        },
        **{f"(value {sign:+} × {name}) mod 5": (value + sign * number) % 5 for sign in (-1, 1)},
    }
