"""Models with planted faults, and whether the report finds those and no others."""

import json
import random
import re
from collections import Counter

import pytest
from tools.stored_runs import FIXTURE, edited_copy, improved, records

import trace_tasks_dataset as tt
from trace_tasks_core.registry import get_task
from trace_tasks_tools.cli import main
from trace_tasks_tools.report import Report, compare_runs, report_run
from trace_tasks_tools.report.habits import agreeing
from trace_tasks_tools.report.runs import Run, RunError

ALARM, OFFSET, READOUT = (f"task_symbolic__clock__{name}" for name in ("alarm_wait", "offset_readout", "time_readout"))
MARK = "task_charts__single_series__mark_value"
QUIET = {"progress": False, "mode": "answer_only"}


def saying(answer_of):
    return lambda row: json.dumps({"answer": answer_of(row)})


def trace(row):
    return json.loads(row["execution_trace"])


def as_shown(row):
    """It reads the clock, forgets the offset, and takes the nearest card."""
    state = trace(row)

    def minutes(time):
        return 60 * int(time[:2]) + int(time[3:5])

    def apart(card):
        gap = (minutes(card["time"]) - minutes(state["shown_time"])) % 720
        return min(gap, 720 - gap)

    return min(state["options"], key=apart)["label"]


def minute_hand_only(row):
    return "12" + row["answer_gt"]["value"][2:]


def other_hands(row):
    hour, minute, second = map(int, row["answer_gt"]["value"].split(":"))
    return f"{minute // 5 or 12}:{round(hour % 12 * 5 + minute / 12) % 60:02}:{second:02}"


def an_hour_late(row):
    """Past the half hour, it takes the numeral that the hour hand is nearest. It spells the time its own way."""
    hour, minute, *second = row["answer_gt"]["value"].split(":")
    return ":".join([str(int(hour) % 12 + 1 if int(minute) > 30 else int(hour)), minute, *second])


@pytest.mark.parametrize(
    ("task", "answer_of", "solver"),
    [
        (OFFSET, as_shown, "offset ignored"),
        (READOUT, an_hour_late, "hour hand rounded"),
        (READOUT, minute_hand_only, "hour hand ignored"),
        (READOUT, other_hands, "hands swapped"),
    ],
)
def test_a_planted_habit_is_named(task, answer_of, solver):
    report = tt.evaluate(saying(answer_of), task, num_examples=60, trace="json", **QUIET)
    (fit,) = report["shortcuts"].values()
    assert fit["solver"] == solver and fit["agree"] == fit["rows"] > 8 and fit["p_value"] < 0.01
    assert f'{fit["rows"]} of {fit["rows"]} wrong answers are those of "{solver}"' in str(report)


def test_a_numbered_step_is_put_into_words_and_a_solver_that_fits_any_miss_is_never_named(tmp_path):
    def by_the_minutes(row):
        cards = [card for card in trace(row)["options"] if card["time"][3:] == trace(row)["answer_time"][3:]]
        return max(cards, key=lambda card: card["time"])["label"]

    report = tt.evaluate(
        saying(by_the_minutes), OFFSET, num_examples=50, trace="json", out=tmp_path, examples=0, **QUIET
    )
    assert re.search(r'"filter 1 skipped" \(a step such as "the hour is \d+"\)', str(report))
    named = Counter(solver for record in Run(tmp_path) for solver in agreeing(record))
    assert named["filter 1 skipped"] == report["overall"]["statuses"]["wrong"]
    assert "glance: largest" not in named  # the cards are all of one size


def shown_values(row):
    """The numbers of a chart, which are few beside all that its level offers."""
    return trace(row)["values"]


@pytest.mark.parametrize(
    ("task", "guess"),
    [
        (OFFSET, lambda row, rng: rng.choice("ABCDEF")),
        (OFFSET, lambda row, rng: "A"),  # a glance for the leftmost card says A too
        (ALARM, lambda row, rng: int(row["answer_gt"]["value"]) + rng.choice((-60, 60))),
        ("task_charts__single_series__ranked_value", lambda row, rng: rng.choice(shown_values(row))),
    ],
)
def test_guesses_favourite_answers_and_near_misses_are_no_habit(task, guess):
    rng = random.Random(0)
    report = tt.evaluate(saying(lambda row: guess(row, rng)), task, num_examples=60, trace="json", **QUIET)
    assert report["overall"]["statuses"]["wrong"] > 30 and report["shortcuts"] == {}


def test_samples_and_twins_do_not_make_a_few_misses_look_like_many():
    report = tt.evaluate(saying(as_shown), OFFSET, num_examples=4, twins=True, samples=16, trace="json", **QUIET)
    assert report["overall"]["statuses"]["wrong"] >= 48 and report["shortcuts"] == {}


def test_a_run_from_before_shortcuts_were_stored_gets_them_from_its_tasks(tmp_path):
    rows = {"num_examples": 30, "trace": "json", "params": {"theme": "paper"}, "examples": 0}
    new = tt.evaluate(saying(as_shown), OFFSET, out=tmp_path, **rows, **QUIET)
    later = ("sample", "families", "rationale", "shortcuts", "offered", "shortcut_steps")

    def as_old(**changes):
        old = [{name: value for name, value in record.items() if name not in later} for record in records(tmp_path)]
        (tmp_path / "replies.jsonl").write_text("".join(json.dumps(record | changes) + "\n" for record in old))
        return report_run(tmp_path)

    assert new["shortcuts"] and as_old() == new
    assert as_old(content_key="0")["shortcuts"] == {}


@pytest.fixture(scope="module")
def climber(tmp_path_factory):
    """Right up to a level of each task's own. On one, it is right again at level 10."""
    reach = {ALARM: {1, 2, 9, 10}, READOUT: {1, 2, 10}, MARK: set()}

    def predict(row):
        return row["target"] if row["level"] in reach[row["task_id"]] else "No idea."

    out = tmp_path_factory.mktemp("climber")
    rows = {"tasks": list(reach), "level": [1, 2, 9, 10], "num_examples": 3 * 4 * 6, "examples": 0}
    return tt.evaluate(predict, out=out, **rows, **QUIET), out


def test_the_grid_and_the_highest_level_held(climber):
    report, _ = climber
    assert {task: (held["highest_level"], held["firm"]) for task, held in report["grid"].items()} == {
        ALARM: (10, True),
        READOUT: (2, True),
        MARK: (None, True),
    }
    cells = report["grid"][READOUT]["levels"]
    assert [(level, cell["answered"], cell["accuracy"]["mean"]) for level, cell in cells.items()] == [
        ("1", 6, 1), ("2", 6, 1), ("9", 6, 0), ("10", 6, 1),
    ]  # fmt: skip
    assert "Highest level held: level 10 on 1 task, level 2 on 1 task, none on 1 task.\n" in str(report)
    assert list(report["by"]["level"]) == ["1", "2", "9", "10"]
    assert "symbolic__clock__time_readout 100% 100% 0% 100% 2" in [
        " ".join(line.split()) for line in str(report).splitlines()
    ]


def test_a_level_is_not_held_by_guessing_nor_firmly_by_a_few_rows():
    turns = Counter()

    def three_in_five(row):
        turns[row["level"]] += 1
        return row["target"] if row["level"] == 1 or turns[2] % 5 < 3 else "No idea."

    task = "task_symbolic__clock__sequence_completion_label"
    report = tt.evaluate(three_in_five, task, level=[1, 2], num_examples=10, **QUIET)
    held = report["grid"][task]
    assert "On 1 task the rows are too few" in str(report) and "Highest level held" not in str(report)
    assert (held["levels"]["2"]["accuracy"]["mean"], held["levels"]["2"]["chance"]) == (0.6, 0.25)
    assert (held["highest_level"], held["firm"]) == (1, False)


def test_scenes_and_kinds_of_reasoning(climber, capsys):
    report, out = climber
    right = {ALARM: 24, READOUT: 18, MARK: 0}
    assert {name: group["statuses"]["correct"] for name, group in report["by"]["scene"].items()} == {
        "charts__single_series": 0,
        "symbolic__clock": 42,
    }
    expected = Counter()
    for task, count in right.items():
        expected.update(dict.fromkeys(tt.generate(task, 0)["reasoning_families"], count))
    assert {name: group["statuses"]["correct"] for name, group in report["by"]["reasoning"].items()} == dict(expected)
    assert main(["report", str(out), "--by", "scene,reasoning", "--examples", "0"]) == 0
    printed = capsys.readouterr().out
    assert "By scene" in printed and "By reasoning" in printed and "Task by level" not in printed


def test_weights_give_a_stream_that_dwells_on_the_failures(climber, capsys, tmp_path):
    report, out = climber
    weights = report.weights()
    assert weights == pytest.approx({ALARM: 0.5 / 31.5, READOUT: 6.5 / 31.5, MARK: 24.5 / 31.5})
    stream = tt.load_dataset("all", split="train", streaming=True, tasks=weights, num_examples=63, level=1)
    assert Counter(row["task_id"] for row in stream) == pytest.approx({ALARM: 1, READOUT: 13, MARK: 49}, abs=1)
    assert Report(json.loads((out / "report.json").read_text())).weights() == weights
    assert main(["report", str(out), "--weights", "--examples", "0"]) == 0
    printed = capsys.readouterr().out
    assert json.loads(printed) == weights
    assert (
        main(["build", str(tmp_path / "built"), "--tasks", printed, "--num-examples", "train=4", "--workers", "1"]) == 0
    )


def test_there_are_no_weights_without_replies_or_for_a_comparison(tmp_path):
    failed = edited_copy(tmp_path, "failed", lambda record: {"response": None, "error": "It broke."})
    with pytest.raises(RunError, match="no reply yet"):
        report_run(failed).weights()
    with pytest.raises(RunError, match="A comparison has no weights"):
        compare_runs(FIXTURE, edited_copy(tmp_path, record=improved)).weights()


def test_answers_against_evidence_in_the_stored_run():
    report = report_run(FIXTURE)
    assert report["overall"]["outcomes"] == {
        "right_grounded": 3,
        "right_ungrounded": 1,
        "wrong_grounded": 1,
        "wrong_ungrounded": 2,
    }
    assert "Misses with the right evidence: 1 of 3. Right answers without the right evidence: 1 of 4." in str(report)


def test_a_report_that_an_earlier_release_wrote_still_prints():
    stored = Report(json.loads((FIXTURE.parent / "report_v1.json").read_text()))
    assert "57.1%  95% CI 22.0 to 86.3" in str(stored) and list(stored.weights().values()) == [1]


def test_a_broken_partial_solver_costs_a_run_only_its_shortcuts(monkeypatch):
    """A task of another package may have one that was never audited."""
    monkeypatch.setattr(type(get_task(OFFSET)), "partial", lambda *_: {}["no such card"])
    with pytest.warns(UserWarning, match=f"partial solvers of {OFFSET} raised KeyError.*trace-tasks audit"):
        report = tt.evaluate(saying(as_shown), OFFSET, num_examples=6, trace="json", **QUIET)
    assert report["rows"]["answered"] == 6 and report["overall"]["statuses"]["wrong"] and report["shortcuts"] == {}
