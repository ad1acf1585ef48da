"""Shortcuts are planted in fair tasks, and the audit must name them."""

from dataclasses import replace

import numpy as np
import pytest
from tools.audit_tasks import Count, Pick

from trace_tasks_core import require
from trace_tasks_core.seeding import digest
from trace_tasks_tools.audit import QUICK, TaskAudit, audit_task
from trace_tasks_tools.audit.blind import check_blind
from trace_tasks_tools.audit.findings import Faults
from trace_tasks_tools.audit.limits import blind_limit
from trace_tasks_tools.audit.sample import Sample, sample_cases

FEW_PICTURES = replace(QUICK, pictures=4, twins=0, inspected=0)


def run(task):
    result = audit_task(task(), FEW_PICTURES)
    assert result.measures["generation_failures"] == 0, result.lines()
    return result


def caught(result, check="blind"):
    """Each failure's message under its first words, which name the solver."""
    return {f.message.split(" scores ")[0]: f.message for f in result.failures if f.check == check}


def accuracy(result, solver, where="all"):
    return next(score.accuracy for score in result.scores if (score.solver, score.slice) == (solver, where))


@pytest.mark.parametrize(("task", "chance", "partial"), [(Pick, 1 / 4, 1 / 2), (Count, 1 / 6, 1 / 3)])
def test_a_fair_task_passes_every_check(task, chance, partial):
    result = audit_task(task(), QUICK)
    assert result.lines() == []
    assert result.measures["chance"] == pytest.approx(chance)
    assert result.measures["partial"] == pytest.approx(partial)
    assert abs(result.measures["blind_excess"]) < 0.05
    cells = {score.slice: score.rows for score in result.scores if score.solver == "majority"}
    finest = [rows for name, rows in cells.items() if name.count("=") == 1 + len(task.queries)]
    assert finest == [QUICK.rows // (15 * len(task.queries))] * 15 * len(task.queries)


def test_distractors_at_fixed_offsets_from_the_true_time():
    class ThirdEarliest(Pick):
        def sample(self, draws, query, level):
            time, gap = draws.answer.integer(200, 600), draws.answer.integer(5, 40)
            texts = [f"{t // 60:02}:{t % 60:02}" for t in (time, time - gap, time - 2 * gap - 7, time + gap + 3)]
            state = super().sample(draws, query, level)
            return replace(state, shown=texts[0], options=tuple(draws.answer.shuffled(texts)))

    result = run(ThirdEarliest)
    assert set(caught(result)) >= {"odd one out", "model"}
    assert accuracy(result, "odd one out") > 0.97
    assert " 3. " in caught(result)["odd one out"]


@pytest.mark.parametrize("written", [tuple, lambda digits: "".join("RGBYKWCMO"[digit] for digit in digits)])
@pytest.mark.heavy
def test_distractors_that_each_change_one_part_of_the_true_tuple(written):
    class CommonestTuple(Pick):
        def sample(self, draws, query, level):
            rng = draws.answer
            truth = tuple(rng.below(9) for _ in range(5))
            wrong = [
                (*truth[:at], (truth[at] + rng.integer(1, 8)) % 9, *truth[at + 1 :]) for at in rng.sample(range(5), 3)
            ]
            return replace(
                super().sample(draws, query, level),
                shown=written(truth),
                options=tuple(map(written, rng.shuffled([truth, *wrong]))),
            )

    result = run(CommonestTuple)
    assert accuracy(result, "odd one out") > 0.97
    assert accuracy(result, "model") > 0.97


def test_options_that_are_never_right_in_this_split():
    class AnySplit(Pick):
        def contents(self, draws, level):
            return draws.setup.sample(range(400), 4)

    assert "split" in caught(run(AnySplit))["memoriser"]


def test_an_option_that_is_usually_right():
    class Favourite(Pick):
        def choose(self, draws, options, step, level):
            return max(options, key=digest)

        def contents(self, draws, level):
            return draws.fair(range(60), 4, lambda value: value)

    assert "majority" in caught(run(Favourite))


def test_a_favoured_position_at_one_level_only():
    class OftenB(Pick):
        def choose(self, draws, options, step, level):
            return options[1 if level == 4 and draws.setup.chance(0.5) else draws.aim_option(4)]

    message = caught(run(OftenB))["position"]
    assert "level=4" in message
    assert "always B" in message


def test_a_rule_that_needs_the_prompt_and_the_options_together():
    class Depends(Pick):
        def choose(self, draws, options, step, level):
            return sorted(options)[(step - 1) // 3]

    assert set(caught(run(Depends))) == {"model"}


def test_a_count_that_follows_the_threshold():
    class Follows(Count):
        def threshold(self, draws):
            return draws.setup.below(6000)

        def count(self, draws, threshold, query, level):
            return min(5, max(0, threshold // 1000 + draws.answer.integer(-1, 1)))

    assert "model" in caught(run(Follows))


def test_an_answer_that_the_prompt_fixes_in_no_learnable_way():
    class Fixed(Count):
        def count(self, draws, threshold, query, level):
            return digest(threshold) % 6

    assert "the prompt" in caught(run(Fixed))["memoriser"]


def test_an_answer_copied_from_the_prompt():
    class Echo(Count):
        def threshold(self, draws):
            return draws.setup.below(100_000)

        def count(self, draws, threshold, query, level):
            return threshold + 1 if draws.setup.chance(0.3) else draws.answer.below(100_000)

    assert "{threshold} +1" in caught(run(Echo))["copy"]


@pytest.mark.parametrize(
    ("task", "leak", "solver"),
    [
        (Pick, lambda case: {"example": case.answer}, "copy"),
        (Pick, lambda case: {"look": {**case.look, "font": case.answer}}, "model"),
        (Count, lambda case: {"look": {**case.look, "font": case.answer}}, "model"),
    ],
)
def test_an_answer_that_leaks_into_the_example_or_the_look(task, leak, solver):
    # The core keeps these streams from a sampler, so the leak is planted in the cases.
    cases = sample_cases(task(), task.queries, QUICK.rows, 0, Faults())
    result = TaskAudit("leaky")
    check_blind(result, Sample([replace(case, **leak(case)) for case in cases]))
    assert solver in caught(result)


def test_a_common_answer_in_one_query():
    class OftenZero(Count):
        def count(self, draws, threshold, query, level):
            return 0 if query == "below" and draws.setup.chance(0.3) else draws.answer.below(6)

    message = caught(run(OftenZero))["majority"]
    assert "query=below" in message
    assert "always 0" in message


def test_an_open_answer_with_three_values_at_one_level():
    class Narrow(Count):
        def count(self, draws, threshold, query, level):
            return draws.aim(range(2 + level))

    (message,) = caught(run(Narrow))
    assert "3 on [query=above level=1]" in message
    assert "level=2" not in message


def test_partial_solvers_are_credited_by_what_they_cannot_tell_apart():
    class Several(Count):
        def partial(self, state, query):
            truth = state.shown[0]
            return {
                "wrong": (truth + 1) % 6,
                "no idea": [],
                "not offered": 77,
                "padded": [truth, truth, 77, 78],
                "right twice in three": truth if state.shown[1] % 3 else (truth + 1) % 6,
                "right in one query": truth if query == "above" else (truth + 1) % 6,
            }

    result = run(Several)
    expected = {"wrong": 0, "no idea": 1 / 6, "not offered": 1 / 6, "padded": 1}
    assert {name: accuracy(result, name) for name in expected} == pytest.approx(expected)
    assert accuracy(result, "right in one query", "query=above") == 1
    assert set(caught(result, "partial")) == {"padded", "right twice in three"}


@pytest.mark.parametrize(
    ("guesses", "said"),
    [
        (lambda state: {}, "declares no partial solver"),
        (lambda state: {"content": state.shown}, "give an answer such as"),
        (lambda state: {"broken": require(False)}, "Reject"),
    ],
)
def test_a_missing_or_broken_partial_solver_fails(guesses, said):
    class Undeclared(Pick):
        def partial(self, state, query):
            return guesses(state)

    (failure,) = audit_task(Undeclared(), replace(FEW_PICTURES, rows=90)).failures
    assert failure.check == "partial"
    assert said in failure.message


@pytest.mark.parametrize("rows", [20, 60, 300, 900, 10_000])
def test_limits_let_luck_pass_and_catch_a_real_lead(rows):
    guessers = np.random.default_rng(0).binomial(rows, 0.25, 100_000) / rows
    assert guessers.max() <= blind_limit(rows, 0.25) < 0.25 + 0.05 + 2.5 / rows**0.5
    assert blind_limit(rows, 0.25) > 0.30
