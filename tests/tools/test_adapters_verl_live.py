"""A live verl run's settings, rows and feedback, without verl. See test_adapters_verl_live_slow.py too."""

import pickle
import subprocess
import sys

import pytest
from tools.test_adapters import CONFIG, loaded_by_path

import trace_tasks_dataset as tt
from trace_tasks_tools.adapters import verl
from trace_tasks_tools.adapters.verl_settings import Settings
from trace_tasks_tools.adapters.verl_supply import Adaptive, FixedLevels, HeldOut, Pace

FILES = {"train_files": f"{CONFIG}@train", "val_files": f"{CONFIG}@validation", "seed": None}
LONG_STEPS = Pace(step=100, ahead=0)


def settings(files=FILES, **given):
    return Settings.parse(FILES | files | {"trace_tasks": given})


def adaptive(folder, fits=None, pace=LONG_STEPS, **given):
    return Adaptive(settings(**given), str(folder), 1000, fits, pace)


def answer(item, reply=None, times=8, compute_score=verl.compute_score, **extra):
    info, truth = item["extra_info"] | extra, item["reward_model"]["ground_truth"]
    for _ in range(times):
        result = compute_score(item["data_source"], reply or info["target"], truth, info, strict=True)
    return result["score"]


def level(item):
    return item["extra_info"]["level"]


def ids(supply):
    return [supply.item(position)["extra_info"]["id"] for position in range(len(supply))]


def test_the_reward_feeds_the_curriculum_once_a_rollout(tmp_path):
    supply = adaptive(tmp_path, system="Look.", reply_format="boxed")
    first = supply.item(0)
    assert first["prompt"][0] == {"role": "system", "content": "Look."}
    assert answer(first, compute_score=loaded_by_path(verl).compute_score) == 1
    second = pickle.loads(pickle.dumps(supply)).item(0)
    assert (level(first), level(second), second["extra_info"]["index"]) == (1, 2, 1)
    assert answer(second, truncated=True) == 1  # a closed box is paid, but the reply did not end
    assert level(supply.item(0)) == 1
    assert supply.curriculum.state_dict()["skills"][CONFIG][1] == 16


def test_a_right_answer_counts_though_its_annotation_is_wrong(tmp_path):
    supply = adaptive(tmp_path)
    item, row = supply.item(0), next(iter(tt.Curriculum(CONFIG)))
    info = item["extra_info"] | {"truncated": False}
    for _ in range(8):
        result = verl.compute_score("", f"Answer: {row['answer_gt']['value']}", row["ground_truth"], info)
    assert (result["score"], level(supply.item(0))) == (0.5, 2)


def test_a_curriculum_that_hears_nothing_says_how_to_feed_it(tmp_path, capsys):
    fed, unfed = (adaptive(tmp_path / name, pace=Pace(step=1, ahead=2)) for name in ("fed", "unfed"))
    verl.report(fed.item(0)["extra_info"], False)
    for _ in range(11):
        fed.item(0), unfed.item(0)
    assert "Curriculum after 1 rollouts: tasks 1 at level 1." in capsys.readouterr().out
    with pytest.raises(tt.OptionError, match=r"report\(extra_info, correct\)"):
        unfed.item(0)


@pytest.mark.parametrize("order", [1, -1])
def test_the_furthest_of_the_workers_states_holds(tmp_path, order):
    supply, states = adaptive(tmp_path / "first"), []
    for _ in range(2):
        answer(supply.item(0))
        states.append(supply.state_dict())
    resumed = adaptive(tmp_path / "second")
    for state in [*states[::order], {}]:
        resumed.load_state_dict(state)
    assert resumed.item(0)["extra_info"]["id"] == supply.item(0)["extra_info"]["id"]
    with pytest.raises(tt.OptionError, match=r"seed is 0 there and 1 here.*data\.pt"):
        adaptive(tmp_path / "third", seed=1).load_state_dict(states[0])


def test_the_pictures_keep_to_max_pixels(tmp_path):
    (whole,) = adaptive(tmp_path / "whole").item(0)["images"]
    supply = adaptive(tmp_path / "small", max_pixels="448x448")
    item = supply.item(0)
    assert item["images"][0].width * item["images"][0].height <= 448 * 448 < whole.width * whole.height
    assert answer(item) == 1 and level(supply.item(0)) > 1


def test_twins_follow_each_other(tmp_path):
    supply, expected = adaptive(tmp_path, twins=True), iter(tt.Curriculum(CONFIG, twins=True))
    infos = [supply.item(0)["extra_info"] for _ in range(4)]
    assert [(info["index"], info["id"]) for info in infos] == [(index, next(expected)["id"]) for index in range(4)]


def test_a_row_that_is_too_long_gives_way(tmp_path):
    supply = adaptive(tmp_path, fits=lambda item: level(item) < 3, level="1,3")
    answer(supply.item(0))
    assert supply.curriculum.levels() == {CONFIG: 3}
    with pytest.warns(UserWarning, match="at level 3 can be too long"):
        assert level(supply.item(0)) == 1

    fixed = FixedLevels(settings(level="1,3"), 4, fits=lambda item: level(item) < 3)
    with pytest.warns(UserWarning, match="at level 3 can be too long"):
        kept = ids(fixed)
    assert len(set(kept)) == 4 and {row_id.split(".")[2] for row_id in kept} == {"1"}
    with pytest.raises(tt.OptionError, match="max_prompt_length"):
        HeldOut(settings(), 1, fits=lambda item: False)


def test_fixed_levels_are_the_rows_of_the_builder():
    expected = tt.rows(CONFIG, level={1: 2, 7: 1}, start=5, num_examples=3)
    assert ids(FixedLevels(settings(level="1=2,7=1", start=5), 3, None)) == [row["id"] for row in expected]


def test_held_out_sets():
    files = {"train_files": "symbolic@train", "val_files": ["symbolic@validation", "excluded@test", f"{CONFIG}@test"]}
    asked = settings(files, exclude="*clock*,*dice*", level=2, validation={"num_examples": 2, "level": 1})
    expected = [
        tt.rows("symbolic", "validation", exclude=["*clock*", "*dice*"], level=1),
        tt.rows("symbolic", "test", tasks=["*clock*", "*dice*"], level=1),
        tt.rows(CONFIG, "test", level=1),
    ]
    supply = HeldOut(asked, 5, None)
    assert ids(supply) == [rows[index]["id"] for index in range(2) for rows in expected][:5]
    assert supply.item(1)["data_source"] == "excluded@test"
    assert verl.FOLDER not in supply.item(0)["extra_info"]


@pytest.mark.parametrize(
    ("files", "given", "message"),
    [
        ({}, {"sytem": "Look."}, "Did you mean 'system'"),
        ({}, {"validation": {"levle": 2}}, "Did you mean 'level'"),
        ({}, {"validation": 200}, "group of settings"),
        ({}, {"num_examples": 9}, "total_training_steps"),
        ({}, {"describe": True}, "hold no rationale"),
        ({}, {"curriculum": "no"}, "True or False"),
        ({}, {"curriculum": False, "folder": "here"}, "drop it"),
        ({"level": 3}, {}, r"write \+data.trace_tasks.level"),
        ({"tracetasks": {}}, {}, "Did you mean 'data.trace_tasks'"),
        ({"max_pixels": 9}, {}, r"write \+data.trace_tasks.max_pixels"),
        ({"train_files": "all@test"}, {}, "one CONFIG@train"),
        ({"train_files": ["charts@train", "games@train"]}, {}, "To mix configs"),
        ({"val_files": "all@train"}, {}, "must be held out"),
        ({"val_files": "all@valid"}, {}, "Did you mean 'validation'"),
        ({"val_files": "chrats@test"}, {}, "Did you mean 'charts'"),
        ({"val_files": "~/data/test.parquet"}, {}, "reads no files"),
        ({"val_files": "excluded@test"}, {}, "name the tasks to hold out"),
    ],
)
def test_refusals(files, given, message):
    with pytest.raises(tt.OptionError, match=message):
        HeldOut(settings(files, **given), None, None)


def test_the_reward_file_loads_no_drawing_code():
    code = f"import sys, {verl.__name__}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"PIL", "numpy", "datasets", "sqlite3"}.intersection(loaded)
