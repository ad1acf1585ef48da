"""The notice of text that `max_pixels` makes too small, and the record that it rests on."""

import json
import pickle
import re
import warnings

import pytest
from text_size_record import HINT, SEEDS, is_current

import trace_tasks_dataset as tt
from trace_tasks_core import text_sizes
from trace_tasks_core.legibility import inspect
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_tools.cli import main

CELL = "task_charts__table__cell_value"
BUDGET = 512 * 512


def smallest_shown(name, count, **options):
    """By task, the least size of the text that was painted, times the scale of the row's picture."""
    plan, least = Plan(name, **options), {}
    for index in range(count):
        question = plan.question("train", index)
        row, seen = plan.row_of(question), inspect(question)
        size = seen.text_size * min(row["width"] / seen.canvas.width, row["height"] / seen.canvas.height)
        least[row["task_id"]] = min(size, least.get(row["task_id"], size))
    return least


def test_opening_a_dataset_warns_once_and_the_budget_that_it_names_is_legible(tmp_path):
    with pytest.warns(tt.SmallTextWarning, match=f"under the legible 8 px.*{CELL}") as caught:
        tt.load_dataset(CELL, split="test", num_examples=1, level=5, max_pixels=224 * 224, cache_dir=tmp_path)
    (notice,) = (one for one in caught if one.category is tt.SmallTextWarning)
    enough = int(re.search(r"max_pixels=(\d+) \(", str(notice.message))[1])
    with warnings.catch_warnings(action="error", category=tt.SmallTextWarning):
        assert smallest_shown(CELL, 6, level=5, max_pixels=enough)[CELL] >= 8
    with pytest.warns(tt.SmallTextWarning):
        assert smallest_shown(CELL, 6, level=5, max_pixels=enough // 2)[CELL] < 8


def test_excluding_the_illegible_tasks_ends_the_notice_and_leaves_legible_rows():
    options = {"level": 1, "max_pixels": 576 * 576}
    with warnings.catch_warnings(action="error", category=tt.SmallTextWarning):
        small = tt.illegible_tasks("charts", **options)
        shown = smallest_shown("charts", 12, exclude=small, **options)
    assert small and min(shown.values()) >= 8


def test_the_levels_the_pins_and_a_photos_surroundings_count():
    def needed(**options):
        with warnings.catch_warnings(action="ignore"):
            return Plan(CELL, max_pixels=128 * 128, **options).small_texts()[0].legible_at

    most_rows = max(get_task(CELL).levels["rows"])
    for harder in ({"level": 5}, {"level": 1, "params": {"rows": most_rows}}, {"level": 1, "degradation": "photo"}):
        assert needed(**harder) > needed(level=1)


def test_generate_warns_of_its_row_and_neither_a_replay_nor_a_worker_repeats_it():
    with pytest.warns(tt.SmallTextWarning, match=f"this row of {CELL}"):
        row = tt.generate(CELL, 0, max_pixels=224 * 224)
    with pytest.warns(tt.SmallTextWarning):
        plan = Plan(CELL, max_pixels=224 * 224)
    with warnings.catch_warnings(action="error", category=tt.SmallTextWarning):
        assert tt.replay(row) == row
        pickle.loads(pickle.dumps(plan)).in_order(plan.order).row("train", 0)
        tt.generate(CELL, 0, level=1, max_pixels=896 * 896)


def test_a_task_at_another_version_is_measured_and_not_looked_up(monkeypatch):
    task = get_task(CELL)
    stale = {"version": task.version, "levels": [[[224, 224, 99]]] * task.top_level}
    monkeypatch.setattr(text_sizes, "_record", lambda: {CELL: stale})
    assert tt.illegible_tasks(CELL, level=1, max_pixels=224 * 224) == []
    stale["version"] -= 1
    assert tt.illegible_tasks(CELL, level=1, max_pixels=224 * 224) == [CELL]


def test_the_command_line_lists_the_same_tasks(capsys):
    assert main(["list", "charts", "--max-pixels", "512x512", "--level", "2-3", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert sorted(one["task_id"] for one in listed) == tt.illegible_tasks("charts", level=[2, 3], max_pixels=BUDGET)
    assert listed and all(one["text_size"] < 8 and one["legible_at"] > BUDGET for one in listed)
    assert main(["list", "--level", "3"]) == 2
    assert "Give --max-pixels" in capsys.readouterr().err
    with pytest.raises(tt.OptionError, match="give a budget"):
        tt.illegible_tasks("charts")


@pytest.mark.heavy
def test_the_record_has_every_task_as_it_is_drawn_today():
    record = json.loads(text_sizes.RECORD.read_bytes())
    for turn, task in enumerate(map(get_task, task_ids())):
        assert is_current(record.get(task.task_id), task), f"{task.task_id}. {HINT}"
        level = 1 + turn % task.top_level
        for page, size in text_sizes.measured(task, level, SEEDS[:1]).items():
            assert text_sizes.recorded(task, level, {}).get(page, size + 1) <= size, task.task_id
