"""What a comparison of runs says."""

import json
from collections.abc import Callable

from .comparison import changed_tasks
from .sheets import Figures, Sheet, breakdown_tables, percent, revisions, span, thinking_warnings


def comparison_sheet(report: Figures) -> Sheet:
    overall, runs = report["overall"], report["runs"]
    headlines = [
        (
            f"{name}, B - A",
            percent(figures["difference"], "+"),
            f"points; 95% CI {span(figures['difference'], '+')}; A {percent(figures['a'])}, B {percent(figures['b'])}",
        )
        for key, name in (("accuracy", "Accuracy"), ("pair_accuracy", "Pair accuracy"), ("grounding", "Grounding"))
        if (figures := overall[key])
    ]
    flips = f"only A right on {overall['only_a_right']:,} rows, only B on {overall['only_b_right']:,}"
    headlines.append(("p, exact", f"{overall['p_value']:.2g}", flips))
    columns: dict[str, Callable[[Figures], str]] = {
        "Rows": lambda group: f"{group['shared']:,}",
        "A": lambda group: percent(group["accuracy"]["a"]),
        "B": lambda group: percent(group["accuracy"]["b"]),
        "B - A": lambda group: percent(group["accuracy"]["difference"], "+"),
        "95% CI": lambda group: span(group["accuracy"]["difference"], "+"),
        "p": lambda group: f"{group['p_value']:.2g}",
        "Pairs B - A": lambda group: percent((group["pair_accuracy"] or {}).get("difference"), "+"),
        "Grounding B - A": lambda group: percent((group["grounding"] or {}).get("difference"), "+"),
    }
    warnings = [
        f"Rows that only {key.upper()} answered, left out: {run['left_out']:,}."
        for key, run in runs.items()
        if run["left_out"]
    ]
    for key, run in runs.items():
        correct = round(overall["accuracy"][key]["mean"] * overall["shared"])
        warnings += [f"{key.upper()}: {text}" for text in thinking_warnings(run, overall["shared"], correct)]
    for setting, what, effect in (
        ("task_versions", "task versions", "Those tasks' rows are not paired."),
        ("editions", "editions of the rows", "Their questions are paired, though the wording may differ."),
    ):
        if tasks := changed_tasks(report["changed_settings"], setting):
            warnings.append(f"The runs hold different {what}: {revisions(tasks, 'in A', 'in B')}. {effect}")
    changes = [
        f"{name} ({json.dumps(a)}, {json.dumps(b)})"[:160]
        for name, (a, b) in report["changed_settings"].items()
        if not name.startswith(("task_versions.", "editions."))
    ]
    notes = [f"Settings that differ: {', '.join(changes[:8])}{' and more' * (len(changes) > 8)}."] if changes else []
    title = " and ".join(f"{key.upper()}: {run['name']}" for key, run in runs.items())
    tables = breakdown_tables(report, columns, lambda group: (group["accuracy"]["difference"], 0.0))
    return Sheet(
        title, f"Paired on the {overall['shared']:,} rows that both answered", headlines, warnings, notes, tables
    )
