"""Whether a reply ends as its format asks."""

import json
import re
from contextlib import suppress

from ..reply_formats import BOXED, TAGS
from .statements import Statement

_AFTER_A_BOX = re.compile(r"(?:[\s$.*]|\\[\])])*+")  # the end of a formula, of bold text or of a sentence


def strict_keys(reply: str, text: str, last: Statement, reply_format: str) -> frozenset[str]:
    """The keys that the `last` statement gives, if it ends the reply in that format. `text` lacks the reasoning."""
    before, stated, after = text[: last.start], text[last.start : last.end], text[last.end :]
    if not reply.rstrip().endswith((stated + after).rstrip()):
        return frozenset()
    if reply_format == BOXED:
        return frozenset(["answer"] if stated.startswith("\\boxed") and _AFTER_A_BOX.fullmatch(after) else [])
    if reply_format == TAGS:
        # A chat template may have opened the think block, so only its end is due.
        ends_well = (before.strip(), after.strip()) == ("<answer>", "</answer>") and _thinks_first(reply, text)
    else:
        ends_well = not after.strip()
    if last.form == "object" and ends_well:
        with suppress(ValueError):
            keys = json.loads(stated)
            if len(keys) == len(last.content.pairs):
                return frozenset(keys)
    return frozenset()


def _thinks_first(reply: str, text: str) -> bool:
    thinking = reply.rstrip().removesuffix(text.strip()).rstrip()
    return thinking.endswith("</think>") and thinking.count("</think>") <= max(thinking.count("<think>"), 1)
