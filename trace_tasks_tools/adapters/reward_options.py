"""The options of `score` as they apply to a reply that a trainer may have cut."""

import warnings
from collections.abc import Mapping
from typing import Any

from trace_tasks_core.scoring import Score, score


def scored(reply: str, truth: Any, options: Mapping[str, Any], *, cut: bool) -> Score:
    """The score of a reply, which the trainer may have `cut` at its token limit."""
    return score(reply, truth, **({**options, "truncated": True} if cut else options))


def warn_of_unseen_cuts(options: Mapping[str, Any], fix: str) -> None:
    """Say that a cut reply would be paid as a finished one, unless the options already rule that out."""
    if not (options.get("strict") or options.get("truncated")):
        warnings.warn(
            f"This reward cannot see which replies were cut at the token limit, and may pay them. {fix}, "
            "or score with strict=True.",
            stacklevel=2,
        )
