"""Files with several replies to each row, and with token counts."""

import json

import numpy as np
import pandas as pd
import pytest

from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main
from trace_tasks_tools.evaluate import Reply, score_predictions
from trace_tasks_tools.evaluate.numbering import numbered
from trace_tasks_tools.evaluate.predictions import PredictionsError, read_samples
from trace_tasks_tools.report import Report
from trace_tasks_tools.report.runs import Run, RunError

OFFSET, ORDER = "task_symbolic__clock__offset_readout", "task_symbolic__clock__time_order"
FIRST, SECOND = f"{OFFSET}.single.1.11", f"{OFFSET}.single.1.22"
REPLIES = {FIRST: ["A", 'It\'s 90°, so:\n{"answer": "B"}', ""], SECOND: ["C", "C", "[1, 2]"]}
LONG = [{"id": row_id, "sample": n, "response": text} for row_id in REPLIES for n, text in enumerate(REPLIES[row_id])]


def jsonl(objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


def lists(name, form=lambda text: text):
    return [{"id": row_id, name: list(map(form, texts))} for row_id, texts in REPLIES.items()]


def said(text):
    return {"role": "assistant", "content": text}


FORMS = {
    "an entry each": jsonl({"id": one["id"], "response": one["response"]} for one in LONG),
    "one pass after another": jsonl({**one, "sample": None} for one in sorted(LONG, key=lambda one: one["sample"])),
    "numbered": jsonl(LONG[::-1]),
    "numbered from 1, in a table": pd.DataFrame(
        [{**one, "sample": one["sample"] + 1.0} for one in LONG[::-1]]
    ).to_csv(),
    "numbered through the file": jsonl([{**one, "sample": 10 * n} for n, one in enumerate(LONG)][::-1]),
    "a column that numbers the rows": jsonl({**one, "sample": int(one["id"][-2:])} for one in LONG),
    "a chat each": jsonl(
        {**one, "response": [{"role": "user", "content": "?"}, said(one["response"])]} for one in LONG
    ),
    **{name: jsonl(lists(name)) for name in ("responses", "Completions", "predictions", "response")},
    "messages": jsonl(lists("response", lambda text: said(text) | {"id": "message 1"})),
    "chats": jsonl(lists("completions", lambda text: [said(text)])),
    "choices": jsonl(lists("responses", lambda text: {"index": 0, "message": said(text)})),
    "vLLM's outputs": jsonl(lists("outputs", lambda text: {"text": text, "finish_reason": "stop"})),
    "by id": json.dumps(REPLIES),
    "pandas JSON": pd.DataFrame(lists("responses")).to_json(),
    "a table of JSON": pd.DataFrame({"id": list(REPLIES), "responses": map(json.dumps, REPLIES.values())}).to_csv(),
    "a table of Python lists": pd.DataFrame(lists("response")).to_csv(),
    "a table of arrays": pd.DataFrame({"id": list(REPLIES), "responses": map(np.array, REPLIES.values())}).to_csv(),
}


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "replies.txt"
        path.write_text(content if isinstance(content, str) else jsonl(content), encoding="utf-8")
        return path

    return write


def texts(found):
    return {key: {n: reply and reply.text for n, reply in replies.items()} for key, replies in found.replies.items()}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_samples(file, form):
    found = numbered(read_samples(file(FORMS[form]), 3), 3)
    assert texts(found) == {row_id: dict(enumerate(replies)) for row_id, replies in REPLIES.items()}
    assert found.duplicate + found.too_many + found.too_few == []


def test_a_list_that_is_an_answer_stays_whole(file):
    answer, order = ["B", "A", "C"], f"{ORDER}.single.1.11"

    def read(row_id, response, samples):
        return [one.reply.text for one in read_samples(file([{"id": row_id, "response": response}]), samples)]

    assert read(FIRST, answer, 1) == read(order, answer, 3) == [json.dumps(answer)]
    assert read(order, [answer, answer], 2) == [json.dumps(answer)] * 2
    assert read(order, ["B, A, C", "no idea"], 2) == ["B, A, C", "no idea"]


def test_each_reply_in_a_list_has_its_own_ending_and_thinking(file):
    entry = {"id": "x", "responses": ["A", "So", None], "finish_reasons": ["stop", "length", None]}
    found = read_samples(file([entry | {"reasoning": ["Hm.", "", None]}]), 3)
    assert [one.reply for one in found] == [Reply("A", reasoning="Hm."), Reply("So", truncated=True), None]
    with pytest.raises(PredictionsError, match="line 1 has 3 replies and 1 of `reasoning`"):
        list(read_samples(file([entry | {"reasoning": "Hm."}]), 3))
    assert [one.reply for one in read_samples(file("id,responses\nx,\n"), 2)] == [None, None]
    with pytest.raises(PredictionsError, match="no list under `responses`"):
        list(read_samples(file([{"id": "x", "responses": "A"}]), 3))


def test_a_repeated_number_is_a_duplicate_and_a_gap_stays_one(file):
    entries = [{"id": "x", "sample": n, "response": text} for n, text in ((0, "old"), (2, "C"), (0, "new"))]
    found = numbered(read_samples(file(entries), 3), 3)
    assert (texts(found), found.duplicate, found.too_few) == ({"x": {0: "new", 2: "C"}}, ["x"], ["x"])


COUNTS = {"prompt_tokens": 1000, "completion_tokens": 30, "reasoning_tokens": 20}
CHAT = {"prompt_tokens": 1000, "completion_tokens": 30, "completion_tokens_details": {"reasoning_tokens": 20}}
ENTRY = {"id": "x", "response": "A"}


@pytest.mark.parametrize(
    "content",
    [
        [ENTRY | COUNTS],
        [ENTRY | {"usage": CHAT}],
        [
            ENTRY
            | {"usage": {"input_tokens": 1000, "output_tokens": 30, "output_tokens_details": {"reasoning_tokens": 20}}}
        ],
        [{"id": "x", "responses": ["A", "BB", "C"], "usage": CHAT}],
        [{"id": "x", "responses": ["A", "B"], **COUNTS, "completion_tokens": [10, 20]}],
        pd.DataFrame([ENTRY | {"usage": CHAT}]).to_csv(),
        pd.json_normalize([ENTRY | {"usage": CHAT}]).to_csv(),
        'id,response,Prompt tokens,Completion tokens,Reasoning tokens\nx,A,"1,000",30.0,20\nx,B,,,',
        "id;response;prompt_tokens;completion_tokens;reasoning_tokens\nx;A;1 000;3E+01;20.000\nx;B;n/a;NaN;-1",
    ],
)
def test_token_counts_are_read_and_add_up(file, content):
    usages = [one.reply.usage for one in read_samples(file(content), 3)]
    assert {name: sum(usage.get(name, 0) for usage in usages) for name in COUNTS} == COUNTS


@pytest.fixture(scope="module")
def rows():
    plan = Plan(OFFSET)
    return [plan.row("test", index) for index in range(3)]


def test_too_many_and_too_few_are_named(file, rows, capsys):
    held = [[rows[0]["target"], "?"], [rows[1]["target"]] * 2 + ["?"], ["?"]]
    path = file({"id": row["id"], "responses": replies} for row, replies in zip(rows, held, strict=True))
    words = ["score", str(path), "--config", OFFSET, "--samples", "2", "--json", "--num-examples"]
    assert main([*words, "3"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["predictions"]["too_many"], report["predictions"]["too_few"]) == ([rows[1]["id"]], [rows[2]["id"]])
    assert report["replies"] == {"planned": 6, "answered": 5, "failed": 0, "missing": 1}
    assert report["overall"]["statuses"]["correct"] == 3
    printed = str(Report(report))
    assert f"too many replies (1; the first 2 count): '{rows[1]['id']}'" in printed
    assert f"too few replies (1): '{rows[2]['id']}'" in printed and "--samples" not in printed
    for replies, status in ((["A", "B"], 0), (["A", None], 1)):
        file([{"id": rows[0]["id"], "responses": replies}])
        assert main([*words, "1"]) == status


def test_a_stored_run_holds_one_reading_of_its_file(file, rows, tmp_path):
    entries = [{"id": rows[0]["id"], "response": text} for text in ("first", "last")]
    same = {"name": OFFSET, "num_examples": 1, "examples": 0, "out": tmp_path / "run"}
    plain = score_predictions(file(entries), **same)
    assert [record.response for record in Run(tmp_path / "run")] == ["last"]
    assert "If they are samples, give --samples." in str(plain)
    with pytest.warns(UserWarning, match="without their token counts"):
        counted = score_predictions(file([entry | COUNTS | {"sample": n} for n, entry in enumerate(entries)]), **same)
    assert counted["settings"] == plain["settings"]
    with pytest.raises(RunError, match="predictions_digest"):
        score_predictions(file(entries), samples=2, **same)


def test_replies_are_labelled_as_they_were_made(file, rows):
    path = file([{"id": rows[0]["id"], "response": rows[0]["target"]}])

    def score(**labels):
        return score_predictions(path, OFFSET, num_examples=1, **labels)

    plain, text = score(), score(text=True)
    assert not {"text", "blind", "resized"} & set(plain["settings"]) and plain["overall"]["grounding"]["mean"] == 1
    assert text["settings"]["text"] and text["overall"]["grounding"] is None
    assert score(blind=True)["settings"]["blind"]
    assert score(resized="max_side=300")["overall"]["grounding"]["mean"] < 0.1
