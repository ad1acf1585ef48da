"""The audit on sets, tolerances, points and plans: it passes fair tasks, and finds each planted flaw."""

from dataclasses import replace

import pytest
from answer_tasks import TASKS, Click, Corner, Gauge, Hop, Shelf, Stars

from trace_tasks_core import ABSENT, Walk, sampling
from trace_tasks_core.draw import Box
from trace_tasks_tools.audit.run import QUICK, audit_task

SMALL = replace(QUICK, rows=600, pictures=20, twins=6, inspected=2, outlined=0)


def failures(task):
    return "\n".join(audit_task(task, SMALL).lines())


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "chance"),
    [("stars", 0.1), ("gauge", 0.06), ("click", 1 / 8), ("corner", 1 / 7), ("sort", 0.006), ("hop", 1 / 6)],
)
def test_a_fair_task_passes_and_no_blind_solver_is_far_from_its_chance(name, chance):
    result = audit_task(TASKS[name], QUICK)
    assert result.lines() == []
    assert result.measures["chance"] == pytest.approx(chance, abs=0.005)
    assert abs(result.measures["blind_excess"]) < 0.04


def test_regions_that_one_click_often_hits_are_caught_though_the_ids_are_flat():
    class Sprawling(Corner):
        def room(self, look, canvas):
            return Box(100, 80, 500, 130)

        def place(self, canvas, name, box):
            canvas.place(name, box, size=(170, 50))

    found = failures(Sprawling())
    assert "blind: click scores" in found and "majority" not in found


@pytest.mark.heavy
def test_a_spot_that_is_fixed_at_one_level_alone_is_caught():
    class Stuck(Corner):
        def draw(self, state, look):
            canvas = super().draw(state, look)
            if state.step == 3:
                canvas.regions[f"card_{state.cards.index('X')}"] = [(5, 5), (12, 5), (12, 12), (5, 12)]
            return canvas

        def sample(self, draws, query, level):
            return replace(super().sample(draws, query, level), step=level)

    assert "on [level=3" in failures(Stuck()).partition("click scores")[2]


@pytest.mark.heavy
def test_absent_that_comes_too_often_is_caught():
    class Missing(Click):
        def sample(self, draws, query, level):
            state = super().sample(draws, query, level)
            draws.aimed = ABSENT if draws.setup.chance(0.4) else draws.aimed
            return replace(state, cards=("o",) * 7) if draws.aimed == ABSENT else state

    assert "by: always absent" in failures(Missing()).partition("click scores")[2]


@pytest.mark.heavy
def test_numbers_that_all_differ_and_lie_within_one_tolerance_are_caught():
    class Bunched(Gauge):
        def sample(self, draws, query, level):
            value = draws.aim([*range(0, 1000, 25), *(500 + step / 10 for step in range(60))])
            return Shelf((str(round(10 * value)), str(draws.answer.below(100))), 30)

    assert "needs at least 4 values" in failures(Bunched())


@pytest.mark.heavy
def test_partial_solvers_are_judged_as_replies_are():
    class Nearly(Gauge):
        def partial(self, state, query):
            return {"a hair off": int(state.cards[0]) / 10 + 0.15}

    class Backwards(Stars):
        def partial(self, state, query):
            return {"backwards": self.solve(state, query).answer[::-1]}

    class Otherwise(Hop):
        def partial(self, state, query):
            return {"steps first": self.solve(state, query).answer[::-1]}

    for task, solver in ((Nearly(), "a hair off"), (Backwards(), "backwards"), (Otherwise(), "steps first")):
        assert f"{solver} scores 100.0%" in failures(task)


@pytest.mark.heavy
def test_one_plan_that_works_for_most_questions_is_caught():
    class Lenient(Hop):
        def machine(self, state):
            strict = super().machine(state)
            goals = [*strict.goals, *["1"] * (state.cards.index("X") < 5)]
            return Walk(start="0", goals=goals, moves=strict.moves, limit=4)

    assert 'by: always ["step"]' in failures(Lenient())


@pytest.mark.heavy
def test_twins_that_one_reply_answers_are_caught(monkeypatch):
    class Loose(Gauge):
        def tolerance(self, state):
            return 8

    monkeypatch.setattr(sampling, "share_a_reply", lambda one, other: one.solution.answer == other.solution.answer)
    assert "one reply is right for the twin too" in failures(Loose())
