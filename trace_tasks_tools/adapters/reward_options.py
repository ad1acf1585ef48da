"""The options of `score` as every adapter takes them, beside the adapter's own."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from trace_tasks_core.errors import unknown
from trace_tasks_core.scoring import Score, check_options, score

SCORE_OPTIONS = tuple(score.__kwdefaults__ or ())


def check(options: Mapping[str, Any], own: Iterable[str] = ()) -> None:
    """Refuse what `score` would. A mistyped name may have been meant for one of the adapter's `own` options."""
    for name in options:
        if name not in SCORE_OPTIONS:
            raise unknown("option", name, [*SCORE_OPTIONS, *own])
    check_options(options)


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
