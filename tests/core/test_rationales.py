"""Grounded rationales, descriptions and direction words."""

import json
import re

import pytest

import trace_tasks_dataset as tt
from trace_tasks_core.directions import DIRECTIONS, OPPOSITES, directed, direction
from trace_tasks_core.errors import DefinitionError, OptionError
from trace_tasks_core.registry import get_task, task_ids, wording_of

TABLE = "task_charts__table__peer_extreme"


@pytest.mark.parametrize("frame", ["pixel", "norm1000", "norm1000_yx"])
def test_each_name_is_followed_by_where_it_is_in_the_rows_frame(frame):
    row = tt.generate(TABLE, 5, level=4, coords=frame, rationale="grounded")
    boxes = {thing["id"]: thing["coords"] for thing in row["render_map"]["things"]}
    names = row["execution_trace"]["names"]
    found = re.findall(rf"({'|'.join(names)}) \[(\d+), (\d+)\]", row["rationale"])
    assert len(found) >= 5
    for name, *point in found:
        x, y = map(int, point[::-1] if frame == "norm1000_yx" else point)
        if frame != "pixel":
            x, y = x * row["width"] / 1000, y * row["height"] / 1000
        x0, y0, x1, y1 = boxes[f"name_{names.index(name)}"]
        assert x0 < x < x1 and y0 < y < y1
    plain = tt.generate(TABLE, 5, level=4, coords=frame)
    assert row | {"rationale": re.sub(r" \[\d+, \d+\]", "", row["rationale"])} == plain
    assert (tt.replay(row), tt.replay(plain)) == (row, plain)


def test_evidence_that_no_step_mentions_is_still_given(monkeypatch):
    task = "trace_tasks_generators.illustrations.village_map.compass_direction"
    monkeypatch.setattr(f"{task}.mention", lambda words, placed: words)
    row = tt.generate("task_illustrations__village_map__compass_direction", 1, rationale="grounded")
    marks = json.loads(row["target"])["annotation"]
    assert f"The evidence is at {marks['from']} (from) and {marks['to']} (to). So the answer" in row["rationale"]


def test_a_description_is_one_more_column_and_replays(tmp_path):
    options = {"split": "test", "num_examples": 2, "describe": True, "rationale": "grounded"}
    prepared = tt.load_dataset("charts__table", cache_dir=tmp_path, **options)
    for stored, live in zip(prepared, tt.load_dataset("charts__table", streaming=True, **options), strict=True):
        again = tt.replay(stored)
        assert stored["description"] == live["description"] == again["description"] != ""
        assert stored["rationale"] == again["rationale"]
    assert set(prepared.column_names) - set(tt.generate(TABLE, 0)) == {"description"}


def test_a_scene_without_a_description_and_a_mistyped_option_are_refused(monkeypatch):
    monkeypatch.delattr("trace_tasks_generators.games.chess.scene.ChessTask.in_words")
    with pytest.raises(OptionError, match="none for games__chess"):
        tt.TraceTasks(tasks=[TABLE, "*chess*"], describe=True)
    with pytest.raises(OptionError, match="describe must be True or False"):
        tt.generate(TABLE, 0, describe="no")
    with pytest.raises(OptionError, match="Did you mean 'grounded'"):
        tt.TraceTasks(rationale="ground")


@pytest.mark.parametrize("pair", ["highest|lowest", "lowest|highest"])
def test_the_query_picks_the_word_whichever_way_the_pair_is_written(pair):
    wording = f"From {{{pair}}} to {{not {pair}}}, {{less|greater}} than {{limit}}"
    assert directed(wording, direction("highest")) == "From highest to lowest, greater than {limit}"
    assert directed(wording, direction("longest_decreasing")) == "From lowest to highest, less than {limit}"


@pytest.mark.parametrize("wording", ["Which?", "Which is highest, or {more|fewer}?", "Which is {highest|larger}?"])
def test_a_shared_wording_that_could_mean_the_wrong_direction_is_refused(wording):
    with pytest.raises(ValueError, match=r"serves both directions|not a pair"):
        directed(wording, direction("highest"))


def test_each_word_has_one_meaning_and_a_query_must_name_one():
    assert len(DIRECTIONS) == 2 * len(OPPOSITES)
    with pytest.raises(DefinitionError, match="names no direction"):
        direction("single")


def test_no_wording_of_a_task_with_named_levels_holds_only_the_opposite_of_its_query():
    checked = 0
    for task in (task for task in map(get_task, task_ids()) if task.levels):
        for query, wordings in wording_of(task).queries.items():
            if len(task.queries) > 1 and DIRECTIONS.keys() & query.split("_"):
                way, checked = direction(query), checked + 1
                assert not [text for text in wordings if way.opposite in text.split() and way.word not in text]
    assert checked > 10


def test_a_trainers_format_that_would_drop_them_refuses_both_options(tmp_path):
    for option in ({"describe": True}, {"rationale": "grounded"}):
        with pytest.raises(OptionError, match="holds no rationale or description"):
            tt.build(tmp_path / "out", "charts__table", format="verl", **option)
