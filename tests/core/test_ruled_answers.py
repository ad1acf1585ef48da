"""Rows whose answer is a set, a number with a tolerance, a point or a plan."""

import json
from itertools import product

import numpy as np
import pytest
from answer_tasks import NAMES, TASKS, Click, Gauge, Sort, Stars, shelf
from answer_tasks.installed import installed

import trace_tasks_dataset as tt
from trace_tasks_core import ABSENT, Foil, Swaps
from trace_tasks_core.annotations import FRAMES, to_frame
from trace_tasks_core.chance import chance_of
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.reply_formats import REPLY_FORMATS, worked_reply
from trace_tasks_core.rows import make_row
from trace_tasks_core.sampling import pose, twin_of
from trace_tasks_core.shortcuts import gives_way

IDS = {name: task.task_id for name, task in TASKS.items()}


@pytest.fixture(scope="module", autouse=True)
def _tasks():
    with installed():
        yield


@pytest.mark.parametrize("reply_format", REPLY_FORMATS)
@pytest.mark.parametrize("name", TASKS)
def test_the_target_the_working_and_the_example_are_in_every_format(name, reply_format):
    for seed, coords in enumerate(FRAMES * 2):
        options = {"coords": coords, "reply_format": reply_format, "rationale": ("plain", "grounded")[seed % 2]}
        row = tt.generate(IDS[name], seed, **options)
        for reply in (row["target"], worked_reply(row["rationale"], row["target"])):
            assert tt.score(reply, row, strict=True).reward == 1, reply
        assert tt.score(row["rationale"], row).answer_correct
        assert json.loads(row["ground_truth"])["version"] == 4 and tt.replay(row) == row
        if reply_format == "none":
            assert tt.score(row["prompt"], row).answer is None
        else:
            assert tt.score(row["prompt"].partition("made up): ")[2], row).format_ok


@pytest.mark.parametrize("reply_format", REPLY_FORMATS)
def test_the_prompt_states_the_terms_and_never_the_answer(reply_format):
    def rows(name):
        return [make_row(pose(TASKS[name], seed), "answer_only", reply_format=reply_format) for seed in range(16)]

    for row in rows("gauge"):
        assert f"off by 0.{row['execution_trace']['step']} at most" in row["prompt"]
    clicks = rows("click")
    assert {row["answer_gt"]["value"] == ABSENT for row in clicks} == {True, False}
    assert all(row["prompt"].count(ABSENT) == 1 for row in clicks)
    assert not any(ABSENT in row["prompt"] for row in rows("corner"))
    assert all("5 at most" in row["prompt"] for row in rows("sort"))


@pytest.mark.filterwarnings("ignore:.*max_pixels")
@pytest.mark.parametrize("move", [{}, {"max_pixels": 70_000}, {"degradation": "photo"}, {"degradation": "scan"}])
def test_a_click_is_right_just_where_the_moved_ink_of_its_region_is(monkeypatch, move):
    kind = type(TASKS["corner"])
    draw = kind.draw

    def dyed(self, state, look):
        canvas = draw(self, state, look)
        canvas.rect(canvas.box, (255, 255, 255))
        canvas.polygon(canvas.regions[f"card_{state.cards.index('X')}"], (0, 0, 255))
        return canvas

    monkeypatch.setattr(kind, "draw", dyed)
    for seed, coords in enumerate(FRAMES):
        row = tt.generate(IDS["corner"], seed, coords=coords, params={"theme": "paper"}, **move)
        red, _, blue = np.moveaxis(np.asarray(row["image"], int), 2, 0)
        inked = blue - red > 0.5 * (blue - red).max()
        (x0, y0, x1, y1), verdicts = row["annotation_gt"]["items"][0]["coords"], []
        for x, y in product(range(x0 - 4, x1 + 4, 3), range(y0 - 4, y1 + 4, 3)):
            around = inked[y - 2 : y + 2, x - 2 : x + 2]
            if around.size and around.min() == around.max():
                reply = str(to_frame((x, y), coords, row["width"], row["height"]))
                verdicts.append((tt.score(reply, row).answer_correct, bool(inked[y, x])))
        assert set(verdicts) == {(True, True), (False, False)}
        assert tt.score(row["target"], row).reward == 1


def test_a_set_is_sorted_with_numbers_by_value():
    answers = [pose(TASKS["stars"], seed).solution.answer for seed in range(60)]
    order = ["AB", "Ash 9", "Ash 10", "Elm", "Fir", "Oak", "Yew"]
    assert all(list(answer) == sorted(answer, key=order.index) for answer in answers)
    assert {len(answer) for answer in answers} == set(range(5))


def test_a_sampler_may_aim_at_whole_sets_in_any_order():
    class Pairs(Stars):
        def sample(self, draws, query, level):
            return shelf(draws, list(map(NAMES.index, draws.aim([("Oak", "Elm"), ("Yew", "AB"), ("Fir",), ()]))))

    questions = [pose(Pairs(), seed) for seed in range(16)]
    assert {one.solution.answer for one in questions} == {("Elm", "Oak"), ("AB", "Yew"), ("Fir",), ()}
    assert chance_of(questions) == 0.25


def test_a_twin_s_number_is_more_than_two_tolerances_away():
    class Coarse(Gauge):
        def tolerance(self, state):
            return 1

    questions = [pose(Coarse(), seed) for seed in range(40)]
    gaps = [abs(int(one.state.cards[0]) - int(twin_of(one).state.cards[0])) for one in questions]
    assert min(gaps) > 20
    assert chance_of(questions) == pytest.approx(0.21)


def test_a_twin_s_region_lies_apart_though_another_thing_s_may_not():
    class Wide(Click):
        def place(self, canvas, name, box):
            canvas.place(name, box.center, size=(100, 50))

    questions = [pose(Wide(), seed) for seed in range(60)]
    pairs = [(one.state.cards, twin_of(one).state.cards) for one in questions]
    assert min(abs(a.index("X") - b.index("X")) for a, b in pairs if "X" in a and "X" in b) == 2


@pytest.mark.parametrize(("name", "nothing"), [("click", ABSENT), ("stars", ())])
def test_twins_find_nothing_about_as_often_as_their_questions(name, nothing):
    twins = [twin_of(pose(TASKS[name], seed)) for seed in range(200)]
    assert 0.05 < sum(twin.solution.answer == nothing for twin in twins) / len(twins) < 0.19


def test_a_foil_runs_the_shortcut_s_plan():
    class Foiled(Sort):
        foils = (Foil("three swaps", share=1),)

    assert any(gives_way(pose(Sort(), seed), "three swaps") for seed in range(20))
    assert all(len(pose(Foiled(), seed).solution.answer) > 3 for seed in range(20))


@pytest.mark.parametrize("theirs", [0.5, lambda self, level: 0.5, lambda self: 0.5])
def test_another_package_may_have_a_tolerance_of_its_own(theirs):
    class Foreign(Gauge):
        tolerance = theirs

    row = make_row(pose(Foreign(), 0))
    assert "off by" not in row["prompt"] and json.loads(row["ground_truth"])["version"] == 2


@pytest.mark.parametrize(
    ("base", "flaw", "message"),
    [
        (Gauge, {"tolerance": lambda self, state: float("nan")}, "finite number"),
        (Click, {"place": lambda self, canvas, name, box: canvas.place(name, box.center)}, "no area"),
        (Click, {"sample": lambda self, draws, query, level: shelf(draws, [])}, "among its draws.aim"),
        (Sort, {"machine": lambda self, state: Swaps(start=state.cards, goal=state.cards, limit=5)}, "does not work"),
        (Stars, {"solve": Gauge.solve, "sample": Gauge.sample}, "tuple of strings"),
    ],
)
def test_a_misdefined_task_is_told_why(base, flaw, message):
    task = type("Flawed", (base,), {"annotation_type": "point_set", **flaw})()
    with pytest.raises(DefinitionError, match=message):
        [make_row(pose(task, seed)) for seed in range(4)]


def test_a_set_of_lettered_options_is_no_choice_of_one():
    class Lettered(Stars):
        def options(self, state):
            return NAMES

    assert json.loads(make_row(pose(Lettered(), 0))["ground_truth"])["answer"]["choices"] == []
