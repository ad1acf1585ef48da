"""Text runs, which ask with the picture's description in its place."""

import json
from pathlib import Path

import pytest
from tools.stored_runs import records

import trace_tasks_dataset as tt
from trace_tasks_core.errors import OptionError
from trace_tasks_core.registry import get_task
from trace_tasks_tools.evaluate import recorder, text_prompt
from trace_tasks_tools.report import compare_runs
from trace_tasks_tools.report.runs import RunError

ORDER = "task_symbolic__clock__time_order"
OLD_BUILD = Path(__file__).parents[1] / "fixtures" / "built_v1"
QUIET = {"examples": 0, "progress": False}


def rows_asked(*args, **settings):
    seen = []
    report = tt.evaluate(lambda row: seen.append(row) or row["target"], *args, **QUIET | settings)
    return seen, report


@pytest.mark.parametrize("reply_format", ["json", "tags", "boxed", "none"])
def test_the_description_and_the_answer_only_prompt_go_in_place_of_the_picture(tmp_path, reply_format):
    options = {"num_examples": 2, "twins": True, "reply_format": reply_format}
    seen, report = rows_asked(ORDER, text=True, out=tmp_path, **options)
    described = list(tt.rows(ORDER, split="test", describe=True, mode="answer_only", **options))
    for asked, stored, row in zip(seen, records(tmp_path), described, strict=True):
        assert asked["image"] is None and asked["prompt"] == stored["prompt"] == text_prompt(row)
        assert asked["prompt"].endswith(f"{row['description']}\n\nQuestion:\n{row['prompt']}")
        assert "annotation" not in asked["prompt"] and stored["ground_truth"] == row["ground_truth"]
    assert seen[0]["prompt"] != seen[1]["prompt"]
    overall = report["overall"]
    assert (overall["reward"]["mean"], overall["format_ok"]["mean"], overall["grounding"]) == (1, 1, None)


def test_a_text_run_pairs_with_the_others_and_never_mixes_with_them(tmp_path):
    for name, kind in (("picture", {}), ("blind", {"blind": True}), ("text", {"text": True})):
        _, report = rows_asked(ORDER, num_examples=2, out=tmp_path / name, **kind)
        assert report["settings"].get("text", "unsaid") == (True if name == "text" else "unsaid")
    for other in ("picture", "blind"):
        assert compare_runs(tmp_path / other, tmp_path / "text")["overall"]["shared"] == 2
    with pytest.raises(RunError, match="text was True"):
        rows_asked(ORDER, num_examples=2, out=tmp_path / "text", mode="answer_only")


@pytest.mark.parametrize(("describe", "reply_format"), [(True, "json"), (False, "tags")])
def test_a_built_folder_gives_the_live_rows_text_run(tmp_path, describe, reply_format):
    options = {"num_examples": {"test": 2}, "twins": True, "reply_format": reply_format}
    tt.build(tmp_path, ORDER, describe=describe, workers=1, **options)
    (live, expected), (built, found) = rows_asked(ORDER, text=True, **options), rows_asked(data=tmp_path, text=True)
    assert found["settings"] == expected["settings"]
    for column in ("prompt", "target", "ground_truth", "mode"):
        assert [row[column] for row in built] == [row[column] for row in live]


def test_an_old_build_is_described_only_by_the_task_that_made_it(monkeypatch):
    (row, *_), _ = rows_asked(data=OLD_BUILD, text=True)
    again = tt.generate(
        row["task_id"], row["instance_seed"], query_id=row["query_id"], level=row["level"], describe=True
    )
    assert again["description"] in row["prompt"] and json.loads(row["ground_truth"])["mode"] == "answer_only"
    monkeypatch.setattr(recorder, "posed_again", lambda record, pins: None)
    with pytest.raises(OptionError, match=r"asks another question.*--describe"):
        rows_asked(data=OLD_BUILD, text=True)
    monkeypatch.setattr(type(get_task(row["task_id"])), "version", 99)
    with pytest.raises(OptionError, match=r"is not installed.*--describe"):
        rows_asked(data=OLD_BUILD, text=True)


def test_a_task_without_a_description_is_refused(monkeypatch):
    monkeypatch.setattr(type(get_task(ORDER)), "described", False)
    with pytest.raises(OptionError, match=f"none for '{ORDER}'"):
        rows_asked(ORDER, text=True)


@pytest.mark.parametrize(
    ("clash", "said"),
    [({"blind": True}, "cannot go together"), ({"mode": "answer_and_annotation"}, "no picture to annotate")],
)
def test_what_needs_another_kind_of_run_is_refused(clash, said):
    with pytest.raises(OptionError, match=said):
        rows_asked(ORDER, text=True, **clash)
