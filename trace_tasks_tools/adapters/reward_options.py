"""The options of `score` as they apply to a reply that a trainer may have cut."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from trace_tasks_core.reply_formats import NONE
from trace_tasks_core.scoring import Score, read_ground_truth, score


def scored(reply: str, truth: Any, options: Mapping[str, Any], *, cut: bool) -> Score:
    """The score of a reply, which the trainer may have `cut` at its token limit."""
    return score(reply, truth, **({**options, "truncated": True} if cut else options))


def warn_of_unseen_cuts(options: Mapping[str, Any], truths: Iterable[Any], fix: str) -> None:
    """Say that a cut reply to a row with one of these `truths` would be paid, unless the options rule that out."""
    if options.get("truncated"):
        return
    if any(read_ground_truth(truth).reply_format == NONE for truth in truths):
        advice = f'{fix}. strict=True is no guard with reply_format="none", which asks for no ending.'
    elif options.get("strict"):
        return
    else:
        advice = f"{fix}, or score with strict=True."
    warnings.warn(
        f"This reward cannot see which replies were cut at the token limit, and may pay them. {advice}", stacklevel=2
    )
