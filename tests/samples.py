"""Seeded samples of a task's questions, spread evenly over its levels and queries."""

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import execution_trace, look_of
from trace_tasks_core.sampling import pose
from trace_tasks_core.splits import instance_seeds


def questions(task_id, count, split=None, level=None, params=None):
    """The levels take turns, from 1 to the task's top level, and each lap of them has the next query."""
    task = get_task(task_id)
    for index in range(count):
        seed = next(instance_seeds(task_id, 0, split, index)) if split else index
        lap, turn = divmod(index, task.top_level)
        yield pose(task, seed, task.queries[lap % len(task.queries)], level or turn + 1, params)


def trace_of(question):
    """The execution trace as a row publishes it, without drawing."""
    return execution_trace(question, look_of(question))
