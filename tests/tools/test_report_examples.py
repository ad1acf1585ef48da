"""Which rows a page holds, and where their pictures come from."""

import json
import shutil
from base64 import b64decode
from collections import Counter
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from tools.invented_runs import CUT_OFF, FAILED, RIGHT, WRONG, embedded_examples, invented_run, position, row
from tools.stored_runs import FIXTURE, edited_copy, records

import trace_tasks_dataset as tt
from trace_tasks_tools.report import compare_runs, page, report_run
from trace_tasks_tools.report.examples import chosen_positions
from trace_tasks_tools.report.runs import Run


def held(run, **options):
    report_run(run, run, **options)
    return [position(example["id"]) for example in embedded_examples(run / "report.html")]


def test_weak_tasks_get_more_rows_across_levels_and_outcomes(tmp_path):
    # Each task has 8 rows at each of 5 levels, and its misses come last.
    misses = {"perfect": 0, "strong": 1, "weak": 6}
    plan = [(task, level, n >= 8 - misses[task]) for task in misses for level in range(1, 6) for n in range(8)]
    rows = [row(task, level, WRONG if missed else RIGHT) for task, level, missed in plan]
    run = invented_run(tmp_path, [*rows, row("weak", 5, CUT_OFF), row("weak", 5, FAILED)], pictures=False)
    chosen = chosen_positions(Run(run), 20)
    assert chosen == held(run, examples=20) and chosen[-2:] == [120, 121]
    counts = Counter((plan[at][0], plan[at][2]) for at in chosen[:-2])
    assert counts["weak", True] > counts["strong", True] > 0
    assert all(counts[task, False] for task in misses)
    assert {plan[at][1] for at in chosen[:-2] if plan[at][0] == "weak" and plan[at][2]} == {1, 2, 3, 4, 5}
    assert set(chosen) < set(chosen_positions(Run(run), 30))
    assert [plan[at][::2] for at in chosen_positions(Run(run), 2)] == [("strong", True), ("weak", True)]
    assert held(run, examples=1)[0] >= 80 and "none of the misses of 1 task." in (run / "report.html").read_text()


def test_a_comparison_takes_rows_where_the_runs_differ_first(tmp_path):
    same = [row(task, 1, reply) for task in "ab" for reply in (RIGHT, WRONG) * 3]
    first = invented_run(tmp_path / "first", [*same, row("a", 1, WRONG), row("b", 1, RIGHT)])
    second = invented_run(tmp_path / "second", [*same, row("a", 1, RIGHT), row("b", 1, WRONG)])
    compare_runs(first, second, tmp_path, examples=2)
    assert [position(one["id"]) for one in embedded_examples(tmp_path / "comparison.html")] == [12, 13]


def test_a_full_page_drops_whole_rows_evenly_and_a_huge_one_pushes_out_none(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", 100_000)
    huge, long = (WRONG | {"reasoning": "x" * length} for length in (90_000, 8_000))
    assert held(invented_run(tmp_path / "one", [row("a", 1, huge), *[row("b", 1, WRONG)] * 19])) == [*range(1, 20)]
    assert held(invented_run(tmp_path / "two", [row("a", 1, huge), row("b", 1, WRONG)])) == [0, 1]

    run = invented_run(tmp_path / "all", [row(task, 1, long) for task in "abc" for _ in range(10)])
    assert Counter(at // 10 for at in held(run)) == {0: 4, 1: 3, 2: 3}
    html = (run / "report.html").read_text()
    assert html.count("x" * 8_000) == 10 and "To stay within 0.1 MB, it leaves out 20 more." in html


@pytest.mark.parametrize(
    ("room", "statuses"), [(60_000, ["wrong"]), (100_000, ["correct", "wrong"]), (400_000, ["correct"] * 7 + ["wrong"])]
)
def test_each_task_shows_a_whole_miss_before_any_row_shows_more(tmp_path, monkeypatch, room, statuses):
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", room)
    samples = [reply | {"reasoning": "x" * 10_000} for reply in [RIGHT] * 7 + [WRONG]]
    run = invented_run(tmp_path, [row(task, 1, *samples) for task in "abcd"])
    assert held(run) == [0, 1, 2, 3]
    examples = embedded_examples(run / "report.html")
    assert len(json.dumps(examples, separators=(",", ":"))) <= room
    for example in examples:
        replies = example["runs"][0]["replies"]
        assert len(replies) == 8
        assert [reply["status"] for reply in replies if reply.get("reasoning") == "x" * 10_000] == statuses


def pixels(webp):
    return np.asarray(Image.open(BytesIO(webp)).convert("RGB"), float)


def test_pictures_of_late_misses_are_kept_and_a_missing_one_is_drawn_again(tmp_path):
    options = {"split": "test", "num_examples": 4, "degradation": "photo", "max_pixels": 448 * 448}
    task = "task_symbolic__clock__offset_readout"
    last = tt.rows(task, **options)[3]

    def predict(asked):
        return "No idea." if asked["id"] == last["id"] else asked["target"]

    tt.evaluate(predict, task, out=tmp_path, examples=1, progress=False, **options)
    stored = (tmp_path / "pictures" / "3.webp").read_bytes()
    assert np.abs(pixels(stored) - np.asarray(last["image"].convert("RGB"))).mean() < 5

    shutil.rmtree(tmp_path / "pictures")
    report_run(tmp_path, tmp_path, examples=1)
    (example,) = embedded_examples(tmp_path / "report.html")
    assert example["id"] == last["id"] and example["rationale"] == last["rationale"]
    assert np.array_equal(pixels(b64decode(example["pictures"][0]["webp"])), pixels(stored))


@pytest.mark.parametrize("change", [None, "width", "annotation"])
def test_an_old_run_gets_its_rationale_and_only_a_picture_that_fits_its_truth(tmp_path, change):
    def moved(record):
        truth = json.loads(record["ground_truth"])
        truth["width"] += change == "width"
        truth["annotation"]["items"][0]["coords"][0] += change == "annotation"
        return {"ground_truth": json.dumps(truth)}

    run = edited_copy(tmp_path, record=moved, rows=1)
    shutil.rmtree(run / "pictures")
    report_run(run, run)
    (example,) = embedded_examples(run / "report.html")
    assert example["rationale"] and "rationale" not in records()[0]
    webp = example["pictures"][0]["webp"]
    if change:
        assert webp is None
    else:
        assert np.abs(pixels(b64decode(webp)) - pixels((FIXTURE / "pictures" / "0.webp").read_bytes())).mean() < 5


def test_render_takes_the_rows_that_it_is_given(tmp_path):
    run = invented_run(tmp_path, [row("a", 1, RIGHT), row("a", 1, WRONG), row("a", 2, WRONG)])
    rows = ([record] for record in Run(run) if record.position != 1)
    (tmp_path / "page.html").write_text(page.render(report_run(run), rows, [run]))
    assert [position(example["id"]) for example in embedded_examples(tmp_path / "page.html")] == [0, 2]
