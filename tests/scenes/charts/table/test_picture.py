"""The tables as a reader gets them: from the pixels, and from the description and the prompt."""

import operator
import re

import pytest
from samples import questions
from scenes.ocr import DIGITS, ink_in, read_characters, read_word

from trace_tasks_core.draw import Box
from trace_tasks_core.prompts import question_text
from trace_tasks_core.registry import wording_of
from trace_tasks_core.rows import make_row
from trace_tasks_core.sampling import twin_of

TESTS = {"is not": operator.ne, "is greater than": operator.gt, "is less than": operator.lt, "is": operator.eq}


def number(text):
    return int(text.replace(",", "").replace("−", "-").replace("(", "-").rstrip(")"))


def decoded(row, boxes, cell, column):
    """The word that is printed beside the key's symbol which the cell's is most like."""

    def ink(center):
        return ink_in(row["image"], Box.at([round(value) for value in center], 30, 22))

    keys = [box for name, box in boxes.items() if name.startswith(f"key_{column['header']}_")]
    key = min(keys, key=lambda key: abs(ink(key.center) - ink(cell.center)).sum())
    beside = key._replace(x0=key.x1, x1=key.x1 + 80)
    return read_word(row["image"], beside, row["execution_trace"]["font"], column["words"])


def cells_in(row):
    """The name and the cells of each line of the picture. Cells are taken from the line that the name is on."""
    trace, image = row["execution_trace"], row["image"]
    boxes = {thing["id"]: Box(*thing["coords"]).inset(-2) for thing in row["render_map"]["things"]}
    for line in range(len(trace["names"])):
        name, cells = boxes[f"name_{line}"], []
        for at, column in enumerate(trace["columns"]):
            box = boxes[f"cell_{line}_{at}"]._replace(y0=name.y0, y1=name.y1)
            if at < trace["coded"]:
                cells.append(column["words"].index(decoded(row, boxes, box, column)))
            elif column["words"]:
                cells.append(column["words"].index(read_word(image, box, trace["font"], column["words"])))
            else:
                cells.append(number(read_characters(image, box, trace["font"], DIGITS + ",−()")))
        yield read_word(image, name, trace["font"], trace["names"]), cells


def stated(row):
    return list(zip(row["execution_trace"]["names"], row["execution_trace"]["rows"], strict=True))


def test_the_state_reads_back_from_the_pixels():
    first, *others = list(questions("task_charts__table__filtered_sum", 10, params={"thousands": "plain"}))[::3]
    for row in map(make_row, [first, *others]):
        assert list(cells_in(row)) == stated(row)
    assert list(cells_in(make_row(twin_of(first)))) != stated(make_row(first))


def test_bracketed_and_grouped_figures_read_back():
    pins = {"negatives": "brackets", "thousands": "commas", "theme": "textbook", "frame": "spreadsheet"}
    rows = [make_row(question) for question in questions("task_charts__table__cell_value", 2, level=7, params=pins)]
    assert min(value for row in rows for _, cells in stated(row) for value in cells) < 0
    assert [list(cells_in(row)) for row in rows] == list(map(stated, rows))


def test_each_header_stands_over_its_column():
    for row in map(make_row, questions("task_charts__table__filtered_sum", 5)):
        trace, boxes = row["execution_trace"], {t["id"]: Box(*t["coords"]) for t in row["render_map"]["things"]}
        headers = [column["header"] for column in trace["columns"]]
        for at, header in enumerate(headers):
            box, cell = boxes[f"header_{at}"], boxes[f"cell_0_{at}"]
            assert box.x0 < cell.center[0] < box.x1 and box.y1 <= cell.y0
            assert read_word(row["image"], box.inset(-2), trace["font"], headers) == header


def described(text):
    lines = (line.rstrip(".").split(": ") for line in text.splitlines()[1:])
    cells = {name: dict(cell.split(" ") for cell in rest.split(", ")) for name, rest in lines}
    return {name: {key: int(v) if v[-1].isdigit() else v for key, v in row.items()} for name, row in cells.items()}


def answer_from_words(table, prompt, objective):
    headers = "|".join(next(iter(table.values())))
    named = re.findall(rf"\b({headers})\b", prompt)
    if objective == "cell_value":
        (row,) = [row for name, row in table.items() if re.search(rf"\b{name}\b", prompt)]
        return row[named[0]]
    if objective == "peer_extreme":
        (peer,) = [row for name, row in table.items() if re.search(rf"\b{name}\b", prompt)]
        word, number = sorted(set(named), key=lambda header: isinstance(peer[header], int))
        group = [name for name, row in table.items() if row[word] == peer[word]]
        rank = int(ordinal[1]) if (ordinal := re.search(r"(\d)(nd|rd|th)", prompt)) else 1
        return sorted(group, key=lambda name: table[name][number], reverse="highest" in prompt)[rank - 1]
    rows, untested = list(table.values()), set(named)
    for header, test, looked_up, value in re.findall(rf"({headers}) ({'|'.join(TESTS)}) (that of )?(-?\w+)", prompt):
        limit = table[value][header] if looked_up else int(value) if value[-1].isdigit() else value
        rows, untested = [row for row in rows if TESTS[test](row[header], limit)], untested - {header}
    return sum(row[header] for row in rows for header in untested) if objective == "filtered_sum" else len(rows)


@pytest.mark.parametrize("objective", ["cell_value", "filtered_sum", "matching_row_count", "peer_extreme"])
def test_the_description_and_the_prompt_give_the_answer(objective):
    for question in questions(f"task_charts__table__{objective}", 30):
        table = described(question.task.in_words(question.state))
        prompt = question_text(wording_of(question.task), question)
        assert answer_from_words(table, prompt, objective) == question.solution.answer, prompt
