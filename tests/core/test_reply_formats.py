"""Each reply format drives the prompt, the target and `format_ok`, and changes nothing else."""

import json
import re

import pandas
import pytest
from samples import questions

import trace_tasks_dataset as tt
from trace_tasks_core.registry import task_ids
from trace_tasks_core.reply_formats import REPLY_FORMATS, worked_reply
from trace_tasks_core.rows import make_row
from trace_tasks_tools.adapters.trl import Reward, sft_dataset
from trace_tasks_tools.cli import main
from trace_tasks_tools.evaluate import Reply

COUNT = "task_charts__table__matching_row_count"
ROWS = {name: tt.generate(COUNT, 7, reply_format=name) for name in REPLY_FORMATS}
ANSWER = ROWS["json"]["answer_gt"]["value"]
OBJECT = ROWS["json"]["target"]


def filled(reply):
    return reply.replace("OBJ", OBJECT).replace("VAL", ANSWER)


@pytest.mark.parametrize(
    ("reply", "accepted"),
    [
        ("I count them.\nOBJ", "json"),
        ("<think>Is it 99?</think>\nOBJ", "json"),
        ("<think>Is it 99?</think><answer>OBJ</answer>", "tags"),
        ('\n<think>{"answer": 99}\n<answer>99</answer></think>\r\n<answer>\nOBJ\n</answer>\n', "tags"),
        ("The template opened this.</think><answer>OBJ</answer>", "tags"),
        ("<answer>OBJ</answer>", None),
        ("<think>Unclosed. <answer>OBJ</answer>", None),
        ("<answer>OBJ</answer><think>Afterwards.</think>", None),
        ("<think>a</think><answer>OBJ</answer><think>b</think>", None),
        ("Hello. <think>a</think><answer>OBJ</answer>", None),
        ("<think>a</think>So: <answer>OBJ</answer>", None),
        ("<think>a</think><answer>OBJ</answer> Done.", None),
        ("<think>a</think><answer>OBJ", "json"),
        ("<think>a</think><answer>VAL</answer>", None),
        ("<think>a</think><answer>```json\nOBJ\n```</answer>", None),
        ('<think>a</think><answer>{"answer": 99}</answer> no, <answer>OBJ</answer>', None),
        ("<think>a</think>Stray.</think><answer>OBJ</answer>", None),
        ("So it is \\boxed{VAL}", "boxed"),
        ("**\\boxed{VAL}**", "boxed"),
        ("<think>\\boxed{99}</think>So it is $\\boxed{VAL}$.\n", "boxed"),
        ("\\[\n\\boxed{\\text{VAL}}\n\\]", "boxed"),
        ("\\boxed{VAL} is my answer", None),
        ("\\boxed{VAL}<think>Afterwards.</think>", None),
        ("<think>So \\boxed{VAL}", "boxed"),
        ("The answer is VAL.", None),
        ("VAL", None),
    ],
)
def test_strict_scoring_pays_only_the_format_that_was_asked_for(reply, accepted):
    paid = [name for name, row in ROWS.items() if tt.score(filled(reply), row, strict=True).reward == 1]
    assert paid == [*filter(None, [accepted]), "none"]
    assert [name for name, row in ROWS.items() if tt.score(filled(reply), row).format_ok] == paid
    assert all(tt.score(filled(reply), row).answer_correct for row in ROWS.values())


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "\\boxed{}",
        "\\boxed{VAL or 99}",
        "\\boxed{99}\\boxed{VAL}",
        "\\boxed{VAL",
        "<think></think><answer></answer>",
    ],
)
def test_no_format_pays_for_a_hedge_or_an_empty_shell(reply):
    assert {tt.score(filled(reply), row, format_weight=0.5).reward for row in ROWS.values()} == {0}


def test_a_format_changes_only_how_the_reply_is_asked_for():
    question, _, instruction = ROWS["json"]["prompt"].partition("\n\n")
    assert "JSON" in instruction and ROWS["none"]["prompt"] == question and ROWS["none"]["target"] == ANSWER
    assert ROWS["boxed"]["target"] == f"\\boxed{{{ANSWER}}}" and "JSON" not in ROWS["boxed"]["prompt"]
    assert ROWS["tags"]["target"] == f"<think></think>\n<answer>{OBJECT}</answer>"
    assert [row["mode"] for row in ROWS.values()] == ["answer_and_annotation"] * 2 + ["answer_only"] * 2
    for name, row in ROWS.items():
        assert row["prompt"].startswith(question) and tt.replay(row) == row
        changed = {column for column in row if row[column] != ROWS["json"].get(column)}
        assert changed <= {"reply_format", "mode", "prompt", "prompts", "target", "ground_truth"}
        assert json.loads(row["ground_truth"])["version"] == (2 if name == "json" else 3)
    assert "reply_format" not in ROWS["json"]


def test_a_bare_question_keeps_a_hint_that_it_cannot_do_without():
    row = tt.generate("task_games__connect_four__column_discs", 1, reply_format="none")
    assert row["prompt"].endswith("R for Red and Y for Yellow.") and "\n" not in row["prompt"]


@pytest.mark.parametrize("name", ["boxed", "none"])
def test_an_annotation_is_refused_where_it_has_no_room(name):
    with pytest.raises(tt.OptionError, match="answer alone"):
        tt.load_dataset(reply_format=name, mode="answer_and_annotation", streaming=True)
    with pytest.raises(tt.OptionError, match="answer alone"):
        tt.generate(COUNT, 7, reply_format=name, mode="answer_and_annotation")


@pytest.mark.parametrize("name", REPLY_FORMATS)
def test_the_sft_completion_is_in_the_format(name):
    rows = tt.load_dataset(COUNT, split="train", streaming=True, reply_format=name)
    row, taught = next(iter(rows)), next(iter(sft_dataset(rows)))
    text = taught["completion"][0]["content"]
    assert text.startswith(f"<think>{row['rationale']}</think>" if name == "tags" else row["rationale"])
    assert Reward(strict=True)([None], [text], [row["ground_truth"]]) == [1.0]


def test_an_evaluation_counts_thinking_that_a_server_gives_apart():
    def format_share(reasoning):
        def predict(row):
            return Reply(row["target"].partition("\n")[2], reasoning=reasoning)

        report = tt.evaluate(predict, COUNT, reply_format="tags", num_examples=2, progress=False)
        return report["overall"]["format_ok"]["mean"]

    assert (format_share("I count."), format_share("")) == (1, 0)


def test_rows_of_several_datasets_replay_from_one_table():
    rows = [*ROWS.values(), tt.generate(COUNT, 7, max_pixels=640 * 640, describe=True)]
    table = pandas.DataFrame(rows)
    assert [tt.replay(table.iloc[position]) for position in range(len(rows))] == rows
    assert tt.replay(table.drop(columns="reply_format").iloc[1]) == ROWS["tags"]


def test_a_build_keeps_its_format(tmp_path, capsys):
    flags = ["build", str(tmp_path), "--config", COUNT, "--num-examples", "test=2", "--workers", "1"]
    assert main([*flags, "--reply-format", "boxed"]) == 0 and main(["verify", str(tmp_path)]) == 0
    assert main(flags) != 0 and 'reply_format is "boxed" there' in capsys.readouterr().err


@pytest.mark.heavy
def test_every_task_s_target_working_and_example_are_in_the_format():
    for question in (question for task_id in task_ids() for question in questions(task_id, 1, level=2)):
        for name in REPLY_FORMATS[1:]:
            row = make_row(question, "answer_and_annotation" if name == "tags" else "answer_only", reply_format=name)
            for reply in (row["target"], worked_reply(row["rationale"], row["target"])):
                assert tt.score(reply, row, strict=True).reward == 1, (row["id"], reply)
            if name != "none":
                example = re.split(r"made up\): ", row["prompt"])[1]
                assert tt.score(example, row).format_ok, (row["id"], example)
