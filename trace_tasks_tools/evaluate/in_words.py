"""Asks a row's question with the picture's description in place of the picture."""

import json
from collections.abc import Mapping
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.registry import get_task, task_ids
from trace_tasks_core.reply_formats import JSON, final_reply
from trace_tasks_core.rows import Row

from ..report.tables import some
from .recorder import question_of

_ANSWER_ONLY = "answer_only"
_PROMPT = """\
The picture for this question is given in words, and no image is attached. Wherever the question speaks of the picture \
or of how something is drawn, go by the description: it holds all that you need.

Description of the picture:
{description}

Question:
{question}"""
_BUILD_AGAIN = "Build the rows again with --describe, or give their --config and options in place of --data."


def text_prompt(row: Mapping[str, Any]) -> str:
    """What a text run asks about a row that has a `description`."""
    if not row.get("description"):
        raise OptionError("The row has no description to put into its prompt; make it with describe=True.")
    if row.get("answer_gt", {}).get("type") == "point":
        raise OptionError("The row asks for a point, and a description has no place to click. Leave its task out.")
    return _PROMPT.format(description=row["description"], question=row["prompts"][_ANSWER_ONLY])


def options_for_text(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options of a text run's rows. Without a picture there are no coordinates to give."""
    if options.get("mode") == "answer_and_annotation":
        raise OptionError(
            "--text sends no picture to annotate, so mode cannot be 'answer_and_annotation'. Drop mode: the run "
            "still pairs with one that has annotations."
        )
    return {**options, "mode": options.get("mode") or _ANSWER_ONLY}


def check_describable(versions: Mapping[str, int]) -> None:
    """Refuse, before anything is asked, rows without a description that the installed tasks cannot supply."""
    installed = {task_id: get_task(task_id) for task_id in versions.keys() & set(task_ids())}
    same = {task_id for task_id, task in installed.items() if task.version == versions[task_id]}
    if other := sorted(versions.keys() - same):
        raise OptionError(
            f"--text needs descriptions. The built rows have none, and the version of {some(other)} that made them "
            f"is not installed. {_BUILD_AGAIN}"
        )
    if mute := sorted(task_id for task_id, task in installed.items() if not task.described):
        raise OptionError(
            f"--text needs descriptions, and there is none for {some(mute)}. Write the task's in_words(), or leave "
            "it out with --exclude."
        )


def in_words(row: Row) -> Row:
    """The row as a text run asks and scores it. It keeps its picture, for the report's page."""
    row = row | {"description": row.get("description") or _described_again(row)}
    prompt = text_prompt(row)
    row |= {"prompt": prompt, "prompts": dict.fromkeys(row["prompts"], prompt)}
    return row if row["mode"] == _ANSWER_ONLY else _without_annotation(row)


def _described_again(row: Row) -> str:
    if not (question := question_of(row)):
        raise OptionError(
            f"--text needs descriptions. The row {row['id']} has none, and the installed task asks another question "
            f"under that id. {_BUILD_AGAIN}"
        )
    return question.task.in_words(question.state)


def _without_annotation(row: Row) -> Row:
    truth = json.loads(row["ground_truth"]) | {"mode": _ANSWER_ONLY}
    fields, _ = json.JSONDecoder().raw_decode(row["target"], row["target"].index("{"))
    target = final_reply({"answer": fields["answer"]}, truth.get("reply_format", JSON))
    return row | {"mode": _ANSWER_ONLY, "target": target, "ground_truth": json.dumps(truth, ensure_ascii=False)}
