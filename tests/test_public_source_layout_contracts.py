"""Where things live, what they are called, and which way imports run."""

import ast
import re
from pathlib import Path

import pytest

from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import get_task, id_parts, task_ids, wording_of

ROOT = Path(__file__).parents[1]
SCENE_FILES = sorted((ROOT / "generators").glob("*/*/*.py"))

# Each of these can give another result on another machine, Python release or hash seed.
UNPORTABLE = re.compile(
    r"\bimport random\b|\bfrom random\b|\bnp\.random\b|(?<![\w.])hash\("
    r"|\bmath\.(sin|cos|tan|asin|acos|atan2?|hypot|dist|pow|exp|log)\b"
    r"|from math import .*\b(sin|cos|tan|asin|acos|atan2?|hypot|dist|pow|exp|log)\b"
)


def imports(source):
    """Each imported module as (dots, name)."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found.append((node.level, node.module or ""))
    return found


@pytest.mark.parametrize(
    ("task_id", "bundle", "scene_key", "task_key"),
    [
        ("task_symbolic__clock__offset_readout", "symbolic_clock_v1", "clock", "clock_offset_readout_query"),
        (
            "task_symbolic__clock__sequence_completion_label",
            "symbolic_clock_v1",
            "clock",
            "clock_sequence_completion_label_query",
        ),
        (
            "task_symbolic__chemical_equation__balanced_option_label",
            "symbolic_chemical_equation_v1",
            "chemical_equation",
            "balanced_option_label",
        ),
        (
            "task_charts__single_series__monotone_streak_length",
            "charts_trend_v1",
            "single_series",
            "monotone_streak_length",
        ),
    ],
)
def test_the_founding_tasks_keep_their_prompt_keys(task_id, bundle, scene_key, task_key):
    wording = wording_of(get_task(task_id))
    assert (wording.bundle, wording.scene_key, wording.task_key) == (bundle, scene_key, task_key)
    assert task_id in get_config("founding_v1").task_ids


def test_each_task_file_has_a_bundle_entry_and_its_id_is_its_path():
    registered = {ROOT.joinpath("generators", *id_parts(task_id)).with_suffix(".py") for task_id in task_ids()}
    solving = {path for path in SCENE_FILES if "def solve(" in path.read_text(encoding="utf-8")}
    assert {path for path in solving if path.name != "scene.py"} <= registered
    assert all(get_task(task_id).task_id == task_id for task_id in task_ids())


def test_scenes_import_only_the_core_and_themselves():
    for path in SCENE_FILES:
        for dots, name in imports(path.read_text(encoding="utf-8")):
            assert dots <= 1, path
            assert not re.match("trace_tasks_(generators|tools|dataset)|datasets|generators|PIL", name), path


def test_the_core_imports_nothing_above_it():
    for path in (ROOT / "trace_tasks_core").rglob("*.py"):
        for _, name in imports(path.read_text(encoding="utf-8")):
            assert not re.match("trace_tasks_(generators|tools|dataset)|datasets", name), path


def test_independent_solvers_import_none_of_the_product():
    for path in (ROOT / "tests" / "scenes").glob("*/*/solvers.py"):
        assert not [name for _, name in imports(path.read_text(encoding="utf-8")) if name.startswith("trace_tasks")]


def test_scenes_use_no_unportable_function():
    assert UNPORTABLE.search("x = math.atan2(1, 2)") and UNPORTABLE.search("from math import gcd, sin")
    assert [path for path in SCENE_FILES if UNPORTABLE.search(path.read_text(encoding="utf-8"))] == []


def test_generators_keep_to_their_average_of_lines_a_task():
    """A task of five levels has 150 lines to spend, and each further level, with its looks, 21 more."""
    allowed = sum(150 + 21 * (get_task(task_id).top_level - 5) for task_id in task_ids())
    assert sum(len(path.read_bytes().splitlines()) for path in SCENE_FILES) <= allowed
