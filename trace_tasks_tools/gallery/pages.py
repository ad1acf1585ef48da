"""The gallery's index, and each task's page."""

from collections.abc import Sequence
from itertools import groupby

from trace_tasks_core.annotations import split_type
from trace_tasks_core.registry import TaskRecord, id_parts
from trace_tasks_core.rows import Row

from ..level_table import level_range, level_table
from .catalogue import extent
from .markup import Markup, document, tag

Pair = tuple[Row, Row]
"""A row and its twin."""

_SITE = "Trace tasks"


def page_path(task_id: str) -> str:
    """Where a task's page lies in the site."""
    return f"tasks/{task_id}.html"


def picture_path(row: Row) -> str:
    """Where a row's picture lies in the site."""
    return f"pictures/{row['id']}.webp"


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _title(record: TaskRecord) -> str:
    return _words(id_parts(record.task_id)[2])


def _chips(*names: str) -> Markup:
    return tag("ul", *(tag("li", name) for name in names), class_="chips")


def index_page(records: Sequence[TaskRecord], covers: Sequence[str]) -> str:
    """A searchable card for each task, under its domain. `covers` are the paths of the cards' pictures."""
    sections, filters = [], [tag("button", "All", data_domain="", aria_pressed="true")]
    for domain, members in groupby(zip(records, covers, strict=True), key=lambda member: member[0].domain):
        cards = tag("div", *(_card(*member) for member in members), class_="cards")
        sections.append(tag("section", tag("h2", _words(domain)), cards, data_domain=domain))
        filters.append(tag("button", _words(domain), data_domain=domain, aria_pressed="false"))
    lede = f"{extent(records)}. Each example is generated from a seed, with its answer and the pixels that prove it."
    search = tag("input", type="search", id="search", aria_label="Search", placeholder="Search names, rules and types")
    return document(
        _SITE,
        "",
        tag("header", tag("h1", _SITE), tag("p", lede, class_="lede")),
        tag("nav", search, *filters, tag("output", id="count"), class_="bar"),
        tag("main", *sections, tag("p", "No task matches. Try fewer words.", id="nothing", hidden="")),
        tag("script", src="search.js"),
    )


def _card(record: TaskRecord, cover: str) -> Markup:
    types = (record.answer_type, record.annotation_type)
    words = [record.task_id, record.rule, *record.query_ids, *record.reasoning_families, *record.levels, *types]
    return tag(
        "a",
        tag("img", src=cover, alt="", loading="lazy"),
        tag("small", _words(record.scene_id)),
        tag("h3", _title(record)),
        tag("p", record.rule),
        _chips(*types, f"levels {level_range(record)}"),
        href=page_path(record.task_id),
        class_="card",
        data_words=" ".join(words),
    )


def task_page(record: TaskRecord, pairs: Sequence[Pair], following: TaskRecord) -> str:
    """The task's rule, then each example beside its twin."""
    facts = {
        "Answer": [record.answer_type],
        "Annotation": [record.annotation_type],
        "Queries": record.query_ids,
        "Reasoning": record.reasoning_families,
        "Params": record.params,
    }
    header = tag(
        "header",
        tag(
            "small",
            tag("a", "All tasks", href="../index.html"),
            f" / {_words(record.domain)} / {_words(record.scene_id)}",
        ),
        tag("h1", _title(record)),
        tag("p", record.rule, class_="lede"),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", _chips(*values))) for name, values in facts.items())),
        *([_level_table(record)] if record.levels else []),
        tag("pre", f'tt.load_dataset("{record.task_id}")'),
    )
    levels = dict.fromkeys(row["level"] for row, _ in pairs)
    bar = tag(
        "nav",
        tag("small", "Level"),
        *(tag("a", str(level), href=f"#level-{level}", aria_label=f"Level {level}") for level in levels),
        tag("label", tag("input", type="checkbox", id="annotate", checked=""), "Show annotations"),
        tag("a", f"Next: {_title(following)}", href=f"../{page_path(following.task_id)}", rel="next"),
        class_="bar",
    )
    sections = [
        tag("section", *(_example(record, *pair) for pair in pairs if pair[0]["level"] == level), id=f"level-{level}")
        for level in levels
    ]
    return document(f"{_title(record)} · {_SITE}", "../", header, bar, tag("main", *sections))


def _level_table(record: TaskRecord) -> Markup:
    heading, *lines = level_table(record)
    head = tag("tr", *(tag("th", cell, scope="col") for cell in heading))
    body = [tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells)) for name, *cells in lines]
    return tag("div", tag("table", head, *body), class_="levels")


def _example(record: TaskRecord, row: Row, twin: Row) -> Markup:
    settings = [f"{line[0]} {line[row['level']]}" for line in level_table(record)[1:]]
    asked, _, reply = row["prompt"].rpartition("\n\n")
    call = (
        f'tt.generate("{row["task_id"]}", {row["instance_seed"]}, query_id="{row["query_id"]}", level={row["level"]})'
    )
    return tag(
        "article",
        tag("h2", f"Level {row['level']} ", tag("small", "" if row["query_id"] == "single" else row["query_id"])),
        *([_chips(*settings)] if settings else []),
        tag("blockquote", asked),
        tag("div", _figure(row, "Answer"), _figure(twin, "The twin's answer"), class_="pair"),
        tag("details", tag("summary", "The rest of the prompt, and the call"), tag("pre", reply), tag("pre", call)),
    )


def _figure(row: Row, label: str) -> Markup:
    source = f"../{picture_path(row)}"
    image = tag("img", src=source, alt=f"The picture of {row['id']}", width=row["width"], height=row["height"])
    caption = tag(
        "figcaption",
        tag("p", f"{label} ", tag("strong", row["answer_gt"]["value"]), class_="answer"),
        tag("p", row["rationale"], class_="rationale"),
        tag("pre", row["target"]),
    )
    return tag("figure", tag("a", image, _overlay(row), href=source, class_="picture"), caption)


def _overlay(row: Row) -> Markup:
    """The annotation as SVG over the picture, so that it can be switched off and needs no second file."""
    shape, container = split_type(row["annotation_gt"]["type"])
    marks, labels, size = [], [], max(row["width"], row["height"]) // 42
    for position, item in enumerate(row["annotation_gt"]["items"], 1):
        x, y, *far = item["coords"]
        if shape == "bbox":
            marks.append(tag("rect", x=x, y=y, width=far[0] - x, height=far[1] - y))
        elif shape == "segment":
            marks.append(tag("line", x1=x, y1=y, x2=far[0], y2=far[1]))
            x, y = (x + 3 * far[0]) // 4, (y + 3 * far[1]) // 4  # segments often share a start, as clock hands do
        else:
            marks.append(tag("circle", cx=x, cy=y, r=11))
        if label := item["role"] or (str(position) if container == "sequence" else ""):
            labels.append(tag("text", label, x=x + (12 if shape == "point" else 4), y=max(y - 8, size)))
    layers = (tag("g", *marks, class_="halo"), tag("g", *marks, class_="marks"), *labels)
    return tag("svg", *layers, viewBox=f"0 0 {row['width']} {row['height']}", font_size=size, aria_hidden="true")
