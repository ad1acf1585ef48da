"""Holds a stored row against its recipe without drawing it: is it the row that belongs in its place?"""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

from trace_tasks_core.configs import excluded_by, get_config
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.levels import LEVELS
from trace_tasks_core.mixture import Mixture, quiet_mixtures
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.reply_formats import JSON
from trace_tasks_core.rows import Row, row_id

from .errors import few
from .layouts import LAYOUTS, part
from .recipe import NATIVE, Recipe

# Every release has had these tasks, so a recipe that takes in one of them cannot have been built without it.
_ALWAYS_INSTALLED = "suite_v1"
_TELLING = ("id", "task_version", "params", "ground_truth", "answer", "reward_model", "extra_info")


class Placement:
    """What a recipe says of each row. Of a task that is absent or at another version, it can say less."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.columns = [name for name in _TELLING if name in recipe.columns]
        self._installed = {task_id: get_task(task_id).version for task_id in recipe.task_versions.keys() & task_ids()}

    @cached_property
    def plan(self) -> Plan | None:
        """The recipe's plan, if the installed tasks can give it."""
        try:
            plan = self.recipe.plan()
        except TraceTasksError:
            return None
        return plan if set(plan.task_ids) == set(self.recipe.task_versions) else None

    def recipe_fault(self) -> str | None:
        """How the recipe contradicts itself."""
        recipe, listed = self.recipe, set(self.recipe.task_versions)
        if self._installed != recipe.task_versions:
            return None
        try:
            plan = recipe.plan()
            with quiet_mixtures():
                chosen = set(Mixture(plan.config.task_ids, plan.options.tasks).task_ids) - excluded_by(
                    plan.options.exclude
                )
        except TraceTasksError as error:
            return f"its `config` and `options` do not suit its `task_versions` ({str(error).removesuffix('.')})"
        always = get_config(_ALWAYS_INSTALLED).task_ids if min(plan.options.level_weights) in LEVELS else ()
        if odd := sorted((listed - chosen) | (chosen - listed).intersection(always)):
            return f"its `config` and `tasks` choose other tasks than its `task_versions` list ({few(odd)})"
        if plan.order != recipe.order:
            return f"its `order` is {recipe.order}, and these `tasks` have only order {plan.order}"
        if recipe.format == NATIVE and (plan.trace == "json") != (recipe.columns.get("execution_trace") == "string"):
            return f"its `columns` do not hold the {plan.trace} `trace` that its options ask for"
        return None

    def row_fault(self, row: Row, split: str, index: int) -> str | None:
        """How a row, of which `columns` are enough, is not the one that the recipe puts at this index."""
        stated = self._stated(row)
        if stated["task_id"] not in self.recipe.task_versions:
            return f"row {index} is of {stated['task_id']}, which `task_versions` does not list"
        try:
            expected = self._expected(stated["task_id"], split, index)
        except TraceTasksError as error:
            return f"row {index} cannot be made by it ({str(error).removesuffix('.')})"
        for name, value in expected.items():
            if stated.get(name, value) != value:
                return f"row {index} has the {name} {stated[name]}, where the recipe gives {value}"
        return None

    def _stated(self, row: Row) -> dict[str, Any]:
        layout = LAYOUTS[self.recipe.format]
        stated = {"task_id": layout.task_id(row), "id": part(row, layout.id)}
        stated |= {"task_version": row.get("task_version"), "index": part(row, "extra_info.index")}
        with suppress(ValueError, LookupError, TypeError):  # what is unreadable is for a replay to name
            truth = layout.truth(row)
            stated |= {
                "mode": truth["mode"],
                "coords": truth["coords"],
                "reply_format": truth.get("reply_format", JSON),
            }
            stated["params"] = json.loads(row["params"])
        return {name: value for name, value in stated.items() if value is not None}

    def _expected(self, task_id: str, split: str, index: int) -> dict[str, Any]:
        options, version = self.recipe.options, self.recipe.task_versions[task_id]
        expected = {"mode": options["mode"], "coords": options["coords"], "task_version": version, "index": index}
        expected["reply_format"] = options.get("reply_format", JSON)
        if self.plan is None:
            return expected
        due = self.plan.schedule.locate(index // 2 if options["twins"] else index).task_id
        if due != task_id or self._installed[task_id] != version:
            return expected | {"task_id": due}
        question = self.plan.question(split, index)
        return expected | {"id": row_id(question), "params": json.loads(json.dumps(question.params))}
