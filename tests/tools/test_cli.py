"""`trace-tasks list` and `show`, and the flags that every command shares."""

import argparse
import json

import pytest
from PIL import Image

from trace_tasks_core.levels import Levels
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task
from trace_tasks_tools.cli import main
from trace_tasks_tools.flags import add_dataset_flags, dataset_options

TASK = "task_symbolic__clock__offset_readout"


def test_list(capsys):
    assert main(["list", "symbolic__clock"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 10
    assert [TASK, "option_letter", "bbox", "minutes_after,", "minutes_before"] in [line.split()[:5] for line in lines]
    main(["list", TASK, "--json"])
    assert json.loads(capsys.readouterr().out)[0]["query_ids"] == ["minutes_after", "minutes_before"]
    main(["list", "--configs"])
    assert f"{TASK}.minutes_after" in capsys.readouterr().out.split()


def test_list_shows_named_levels(capsys, monkeypatch):
    monkeypatch.setattr(type(get_task(TASK)), "levels", Levels(cards=(2, 3, 4, 5, 6, 12), dial=("plain",) * 6))
    main(["list", TASK])
    assert capsys.readouterr().out.endswith("  1-6 cards, dial\n")
    main(["list", TASK, "--levels"])
    assert capsys.readouterr().out.splitlines()[1:3] == [
        "  level  1      2      3      4      5      6",
        "  cards  2      3      4      5      6      12",
    ]
    main(["list", TASK, "--json"])
    (record,) = json.loads(capsys.readouterr().out)
    assert (record["top_level"], record["levels"]["cards"]) == (6, [2, 3, 4, 5, 6, 12])
    assert main(["list", "--levels", "--json"]) == 2


def test_show_saves_the_rows_own_picture_or_marks_its_annotation(tmp_path, capsys):
    row = Plan(TASK, seed=2).row("train", 0, encoded=False)
    assert main(["show", TASK, "--seed", "2", "-o", str(tmp_path / "new" / "plain.png")]) == 0
    assert Image.open(tmp_path / "new" / "plain.png").tobytes() == row["image"].tobytes()
    assert row["prompt"] in capsys.readouterr().out
    main(["show", TASK, "--seed", "2", "--annotate", "-o", str(tmp_path / "marked.png")])
    x0, y0, _, y1 = row["annotation_gt"]["items"][0]["coords"]
    assert Image.open(tmp_path / "marked.png").getpixel((x0 + 1, (y0 + y1) // 2)) == (255, 0, 170)


def test_show_makes_a_contact_sheet(tmp_path):
    main(["show", "symbolic__clock", "-n", "4", "--columns", "2", "--cell", "200", "-o", str(tmp_path / "sheet.png")])
    assert Image.open(tmp_path / "sheet.png").width == 424


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lsit"], "Did you mean 'list'"),
        (["show", "offset_readout"], f"Did you mean '{TASK}'"),
        (["show", TASK, "--level", "easy"], "Cannot read --level"),
        (["show", TASK, "--level", "1-99999999999"], "from 1 to 10"),
        (["show", TASK, "--params", "theme"], "NAME=VALUE"),
        (["show", TASK, "-n", "100000"], "from 1 to 200"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(words, message, capsys):
    assert main(words) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "--num-examples train=10,test=2 --level 1,3-4",
            {"num_examples": {"train": 10, "test": 2}, "level": [1, 3, 4]},
        ),
        ("--num-examples 7 --twins", {"num_examples": 7, "twins": True}),
        ('--params a=1,b=x --params {"c":"2"}', {"params": {"a": 1, "b": "x", "c": "2"}}),
        ("--tasks *a* --tasks *b*,*c*", {"tasks": ["*a*", "*b*", "*c*"]}),
        ("--tasks *a*=2 --tasks *b*=0.5", {"tasks": {"*a*": 2, "*b*": 0.5}}),
    ],
)
def test_flags_become_options(line, expected):
    parser = argparse.ArgumentParser()
    add_dataset_flags(parser)
    assert dataset_options(parser.parse_args(line.split())) == expected
