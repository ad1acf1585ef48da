"""The gallery's index, and each task's page."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby

from trace_tasks_core.annotations import split_type
from trace_tasks_core.answers import for_people
from trace_tasks_core.overlays import answer_region
from trace_tasks_core.prompts import Wording
from trace_tasks_core.registry import TaskRecord, id_parts
from trace_tasks_core.rows import Row

from ..level_table import level_range, level_table
from .catalogue import extent
from .keywords import keywords
from .markup import Markup, document, tag
from .snippets import snippet
from .terms import INDEX_TERMS, TASK_TERMS, plain_annotation, plain_answer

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
    return "3D" if name == "three_d" else name.replace("_", " ").capitalize()


def _title(record: TaskRecord) -> str:
    return _words(id_parts(record.task_id)[2])


def _chips(*names: str) -> Markup:
    return tag("ul", *(tag("li", name) for name in names), class_="chips")


def _terms(meanings: Mapping[str, str]) -> Markup:
    entries = (tag("div", tag("dt", term), tag("dd", meaning)) for term, meaning in meanings.items())
    return tag("dl", *entries, class_="terms")


def _scene_config(record: TaskRecord) -> str:
    return f"{record.domain}__{record.scene_id}"


def index_page(
    records: Sequence[TaskRecord], covers: Sequence[str], wordings: Mapping[str, Wording] | None = None
) -> str:
    """A searchable card for each task, under its domain.

    `covers` are the paths of the cards' pictures. With `wordings`, by task id, the search also knows the prompts.
    """
    sections = []
    for domain, members in groupby(zip(records, covers, strict=True), key=lambda member: member[0].domain):
        cards = (_card(record, cover, (wordings or {}).get(record.task_id)) for record, cover in members)
        sections.append(tag("section", tag("h2", _words(domain)), tag("div", *cards, class_="cards")))
    lede = f"{extent(records)}. Each example is generated, with its answer and the pixels that prove it."
    # The address holds the search, so the browser must not restore the controls from a memory of its own.
    search = tag(
        "input", type="search", id="search", aria_label="Search", placeholder="Search tasks", autocomplete="off"
    )
    nothing = tag("div", tag("p", id="why"), tag("button", "Show all tasks", id="reset"), id="nothing", hidden="")
    return document(
        _SITE,
        "",
        tag("header", tag("h1", _SITE), tag("p", lede, class_="lede"), _terms(INDEX_TERMS)),
        tag("div", search, _scene_menu(records), tag("output", id="count"), class_="bar", role="search"),
        tag("main", tag("p", id="note", role="status"), *sections, nothing),
        tag("script", src="search.js"),
    )


def _scene_menu(records: Sequence[TaskRecord]) -> Markup:
    groups = []
    for domain, members in groupby(records, key=lambda record: record.domain):
        scenes = {_scene_config(record): _words(record.scene_id) for record in members}
        choices = {domain: f"{_words(domain)}: all", **scenes}
        options = (tag("option", name, value=config) for config, name in choices.items())
        groups.append(tag("optgroup", *options, label=_words(domain)))
    everything = tag("option", "All scenes", value="")
    return tag("select", everything, *groups, id="scene", aria_label="Domain or scene", autocomplete="off")


def _card(record: TaskRecord, cover: str, wording: Wording | None) -> Markup:
    words = keywords(record, wording)
    return tag(
        "a",
        tag("img", src=cover, alt="", loading="lazy"),
        tag("small", f"{_words(record.scene_id)} · levels {level_range(record)}"),
        tag("h3", _title(record)),
        tag("p", record.rule),
        _chips(
            f"Answer: {plain_answer(record.answer_type)}", f"Annotation: {plain_annotation(record.annotation_type)}"
        ),
        href=page_path(record.task_id),
        class_="card",
        data_domain=record.domain,
        data_scene=_scene_config(record),
        data_words=words.main,
        data_further=words.further,
    )


def task_page(record: TaskRecord, pairs: Sequence[Pair], following: TaskRecord) -> str:
    """The task's rule, then each example beside its twin."""
    trail = tag(
        "small",
        tag("a", "All tasks", href="../index.html"),
        " / ",
        tag("a", _words(record.domain), href=f"../index.html?in={record.domain}"),
        " / ",
        tag("a", _words(record.scene_id), href=f"../index.html?in={_scene_config(record)}"),
        class_="trail",
    )
    header = tag(
        "header",
        trail,
        tag("h1", _title(record)),
        tag("p", record.rule, class_="lede"),
        _terms(TASK_TERMS),
        tag("small", "This Python makes the first example (a row of the dataset) and its twin:"),
        tag("pre", snippet(pairs[0][0]), class_="snippet"),
        tag("details", tag("summary", "Types, queries and settings"), *_facts(record), id="facts"),
    )
    levels = dict.fromkeys(row["level"] for row, _ in pairs)
    jumps = (tag("a", str(level), href=f"#level-{level}", aria_label=f"Level {level}") for level in levels)
    onward = tag("a", f"Next: {_title(following)}", href=f"../{page_path(following.task_id)}", rel="next")
    bar = tag(
        "nav",
        tag("div", tag("small", "Level"), *jumps, class_="jumps"),
        _switch("annotate"),
        *([onward] if following.task_id != record.task_id else []),
        class_="bar",
    )
    sections = [
        tag("section", *(_example(record, *pair) for pair in pairs if pair[0]["level"] == level), id=f"level-{level}")
        for level in levels
    ]
    body = (header, bar, tag("main", *sections), _viewer(), tag("script", src="../task.js"))
    return document(f"{_title(record)} · {_SITE}", "../", *body)


def _switch(name: str) -> Markup:
    return tag("label", tag("input", type="checkbox", id=name, checked="", class_="annotate"), "Show annotations")


def _viewer() -> Markup:
    """Where `task.js` shows an enlarged picture."""
    controls = tag(
        "div",
        tag("output", id="showing"),
        _switch("annotate-enlarged"),
        tag("button", id="flip"),
        tag("button", id="zoom"),
        tag("button", "Close", id="close"),
        class_="bar",
    )
    stage = tag("div", id="stage", tabindex=0, autofocus="", role="group", aria_label="The picture")
    return tag("dialog", controls, stage, id="viewer", aria_label="Enlarged picture")


def _facts(record: TaskRecord) -> list[Markup]:
    facts = {
        "Answer": (f"{plain_answer(record.answer_type).capitalize()}.", [record.answer_type]),
        "Annotation": (f"{plain_annotation(record.annotation_type).capitalize()}.", [record.annotation_type]),
        "Queries": ("The forms of the question. A task with just one calls it single.", record.query_ids),
        "Reasoning": ("The skills that it takes.", record.reasoning_families),
        "Params": ("Settings of look and difficulty, which vary unless you fix them.", record.params),
    }
    entries = (
        tag("div", tag("dt", name), tag("dd", meaning, _chips(*values))) for name, (meaning, values) in facts.items()
    )
    return [tag("dl", *entries, class_="terms"), *([_level_table(record)] if record.levels else [])]


def _level_table(record: TaskRecord) -> Markup:
    heading, *lines = level_table(record)
    head = tag("tr", *(tag("th", cell, scope="col") for cell in heading))
    body = [tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells)) for name, *cells in lines]
    title = "The params that change with the level"
    table = tag("div", tag("table", head, *body), class_="levels", tabindex=0, role="group", aria_label=title)
    return tag("div", tag("small", title), table)


def _example(record: TaskRecord, row: Row, twin: Row) -> Markup:
    settings = [f"{line[0]} {line[row['level']]}" for line in level_table(record)[1:]]
    asked, _, reply = row["prompt"].rpartition("\n\n")
    form = "" if row["query_id"] == "single" else f"question form (query): {row['query_id']}"
    rest = tag(
        "details",
        tag("summary", "The rest of the prompt, and the code"),
        tag("pre", reply),
        *([tag("small", "This level's settings"), _chips(*settings)] if settings else []),
        tag("pre", snippet(row), class_="snippet"),
    )
    return tag(
        "article",
        tag("h2", f"Level {row['level']} ", tag("small", form)),
        tag("blockquote", asked),
        tag("div", _figure(row, "Example"), _figure(twin, "Twin", "same question, changed picture"), class_="pair"),
        rest,
    )


def _figure(row: Row, name: str, meaning: str = "") -> Markup:
    source = f"../{picture_path(row)}"
    alt = f"{name} at level {row['level']}"
    image = tag("img", src=source, alt=alt, width=row["width"], height=row["height"])
    caption = tag(
        "figcaption",
        tag("p", "Answer ", tag("strong", for_people(json.loads(row["ground_truth"])["answer"])), class_="answer"),
        tag("small", "How it is worked out (the rationale)"),
        tag("p", row["rationale"], class_="rationale"),
        tag("small", "A perfect reply (the target)"),
        tag("pre", row["target"]),
    )
    heading = tag("p", tag("b", name), tag("small", meaning), class_="which")
    picture = tag("a", image, _overlay(row), href=source, class_="picture", title="Enlarge", aria_haspopup="dialog")
    return tag("figure", heading, picture, caption)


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
    if region := answer_region(row):
        marks.append(tag("polygon", points=" ".join(f"{x},{y}" for x, y in region)))
    layers = (tag("g", *marks, class_="halo"), tag("g", *marks, class_="marks"), *labels)
    return tag("svg", *layers, viewBox=f"0 0 {row['width']} {row['height']}", font_size=size, aria_hidden="true")
