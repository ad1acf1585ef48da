"""The core finds shortcuts that a task did not declare, and turns down what they solve while answers stay flat."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

import pytest

from trace_tasks_core import Foil, Levels, Measure, Scene, Task, Thing, Things, direction
from trace_tasks_core.draw import Box
from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import pose, twin_of
from trace_tasks_core.shortcuts import gives_way, shortcuts

NAMES = "ABCDE"


@dataclass(frozen=True)
class Bars:
    heights: tuple[int, ...]
    striped: tuple[bool, ...]


class TallestStriped(Task[Bars]):
    """Most bars are striped, so the stripes seldom matter."""

    scene = Scene("tests", "bars")
    answer_type, annotation_type = "string", "bbox"
    levels = Levels(stripes=(0.8,) * 6)

    def sample(self, draws, query, level):
        draws.aim(NAMES)
        striped = tuple(draws.answer.chance(draws.level.stripes) for _ in NAMES)
        return Bars(tuple(draws.answer.sample(range(20, 200, 4), len(NAMES))), striped)

    def solve(self, state, query):
        bars = Things("bar", (Thing(f"bar_{at}", name, at) for at, name in enumerate(NAMES)))
        height = Measure("height", state.heights.__getitem__)
        return bars.where("it is striped", state.striped.__getitem__).best(height, direction("highest")).label()

    def draw(self, state, look):
        canvas = look.canvas(224, 224)
        for at, height in enumerate(state.heights):
            canvas.place(f"bar_{at}", Box(40 * at, 220 - height, 40 * at + 30, 220))
        return canvas

    def family(self, state):
        return state.heights[0]

    def meaning(self, state):
        return state.heights, state.striped


def foiled(*foils, base=TallestStriped):
    return type("Foiled", (base,), {"foils": foils, "__module__": __name__})()


def tallest_is_right(question):
    heights = question.state.heights
    return NAMES[heights.index(max(heights))] == question.solution.answer


def test_glances_choose_by_where_things_are_placed():
    question = pose(TallestStriped(), 0)
    by_height = sorted(NAMES, key=lambda name: question.state.heights[NAMES.index(name)])
    found = shortcuts(question)
    assert found["glance: highest"] == found["glance: largest"] == found["filter 1 skipped"] == by_height[-1:]
    assert found["glance: lowest"] == found["glance: smallest"] == by_height[:1]
    assert (found["glance: leftmost"], found["glance: rightmost"]) == (["A"], ["E"])
    assert found["glance: middle"][0] in "BCD" and found["glance: farthest"][0] in "AE"


def test_nearest_is_measured_from_what_the_prompt_names():
    for seed in range(5):
        question = pose(get_task("task_illustrations__village_map__nearest_landmark"), seed, "nearest")
        assert gives_way(question, "glance: nearest") and not gives_way(question, "glance: farthest")


@pytest.mark.parametrize("shortcut", ["filter 1 skipped", "glance: largest"])
def test_a_foil_brings_a_shortcut_down_and_changes_no_answer(shortcut):
    plain = [pose(TallestStriped(), seed) for seed in range(80)]
    guarded = [pose(foiled(Foil(shortcut)), seed) for seed in range(80)]
    assert fmean(map(tallest_is_right, plain)) > 0.7
    assert 0.25 < fmean(map(tallest_is_right, guarded)) < 0.55
    assert [question.solution.answer for question in guarded] == [question.solution.answer for question in plain]
    assert all(new.state == old.state for new, old in zip(guarded, plain, strict=True) if not tallest_is_right(old))


def test_a_foil_starts_at_its_level_and_holds_for_twins():
    task = foiled(Foil("filter 1 skipped", 1.0, since=6))
    assert all(pose(task, seed, level=5).state == pose(TallestStriped(), seed, level=5).state for seed in range(10))
    hard = [pose(task, seed, level=6) for seed in range(10)]
    assert not any(map(tallest_is_right, hard + [twin_of(question) for question in hard]))


def test_an_answer_that_cannot_foil_the_shortcut_stays_as_common():
    class AlwaysA(TallestStriped):
        def sample(self, draws, query, level):
            at, heights = NAMES.index(draws.aim(NAMES)), draws.setup.sample(range(20, 200), len(NAMES))
            return Bars(tuple(heights), tuple(bar == at for bar in range(len(NAMES))))

        def partial(self, state, query):
            return {"says A": "A"}

    tasks = foiled(base=AlwaysA), foiled(Foil("says A", 1.0), base=AlwaysA)
    plain, guarded = (Counter(pose(task, seed).solution.answer for seed in range(25)) for task in tasks)
    assert plain["A"] and guarded == plain


def test_another_packages_task_may_have_foils_of_its_own_and_read_its_pixels():
    class Older(TallestStriped):
        def draw(self, state, look):
            canvas = super().draw(state, look)
            canvas.replace(canvas.image())
            return canvas

    assert shortcuts(pose(foiled("red", "blue", base=Older), 0))["glance: leftmost"] == ["A"]
