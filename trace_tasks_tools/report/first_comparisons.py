"""Lets a `comparison.json` from before comparisons took more than two runs be shown."""

from typing import Any

from .lineup import view_of
from .sheets import Figures


def brought_up_to_date(report: Figures) -> Figures:
    """The comparison with the parts that it lacks. Its figures stay as they were worked out."""
    if "against_first" in report:
        return report
    overall = _group(report["overall"])
    runs = {}
    for key, run in report["runs"].items():
        replies = {"all": overall["shared"], "right": round(overall["accuracy"][key]["mean"] * overall["shared"])}
        later = {"label": run["name"], "view": view_of(run["settings"]), "samples": 1, "replies": replies}
        runs[key] = {**run, **later, "step": None, "same_as": None}
    return {
        **report,
        **dict.fromkeys(("seeing", "no_diagnosis", "checkpoints", "reordered")),
        "runs": runs,
        "overall": overall,
        "by": {name: {key: _group(one) for key, one in groups.items()} for name, groups in report["by"].items()},
        "against_first": {"b": {"accuracy": overall["accuracy"]["difference"]}},
    }


def _group(group: Figures) -> dict[str, Any]:
    difference = {**group["accuracy"]["difference"], "p_value": group["p_value"]}
    return {**group, "chance": None, "accuracy": {**group["accuracy"], "difference": difference}}
