"""Flaws of diversity, grounding, twins, legibility and generation are planted, and the audit must name them."""

import itertools
import re
from dataclasses import replace

import pytest
from tools.audit_tasks import Count, Pick

from trace_tasks_core import require
from trace_tasks_core.draw import Box, mix
from trace_tasks_core.sampling import pose
from trace_tasks_tools.audit import QUICK, audit_task

SMALL = replace(QUICK, rows=150)


def failures(task, effort=SMALL):
    found = {}
    for failure in audit_task(task(), effort).failures:
        found[failure.check] = f"{found.get(failure.check, '')} {failure.message}".strip()
    return found


def test_too_few_questions_are_counted_exactly():
    class Few(Pick):
        def contents(self, draws, level):
            return draws.fair(range(50), 4, lambda value: value)

    result = audit_task(Few(), QUICK)
    assert [failure.check for failure in result.failures] == ["diversity"]
    assert result.measures["distinct"] == 50
    assert result.measures["duplicate_rate"] == pytest.approx(1 - 50 / QUICK.rows)


def test_a_question_in_two_splits():
    class Leaky(Pick):
        def contents(self, draws, level):
            return draws.setup.sample(range(300), 4)

        def family(self, state):
            return state.options

    assert re.search(r"\d+ is in both \w+ and \w+", failures(Leaky)["diversity"])


def test_a_meaning_that_is_not_a_function_of_the_state():
    class Unstable(Pick):
        calls = itertools.count()

        def meaning(self, state):
            return state.shown, next(self.calls)

        def family(self, state):
            return state.shown

    assert "one state has two meanings" in failures(Unstable)["diversity"]


@pytest.mark.parametrize("kind", ["bbox", "point", "bbox_set", "bbox_map"])
def test_an_annotation_that_the_answer_gives_away(kind):
    class Still(Count):
        annotation_type = kind
        roles = ("first", "second") if kind == "bbox_map" else ()

        def draw(self, state, look):
            canvas = look.canvas(448, 224)
            for name, x in (("mark", 10), ("other", 200)):
                box = Box(x, 10, x + 150, 40).moved(0, 34 * state.shown[0])
                canvas.place(name, box)
                canvas.text(str(state.shown), box.center, 16)
            return canvas

        def solve(self, state, query):
            both = ["mark", "other"][:: 1 if state.shown[1] % 2 else -1] if state.shown[0] else []
            proof = {"bbox_set": both, "bbox_map": {"first": "mark", "second": "other"}}.get(kind, "mark")
            return replace(super().solve(state, query), proof=proof)

    result = audit_task(Still(), SMALL)
    assert [failure.check for failure in result.failures if failure.check != "example"] == ["grounding"]
    assert result.measures["grounding"] > 0.9


def test_empty_annotations_do_not_count_as_blind_grounding():
    class MostlyEmpty(Count):
        annotation_type = "bbox_set"

        def solve(self, state, query):
            return replace(super().solve(state, query), proof=["mark"] if state.shown[0] > 3 else [])

    assert audit_task(MostlyEmpty(), SMALL).measures["grounding"] < 0.3


class SamePicture(Count):
    def write(self, canvas, text, box):
        super().write(canvas, "?", box)


class GrowingCanvas(Count):
    def canvas(self, state, look):
        return look.canvas(448, 224 * (1 + state.shown[0] % 2))


class NoTwin(Count):
    def count(self, draws, threshold, query, level):
        return draws.setup.below(6)


class TwinsElsewhere(Pick):
    def contents(self, draws, level):
        return draws.setup.sample(range(100_000), 2)


@pytest.mark.parametrize(
    ("task", "said"),
    [
        (SamePicture, "same picture"),
        (GrowingCanvas, "canvas size changed"),
        (NoTwin, "found no twin"),
        (TwinsElsewhere, "inside the split"),
    ],
)
def test_a_bad_twin(task, said):
    assert said in failures(task, replace(SMALL, twins=30))["twins"]


def test_the_share_of_pixels_that_a_twin_changes():
    class Stripe(Count):
        def write(self, canvas, text, box):
            canvas.rect(Box(0, 0, 448, 7), (int(text[1]), 0, 0))

    assert audit_task(Stripe(), SMALL).measures["twin_pixels"] == pytest.approx(7 / 224)


def faint_when(dark):
    def write(canvas, text, box):
        theme = canvas.theme
        canvas.text(text, box.center, 16, mix(theme.page, theme.ink, 0.2 if theme.dark == dark else 1))

    return write


@pytest.mark.parametrize(
    ("write", "kind"),
    [
        (faint_when(dark=True), "contrast"),
        (faint_when(dark=False), "contrast"),
        (lambda canvas, text, box: canvas.text(text, box.center, 11), "size"),
        (lambda canvas, text, box: [canvas.text(words, box.center, 16) for words in (text, "other")], "overlap"),
        (lambda canvas, text, box: canvas.text(text, (0, 100), 16), "clipping"),
    ],
)
def test_an_illegible_picture(write, kind):
    task = type("Illegible", (Count,), {"write": staticmethod(write)})
    assert f"{kind}: " in failures(task, replace(SMALL, inspected=2))["legibility"]


def test_a_rare_exception_fails_with_a_seed_that_reproduces_it():
    class Rare(Count):
        def solve(self, state, query):
            1 / (state.shown[1] % 300)
            return super().solve(state, query)

    found = failures(Rare, QUICK)["generation"]
    seed, query, level = re.search(
        r"ZeroDivisionError.*instance_seed=(\d+), query_id='(\w+)', level=(\d)", found
    ).groups()
    with pytest.raises(ZeroDivisionError):
        pose(Rare(), int(seed), query, int(level))


def test_a_sampler_that_gives_up_or_a_drawing_that_raises():
    class Strict(Count):
        def count(self, draws, threshold, query, level):
            require(level < 5)
            return super().count(draws, threshold, query, level)

    class Unplaced(Count):
        def solve(self, state, query):
            return replace(super().solve(state, query), proof="nothing")

    assert "level=5" in failures(Strict, replace(SMALL, rows=5))["generation"]
    assert "did not place" in failures(Unplaced)["generation"]


@pytest.mark.parametrize(
    ("kind", "more", "at"), [("clipping", "12.5 V", (10, 100)), ("overlap", "x", None)], ids=["clipped", "touching"]
)
def test_a_rare_fault_of_text_is_found_without_painting(kind, more, at):
    class Rare(Count):
        def draw(self, state, look):
            canvas = super().draw(state, look)
            if state.shown[1] % 40 == 0:
                canvas.text(more, at or canvas.places["mark"].center, 16)
            return canvas

    assert "legibility" not in failures(Rare, replace(SMALL, inspected=1, outlined=0))
    assert f"{kind}: " in failures(Rare, replace(SMALL, inspected=1))["legibility"]


class Marked(Count):
    annotation_type = "bbox_set"

    def count(self, draws, threshold, query, level):
        return draws.aim(range(4))

    def solve(self, state, query):
        return replace(super().solve(state, query), proof=["mark"] if state.shown[0] else [])


def test_a_blind_reply_of_zero_must_not_earn_the_most():
    class Rarer(Marked):
        def count(self, draws, threshold, query, level):
            return draws.aim_count(range(4))

    effort = replace(QUICK, pictures=10, twins=1, inspected=1, outlined=0)
    assert "have nothing to mark" in failures(Marked, effort)["grounding"]
    rarer = audit_task(Rarer(), effort)
    assert not [failure for failure in rarer.failures if failure.check in ("grounding", "blind")]
    assert rarer.measures["unmarked"] == pytest.approx(1 / 8, abs=0.03)
