"""The chart of a comparison, measured in Chromium."""

from itertools import pairwise

import pytest
from scipy.stats import binomtest
from tools.browser import open_page
from tools.written_runs import written_run

from trace_tasks_tools.report import compare_runs
from trace_tasks_tools.report.tables import sheet

MARKUP = '"><img src=x onerror="alert(1)">'
BOXES = "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"


def runs(tmp_path, counts):
    return [
        written_run(tmp_path / str(place), [row < count for row in range(40)], model, tasks=2)
        for place, (model, count) in enumerate(counts.items())
    ]


@pytest.mark.parametrize("checkpoints", [True, False])
def test_names_are_escaped(tmp_path, checkpoints):
    chart = sheet(compare_runs(runs(tmp_path, {MARKUP: 1, "other": 2}), checkpoints=checkpoints)).chart
    assert "<img" not in chart and "&quot;&gt;&lt;img" in chart


@pytest.mark.heavy
def test_marks_stand_where_the_axes_say_and_labels_have_room(tmp_path):
    counts = {step: 8 + step // 1000 for step in range(1000, 31_000, 1000) if step != 2000}
    folders = runs(tmp_path, {f"step{step}": counts[step] for step in sorted(counts, key=str)})
    compare_runs(folders, out=tmp_path / "line", examples=0)
    compare_runs(folders, out=tmp_path / "dots", examples=0, checkpoints=False)
    with open_page(tmp_path / "line" / "comparison.html", width=390) as tab:

        def centres(parts):
            boxes = parts.evaluate_all(BOXES)
            return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

        def reading(labels, axis, unit):
            """From a place on the screen to a value, by the first and last labels."""
            values = [float(text.replace("k", "000").rstrip("%")) / unit for text in labels.all_inner_texts()]
            start, *_, end = (centre[axis] for centre in centres(labels))
            return lambda place: values[0] + (values[-1] - values[0]) * (place - start) / (end - start)

        graph = tab.locator(".accuracy-chart .graph").first
        step, share = reading(graph.locator(".across span:visible"), 0, 1), reading(graph.locator(".rule span"), 1, 100)
        dots = centres(graph.locator(".dot"))
        assert [step(x) for x, _ in dots] == pytest.approx(list(counts), abs=100)
        assert [share(y) for _, y in dots] == pytest.approx([count / 40 for count in counts.values()], abs=0.01)
        assert share(centres(graph.locator(".chance"))[0][1]) == pytest.approx(0.25, abs=0.01)
        (band,) = graph.locator("polygon").evaluate_all(BOXES)
        assert share(band["bottom"]) == pytest.approx(binomtest(9, 40).proportion_ci(method="wilson").low, abs=0.01)
        labels = graph.locator(".across span:visible").evaluate_all(BOXES)
        assert all(left["right"] < right["left"] for left, right in pairwise(labels))
        assert "step30000: 95.0%" in graph.get_attribute("aria-label")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390

        tab.set_viewport_size({"width": 901, "height": 800})
        more = graph.locator(".across span:visible").evaluate_all(BOXES)
        assert len(more) > len(labels) and all(left["right"] < right["left"] for left, right in pairwise(more))
        tab.set_viewport_size({"width": 390, "height": 800})

        tab.goto((tmp_path / "dots" / "comparison.html").as_uri())
        share = reading(tab.locator(".accuracy-chart .across span"), 0, 100)
        expected = [counts[step] / 40 for step in sorted(counts, key=str)]
        assert [share(x) for x, _ in centres(tab.locator(".accuracy-chart .dot"))] == pytest.approx(expected, abs=0.01)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390
