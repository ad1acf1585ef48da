"""Task files for lmms-eval, and the functions that they name."""

import glob
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import yaml

from trace_tasks_core.errors import OptionError, unknown
from trace_tasks_core.options import whole
from trace_tasks_core.scoring import METRICS, check_options, score

from ..build.folder import Folder
from ..build.manifest import finished_manifest
from ..build.recipe import NATIVE, Recipe
from .chats import checked_system
from .lmms_cuts import CUT, MarkCuts

_HEADER = "# Written by `trace-tasks lmms`, which replaces this file when it is run again.\n"
# A filter named "none" leaves the metrics' names as they are without one.
_FUNCTIONS = """\
doc_to_visual: !function {module}.{doc_to_visual}
process_results: !function {module}.{process_results}
filter_list:
- name: none
  filter:
  - function: !function {filter.__module__}.{filter.__name__}
"""
_MESSAGES = f"doc_to_messages: !function {__name__}.doc_to_messages\n"


def doc_to_visual(doc: Mapping[str, Any]) -> list[Any]:
    """The row's picture."""
    return [doc["image"].convert("RGB")]


def doc_to_messages(doc: Mapping[str, Any], lmms_eval_specific_kwargs: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The task's system turn, then the row's picture and prompt."""
    (picture,) = doc_to_visual(doc)
    return [
        {"role": "system", "content": [{"type": "text", "text": lmms_eval_specific_kwargs["system"]}]},
        {"role": "user", "content": [{"type": "image", "url": picture}, {"type": "text", "text": doc["prompt"]}]},
    ]


def refuse_a_model_without_turns(doc: Mapping[str, Any]) -> NoReturn:
    """The `doc_to_visual` of a task with a system turn. Only a model that would drop that turn calls it."""
    raise OptionError(
        "This task has a system turn, which lmms-eval gives only to its chat models. Use one of those, or write the "
        "task again without --system."
    )


def process_results(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, float]:
    """The metrics of one reply. lmms-eval has dropped the picture by now; the ground truth is enough."""
    return score(results[0], doc, truncated=CUT in results[1:]).metrics()


def process_results_strictly(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, float]:
    """The metrics of one reply, which earns nothing unless it is in the format asked for."""
    return score(results[0], doc, truncated=CUT in results[1:], strict=True).metrics()


def _task_file(
    name: str, folder: Folder, recipe: Recipe, split: str, max_new_tokens: int, strict: bool, system: str | None
) -> str:
    # The shards are named one by one, or lmms-eval would prepare the training split too.
    shards = [glob.escape(folder.path(slot.path)) for slot in recipe.slots() if slot.split == split]
    task = {
        "task": name,
        "dataset_path": "parquet",
        "dataset_kwargs": {"data_files": {split: shards}},
        "test_split": split,
        "output_type": "generate_until",
        "doc_to_text": "prompt",
        "doc_to_target": "target",
        # Without `until`, a reply would be cut at its first blank line, before the final JSON object.
        "generation_kwargs": {"max_new_tokens": max_new_tokens, "temperature": 0, "do_sample": False, "until": []},
        # By default lmms-eval removes a reply's think block, which the format `tags` asks for.
        "reasoning_tags": "none",
        "metric_list": [{"metric": metric, "aggregation": "mean", "higher_is_better": True} for metric in METRICS],
        "metadata": {
            "version": 1,
            "strict": strict,
            "task_versions": recipe.task_versions,
            "editions": recipe.editions,
        },
    }
    scoring = process_results_strictly if strict else process_results
    visual = doc_to_visual if system is None else refuse_a_model_without_turns
    functions = _FUNCTIONS.format(
        module=__name__, doc_to_visual=visual.__name__, process_results=scoring.__name__, filter=MarkCuts
    )
    if system is not None:
        task["lmms_eval_specific_kwargs"] = {"system": system}
        functions += _MESSAGES
    return _HEADER + yaml.safe_dump(task, sort_keys=False, allow_unicode=True) + functions


def write_tasks(
    built: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    split: str = "test",
    max_new_tokens: int = 2048,
    strict: bool = False,
    system: str | None = None,
) -> list[str]:
    """Write a task into `out` for each config of a built dataset, and return the tasks' names."""
    check_options({"strict": strict})
    folder, most = Folder(built), whole("max_new_tokens", max_new_tokens, 1, 10**6)
    if not folder.local:
        raise OptionError(f"{folder.name} is not on this machine; copy the built dataset to a local folder first.")
    files = {}
    for recipe in finished_manifest(folder).recipes:
        if recipe.format != NATIVE:
            raise OptionError(f"{folder.name} was built for {recipe.format}; build it again without --format.")
        if not recipe.counts.get(split):
            raise unknown(f"split of {recipe.config}", split, [name for name, rows in recipe.counts.items() if rows])
        name = f"trace_tasks_{recipe.config.replace('.', '_')}_{split}"
        files[Path(out, f"{name}.yaml")] = _task_file(
            name, folder, recipe, split, most, bool(strict), checked_system(system)
        )
    for path in files:
        if path.exists() and not path.read_bytes().startswith(_HEADER.strip().encode()):
            raise OptionError(f"{path} was not written by this command; move it, or choose another folder.")
    Path(out).mkdir(parents=True, exist_ok=True)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8")
    return [path.stem for path in files]
