"""`trace-tasks score`, and the files that it reads."""

import csv
import gzip
import io
import json

import pandas as pd
import pytest

from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main
from trace_tasks_tools.evaluate import Reply, predictions
from trace_tasks_tools.evaluate.predictions import PredictionsError, read_predictions

CONFIG = "symbolic__clock"
PAIRS = [
    ("task_a__b__c.single.1.11", 'It’s 90°, so:\n\n{"answer": "B", "annotation": [1, 2, 3, 4]}'),
    ("task_a__b__c.single.2.22.twin", "A; or\tmaybe | [C, ]"),
    ("task_a__b__c.single.3.33", ""),
]
OBJECTS = [{"id": row_id, "response": response} for row_id, response in PAIRS]
FRAME = pd.DataFrame(OBJECTS)


def jsonl(objects):
    return "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in objects)


def table(header=("id", "response"), pairs=PAIRS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *pairs])
    return text.getvalue()


FORMS = {
    "jsonl": jsonl(OBJECTS),
    "jsonl with BOM, CRLF and blank lines": "\ufeff\r\n" + jsonl(OBJECTS).replace("\n", "\r\n\r\n"),
    "jsonl from PowerShell": jsonl(OBJECTS).encode("utf-16"),
    "jsonl in UTF-16 without a mark": jsonl(OBJECTS).encode("utf-16-le"),
    "jsonl in UTF-32": jsonl(OBJECTS).encode("utf-32"),
    "jsonl, gzipped": gzip.compress(jsonl(OBJECTS).encode(), mtime=0),
    "jsonl with other names": jsonl({"ID": f" {a} ", "Prediction": b, "seconds": 1} for a, b in PAIRS),
    "jsonl of messages": jsonl({"id": a, "response": [{"role": "assistant", "content": b}]} for a, b in PAIRS),
    "indented objects in a row": "".join(json.dumps(one, indent=2) for one in OBJECTS),
    "json list": json.dumps(OBJECTS, indent=2),
    "json from a chat window": f"```json\n{json.dumps(OBJECTS)[:-2]},}},\n]\n```\n",
    "json wrapper": json.dumps({"id": "run 7", "model": "m", "results": OBJECTS}),
    "json by id": json.dumps(dict(PAIRS)),
    "json objects by id": json.dumps({a: {"response": b} for a, b in PAIRS}),
    "json columns": json.dumps(FRAME.to_dict("list")),
    **{f"pandas {orient}": FRAME.to_json(orient=orient) for orient in ("columns", "index", "split", "table")},
    "csv": table(),
    "csv from pandas": FRAME.to_csv(),
    "csv from Excel": ("sep=;\r\n" + table(("ID", " Response "), delimiter=";") + ";\r\n").encode("cp1252"),
    "csv with a title": "\ufeffResults, final\n\n" + table(quoting=csv.QUOTE_ALL),
    "csv from a chat window": f"```csv\n{table()}```\n",
    "csv files joined": table(pairs=PAIRS[:1]) + "\ufeff" + table(pairs=PAIRS[1:]),
    "tsv in UTF-16": table(delimiter="\t").encode("utf-16"),
}


@pytest.fixture
def read(tmp_path):
    def through_a_file(content):
        path = tmp_path / "predictions.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_predictions(path))

    return through_a_file


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(read, form):
    assert read(FORMS[form]) == [(row_id, Reply(response)) for row_id, response in PAIRS]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late_in_a_file(read, encoding):
    pairs = [("x", "plain words " * 25_000), ("y", "It’s 90°")]
    assert read(table(pairs=pairs).encode(encoding))[-1] == ("y", Reply("It’s 90°"))


def test_one_stray_byte_leaves_the_other_replies_whole(read):
    content = table(pairs=[("x", "−3 答案"), ("y", "90@")]).encode().replace(b"@", b"\xb0")
    assert read(content) == [("x", Reply("−3 答案")), ("y", Reply("90°"))]


def test_responses_that_are_not_plain_text(read):
    objects = [{"id": "x", "response": value} for value in (7, {"answer": "B"}, None, float("nan"))]
    objects.append({"id": "x", "response": "So", "finish_reason": "length", "resized": [448, 224]})
    replies = [Reply("7"), Reply('{"answer": "B"}'), None, None, Reply("So", True, (448, 224))]
    assert [reply for _, reply in read(jsonl(objects))] == replies
    assert read("id,response,truncated,resized\nx,007,TRUE,448x224") == [("x", Reply("007", True, (448, 224)))]
    assert read(table(pairs=[("x", "y" * 200_000)])) == [("x", Reply("y" * 200_000))]


def test_thinking_and_filtered_replies_are_read_as_from_a_server(read):
    entries = [
        {"response": None, "reasoning": "Hm."},
        {"response": {"role": "assistant", "content": "B", "reasoning_content": "Hm."}},
        {"response": "B", "finish_reason": "content_filter"},
    ]
    replies = [reply for _, reply in read(jsonl({"id": "x", **entry} for entry in entries))]
    assert replies == [Reply("", reasoning="Hm."), Reply("B", reasoning="Hm."), None]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "it is empty"),
        ("name,answer\nx,B", "no header with the columns `id` and `response`; it starts with 'name,answer'"),
        (jsonl(OBJECTS) + '{"id": "x", "resp', "line 4 is broken"),
        (jsonl([*OBJECTS, {"id": "x", "text": "B"}]), "line 4 has no `response`; it has 'id', 'text'"),
        ('["A", "B"]', "item 1 from line 1 is not an object"),
        ("[" * 100_000, "broken"),
        ("id,response\nx,B\ny,It is 3, so B", "line 3 has more fields"),
        ('id,response\nx,"B\ny,C\n', "line 2 has a stray quote"),
        ("id,response\n,B", "line 2 has an empty id"),
        ("id,response,response\nx,A,B", "twice"),
        ("id,response,resized\nx,A,448", "write it as 896x672"),
        (b"PK\x03\x04", "save it as JSONL"),
        (gzip.compress(b"id,response", mtime=0)[:-9], "damaged gzip"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_broken_file_is_refused_with_its_place(read, content, said):
    with pytest.raises(PredictionsError, match=r"predictions\.txt") as caught:
        read(content)
    assert said in str(caught.value)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_past_the_limit_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(predictions, "MAX_BYTES", 1000)
    with pytest.raises(PredictionsError, match="over the limit"):
        read(pack(b"id,response\n" + b"x,B\n" * 1000))


@pytest.fixture(scope="module")
def rows():
    plan = Plan(CONFIG, seed=4)
    return [plan.row("test", index) for index in range(6)]


@pytest.fixture
def score(tmp_path, capsys):
    def run(pairs, *flags):
        path = tmp_path / "replies.jsonl"
        path.write_text(jsonl({"id": row_id, "response": response} for row_id, response in pairs))
        status = main(["score", str(path), *(flags or ["--config", CONFIG, "--seed", "4", "--num-examples", "6"])])
        return status, "".join(capsys.readouterr())

    return run


def test_a_whole_file_in_any_order_passes(score, rows):
    status, printed = score((row["id"], row["target"]) for row in reversed(rows))
    assert status == 0 and "6 of 6 rows answered" in printed and "Accuracy        100.0%" in printed


def test_missing_duplicate_and_unknown_ids_are_named(score, rows):
    ids = [row["id"] for row in rows]
    pairs = [(ids[0], "no idea"), *((row["id"], row["target"]) for row in rows[:4]), (ids[4], None), ("\x1b[2J", "A")]
    status, printed = score(pairs)
    assert status == 1 and "Accuracy        100.0%" in printed and "1 failed and 1 missing" in printed
    assert f"Missing ids (1): '{ids[5]}'" in printed
    assert f"Duplicate ids (1; the last reply counts): '{ids[0]}'" in printed
    assert r"Unknown ids (1; not scored): '\x1b[2j'" in printed and "\x1b" not in printed


def test_ids_from_other_rows_say_where_they_belong(score, rows):
    flags = ["--config", CONFIG, "--split", "train", "--num-examples", "3"]
    status, printed = score([(row["id"], "A") for row in rows], *flags)
    assert status == 2 and "look like the test split of symbolic__clock" in printed


def test_a_built_folder_and_a_stored_run(score, rows, tmp_path):
    built, run = str(tmp_path / "built"), tmp_path / "run"
    assert main(["build", built, "--config", CONFIG, "--seed", "4", "--num-examples", "test=6", "--workers", "1"]) == 0
    pairs, flags = [(row["id"], row["target"]) for row in rows[3:]], ["--data", built, "--out", str(run)]
    assert score(pairs, *flags, "--examples", "2")[0] == 1
    report = json.loads((run / "report.json").read_text())
    assert report["predictions"]["missing"] == [row["id"] for row in rows[:3]]
    assert report["overall"]["reward"]["mean"] == 1
    assert sorted(path.name for path in (run / "pictures").iterdir()) == ["3.webp", "4.webp"]
    status, printed = score(pairs[1:], *flags)
    assert status == 2 and "other settings: predictions_digest" in printed
