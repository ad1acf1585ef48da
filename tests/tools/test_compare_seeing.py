"""Seeing or reasoning, on models whose weaknesses are known."""

import random
import re
from collections import Counter
from itertools import permutations

import pytest
from tools.written_runs import written_run

import trace_tasks_dataset as tt
from trace_tasks_tools.report import compare_runs
from trace_tasks_tools.report.seeing import Evidence
from trace_tasks_tools.report.tables import sheet

VIEWS = {"picture": {}, "text": {"text": True}, "blind": {"blind": True}}
UNSEEN, UNREASONED, SOLVED = (
    "task_symbolic__clock__offset_readout",
    "task_charts__single_series__band_count",
    "task_puzzles__sudoku__forced_digit",
)


def planted(row):
    """It reads the truth where its skills suffice, going by what it was shown."""
    sees = row["image"] is not None and row["task_id"] != UNSEEN
    reads = row["image"] is None and bool(row.get("description"))
    return row["target"] if (sees or reads) and row["task_id"] != UNREASONED else '{"answer": "no idea"}'


def test_planted_weaknesses_are_found(tmp_path):
    rows = {"tasks": [UNSEEN, UNREASONED, SOLVED], "num_examples": 36, "level": 1, "examples": 0, "progress": False}
    for view, options in VIEWS.items():
        tt.evaluate(planted, out=tmp_path / view, **rows, **options)
    report = compare_runs([tmp_path / view for view in ("blind", "text", "picture")], out=tmp_path / "out")
    tasks = report["seeing"]["by"]["task"]
    verdicts = {name: task["verdict"] for name, task in tasks.items()}
    assert verdicts == {UNSEEN: "seeing", UNREASONED: "reasoning", SOLVED: "solved"}
    assert [name for name, task in tasks.items() if task["picture_helps"]] == [SOLVED]
    page = (tmp_path / "out" / "comparison.html").read_text().replace("<wbr>", "")
    for text in (str(report), page):
        assert f"fails to see 1 task ({UNSEEN.removeprefix('task_')})" in text and "Seeing or reasoning" in text
    alone = compare_runs(tmp_path / "text", tmp_path / "picture")["seeing"]
    assert alone["floor"] == "chance" and alone["tasks"] == report["seeing"]["tasks"]


def three_runs(tmp_path, skills, rows):
    """`skills` has each task's accuracy in each view."""
    return [
        written_run(
            tmp_path / view,
            [(row + 0.5) / rows < task[place] for row in range(rows) for task in skills],
            tasks=len(skills),
            **settings,
        )
        for place, (view, settings) in enumerate(VIEWS.items())
    ]


def test_each_verdict_and_flag_in_any_order(tmp_path):
    skills = [(0.25, 0.95, 0.25), (0.25, 0.55, 0.25), (0.5, 0.5, 0.25), (0.95, 0.3, 0.7), (0.75, 0.3, 0.25)]
    first, *others = (compare_runs(order) for order in permutations(three_runs(tmp_path, skills, 40)))
    assert all(report["seeing"] == first["seeing"] for report in others)
    tasks = first["seeing"]["by"]["task"].values()
    assert [task["verdict"] for task in tasks] == ["seeing", "both", "reasoning", "solved", "undecided"]
    assert [task["picture_helps"] for task in tasks] == [False, False, True, True, True]
    assert [task["blind_above_chance"] for task in tasks] == [False, False, False, True, False]
    assert "clearly above chance on 1 task (domain3__scene3__objective3)" in str(first)
    assert "adds little or nothing to the blind run on 2 tasks" in str(first)
    assert first["against_first"]["b"]["accuracy"] == first["seeing"]["overall"]["text_less_picture"]
    assert sheet(first).title == "model: picture, text and blind"
    assert "<polyline" not in sheet(first).chart


def test_four_rows_a_task_bear_no_verdict_but_their_domains_do(tmp_path):
    report = compare_runs(three_runs(tmp_path, [(0, 1, 0)] * 22, 4))
    seeing = report["seeing"]
    assert seeing["tasks"]["undecided"] == 22
    assert {task["picture_helps"] for task in seeing["by"]["task"].values()} == {None}
    assert {group["verdict"] for group in (seeing["overall"], *seeing["by"]["domain"].values())} == {"seeing"}
    assert "880 rows for 22 tasks" in str(report) and "Over all rows together, the model fails to see" in str(report)
    (table,) = (table for table in sheet(report).tables if table.key == "seeing")
    assert (table.lines[1].filters, table.lines[1].cells[0]) == ({"domain": "domain0"}, "fails to see")


def test_a_group_whose_tasks_have_different_verdicts_is_mixed(tmp_path):
    unseen, unreasoned, solved, unclear = (0.2, 1, 0.2), (0.2, 0.2, 0.2), (1, 1, 0.2), (0.75, 0.75, 0.2)
    # Tasks are dealt to the domains in turn, so the last two join the first two.
    skills = [unreasoned, unseen, *[solved] * 9, solved, unclear]
    report = compare_runs(three_runs(tmp_path, skills, 20))
    seeing = report["seeing"]
    assert [seeing["by"]["domain"][f"domain{place}"]["verdict"] for place in range(3)] == ["mixed", "seeing", "solved"]
    assert seeing["overall"]["verdict"] == "mixed"
    (table,) = (table for table in sheet(report).tables if table.key == "seeing")
    assert [line.cells[0] for line in table.lines[:2]] == ["mixed", "mixed"]
    assert "the verdict is mixed" in str(report) and "Over all rows together, the model" not in str(report)


@pytest.mark.parametrize(
    ("runs", "reason"),
    [
        ("m:picture n:text", "the picture was shown to m and the text to n"),
        ("m:picture m:blind", "there is no text run"),
        ("m:text m:blind", "there is no picture run"),
        ("m:picture m:picture m:text", "m has 2 picture runs"),
        ("m:picture m:text n:picture n:text", "one model's runs at a time"),
    ],
)
def test_runs_that_allow_no_diagnosis_say_why(tmp_path, runs, reason):
    folders = [
        written_run(tmp_path / str(place), [True], model, **VIEWS[view])
        for place, (model, view) in enumerate(run.split(":") for run in runs.split())
    ]
    report = compare_runs(folders)
    assert report["seeing"] is None and reason in str(report)


def test_unreadable_replies_and_another_models_blind_run_are_pointed_out(tmp_path):
    picture, text, _ = three_runs(tmp_path, [(0, 0, 0)], 8)
    replies = text / "replies.jsonl"
    replies.write_text(re.sub(r'"response": "{.*?}"', '"response": ""', replies.read_text(), count=4))
    report = compare_runs([picture, text, written_run(tmp_path / "other", [False] * 8, "other", blind=True)])
    assert "50.0% of the text run's replies have no answer" in str(report)
    assert report["seeing"]["floor"] == "chance" and "blind run is of another model" in str(report)


@pytest.mark.parametrize("rows", [8, 40])
@pytest.mark.parametrize(
    ("picture", "text", "true", "plain"),
    [
        (0.3, 0.9, {"seeing"}, True),
        (0.3, 0.3, {"reasoning"}, True),
        (0.98, 0.98, {"solved"}, True),
        (0.2, 0.55, {"both", "seeing", "reasoning"}, False),
        (0.72, 0.72, {"reasoning"}, False),
        (0.78, 0.78, {"solved"}, False),
    ],
)
def test_verdicts_are_rarely_wrong_under_noise(rows, picture, text, true, plain):
    rng, trials, verdicts = random.Random(0), 150, Counter()
    for _ in range(trials):
        evidence = Evidence()
        for _ in range(rows):
            evidence.add({"picture": [rng.random() < picture], "text": [rng.random() < text]}, ())
        verdicts[evidence.figures()["verdict"]] += 1
    found = sum(verdicts[verdict] for verdict in true)
    assert trials - found - verdicts["undecided"] <= 0.06 * trials
    assert found >= 0.9 * trials or not (plain and rows == 40)
