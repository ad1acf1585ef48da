"""The curriculum finds each task's level, deals every row once, and is one thing for all who share its folder."""

import json
import multiprocessing
import pickle
import random
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import datasets
import pytest
from datasets.distributed import split_dataset_by_node

import trace_tasks_dataset as tt
from trace_tasks_core.configs import get_config
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import row_id
from trace_tasks_tools.adapters.trl import grpo_dataset

OPEN = "task_symbolic__clock__time_readout"
FOUR_OPTIONS = "task_symbolic__clock__sequence_completion_label"
SCENE = "symbolic__clock"


def train(course, rate, groups, seed=0):
    """The levels that were asked, where `rate(level)` is each rollout's chance to be right."""
    rng, asked = random.Random(seed), []
    for _ in range(groups):
        (question,) = course.deal()
        course.update([row_id(question)] * 8, [rng.random() < rate(question.level) for _ in range(8)])
        asked.append(question.level)
    return asked


def edge_at(edge):
    return lambda level: 0.97 if level < edge else 0.5 if level == edge else 0.03


def ids(course, count):
    return [row_id(question) for _ in range(count) for question in course.deal()]


def test_it_climbs_to_where_outcomes_are_mixed_and_steps_down_again():
    course = tt.Curriculum(OPEN)
    assert course.levels() == {OPEN: 1}
    assert train(course, edge_at(7), 60)[20:].count(7) >= 34
    assert train(course, edge_at(3), 60)[30:].count(3) >= 26


def test_it_stays_inside_each_task_s_levels_and_those_that_were_given():
    short = next(task_id for task_id in get_config("basics").task_ids if get_task(task_id).top_level == 5)
    course = tt.Curriculum(tasks=[short, OPEN])
    train(course, lambda level: 1, 60)
    assert course.levels() == {short: 5, OPEN: 10}
    course = tt.Curriculum(OPEN, level=[2, 5, 9])
    assert set(train(course, lambda level: 1, 12)) == {2, 5, 9}
    assert train(course, lambda level: 0, 12)[-1] == 2


@pytest.mark.parametrize(("task_id", "level"), [(OPEN, 4), (FOUR_OPTIONS, 1)])
def test_a_third_right_holds_a_level_only_where_guessing_earns_nothing(task_id, level):
    course = tt.Curriculum(task_id, level=[1, 2, 3, 4])
    assert train(course, lambda level: 1, 40)[-1] == 4
    for _ in range(150):
        course.update(ids(course, 1) * 9, [False, True, False] * 3)
    assert course.levels() == {task_id: level}


def test_large_batches_that_come_a_step_late_do_not_jump_past_the_mixed_level():
    course, late, asked = tt.Curriculum(OPEN), ([], []), []
    for _ in range(24):
        asked.append(level := course.levels()[OPEN])
        now = ids(course, 1) * 512, [level < 4 or (level == 4 and turn % 2) for turn in range(512)]
        course.update(*late)
        late = now
    assert max(asked) <= 5 and set(asked[12:]) == {4}


def test_tasks_keep_their_shares_however_they_fare_and_no_row_repeats():
    course, dealt = tt.Curriculum(tasks={OPEN: 2, FOUR_OPTIONS: 1}), []
    for _ in range(90):
        (one,) = ids(course, 1)
        course.update([one] * 8, [one.startswith(OPEN)] * 8)
        dealt.append(one)
    assert Counter(one.split(".")[0] for one in dealt) == {OPEN: 60, FOUR_OPTIONS: 30}
    assert len({one.split(".")[-1] for one in dealt}) == 90


def test_a_stream_chooses_each_row_as_it_is_read():
    course = tt.Curriculum(OPEN, reply_format="tags", coords="norm1000")
    stream = course.stream()
    assert isinstance(stream, datasets.IterableDataset)
    assert stream.features == tt.load_dataset(OPEN, split="train", streaming=True, reply_format="tags").features
    rows = iter(stream)
    first = next(rows)
    course.update([first["id"]] * 16, [True] * 16)
    second = next(rows)
    assert (first["level"], second["level"], second["coords"]) == (1, 2, "norm1000")
    assert tt.replay(second)["image"].tobytes() == second["image"].tobytes()
    assert int(second["content_key"][:4], 16) % 5 < 3  # a training question
    assert next(iter(grpo_dataset(stream)))["id"] not in (first["id"], second["id"])


def test_nodes_and_skips_waste_no_turn():
    course = tt.Curriculum(SCENE)
    expected = ids(course.detached(), 4)
    streams = [split_dataset_by_node(course.stream(), rank, 7) for rank in (0, 6)] + [course.stream().skip(500)]
    assert [next(iter(one))["id"] for one in [*streams, course]] == expected


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_the_stream_takes_the_steps_of_datasets():
    stream = tt.Curriculum(OPEN).stream()
    stream.load_state_dict(stream.state_dict())
    (batch,) = stream.shuffle(buffer_size=2).select_columns("id").take(3).batch(3)
    assert len(set(batch["id"])) == 3


def test_twins_come_in_pairs():
    row, twin, other = islice(tt.Curriculum(SCENE, twins=True).stream(), 3)
    assert twin["id"] == f"{row['id']}.twin" and not other["twin"]


def test_a_state_gives_the_same_levels_and_rows_again():
    course, other = tt.Curriculum(SCENE), tt.Curriculum(SCENE, reply_format="boxed")
    train(course, edge_at(3), 40)
    state, levels, ahead = json.loads(json.dumps(course.state_dict())), course.levels(), ids(course, 9)
    train(course, lambda level: 0, 20)
    for one in (other, course):
        one.load_state_dict(state)
        assert (one.levels(), ids(one, 9)) == (levels, ahead) and max(levels.values()) > 1


def test_a_state_of_version_1_opens_and_a_task_that_it_lacks_starts_low():
    course = tt.Curriculum(SCENE)
    course.load_state_dict(json.loads((Path(__file__).parents[1] / "fixtures" / "curriculum_v1.json").read_text()))
    assert {task_id: level for task_id, level in course.levels().items() if level > 1} == {OPEN: 7}


def test_the_folder_does_not_grow_with_the_run(tmp_path):
    course = tt.Curriculum(OPEN, folder=tmp_path)
    sizes = [
        train(course, edge_at(2), groups) and [f.stat().st_size for f in tmp_path.iterdir()] for groups in (1, 200)
    ]
    assert sizes[0] == sizes[1]
    course.advance_to(10**11)
    assert ids(course, 1) == ids(tt.Curriculum(OPEN, start=10**11, level=course.levels()[OPEN]), 1)


WORKER = """
import os, signal, sys
from trace_tasks_core.rows import row_id
from trace_tasks_tools.curriculum import Curriculum
course = Curriculum.open(sys.argv[1])
for _ in range(40):
    (question,) = course.deal()
    course.update([row_id(question)], [True])
    print(row_id(question), flush=True)
assert "datasets" not in sys.modules
with course._store.entries() as entries:
    entries.clear()
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_processes_share_a_folder_and_a_kill_in_the_middle_of_a_write_loses_nothing(tmp_path):
    folder = tmp_path / "a run? #1"
    course = tt.Curriculum(OPEN, folder=folder, seed=5)
    workers = [subprocess.Popen([sys.executable, "-c", WORKER, folder], stdout=subprocess.PIPE) for _ in range(3)]
    dealt = [line for worker in workers for line in worker.communicate()[0].decode().split()]
    assert [worker.returncode for worker in workers] == [-signal.SIGKILL] * 3
    resumed = tt.Curriculum(OPEN, folder=folder, seed=5)
    assert resumed.state_dict()["skills"][OPEN][1] == 120 and resumed.levels() == course.levels() != {OPEN: 1}
    assert len({one.split(".")[-1] for one in dealt + ids(resumed, 10)}) == 130


def test_forks_threads_and_pickles_share_one_without_a_folder():
    course = tt.Curriculum(OPEN)
    worker = multiprocessing.get_context("fork").Process(target=train, args=(course, lambda level: 1, 5))
    worker.start()
    worker.join()
    assert next(iter(pickle.loads(pickle.dumps(course.stream()))))["level"] == course.levels()[OPEN] > 1
    with ThreadPoolExecutor(4) as pool:
        assert len({one for part in pool.map(ids, [course] * 4, [10] * 4) for one in part}) == 40
    copy = pickle.loads(pickle.dumps(course))
    del course, worker, pool
    with pytest.raises(tt.TraceTasksError, match="Without folder="):
        copy.levels()


@pytest.mark.parametrize(
    ("given", "correct", "message"),
    [
        (["ID", "ID"], [True], "2 ids and 1 outcomes"),
        ("ID", True, "two lists"),
        (["ID", "ID"], [True, 0.5], "not the reward"),
        (["ID", "ID"], [True, "False"], "True or False"),
        (["ID", 7], [True, True], "7 is not the id"),
        (["ID", f"{FOUR_OPTIONS}.single.1.5"], [True, True], "is not the id"),
        (["ID", f"{OPEN}.single.11.5"], [True, True], "is not the id"),
    ],
)
def test_a_bad_update_is_refused_whole(given, correct, message):
    course = tt.Curriculum(OPEN)
    (one,) = ids(course, 1)
    with pytest.raises(tt.OptionError, match=message):
        course.update(one if given == "ID" else [one if name == "ID" else name for name in given], correct)
    assert course.state_dict()["skills"] == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_examples": 5}, "endless"),
        ({"level": {1: 2, 2: 1}}, "weighs the levels itself"),
        ({"levle": 2}, "Did you mean 'level'"),
        ({"folder": "s3://bucket/run"}, "file system"),
        ({"folder": __file__}, "give another folder"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(tt.OptionError, match=message):
        tt.Curriculum(OPEN, **options)


def test_another_curriculum_s_folder_or_state_is_refused_and_kept(tmp_path):
    course = tt.Curriculum(SCENE, folder=tmp_path)
    train(course, lambda level: 1, 3)
    state = course.state_dict()
    with pytest.raises(tt.OptionError, match="seed is 0 there and 1 here"):
        tt.Curriculum(SCENE, folder=tmp_path, seed=1)
    for damage, message in [
        ({"config": "games"}, 'config is "games" there'),
        ({"version": 2}, "newer"),
        ({"position": -1}, "Cannot read"),
        ({"skills": {OPEN: [float("nan"), 3]}}, "Cannot read"),
        ({"skills": None}, "Cannot read"),
    ]:
        with pytest.raises(tt.OptionError, match=message):
            course.load_state_dict(state | damage)
    assert course.state_dict() == state
    with pytest.raises(tt.OptionError, match="holds no curriculum"):
        tt.Curriculum.open(tmp_path / "elsewhere")
    (tmp_path / "curriculum.sqlite").write_text("damaged " * 99)
    with pytest.raises(tt.TraceTasksError, match="If it is damaged"):
        tt.Curriculum(SCENE, folder=tmp_path)
