"""Solvers that never see the picture. Each must stay near chance on every slice."""

from collections import Counter

import numpy as np

from . import clicks, rules
from .features import option_features
from .findings import TaskAudit
from .limits import blind_limit, judge, verdict
from .model import answer_model, option_model
from .sample import Floats, Rows, Sample

MIN_VALUES = 4

_OPTIONS_FIX = "Draw options that could each be right in this split (draws.fair), then aim at one."
_OPEN_FIX = "Aim at the answer (draws.aim), from values that can all be reached whatever the prompt and the split."
_CLICK_FIX = "Spread the things to click over the picture, keep their regions apart, and offer ABSENT in draws.aim."


def check_blind(result: TaskAudit, sample: Sample) -> None:
    """Run every blind solver."""
    if sample.has_options:
        features = option_features(sample.cases)
        families = {
            "majority": rules.favourites(sample),
            "position": rules.positions(sample),
            "odd one out": rules.extremes(sample, features),
            "model": {"boosted trees": option_model(sample, features)},
        }
    else:
        _check_range(result, sample)
        families = {"majority": rules.constants(sample), "model": {"a random forest": answer_model(sample)}}
    families |= {"memoriser": rules.memories(sample), "copy": rules.copies(sample)}
    for solver, family in families.items():
        _check_family(result, sample, solver, family, _OPTIONS_FIX if sample.has_options else _OPEN_FIX)
    if sample.task.answer_type == "point":
        laid_out = clicks.sample_to_lay_out(sample)
        _check_family(result, laid_out, "click", clicks.fixed_clicks(laid_out), _CLICK_FIX)
    result.measures["chance"] = float(sample.chance.mean())
    result.measures["blind_excess"] = max(
        score.accuracy - score.chance for score in result.scores if (score.check, score.slice) == ("blind", "all")
    )


def _check_family(result: TaskAudit, sample: Sample, solver: str, family: rules.Rules, fix: str) -> None:
    credit, chosen = _follow_the_leader(sample, np.stack(list(family.values()), axis=1))
    if worst := judge(result, sample, "blind", solver, credit, lambda _, rows, chance: blind_limit(rows, chance)):
        rule = list(family)[Counter(chosen[sample.slices[worst.slice]]).most_common(1)[0][0]]
        result.fail("blind", f"{verdict(worst)} by: {rule}. {fix}")


def _follow_the_leader(sample: Sample, credits: Floats) -> tuple[Floats, Rows]:
    """On each row, use the rule with the best record on earlier rows: overall, or in that row's own slices.

    No row helps to choose the rule that it is scored by, so trying many rules gains nothing on a fair task.
    """
    gains = np.nan_to_num(credits - sample.chance[:, None]).astype(np.float32)
    record = np.full(gains.shape, -np.inf, dtype=np.float32)
    for cut in ((), ("query",), ("level",), ("split",), ("query", "level"), ("query", "level", "split")):
        for rows in sample.groups(*cut).values():
            earlier = gains[rows[:-1]].cumsum(0) / np.sqrt(np.arange(1, len(rows), dtype=np.float32))[:, None]
            record[rows[1:]] = np.maximum(record[rows[1:]], earlier)
    chosen = record.argmax(1)
    credit = credits[np.arange(len(chosen)), chosen]
    credit[0] = np.nan if np.isnan(credit[0]) else sample.chance[0]  # no rule has a record yet
    return credit, chosen


def _check_range(result: TaskAudit, sample: Sample) -> None:
    offered = {name: 1 / sample.chance[rows[0]] for name, rows in sample.groups("query", "level").items()}
    if narrow := [f"{count:.3g} on [{name}]" for name, count in offered.items() if count < MIN_VALUES - 1e-6]:
        result.fail("blind", f"an open answer needs at least {MIN_VALUES} values, and has {', '.join(narrow)}.")
