"""`exclude`, config names in `tasks`, random access, and a row in a notebook."""

import json
import pickle
from base64 import b64decode
from collections import Counter
from collections.abc import Sequence
from html.parser import HTMLParser
from io import BytesIO

import pytest
import yaml
from PIL import Image, ImageChops

import trace_tasks_dataset as tt
from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main

CLOCK = "task_symbolic__clock__offset_readout"


def turns(name="all", count=240, **options):
    schedule = Plan(name, **options).schedule
    return [schedule.locate(index).task_id for index in range(count)]


def test_a_config_s_name_chooses_the_same_rows_as_its_glob():
    assert turns(tasks=["games", "symbolic__clock"]) == turns(tasks=["task_games__*", "*__clock__*"])
    assert turns(tasks={"charts": 3, "charts__pie": 1}) == turns(tasks={"task_charts__*": 3, "*__pie__*": 1})
    first_steps = {task.task_id for task in tt.list_tasks() if task.first_step and task.domain == "games"}
    assert set(turns("games", tasks="basics")) == first_steps


def test_what_is_excluded_never_appears_whatever_tasks_says():
    weights = {"charts": 3, "games": 1, "task_charts__pie__slice_share": 50}
    found = turns(tasks=weights, exclude=["charts__pie", "*chess*"], level=[1, 9])
    assert not [task_id for task_id in found if "pie" in task_id or "chess" in task_id]
    assert Counter(task_id.split("__")[0] for task_id in found) == {"task_charts": 180, "task_games": 60}


def test_one_list_of_held_out_scenes_serves_a_config_that_lacks_them():
    assert turns("games", exclude="charts__pie") == turns("games") == turns("games", exclude=[])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("all", {"exclude": "charts__pi"}, "in exclude.*Did you mean 'charts__pie'"),
        ("all", {"tasks": "gaems"}, "Did you mean 'games'"),
        ("games", {"tasks": "charts"}, "No task of charts is in this config"),
        ("games", {"exclude": "games"}, "exclude leaves no task"),
        (CLOCK, {"exclude": "symbolic"}, "exclude leaves no task"),
        ("all", {"exclude": f"{CLOCK}.minutes_after"}, "whole tasks"),
        ("all", {"exclude": {"games": 1}}, "exclude must be"),
        ("all", {"exclude": 3}, "exclude must be"),
    ],
)
def test_a_bad_choice_is_refused(name, options, message):
    with pytest.raises(tt.OptionError, match=message):
        tt.rows(name, **options)


def test_a_build_records_what_it_excludes(tmp_path):
    flags = ["--config", "games", "--exclude", "games__chess,*mine*", "--num-examples", "test=3", "--workers", "1"]
    assert main(["build", str(tmp_path), *flags]) == 0 and main(["verify", str(tmp_path)]) == 0
    (recipe,) = json.loads((tmp_path / "manifest.json").read_text())["configs"]
    assert {task_id.split("__")[1] for task_id in recipe["task_versions"]} == {"connect_four"}


def test_rows_are_those_of_the_stream():
    options = {"num_examples": 4, "start": 6, "twins": True, "seed": 3}
    streamed = list(tt.load_dataset("founding_v1", split="test", streaming=True, **options))
    rows = pickle.loads(pickle.dumps(tt.rows("founding_v1", "test", **options)))
    assert isinstance(rows, Sequence) and len(rows) == 4
    for row, expected in zip([*rows, rows[-1], *rows[1::2]], [*streamed, streamed[-1], *streamed[1::2]], strict=True):
        assert row | {"image": row["image"].tobytes()} == expected | {"image": expected["image"].tobytes()}
    with pytest.raises(IndexError, match="There are 4 rows"):
        rows[4]
    with pytest.raises(TypeError, match="by position"):
        rows["id"]


def test_the_last_of_a_billion_rows_is_at_hand():
    rows = tt.rows(CLOCK, num_examples=10**9)
    assert len(pickle.dumps(rows)) < 5000
    assert rows[-1] == tt.rows(CLOCK, start=10**9 - 1)[0] == pickle.loads(pickle.dumps(rows[-1]))


class Page(HTMLParser):
    def __init__(self, row):
        super().__init__()
        self.tags, self.text = {}, ""
        self.feed(row._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags[tag] = dict(attributes)

    def handle_data(self, text):
        self.text += text


def test_a_notebook_shows_the_picture_the_annotation_the_prompt_and_the_answer():
    row = tt.generate("task_charts__table__cell_value", 7, reply_format="tags")
    page = Page(row)
    assert row["prompt"] in page.text and f"Answer: {row['answer_gt']['value']}" in page.text
    assert not {"think", "answer"} & page.tags.keys()
    shown = Image.open(BytesIO(b64decode(page.tags["img"]["src"].partition(",")[2])))
    left, top, right, bottom = ImageChops.difference(shown, row["image"]).getbbox()
    (point,) = row["annotation_gt"]["items"]
    assert [(left + right) / 2, (top + bottom) / 2] == pytest.approx(point["coords"], abs=1)


def test_a_shown_row_is_stored_as_a_plain_dict():
    row = tt.generate(CLOCK, 7)
    del row["image"]
    assert b"trace_tasks_core" not in pickle.dumps(row) and pickle.loads(pickle.dumps(row)) == row
    assert yaml.safe_dump(row) == yaml.dump(row) == yaml.safe_dump(dict(row))


def test_a_streamed_row_shows_too():
    stream = tt.load_dataset(CLOCK, split="train", streaming=True)
    assert tt.show(next(iter(stream.decode(False))))._repr_html_() == tt.rows(CLOCK)[0]._repr_html_()
    with pytest.raises(tt.OptionError, match="without image"):
        tt.show(next(iter(stream.remove_columns("image"))))
