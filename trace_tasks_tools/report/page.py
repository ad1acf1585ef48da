"""The report as one HTML page that needs no other file and no network."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from tqdm import tqdm

from trace_tasks_core.phrases import counted

from .census import Census
from .examples import Candidate, candidate, fitted, ranked
from .outcomes import Answers
from .page_examples import Examples, Outline, embedded
from .page_tables import table_html
from .pairing import shared_rows
from .runs import Reader, Record, Run
from .sheets import Sheet
from .tables import sheet

EXAMPLES = 500
MAX_EXAMPLE_BYTES = 30_000_000
"""The room for examples. It grows with the tasks beyond 200, so that each can have one."""
MAX_REPLY_CHARACTERS = 6_000
"""No reply is cut. The button that unfolds a longer one than this tells its length."""

_TASKS_IN_THE_ROOM = 200
_SCRIPTS = ("page_elements", "page_pictures", "page_filters", "page_cards", "page_tables", "page")


def page_of(report: Mapping[str, Any], runs: Sequence[Run], limit: int) -> str:
    """The page of a report on one run, or of a comparison of several, with at most `limit` rows as examples."""
    comparing = len(runs) > 1
    rows = shared_rows(runs) if comparing else ([samples] for samples in runs[0].by_row())

    def samples_of(run: Run, read: Reader, position: int) -> list[Record]:
        held = run.replied if comparing else run.asked
        return [read(position, sample) for sample in range(run.samples) if held(position, sample)]

    with ExitStack() as stack:
        readers = [stack.enter_context(run.reader()) for run in runs]

        def read_again(row: Candidate) -> Answers:
            return list(map(samples_of, runs, readers, row.positions))

        return _page(report, [run.folder for run in runs], rows, read_again, limit, whole=True)


def render(report: Mapping[str, Any], rows: Iterable[Sequence[Record]], folders: Sequence[Path]) -> str:
    """The page, with as many of `rows` as its size allows. Each holds one record from each run."""
    given = [[[record] for record in records] for records in rows]
    overall = report["overall"]
    total = overall["shared"] if "runs" in report else sum(overall["statuses"].values())
    return _page(report, folders, given, lambda row: given[row.number], len(given), whole=len(given) == total)


def _page(
    report: Mapping[str, Any],
    folders: Sequence[Path],
    rows: Iterable[Answers],
    read_again: Callable[[Candidate], Answers],
    limit: int,
    *,
    whole: bool,
) -> str:
    """`whole`: the rows are all that the report counts."""
    comparing = "runs" in report
    runs = list(report["runs"].values()) if comparing else [{"label": "", "settings": report["settings"]}]
    census = Census([run["label"] for run in runs])
    examples, candidates = Examples(folders, [run["settings"] for run in runs], census), []
    for number, row in enumerate(rows):
        candidates.append(candidate(number, row))
        needs_solvers = not comparing and any(record.status == "wrong" for record in row[0])
        census.add(examples.completed(row) if needs_solvers else row)
    chosen = ranked(candidates)[:limit]
    room = round(MAX_EXAMPLE_BYTES * max(1, len({row.task for row in chosen}) / _TASKS_IN_THE_ROOM))
    kept, abridged = _fitting_examples(examples, chosen, read_again, room)
    crowded_out = len(chosen) - len(kept)
    extent = [
        _extent(len(kept), len(candidates) if whole else None, comparing),
        f"To stay within {room / 1e6:g} MB, it leaves out {crowded_out:,} more." if crowded_out else "",
        f"For lack of room, it shows only some of the replies to {counted(abridged, 'row')}." if abridged else "",
        _tasks_left_out(candidates, kept),
    ]
    facts = {
        "runs": [{"name": run["label"], "sent": _sent(run["settings"])} for run in runs],
        "census": census.as_json(),
        "whole": whole,
        "more": _how_to_get_more(crowded_out + abridged > 0, comparing),
        "abridged": abridged > 0,
        "long": MAX_REPLY_CHARACTERS,
    }
    script = "\n".join(_file(f"{name}.js") for name in _SCRIPTS)
    return Template(_file("page.html")).substitute(
        _sheet_html(sheet(report), comparing),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=_file("page.css"),
        script=script,
        extent=" ".join(filter(None, extent)),
        first="differences first" if comparing else "misses first",
        settings=escape(json.dumps(report["runs" if comparing else "settings"], indent=2, ensure_ascii=False)),
        facts=embedded(facts),
        examples=",\n".join(kept.values()),
    )


def _fitting_examples(
    examples: Examples, chosen: Sequence[Candidate], read_again: Callable[[Candidate], Answers], room: int
) -> tuple[dict[Candidate, str], int]:
    """The encoded examples in the dataset's order, and how many of them lack some of their replies."""
    outlines: dict[Candidate, Outline] = {}
    with tqdm(desc="Making the page", total=len(chosen), delay=3, leave=False) as progress:

        def sizes_of(row: Candidate) -> list[int]:
            outlines[row] = examples.outline(read_again(row), row.kind)
            progress.update()
            return outlines[row].sizes

        replies = fitted(chosen, sizes_of, room)
    kept = {row: examples.encoded(outlines[row], read_again(row), replies[row]) for row in sorted(replies)}
    return kept, sum(replies[row] < len(outlines[row].order) for row in kept)


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _sheet_html(shown: Sheet, comparing: bool) -> dict[str, str]:
    findings = "".join(f"<li>{escape(text)}</li>" for text in shown.findings)
    tables = [table for table in shown.tables if table.lines]
    return {
        "title": escape(shown.title),
        "subtitle": escape(shown.subtitle),
        "headlines": "".join(
            f"<div><dt>{escape(name)}</dt><dd><b>{escape(value)}</b>{escape(detail)}</dd></div>"
            for name, value, detail in shown.headlines
        ),
        "findings": findings and f'<ul id="findings" aria-label="Findings">{findings}</ul>',
        "notes": "".join(f'<p class="warning">{escape(text)}</p>' for text in shown.warnings)
        + "".join(f'<p class="note">{escape(text)}</p>' for text in shown.notes),
        "chart": shown.chart and f'<div id="chart">{shown.chart}</div>',
        "tabs": "".join(f'<button data-tab="{escape(table.key)}">{escape(table.title)}</button>' for table in tables),
        "tables": "".join(table_html(table, comparing) for table in tables),
    }


def _sent(settings: Mapping[str, Any]) -> str:
    """What a card says of a run that saw no picture."""
    if settings.get("text"):
        return "The model was not sent this picture, but its description, which is in the prompt."
    return "The model was not sent this picture: the run is blind." if settings.get("blind") else ""


def _extent(kept: int, total: int | None, comparing: bool) -> str:
    if kept == total:
        return f"All {total:,} rows are on this page." if total > 1 else ""
    held = counted(kept, "row") if total is None else f"{kept:,} of {total:,} rows"
    favoured = "rows where the runs differ" if comparing else "misses"
    return f"This page holds {held}, chosen across tasks and levels, {favoured} first."


def _tasks_left_out(candidates: Iterable[Candidate], kept: Iterable[Candidate]) -> str:
    unseen = {row.task for row in candidates if row.missed} - {row.task for row in kept if row.missed}
    return f"It has none of the misses of {counted(len(unseen), 'task')}." if unseen else ""


def _how_to_get_more(full: bool, comparing: bool) -> str:
    if full:
        return "The page is full; every reply is in replies.jsonl, in the run's folder."
    return f"For more rows, run trace-tasks {'compare' if comparing else 'report'} again with a higher --examples."
