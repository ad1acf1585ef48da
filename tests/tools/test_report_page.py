"""The pages of reports and comparisons, in Chromium."""

import json
from functools import partial

import pytest
from tools.browser import open_page
from tools.stored_runs import FIXTURE, edited_copy, improved, records

from trace_tasks_tools.report import compare_runs, page, report_run

MARKUP = '</script><img src=x onerror="alert(1)"><!-- $title \ud83d'


@pytest.fixture
def copy(tmp_path):
    return partial(edited_copy, tmp_path)


def test_the_page_keeps_to_its_limits_and_says_so(copy, monkeypatch):
    run = copy(record=lambda record: {"response": "x" * 100_000})
    report_run(run, run, examples=3)
    html = (run / "report.html").read_text()
    assert "holds 3 of 8 rows" in html and html.count("x" * 100_000) == 3
    monkeypatch.setattr(page, "MAX_EXAMPLE_BYTES", 100_000)
    report_run(run, run)
    html = (run / "report.html").read_text()
    assert len(html) < 200_000 and "it leaves out" in html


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
        assert tab.locator("image").first.evaluate(decoded) == truth["width"]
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

        tab.select_option("#outcome", "right")
        assert shown() == [0, 1, 3, 6]
        tab.select_option("#level", "1")
        assert shown() == [3, 6]
        tab.fill("#search", records()[6]["response"].upper())
        assert shown() == [6] and tab.inner_text("#count") == "1 of 8 rows match."


@pytest.mark.heavy
def test_the_comparison_in_a_browser(copy, tmp_path):
    compare_runs(FIXTURE, copy(record=improved), tmp_path)
    with open_page(tmp_path / "comparison.html", width=420) as tab:
        assert "+28.6" in tab.inner_text("#headlines")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 420
        tab.select_option("#outcome", label="only scripted (run_v1) right")
        assert tab.locator(".status").all_inner_texts() == ["correct", "no answer"]
        assert tab.locator("image").count() == 2
