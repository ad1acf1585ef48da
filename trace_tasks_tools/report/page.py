"""The report as one HTML page that needs no other file and no network."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from itertools import islice
from pathlib import Path
from string import Template
from typing import Any

from .pairing import shared_rows
from .runs import Record, Run, picture_path
from .tables import Line, Table, sheet

EXAMPLES = 500
MAX_EXAMPLE_BYTES = 30_000_000
MAX_REPLY_CHARACTERS = 6_000

_MAX_SHAPES = 200


def page_of(report: Mapping[str, Any], runs: Sequence[Run], limit: int) -> str:
    """The page of a report on one run, or of a comparison of several, with at most `limit` rows as examples."""
    rows = shared_rows(runs) if len(runs) > 1 else ([samples] for samples in runs[0].by_row())
    firsts = ([samples[0] for samples in row] for row in islice(rows, limit))
    return render(report, firsts, [run.folder for run in runs])


def render(report: Mapping[str, Any], rows: Iterable[Sequence[Record]], folders: Sequence[Path]) -> str:
    """The page. Each of `rows` holds one record from each run, and the browser shows as many as the limit allows."""
    shown, examples, room = sheet(report), list[str](), MAX_EXAMPLE_BYTES
    for records in rows:
        # Inside a script element, "<" is the only character that could end it.
        example = json.dumps(_example(records, folders)).replace("<", "\\u003c")
        if (room := room - len(example)) < 0:
            break
        examples.append(example)
    template, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    overall, comparing = report["overall"], "runs" in report
    total = overall["shared"] if comparing else sum(overall["statuses"].values())
    return Template(template).substitute(
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=style,
        script=script,
        title=escape(shown.title),
        subtitle=escape(shown.subtitle),
        headlines="".join(
            f"<div><dt>{escape(name)}</dt><dd><b>{escape(value)}</b>{escape(detail)}</dd></div>"
            for name, value, detail in shown.headlines
        ),
        notes="".join(f'<p class="warning">{escape(text)}</p>' for text in shown.warnings)
        + "".join(f'<p class="note">{escape(text)}</p>' for text in shown.notes),
        tabs="".join(f'<button data-tab="{table.key}">{escape(table.title)}</button>' for table in shown.tables),
        tables="".join(_table(table, -1.0 if comparing else 0.0) for table in shown.tables),
        reference="no difference" if comparing else "chance",
        extent=f"All {total:,} rows" if len(examples) == total else f"The first {len(examples):,} of {total:,} rows",
        settings=escape(json.dumps(report["runs" if comparing else "settings"], indent=2, ensure_ascii=False)),
        examples=",\n".join(examples),
    )


def _table(table: Table, least: float) -> str:
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in table.columns)
    body = "".join(
        f'<tr><th scope="row">{escape(line.name).replace("__", "__<wbr>")}</th><td>{_bar(line, least)}</td>'
        f"{''.join(f'<td>{escape(cell)}</td>' for cell in line.cells)}</tr>"
        for line in table.lines
    )
    return (
        f'<table id="by-{table.key}"><thead><tr><th scope="col">{escape(table.title)}</th><td></td>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table>"
    )


def _bar(line: Line, least: float) -> str:
    def across(value: float) -> float:
        return round(100 * (value - least) / (1 - least), 1)

    if not line.estimate:
        return ""
    low, mean, high = (across(line.estimate[name]) for name in ("low", "mean", "high"))
    tick = "" if line.reference is None else f'<i class="reference" style="left:{across(line.reference)}%"></i>'
    return (
        f'<span class="bar"><i class="span" style="left:{low}%;width:{high - low:.1f}%"></i>{tick}'
        f'<i class="mean" style="left:{mean}%"></i></span>'
    )


def _example(records: Sequence[Record], folders: Sequence[Path]) -> dict[str, Any]:
    first = records[0]
    replies = [_reply(record, folder) for record, folder in zip(records, folders, strict=True)]
    for reply in replies[1:]:
        if reply["picture"] == replies[0]["picture"]:
            del reply["picture"]
    return {
        "id": first.id,
        "domain": first.domain,
        "task": first.task_id.removeprefix("task_"),
        "query": first.query_id,
        "level": str(first.level),
        "axes": [f"{axis}={value}" for axis, value in first.axes.items()],
        "answer": first.truth["answer"]["value"],
        "replies": replies,
    }


def _reply(record: Record, folder: Path) -> dict[str, Any]:
    score, truth, picture = record.score, record.truth, picture_path(folder, record.position)
    return {
        "picture": b64encode(picture.read_bytes()).decode() if picture.is_file() else None,
        "size": [truth["width"], truth["height"]],
        "prompt": record.prompt,
        "truth": truth["annotation"],
        "status": record.status,
        "text": _clipped(record.error or "" if record.response is None else record.response),
        "reasoning": _clipped(record.reasoning),
        "from_reasoning": record.from_reasoning,
        "answer": score.answer[:200] if score and score.answer else None,
        "grounding": score.annotation_score if score and truth["mode"] != "answer_only" else None,
        "annotation": [_drawable(item) for item in (score and score.annotation) or ()][:_MAX_SHAPES],
    }


def _drawable(item: Mapping[str, Any]) -> dict[str, Any]:
    # JSON has no infinity, and a browser draws nothing for a shape that is too far out.
    return {"role": str(item["role"])[:40], "coords": [round(min(1e5, max(-1e5, c)), 1) for c in item["coords"]]}


def _clipped(text: str) -> str:
    half, excess = MAX_REPLY_CHARACTERS // 2, len(text) - MAX_REPLY_CHARACTERS
    return text if excess <= 0 else f"{text[:half]}\n[... {excess:,} characters left out ...]\n{text[-half:]}"
