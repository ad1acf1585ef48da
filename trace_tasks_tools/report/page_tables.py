"""A sheet's tables as HTML. The page's script sorts and narrows them."""

import json
from collections.abc import Mapping
from html import escape

from .sheets import Line, Table

_LONGEST_FIGURE = 16
"""A column with a longer cell holds words, which are set to the left and may wrap."""
_LEAST_REACH = 0.1

_Scale = tuple[float, float]


def table_html(table: Table, comparing: bool) -> str:
    """The table in its panel, with the notes on how to read it."""
    bars = any(line.estimate for line in table.lines)
    differences = comparing and any(line.reference == 0 for line in table.lines)
    scale = _scale(table, differences) if bars else None
    wordy = [_holds_words(table, column) for column in range(len(table.columns))]
    head = [_heading(table.title, True), '<td class="plot"></td>' * bars, *map(_heading, table.columns, wordy)]
    body = "".join(_line(table, line, wordy, scale) for line in table.lines)
    notes = [table.note, _bar_note(table, differences) if bars else ""]
    heat = ' class="heat"' if any(line.shades for line in table.lines) else ""
    return (
        f'<div data-table="{escape(table.key)}"><div class="panel"><table id="by-{escape(table.key)}"{heat}>'
        f"<thead><tr>{''.join(head)}</tr></thead><tbody>{body}</tbody></table></div>"
        + "".join(f'<p class="note">{escape(note)}</p>' for note in notes if note)
        + "</div>"
    )


def _holds_words(table: Table, column: int) -> bool:
    return any(len(line.cells[column]) > _LONGEST_FIGURE for line in table.lines)


def _scale(table: Table, differences: bool) -> _Scale:
    """The values at a bar's two ends. Differences tend to be small, so theirs fit the table's intervals."""
    if not differences:
        return 0.0, 1.0
    ends = [abs(line.estimate[end]) for line in table.lines if line.estimate for end in ("low", "high")]
    reach = max(_LEAST_REACH, *ends)
    return -reach, reach


def _bar_note(table: Table, differences: bool) -> str:
    if all(line.reference is None for line in table.lines):
        return "The dot is the estimate, and the band its 95% confidence interval."
    dot, reference = ("difference", "no difference") if differences else ("estimate", "chance")
    return f"The dot is the {dot}, the band its 95% confidence interval, and the tick marks {reference}."


def _heading(name: str, wordy: bool) -> str:
    words = ' class="words"' if wordy else ""
    return f'<th scope="col"{words}><button>{escape(name)}</button></th>'


def _line(table: Table, line: Line, wordy: list[bool], scale: _Scale | None) -> str:
    name = escape(line.name).replace("__", "__<wbr>")
    cells = [f'<th scope="row">{_button(name, line.filters) if line.filters else name}</th>']
    if scale:
        cells.append(f'<td class="plot">{_bar(line, scale)}</td>')
    for column, text in enumerate(line.cells):
        shade = line.shades[column] if column < len(line.shades) else None
        filters = table.filters[column] if column < len(table.filters) and text not in ("", "-") else {}
        look = ' class="words"' if wordy[column] else ""
        if shade is not None:
            look = f' class="shaded" style="--shade:{shade:.3f}"'
        cells.append(f"<td{look}>{_button(escape(text), filters) if filters else escape(text)}</td>")
    return f"<tr>{''.join(cells)}</tr>"


def _button(markup: str, filters: Mapping[str, str]) -> str:
    # In single quotes, JSON's many double ones need no escape.
    value = escape(json.dumps(dict(filters)), quote=False).replace("'", "&#39;")
    return f"<button data-filters='{value}'>{markup}</button>"


def _bar(line: Line, scale: _Scale) -> str:
    least, most = scale

    def across(value: float) -> float:
        return round(100 * (value - least) / (most - least), 1)

    if not line.estimate:
        return ""
    low, mean, high = (across(line.estimate[name]) for name in ("low", "mean", "high"))
    tick = "" if line.reference is None else f'<i class="reference" style="left:{across(line.reference)}%"></i>'
    return (
        f'<span class="bar"><i class="span" style="left:{low}%;width:{high - low:.1f}%"></i>{tick}'
        f'<i class="mean" style="left:{mean}%"></i></span>'
    )
