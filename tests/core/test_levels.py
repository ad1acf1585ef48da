"""Named levels, pins, and mixtures whose tasks end at different levels."""

from collections import Counter

import pytest

from trace_tasks_core import Levels
from trace_tasks_core.errors import DefinitionError, GenerationError, OptionError
from trace_tasks_core.legibility import inspect
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, list_tasks
from trace_tasks_core.rows import generate, replay
from trace_tasks_core.sampling import pose
from trace_tasks_tools.build import build, verify
from trace_tasks_tools.flags import parse_flag

TABLE, CLOCK = "task_charts__table__matching_row_count", "task_symbolic__clock__offset_readout"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"rows": (1, 2, 3)}, "has 3 values"),
        ({"rows": range(11)}, "has 11 values"),
        ({"rows": range(6), "columns": range(5)}, "'columns' has 5 values"),
        ({"rows": [(1, 2)] * 5}, "Split a pair"),
    ],
)
def test_a_broken_table_is_refused(table, cause):
    with pytest.raises(DefinitionError, match=cause):
        Levels(**table)


def test_a_task_adds_to_its_scenes_levels_and_may_end_sooner():
    joined = Levels(rows=range(10), gap=range(10)) | Levels(gap=(9,) * 6)
    assert (joined.top, dict(joined)) == (6, {"rows": (0, 1, 2, 3, 4, 5), "gap": (9,) * 6})


def test_a_pin_sets_one_parameter_and_replays():
    row = generate(TABLE, 3, level=9, params=parse_flag("params", "rows=8,further_misses=0.3"))
    trace = row["execution_trace"]
    assert (len(trace["rows"]), len(trace["conditions"])) == (8, 5)
    assert replay(row) == row
    with pytest.raises(OptionError, match="Unknown rows 7"):
        generate(TABLE, 3, params={"rows": 7})


def test_pins_that_contradict_each_other_are_named():
    with pytest.raises(GenerationError, match="'spread': 120"):
        generate("task_charts__table__peer_extreme", 3, level=1, params={"spread": 120})


def test_a_pin_that_a_level_cannot_hold_is_refused_before_the_first_row():
    peers, pins = "task_charts__table__peer_extreme", {"rows": 6}
    with pytest.raises(OptionError, match=r"no question at level 5\. Choose `level` from 1, 2, 3, 4 and 6,"):
        Plan(peers, params=pins)
    plan = Plan(peers, params=pins, level=[1, 2, 3, 4, 6])
    assert {len(plan.question("train", index).state.rows) for index in range(20)} == {6}


@pytest.mark.heavy
@pytest.mark.parametrize("record", [record for record in list_tasks() if record.levels], ids=lambda r: r.task_id)
def test_each_end_of_each_parameter_can_be_pinned_at_the_other_end_or_is_refused(record):
    task = get_task(record.task_id)
    for name, values in record.levels.items():
        for level, value in ((1, values[-1]), (record.top_level, values[0])):
            try:
                question = pose(task, 1, level=level, params={name: value})
            except GenerationError as error:
                assert name in str(error)
            else:
                assert inspect(question).faults == [], (name, value, level)


@pytest.fixture
def low_clock(monkeypatch):
    """The clock task, ending at level 5."""
    monkeypatch.setattr(type(get_task(CLOCK)), "top_level", 5)


def test_a_level_that_no_task_has_is_refused(low_clock):
    with pytest.raises(OptionError, match="goes up to level 5"):
        Plan(CLOCK, level=[5, 6])
    with pytest.raises(OptionError, match="from 1 to 5, not 6"):
        generate(CLOCK, 0, level=6)
    with pytest.raises(OptionError, match="from 1 to 10, not 11"):
        Plan(TABLE, level=parse_flag("level", "1-99"))


def test_each_level_gets_its_share_from_the_tasks_that_have_it(low_clock):
    plan = Plan("all", tasks={TABLE: 1, CLOCK: 3}, level={2: 4, 8: 1})
    asked = [plan.question("train", index) for index in range(40)]
    found = Counter((question.task.task_id, question.level) for question in asked)
    assert found == {(CLOCK, 2): 24, (TABLE, 2): 8, (TABLE, 8): 8}
    assert len({question.instance_seed for question in asked}) == 40
    assert {question.query for question in asked if question.task.task_id == CLOCK} == set(get_task(CLOCK).queries)
    assert plan.schedule.share(TABLE) == pytest.approx(0.4)
    assert Plan("all", tasks=[TABLE, CLOCK], level=10).task_ids == (TABLE,)


@pytest.mark.parametrize("level", [[8], [2, 8]])
def test_a_built_folder_keeps_its_rows_when_a_task_gains_levels(tmp_path, monkeypatch, low_clock, level):
    options = {"tasks": [TABLE, CLOCK], "level": level, "num_examples": {"test": 6}}
    build(tmp_path / "out", "all", workers=1, **options)
    monkeypatch.setattr(type(get_task(CLOCK)), "top_level", 10)
    assert Plan("all", **options).top_levels[CLOCK] == 10
    result = verify(tmp_path / "out")
    assert result.ok and not result.notes, result
