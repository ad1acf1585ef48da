"""A look axis and a state's field never share a key of the execution trace."""

from dataclasses import dataclass
from typing import Annotated

import pytest

import trace_tasks_dataset as tt
from trace_tasks_core import Scene, Task, TracedAs
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.schema import task_codecs


@pytest.mark.parametrize(
    ("task", "axis", "value", "puzzle", "lengths"),
    [
        ("puzzles__sudoku__clash_count", "digits", "rainbow", "grid", (16, 36, 81)),
        ("puzzles__sudoku__digit_place", "digits", "light", "grid", (16, 36, 81)),
        ("puzzles__sudoku__forced_digit", "digits", "bold", "grid", (16, 36, 81)),
        ("puzzles__progressive_matrix__rule_breaker", "cells", "ruled", "figures", (9,)),
        ("pages__calendar__weekday_entry_count", "entries", "solid", "day_entries", range(28, 32)),
        ("pages__calendar__working_day_offset", "entries", "tinted", "day_entries", range(28, 32)),
    ],
)
def test_the_puzzle_stands_beside_the_axis_that_has_its_name(task, axis, value, puzzle, lengths):
    (row,) = tt.load_dataset(f"task_{task}", split="test", streaming=True, num_examples=1, params={axis: value})
    assert row["execution_trace"][axis] == value
    assert len(row["execution_trace"][puzzle]) in lengths


@dataclass(frozen=True)
class Beads:
    size: int
    theme: Annotated[str, TracedAs("topic")]


@dataclass(frozen=True)
class Fonts:
    font: str


@dataclass(frozen=True)
class Twice:
    size: int
    width: Annotated[int, TracedAs("size")]


def task_class(state, axes, knobs):
    class Made(Task[state]):
        scene = Scene("tests", "made", axes)

    Made.knobs = knobs
    return Made


@pytest.mark.parametrize(
    ("state", "axes", "knobs", "name"),
    [
        (Beads, {"size": ("big",)}, {}, "size"),
        (Beads, {"topic": ("a",)}, {}, "topic"),
        (Beads, {"count": ("few",)}, {"count": (1, 2)}, "count"),
        (Fonts, {}, {}, "font"),
        (Twice, {}, {}, "size"),
    ],
)
def test_a_clash_fails_before_any_row_is_made(state, axes, knobs, name):
    assert list(task_codecs(task_class(Beads, {}, {}))[0].spec) == ["size", "topic"]
    with pytest.raises(DefinitionError, match=f"'{name}'"):
        task_codecs(task_class(state, axes, knobs))
