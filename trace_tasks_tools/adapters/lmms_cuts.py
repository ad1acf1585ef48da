"""An lmms-eval filter that marks the replies which a server cut at the token limit."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any

CUT = "(cut at the token limit)"


class MarkCuts:
    """Keeps each request's first reply, as lmms-eval does by default. A cut one becomes `[reply, CUT]`."""

    def apply(self, resps: Iterable[Sequence[str]], docs: object) -> list[str | list[str]]:
        replies = [several[0] for several in resps]
        # lmms-eval hands a task text alone. The token counts are on the requests, which this method's caller holds.
        frame = inspect.currentframe()
        requests = frame.f_back.f_locals.get("instances") if frame and frame.f_back else None
        if requests is None:
            return list(replies)
        return [[reply, CUT] if _is_cut(request) else reply for reply, request in zip(replies, requests, strict=True)]


def _is_cut(request: Any) -> bool:
    counts = next(iter(getattr(request, "token_counts", ())), None)
    # Only a server counts the prompt too. A local model's count includes its batch's padding, and so proves nothing.
    if counts is None or not counts.input_tokens or not counts.output_tokens:
        return False
    return any(isinstance(part, dict) and part.get("max_new_tokens") == counts.output_tokens for part in request.args)
