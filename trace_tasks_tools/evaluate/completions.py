"""Reads a chat completion, in the forms that servers give it: the text, the thinking, and why it ended."""

from collections.abc import Mapping, Sequence
from typing import Any

from .replies import Reply, RequestFailed
from .tokens import sharing, token_counts

OUT_OF_TOKENS = ("length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded")
FILTERED = ("content_filter", "safety", "recitation", "prohibited_content", "blocklist", "sensitive", "guardrail")
"""How a `finish_reason` starts when the server withheld the reply."""

_ABANDONED = ("error", "abort", "insufficient_system_resource")
_THINKING_FIELDS = ("reasoning_content", "reasoning", "thinking", "reasoning_details")
_THINKING_PARTS = ("thinking", "reasoning")
_TEXT_FIELDS = ("text", "thinking", "content", "summary")


def read_choices(completion: Any, wanted: int, token_limit: object = None) -> list[Reply | RequestFailed]:
    """One to `wanted` choices. What is no completion raises `LookupError`, `TypeError` or `AttributeError`."""
    choices, used = completion["choices"], token_counts(completion)
    if not choices:
        raise LookupError("no choices")
    # Some servers say "stop" even when the limit ended the thinking. They count all choices' tokens together.
    spent = isinstance(token_limit, int) and 0 < token_limit * len(choices) <= used.get("completion_tokens", 0)
    return sharing(used, [_read_choice(choice, spent) for choice in choices[:wanted]])


def read_completion(completion: Any, token_limit: object = None) -> Reply:
    """The first choice. One that was withheld raises `RequestFailed`."""
    return only_reply(read_choices(completion, 1, token_limit))


def only_reply(choices: Sequence[Reply | RequestFailed]) -> Reply:
    """The reply among one choice, whose failure is raised."""
    if isinstance(choices[0], RequestFailed):
        raise choices[0]
    return choices[0]


def _read_choice(choice: Any, spent: bool) -> Reply | RequestFailed:
    ending = str(choice.get("finish_reason")).lower()
    if ending.startswith(FILTERED):
        return RequestFailed(f"The server's filter withheld the reply (finish_reason {ending[:60]!r}).")
    if ending in _ABANDONED:
        return RequestFailed(f"The server gave up on the reply (finish_reason {ending!r}).")
    message = choice["message"]
    # A model that spends all its tokens on hidden reasoning has no content, and that is its own doing.
    text = spoken(message.get("content") or message.get("refusal") or "")
    truncated = ending in OUT_OF_TOKENS or (spent and not text.strip())
    return Reply(text, truncated, reasoning=thinking(message))


def spoken(content: Any) -> Any:
    """A message's content without its thinking. A list of typed parts becomes text, and the rest stays as it is."""
    if isinstance(content, list) and all(isinstance(part, dict) and "type" in part for part in content):
        return "".join(_text(part) for part in content if part["type"] in ("text", "output_text"))
    return content


def thinking(message: Mapping[str, Any]) -> str:
    """The thinking that a message holds apart from its text. Servers that use two names for it repeat themselves."""
    content = message.get("content")
    parts = [part for part in content if isinstance(part, dict)] if isinstance(content, list) else []
    places = [*map(message.get, _THINKING_FIELDS), [part for part in parts if part.get("type") in _THINKING_PARTS]]
    return next((text for text in map(_text, places) if text.strip()), "")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(next(filter(None, map(value.get, _TEXT_FIELDS)), None))
    return value if isinstance(value, str) else ""
