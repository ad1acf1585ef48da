"""What a comparison says about seeing and reasoning."""

from collections.abc import Callable, Mapping, Sequence

from trace_tasks_core.phrases import counted, listing

from .difference_words import gain, limits, p_value
from .seeing import FEWEST_QUESTIONS, LITTLE_GAIN, SOLVED
from .sheets import Figures, Line, Table, percent

ENOUGH_QUESTIONS = 40
"""How many questions nearly always bring a verdict on a plain weakness."""

_LABELS = {
    "seeing": "fails to see",
    "reasoning": "fails to reason",
    "both": "fails at both",
    "solved": "solves it",
    "mixed": "mixed",
    "undecided": "too few rows to tell",
}
_CLAUSES = {
    "seeing": "fails to see {}",
    "reasoning": "fails to reason on {}",
    "both": "fails at both on {}",
    "solved": "solves {}",
}
_NAMED = 3
_MANY_UNREAD = 0.1


def seeing_table(seeing: Figures) -> Table:
    """The verdicts on all rows, the domains and the tasks. Scenes stand in where a task has too few rows."""
    floor = seeing["floor"]
    columns: dict[str, Callable[[Figures], str]] = {
        "Verdict": lambda group: _LABELS[group["verdict"]],
        "Rows": lambda group: f"{group['rows']:,}",
        "Picture": lambda group: percent(group["picture"]),
        "Text": lambda group: percent(group["text"]),
        floor.title(): lambda group: percent(group[floor]),
        "Text - picture": lambda group: gain(group["text_less_picture"]),
        "95% CI": lambda group: limits(group["text_less_picture"]),
        "p": lambda group: p_value(group["text_less_picture"]),
        "Picture helps": lambda group: {True: "yes", False: "no", None: "unclear"}[group["picture_helps"]],
    }

    def line(name: str, group: Figures, filters: Mapping[str, str]) -> Line:
        return Line(name, [cell(group) for cell in columns.values()], group["text_less_picture"], 0.0, filters)

    tasks = _tasks(seeing)
    open_scenes = {name.rpartition("__")[0] for name, task in tasks.items() if task["verdict"] == "undecided"}
    domains, scenes = seeing["by"]["domain"], seeing["by"]["scene"]
    lines = [line("all rows", seeing["overall"], {})] if len(tasks) > 1 else []
    if len(domains) > 1:
        lines += [line(f"domain {name}", group, {"domain": name}) for name, group in domains.items()]
    if len(scenes) > 1:
        decided = [name for name in sorted(open_scenes) if scenes[name]["verdict"] != "undecided"]
        lines += [line(f"scene {name}", scenes[name], {"scene": name}) for name in decided]
    lines += [line(name, task, {"task": name}) for name, task in tasks.items()]
    note = (
        "Fails to see: significantly better from the description than from the picture. Fails to reason: surely under "
        f"{SOLVED:.0%} from both. Solves it: surely over {SOLVED:.0%} from the picture. The picture helps if it beats "
        f"{_floor(seeing)} significantly, and does not if it surely adds under {100 * LITTLE_GAIN:.0f} points. "
        "Several tasks are mixed if their own verdicts differ; otherwise their verdict is about their average. "
        "None is corrected for the number of tasks."
    )
    return Table("seeing", "Seeing or reasoning", list(columns), lines, note)


def seeing_findings(seeing: Figures) -> list[str]:
    """The diagnosis in a sentence, and what more rows would add."""
    tasks, overall = _tasks(seeing), seeing["overall"]
    clauses = [
        clause.format(_some_tasks(names))
        for verdict, clause in _CLAUSES.items()
        if (names := [name for name, task in tasks.items() if task["verdict"] == verdict])
    ]
    findings = [f"Seeing or reasoning: the model {'; '.join(clauses)}."] if clauses else []
    if overall["verdict"] == "mixed":
        findings.append("Over all rows together, the verdict is mixed: no one verdict holds for every task.")
    if undecided := [task for task in tasks.values() if task["verdict"] == "undecided"]:
        findings.append(f"{counted(len(undecided), 'task has', 'tasks have')} too few rows to tell. {_advice(seeing)}")
        if len(tasks) > 1 and overall["verdict"] not in ("undecided", "mixed"):
            findings.append(
                f"Over all rows together, the model {_LABELS[overall['verdict']].replace(' it', ' them')}: "
                f"{percent(overall['picture'])} from the picture and {percent(overall['text'])} from the description."
            )
    if useless := [name for name, task in tasks.items() if task["picture_helps"] is False]:
        findings.append(f"The picture adds little or nothing to {_floor(seeing)} on {_some_tasks(useless)}.")
    elif overall["picture_helps"] is False:
        findings.append(f"Over all rows together, the picture adds little or nothing to {_floor(seeing)}.")
    return findings


def seeing_warnings(report: Figures) -> list[str]:
    """What may make the verdicts mislead."""
    seeing, warnings = report["seeing"], []
    if guessed := [name for name, task in _tasks(seeing).items() if task["blind_above_chance"]]:
        warnings.append(
            f"The blind run is clearly above chance on {_some_tasks(guessed)}: the prompt alone earns some points."
        )
    elif seeing["overall"]["blind_above_chance"]:
        warnings.append("The blind run is clearly above chance: the prompt alone earns some points.")
    for view in ("picture", "text"):
        replies = report["runs"][seeing["runs"][view]]["replies"]
        if (unread := replies["unread"] / replies["all"]) > _MANY_UNREAD:
            warnings.append(
                f"{percent(unread)} of the {view} run's replies have no answer that can be read. They count as wrong, "
                "so a verdict may reflect the format or the token limit."
            )
    if seeing["floor"] == "chance" and any(run["view"] == "blind" for run in report["runs"].values()):
        warnings.append("The blind run is of another model, so chance is the floor of the diagnosis.")
    return warnings


def _tasks(seeing: Figures) -> dict[str, Figures]:
    return {name.removeprefix("task_"): task for name, task in seeing["by"]["task"].items()}


def _floor(seeing: Figures) -> str:
    return "the blind run" if seeing["floor"] == "blind" else "chance"


def _some_tasks(names: Sequence[str]) -> str:
    rest = [f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED else []
    return f"{counted(len(names), 'task')} ({listing([*names[:_NAMED], *rest])})"


def _advice(seeing: Figures) -> str:
    tasks, overall = _tasks(seeing).values(), seeing["overall"]
    if min(task["questions"] for task in tasks if task["verdict"] == "undecided") >= ENOUGH_QUESTIONS:
        return f"An accuracy near {SOLVED:.0%}, or a small gap between picture and text, takes many more."
    rows_a_question = round(overall["rows"] / overall["questions"])
    fewest, enough = (questions * rows_a_question for questions in (FEWEST_QUESTIONS, ENOUGH_QUESTIONS))
    return (
        f"A verdict needs at least {fewest} rows a task, and a plain weakness shows with about {enough}: "
        f"{enough * len(tasks):,} rows for {counted(len(tasks), 'task')} (--num-examples)."
    )
