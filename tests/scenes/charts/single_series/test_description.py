"""The description alone is enough for the independent solvers."""

import re

import pytest
from samples import questions, trace_of
from scenes.published import solver_of

from trace_tasks_core.configs import get_config

# What the prompt supplies, and what the streak's solver checks its own run against.
NOT_IN_THE_PICTURE = ("threshold", "low", "high", "start", "end", "rank", "removed", "asked", "run_indices")


def parsed(description, unit):
    """A trace, with only what the description says. `unit` is the prompt's, if it gives one."""
    axis = re.search(r"from (-?\d+) to (\d+), with a gridline every (\d+)\.", description)
    scale = dict(zip(("minimum", "maximum", "step"), map(int, axis.groups()), strict=True))
    labels, values = [], []
    for label, about, value in re.findall(r"^(.+): (about )?(-?\d+)\.$", description, re.MULTILINE):
        assert bool(about) == bool(int(value) % (unit or scale["step"])), "only some values can be read exactly"
        labels.append(label)
        values.append(int(value))
    guides = [int(value) for value in re.findall(r"dashed line .* at (\d+)\.", description)]
    return {"axes": {"labels": labels, "scale": scale, "guides": guides}, "values": values}


@pytest.mark.parametrize("task_id", get_config("charts__single_series").task_ids)
def test_the_description_and_the_prompt_give_the_answer(task_id):
    for question in questions(task_id, 10):
        task, state, trace = question.task, question.state, trace_of(question)
        told = parsed(task.in_words(state), task.slots(state).get("unit"))
        asked = {name: trace[name] for name in NOT_IN_THE_PICTURE if name in trace}
        answer, _ = solver_of(task_id)(told | asked, question.query)
        assert answer == question.solution.answer
        assert told["values"] == trace["values"]
        if "axes" in trace:
            assert told["axes"].pop("scale").items() <= trace["axes"]["scale"].items()
            assert told["axes"] == {name: trace["axes"][name] for name in told["axes"]}
