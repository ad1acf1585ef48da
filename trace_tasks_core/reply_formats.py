"""The forms in which a prompt may ask for its reply, and the perfect reply in each. The scorer shares this."""

import json
from collections.abc import Mapping
from typing import Any

JSON, TAGS, BOXED, NONE = REPLY_FORMATS = ("json", "tags", "boxed", "none")
ANSWER_ALONE = (BOXED, NONE)
"""These have no room for an annotation."""

_EMPTY_THOUGHT = "<think></think>\n"


def in_text(answer: Any) -> str:
    """An answer outside JSON. Labels are joined by commas, and a point keeps its brackets."""
    if not isinstance(answer, list) or (len(answer) == 2 and all(type(part) is int for part in answer)):
        return str(answer)
    return ", ".join(map(str, answer)) or "none"


def final_reply(fields: Mapping[str, Any], reply_format: str) -> str:
    """A reply without working that gives the `answer`, and the `annotation` if there is one."""
    if reply_format in ANSWER_ALONE:
        text = in_text(fields["answer"])
        return f"\\boxed{{{text}}}" if reply_format == BOXED else text
    text = json.dumps(fields, ensure_ascii=False)
    return f"{_EMPTY_THOUGHT}<answer>{text}</answer>" if reply_format == TAGS else text


def worked_reply(working: str, target: str) -> str:
    """A `final_reply` with working: inside its think block if it has one, and otherwise before it."""
    if target.startswith(_EMPTY_THOUGHT):
        return f"<think>{working}</think>\n{target.removeprefix(_EMPTY_THOUGHT)}"
    return f"{working}\n\n{target}"


def rejoined(reply: str, thought: str | None, reply_format: str) -> str:
    """A reply with the think block that a server or a harness took out of it, if its format asks for one."""
    is_split = reply_format == TAGS and thought and "</think>" not in reply
    return f"<think>{thought}</think>{reply}" if is_split else reply
