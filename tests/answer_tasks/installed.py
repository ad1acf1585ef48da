"""Puts the tasks into the registry for a while, as an entry point would."""

from contextlib import contextmanager

import pytest

from trace_tasks_core import configs, registry

from . import TASKS


def _forget():
    for cached in (registry.get_task, registry.code_hash, configs.configs):
        cached.cache_clear()


@contextmanager
def installed():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_plugins", lambda: {task.task_id: task for task in TASKS.values()})
        _forget()
        yield
    _forget()
