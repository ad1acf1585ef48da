"""A question's split never changes: not with a version, a sampler, or the name of a class or a field."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

import numpy as np
import pytest
import question_record
from manual import ROOT

from trace_tasks_core import Dealt, keys
from trace_tasks_core.configs import get_config
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.keys import released_key
from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import pose

MAZE = "task_puzzles__maze__shortest_route"


def moved_mazes():
    return {task_id for task_id in get_config("puzzles__maze").task_ids if question_record.moved(task_id)}


@pytest.mark.parametrize(("suite", "count", "digest"), [("suite_v1", 768, "8e09a1f8a2544abc")])
def test_released_lines_are_never_rewritten(suite, count, digest):
    lines = []
    for task_id in get_config(suite).task_ids:
        lines += question_record.written_lines(task_id)[: question_record.FIRST_LINES]
    assert (len(lines), sha256("".join(lines).encode()).hexdigest()[:16]) == (count, digest)


def test_the_list_of_released_records_is_closed():
    assert sha256(json.dumps(keys._SPELLINGS, sort_keys=True).encode()).hexdigest()[:16] == "43d7efa907009b3a"


def test_the_record_notices_a_new_meaning_under_a_new_version(monkeypatch):
    kind = type(get_task(MAZE))
    monkeypatch.setattr(kind, "version", 2)
    monkeypatch.setattr(kind, "family", lambda self, state: (state.maze.openings, state.start))
    assert moved_mazes() == {MAZE}


def test_renaming_a_class_and_a_field_moves_no_question(tmp_path):
    scene = tmp_path / "trace_tasks_generators" / "puzzles" / "maze"
    shutil.copytree(ROOT / "generators" / "puzzles" / "maze", scene, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "trace_tasks_generators" / "__init__.py").touch()
    for path in scene.glob("*.py"):
        renamed = path.read_bytes().replace(b"Maze", b"Labyrinth").replace(b"openings", b"doors")
        path.write_bytes(renamed.replace(b"State", b"Puzzle"))
    code = f"""
import sys
sys.path.append({str(ROOT / "tests")!r})
from core.test_splits_for_ever import moved_mazes
print(moved_mazes())
from trace_tasks_generators.puzzles.maze.corridors import Labyrinth
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
    assert done.stdout.strip() == "set()"


@dataclass(frozen=True)
class Cell:
    row: int


class Pair(NamedTuple):
    left: int
    right: int


Colour = Enum("Colour", "RED")


def key_with(monkeypatch, method, value):
    question = pose(get_task(MAZE), 0)
    monkeypatch.setattr(type(question.task), method, lambda self, state: value)
    return question.content_key


@pytest.mark.parametrize("method", ["meaning", "family"])
@pytest.mark.parametrize(
    ("value", "name"),
    [
        (Cell(1), "Cell"),
        ((1, [Pair(1, 2)]), "Pair"),
        ([{"a", "b"}], "set"),
        ({"a": 1}, "dict"),
        ((Colour.RED,), "Colour"),
        ([np.int64(3)], "int64"),
        (object(), "object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_key_that_is_not_plain_is_refused(monkeypatch, method, value, name):
    with pytest.raises(DefinitionError, match=rf"{method}\(\) of {MAZE} holds a {name}, which is not a plain value"):
        key_with(monkeypatch, method, value)


def test_plain_values_make_a_key_and_a_deck_must_be_plain_too(monkeypatch):
    assert len(key_with(monkeypatch, "meaning", (None, True, 1, 0.5, "a", Fraction(1, 3), [(), []]))) == 20
    with pytest.raises(DefinitionError, match="holds a Cell"):
        key_with(monkeypatch, "family", Dealt(Cell(1), 0, 5))


def test_a_set_is_refused_in_another_packages_task_too():
    with pytest.raises(DefinitionError, match="holds a frozenset"):
        keys.check_plain([frozenset("ab")], "It", built_in=False)


@pytest.mark.parametrize("entry", ["maze.side", "cell"])
def test_a_released_record_cannot_change_its_fields_and_a_new_one_cannot_join(entry):
    with pytest.raises(DefinitionError, match=r"released_keys\.json"):
        released_key(entry)(Cell)
