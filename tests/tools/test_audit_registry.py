"""Every registered task passes the quick audit."""

import pytest

from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_tools.audit import QUICK, audit_task


@pytest.mark.parametrize("task_id", task_ids())
def test_task_passes_the_quick_audit(task_id):
    result = audit_task(get_task(task_id), QUICK)
    assert result.passed, "\n".join(result.lines())
    assert result.measures["rows"] == QUICK.rows
