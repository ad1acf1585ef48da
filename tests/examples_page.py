"""A scene's `examples.md`: one prompt, answer and rationale for each query, for a person to read.

No program can tell that "highest" was written where "lowest" was meant. In a diff of this page, a reviewer can.
"""

import re
from difflib import unified_diff
from textwrap import wrap

from trace_tasks_core.registry import id_parts
from trace_tasks_core.rows import rationale

RECORD = "examples.md"

_LINE_WIDTH = 116


def page(scene, sections):
    heading = f"# Examples of {scene}\n\nWritten by `python tests/records.py {scene}`.\n"
    return "\n".join([heading, *sections])


def section(golden_rows):
    """A task's part of the page: each query at one level, and the top level if that is above 5."""
    shown = golden_rows.examples + list(golden_rows.higher.values())[-1:]
    return "\n".join([f"## {id_parts(golden_rows.task_id)[2]}\n", *(_example(*drawn) for drawn in shown)])


def sections_of(text):
    """A page's sections, by objective."""
    parts = re.split(r"\n(?=## )", text)[1:]
    return {part.split()[1]: part for part in parts}


def difference(kept, fresh):
    """What refreshing would change, or nothing."""
    return "\n".join(unified_diff(kept.splitlines(), fresh.splitlines(), "committed", "now", lineterm=""))


def _example(question, row):
    parts = {
        "Prompt": row["prompt"],
        "Description": row.get("description"),
        "Answer": row["target"],
        "Rationale": rationale(question),
        "Grounded rationale": row["rationale"],
    }
    lines = [f"### {row['query_id']}, level {row['level']}\n", f"Instance seed {row['instance_seed']}.\n"]
    lines += [f"{name}:\n\n{_block(text)}\n" for name, text in parts.items() if text]
    return "\n".join(lines)


def _block(text):
    """Indented, so that Markdown shows every sign as it is, and wrapped, so that a diff shows the changed line."""
    lines = [line for paragraph in text.split("\n") for line in wrap(paragraph, _LINE_WIDTH) or [""]]
    return "\n".join(f"    {line}".rstrip() for line in lines)
