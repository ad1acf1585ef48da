"""benchmarks/teaching.py: its table for models whose figures are known, and the script itself."""

import json
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
from manual import ROOT

import trace_tasks_dataset as tt

SCRIPT = ROOT / "benchmarks" / "teaching.py"
BENCHMARK = SimpleNamespace(**runpy.run_path(str(SCRIPT)))
TASK = "top_face"
HELD_OUT = BENCHMARK.held_out("validation", rows=10, seed=0)
LEVELS = [f"Level {level} (n=2)" for level in range(1, 6)]
HEADINGS = ["Task", "Chance", "Commonest answer", "Model", *LEVELS, "All (n=10)", "Pairs (n=5)"]


def cells(text):
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def knowing(rows):
    """A model that knows these rows' pictures by heart, and is wrong about any other."""
    answers = {row["image"].convert("RGB").tobytes(): json.loads(row["target"])["answer"] for row in rows}
    return SimpleNamespace(answer=lambda picture, prompt: answers.get(picture.convert("RGB").tobytes(), 0))


def test_the_table_shows_what_each_model_knows():
    rows = list(tt.load_dataset(BENCHMARK.TASKS[TASK], split="validation", streaming=True, num_examples=10, twins=True))
    no_twins = knowing(row for row in rows if not row["twin"])
    easy_levels = knowing(row for row in rows if row["level"] <= 2 or (row["level"] == 3 and row["twin"]))
    before = BENCHMARK.examine(no_twins, TASK, HELD_OUT)
    after = BENCHMARK.examine(easy_levels, TASK, HELD_OUT)
    blanked = BENCHMARK.examine(knowing(rows), TASK, HELD_OUT, blind=True)
    commonest = BENCHMARK.commonest_share(TASK, HELD_OUT)
    answers = [json.loads(row["target"])["answer"] for row in rows]
    best_constant = max(map(answers.count, answers)) / len(rows)

    assert cells(BENCHMARK.table([BENCHMARK.Result(TASK, 0, 0.0, commonest, before, after, blanked)])) == [
        HEADINGS,
        ["`top_face`", "16.7%", f"{best_constant:.1%}", "before training", *["50.0%"] * 6, "0.0%"],
        ["", "", "", "trained", "100.0%", "100.0%", "50.0%", "0.0%", "0.0%", "50.0%", "40.0%"],
        ["", "", "", "trained, picture blanked", *["0.0%"] * 7],
    ]


def test_a_model_that_fails_on_some_rows_gets_no_figures():
    answers = iter([1] * 8)
    broken = SimpleNamespace(answer=lambda picture, prompt: 1 // next(answers, 0))
    with pytest.raises(RuntimeError, match="failed on 2 rows of top_face"):
        BENCHMARK.examine(broken, TASK, HELD_OUT)


@pytest.mark.parametrize("flags", ["--steps 0", "--rows 12", "--rows 0", "--seed -1"])
def test_a_bad_flag_is_named(flags, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["teaching.py", *flags.split()])
    with pytest.raises(SystemExit):
        BENCHMARK.read_flags()
    assert f"{flags.split()[0]} must be" in capsys.readouterr().err


@pytest.mark.slow
def test_two_steps_give_a_whole_table_that_a_second_run_repeats():
    pytest.importorskip("timm")

    def run(*flags):
        command = [sys.executable, SCRIPT, "--steps", "2", "--rows", "10", "--split", "validation", *flags]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    output = run()
    headings, *lines = cells(output)
    assert headings == HEADINGS
    assert [line[0] for line in lines[::3]] == [f"`{task}`" for task in BENCHMARK.TASKS]
    assert all(0 <= float(cell.removesuffix("%")) <= 100 for line in lines for cell in line[4:])
    assert [(line[3], line[-1]) for line in lines[2::3]] == [("trained, picture blanked", "0.0%")] * 4
    assert output.count(": 32 training rows") == 4
    assert "Wall time" in output
    assert cells(run("--tasks", "open_side_count"))[1:] == lines[-3:]
