"""Checks that tasks are fair, varied, legible and cheap. Needs the `audit` extra."""

from importlib.util import find_spec

from trace_tasks_core.errors import TraceTasksError

if find_spec("sklearn") is None:
    raise TraceTasksError('The audit needs scikit-learn. Run: pip install ".[audit]"')

from .findings import TaskAudit
from .run import FULL, QUICK, RULES_NUMBER, Effort, audit, audit_task

__all__ = ["FULL", "QUICK", "RULES_NUMBER", "Effort", "TaskAudit", "audit", "audit_task"]
