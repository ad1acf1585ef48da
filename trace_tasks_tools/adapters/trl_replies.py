"""The text of a TRL completion, as the model wrote it."""

from collections.abc import Mapping, Sequence
from typing import Any

from trace_tasks_core.reply_formats import TAGS, rejoined
from trace_tasks_core.scoring import read_ground_truth

from .tag_tokens import MARKUP, KeepsTags

Completion = str | Sequence[Mapping[str, Any]]

_THOUGHT_KEYS = ("reasoning_content", "thinking")


def reply_text(completion: Completion, truth: str, tokens: Sequence[int] | None, tokenizer: Any) -> str:
    """The model's last turn. A tool's output is never taken for its answer.

    TRL drops tags that are special tokens, and a response parser takes the think block out. A row that asks for `tags`
    could then never be paid under `strict`, so its reply gets them back.
    """
    turns = [{"content": completion}] if isinstance(completion, str) else completion
    last = next((turn for turn in reversed(turns) if turn.get("role", "assistant") == "assistant"), {})
    content = last.get("content") or ""
    text = content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)
    if all(tag in text for tag in MARKUP) or read_ground_truth(truth).reply_format != TAGS:
        return text
    if thought := next(filter(None, map(last.get, _THOUGHT_KEYS)), None):
        return rejoined(text, thought, TAGS)
    if len(turns) == 1 and tokens is not None and hasattr(tokenizer, "added_tokens_decoder"):
        return KeepsTags(tokenizer).decode(tokens, skip_special_tokens=True)
    return text
