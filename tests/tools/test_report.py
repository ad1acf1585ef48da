"""Reports and comparisons, starting from a stored run that every release must open.

The fixture holds four pairs of twins with four options each. In order, its replies are: perfect, perfect; the wrong
answer with the right boxes, the right answer with one box of two; no answer, cut off; the right answer in prose, and a
failed request.
"""

import json
import shutil
from pathlib import Path

import pytest
from scipy.stats import binomtest
from tools.browser import open_page

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main
from trace_tasks_tools.report import compare_runs, page, report_run
from trace_tasks_tools.report.runs import RunError

FIXTURE = Path(__file__).parents[1] / "fixtures" / "run_v1"
MARKUP = '</script><img src=x onerror="alert(1)"><!-- $title \ud83d'


def records(folder=FIXTURE):
    return [json.loads(line) for line in (folder / "replies.jsonl").read_text().splitlines()]


@pytest.fixture
def copy(tmp_path):
    def edited(name="run", record=lambda stored: {}, **header):
        folder = shutil.copytree(FIXTURE, tmp_path / name)
        (folder / "replies.jsonl").write_text("".join(json.dumps(one | record(one)) + "\n" for one in records()[::-1]))
        (folder / "run.json").write_text(json.dumps(json.loads((folder / "run.json").read_text()) | header))
        return folder

    return edited


def improved(record):
    """Right on every row but the first, without annotations."""
    answer = json.loads(record["ground_truth"])["answer"]["value"] if record["position"] else "none"
    return {"response": json.dumps({"answer": answer}), "truncated": False, "error": None}


def test_the_stored_run_gives_the_figures_worked_out_from_its_description():
    report = report_run(FIXTURE)
    overall = report["overall"]
    assert report["rows"] == {"planned": 8, "answered": 7, "failed": 1, "missing": 0}
    expected = {
        "accuracy": 4 / 7,
        "pair_accuracy": 1 / 3,
        "grounding": 3.5 / 7,
        "reward": (1 + 1 + 0.75 + 0.5) / 7,
        "format_ok": 3 / 7,
        "parse_failures": 2 / 7,
    }
    assert {name: overall[name]["mean"] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert (overall["chance"], overall["pair_chance"]) == (1 / 4, 1 / 16)
    assert overall["accuracy"]["low"] < binomtest(4, 7).proportion_ci(method="wilson").low - 0.01
    levels = {
        level: (group["answered"], group["statuses"]["correct"]) for level, group in report["by"]["level"].items()
    }
    assert levels == {"1": (3, 2), "5": (4, 2)}
    for name, groups in report["by"].items():
        assert sum(group["answered"] for group in groups.values()) == 7 * (5 if name == "axis" else 1)


def test_a_run_needs_none_of_its_tasks_and_no_order(copy, capsys):
    run = copy(record=lambda record: {"task_id": "task_gone__scene__question", "task_version": 999})
    assert main(["report", str(run), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads((run / "report.json").read_text())
    assert printed["overall"] == report_run(FIXTURE)["overall"]
    assert main(["report", str(run), "--by", "task"]) == 0
    line = next(line for line in capsys.readouterr().out.splitlines() if line.startswith("gone__scene__question"))
    cells = line.split()
    assert cells[1:3] + cells[6:] == ["7", "57.1%", "25.0%", "33.3%", "50.0%", "28.6%", "1"]


def test_a_run_without_replies_reports_no_accuracy(copy, capsys):
    run = copy()
    (run / "replies.jsonl").unlink()
    assert main(["report", str(run)]) == 0
    assert "0 of 8 rows answered" in capsys.readouterr().out
    assert json.loads((run / "report.json").read_text())["overall"]["accuracy"] is None


def test_a_later_format_and_other_folders_are_refused(copy, tmp_path):
    with pytest.raises(RunError, match=r"version 3 run.*Upgrade"):
        report_run(copy(version=3))
    with pytest.raises(RunError, match="not a run's header"):
        report_run(copy("other", format="theirs"))
    with pytest.raises(RunError, match=r"has no run\.json"):
        report_run(tmp_path)


def test_live_rows_count_under_their_own_look_and_chance():
    settings = {"params": {"theme": "paper"}, "mode": "answer_only", "num_examples": 12, "level": 1}
    plan = Plan("task_symbolic__clock__offset_readout", **settings)
    variants = [plan.row("test", index)["execution_trace"]["scene_variant"] for index in range(12)]

    def predict(row):
        return row["target"] if row["execution_trace"]["scene_variant"] == variants[0] else "No idea."

    report = tt.evaluate(predict, plan.name, progress=False, **settings)
    assert report["by"]["axis"]["theme=paper"]["answered"] == 12 and len(set(variants)) > 1
    for variant in variants:
        group = report["by"]["axis"][f"clock.scene_variant={variant}"]
        assert (group["answered"], group["accuracy"]["mean"]) == (variants.count(variant), variant == variants[0])
    options = plan.row("test", 0)["execution_trace"]["options"]
    assert report["overall"]["chance"] == pytest.approx(1 / len(options), abs=1e-6)
    assert report["overall"]["grounding"] is None and "Grounding" not in str(report)


def test_a_comparison_pairs_the_rows_that_both_answered(copy, capsys):
    better = copy(record=improved)
    report = compare_runs(FIXTURE, better)
    overall = report["overall"]
    assert (overall["shared"], overall["only_a_right"], overall["only_b_right"]) == (7, 1, 3)
    assert overall["accuracy"]["difference"]["mean"] == pytest.approx(2 / 7, abs=1e-6)
    assert overall["grounding"]["difference"]["mean"] == -0.5
    assert overall["p_value"] == pytest.approx(6 / 8)  # pairs gain -1, +1 and +2; two of eight flips sum to zero
    assert [run["left_out"] for run in report["runs"].values()] == [0, 1]
    assert main(["compare", str(better), str(FIXTURE)]) == 0
    assert "-28.6" in capsys.readouterr().out


@pytest.mark.parametrize("change", [{"task_version": 2}, {"content_key": "0"}, {"id": "other"}])
def test_other_questions_are_never_paired(copy, change):
    with pytest.raises(RunError, match="no question in common"):
        compare_runs(FIXTURE, copy(record=lambda record: change))


def test_the_page_keeps_to_its_limits_and_says_so(copy, monkeypatch):
    run = copy(record=lambda record: {"response": "x" * 100_000})
    report_run(run, run, examples=3)
    html = (run / "report.html").read_text()
    assert "The first 3 of 8 rows" in html and html.count("94,000 characters left out") == 3
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", 100_000)
    report_run(run, run)
    html = (run / "report.html").read_text()
    assert len(html) < 130_000 and "The first " in html


def test_the_page_in_a_browser(copy):
    edits = {4: {"response": MARKUP}, 7: {"error": MARKUP}}
    run = copy(record=lambda record: edits.get(record["position"], {}), settings={"model": MARKUP})
    report_run(run, run)
    with open_page(run / "report.html") as tab:
        cards = tab.locator("article")
        assert "57.1%" in tab.inner_text("#headlines") and cards.count() == 8
        for text in (tab.inner_text("h1"), tab.inner_text("main"), cards.nth(4).locator(".reply").inner_text()):
            assert MARKUP[:-1] in text
        assert tab.locator("img").count() == 0

        assert tab.is_visible("#by-level") and not tab.is_visible("#by-axis")
        tab.click("button[data-tab=axis]")
        assert tab.is_visible("#by-axis") and not tab.is_visible("#by-level")

        truth = json.loads(records()[0]["ground_truth"])
        decoded = "async (e) => { const i = new Image(); i.src = e.href.baseVal; await i.decode(); return i.width; }"
        assert tab.locator("image").evaluate(decoded) == truth["width"]
        # The shapes' places on the screen, taken back to the picture's pixels.
        places = """(shapes) => shapes.map((shape) => {
            const box = shape.getBoundingClientRect();
            const all = shape.closest("svg").querySelector("image").getBoundingClientRect();
            return [box.left - all.left, box.top - all.top, box.right - all.left, box.bottom - all.top]
                .map((value) => value / all.width);
        })"""
        for layer in ("true", "predicted"):
            drawn = cards.first.locator(f"g.{layer} rect").evaluate_all(places)
            for box, item in zip(drawn, truth["annotation"]["items"], strict=True):
                assert [value * truth["width"] for value in box] == pytest.approx(item["coords"], abs=8)
        assert [cards.nth(3).locator(f"g.{layer} rect").count() for layer in ("true", "predicted")] == [2, 1]
        tab.uncheck("#overlay")
        assert not cards.first.locator("g.true").is_visible()

        def shown():
            ids = [record["id"] for record in records()]
            return [ids.index(card.get_attribute("data-id")) for card in cards.all()]

        tab.select_option("#outcome", "correct")
        assert shown() == [0, 1, 3, 6]
        tab.select_option("#level", "1")
        assert shown() == [3, 6]
        tab.fill("#search", "THE ANSWER IS")
        assert shown() == [6] and tab.inner_text("#count") == "1 of 8 match"


@pytest.mark.heavy
def test_the_comparison_in_a_browser(copy, tmp_path):
    compare_runs(FIXTURE, copy(record=improved), tmp_path)
    with open_page(tmp_path / "comparison.html", width=420) as tab:
        assert "+28.6" in tab.inner_text("#headlines")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 420
        tab.select_option("#outcome", "only A right")
        assert tab.locator(".status").all_inner_texts() == ["A: correct", "B: no answer"]
        assert tab.locator("image").count() == 2
