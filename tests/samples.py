"""Seeded samples of a task's questions, spread evenly over its levels and queries."""

from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import pose
from trace_tasks_core.schema import task_codecs
from trace_tasks_core.splits import instance_seeds


def questions(task_id, count, split=None, level=None, params=None):
    task = get_task(task_id)
    for index in range(count):
        seed = next(instance_seeds(task_id, 0, split, index)) if split else index
        query = task.queries[index // 5 % len(task.queries)]
        yield pose(task, seed, query, level or index % 5 + 1, params)


def trace_of(question):
    """The execution trace as plain data, without drawing."""
    task = question.task
    return task_codecs(type(task))[0].encode(task.trace(question.state, question.query, question.solution))
