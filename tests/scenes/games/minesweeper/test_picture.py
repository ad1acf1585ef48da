"""What the minesweeper solvers cannot see: the cells as they are painted, and the verdicts on unmarked cells."""

import re
from itertools import product

import numpy as np
import pytest
from samples import questions
from scenes.games.minesweeper.reader import published, read
from scenes.games.minesweeper.solvers import named, possibilities, signs, touching
from scenes.read_back import assert_reads_back

from trace_tasks_core.draw import contrast
from trace_tasks_core.rows import look_of
from trace_tasks_generators.games.minesweeper.rules import COMBINED, Field, deduce
from trace_tasks_generators.games.minesweeper.scene import MINESWEEPER
from trace_tasks_generators.games.minesweeper.working import working

TASK = "task_games__minesweeper__"


@pytest.mark.parametrize("objective", ["certain_cell_count", "wrong_number"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (1, 2, 4, 5), **MINESWEEPER.axes)


def test_large_boards_read_back_in_every_look():
    skins, headers = ("meadow", "night", "minimal", "classic"), MINESWEEPER.higher_axes["header"]
    assert_reads_back(TASK + "hidden_number", read, published, (6, 7, 8, 10), skin=skins, header=headers)
    assert_reads_back(TASK + "cell_number", read, published, (1, 9), theme=["textbook"])


@pytest.mark.parametrize("theme", ["cream", "midnight"])
@pytest.mark.parametrize("skin", [*MINESWEEPER.axes["skin"], "night", "minimal"])
def test_cells_look_alike_only_if_they_are_and_covered_ones_stand_out(skin, theme):
    for question in questions(TASK + "hidden_number", 1, level=5, params={"skin": skin, "theme": theme}):
        canvas = question.task.draw(question.state, look_of(question))
        image, looks, faces = canvas.image(), {}, {}
        for cell, sign in signs(vars(question.state)).items():
            box = canvas.places[named(cell)]
            looks.setdefault(np.asarray(image.crop(box)).tobytes(), set()).add(sign)
            faces[sign] = image.getpixel(tuple(map(round, box.point(0.18, 0.5))))
        assert sorted(map(sorted, looks.values())) == [[sign] for sign in sorted(faces)]
        assert contrast(faces["#"], faces["1"]) >= 1.9


@pytest.mark.parametrize("objective", ["certain_cell_count", "hidden_number"])
def test_every_verdict_agrees_with_all_layouts(objective):
    for question in questions(TASK + objective, 8, level=4):
        field = question.state
        certain = {name: values for name, values in possibilities(signs(vars(field))).items() if len(values) == 1}
        assert {field.name(cell): {verdict.mine} for cell, verdict in deduce(field.rows).items()} == certain


def test_the_one_two_one_pattern_needs_its_numbers_together():
    verdicts = deduce(Field(("###", "121")).rows)
    assert [verdicts[cell][:2] for cell in range(3)] == [(True, COMBINED), (False, COMBINED), (True, COMBINED)]
    assert deduce(("##", "11")) == {}


@pytest.mark.parametrize("objective", ["cell_number", "certain_cell_count", "hidden_number", "wrong_number"])
def test_a_blank_has_opened_its_neighbours(objective):
    for question in questions(TASK + objective, 20):
        grid = signs(vars(question.state))
        assert not any(touching(grid, cell, cover) for cell in grid if grid[cell] == "0" for cover in "#F?")


def test_the_solvers_refuse_numbers_that_no_layout_fits():
    with pytest.raises(AssertionError, match="no layout"):
        possibilities(signs({"rows": ("##", "12")}))


def fitting(grid, known, sentence):
    """The layouts that fit the numbers which a sentence names, given only what has been shown so far."""
    cells, sums = {named(cell): cell for cell in grid}, []
    for shown, name in re.findall(r"[Tt]he (\d|blank) at (\w+)", sentence):
        assert grid[cells[name]] == shown.replace("blank", "0")
        sums.append(([named(c) for sign in "#F?" for c in touching(grid, cells[name], sign)], int(grid[cells[name]])))
    free = sorted({name for group, _ in sums for name in group} - set(known))
    trials = (known | dict(zip(free, values, strict=True)) for values in product((0, 1), repeat=len(free)))
    return [trial for trial in trials if all(sum(map(trial.get, group)) == need for group, need in sums)]


def followed(rows, sentences):
    """What the sentences establish, checking each against the board and those before it. Doubtful cells get None."""
    grid, cells = signs({"rows": rows}), re.compile(r"[A-Z]\d+").findall
    scopes, doubts, failed = [{named(cell): int(sign == "F") for cell, sign in grid.items() if sign in "F?"}], {}, False
    for sentence in sentences:
        reason, _, claim = sentence.rpartition(", so ")
        facts = dict.fromkeys(cells(claim), int("mine" in claim))
        if sentence.startswith("Suppose"):
            scopes.append(scopes[-1] | facts)
        elif sentence.startswith("That supposition"):
            supposed = scopes.pop()
            assert failed
            assert all(supposed[name] != mine for name, mine in facts.items())
            scopes[-1], failed = scopes[-1] | facts, False
        elif "which is too" in sentence:
            failed = not fitting(grid, scopes[-1], sentence)
        elif "; the" in sentence:
            pair = sentence
        elif "either way" in sentence:
            told, either, other = map(cells, re.split(":|, or with", sentence))
            assert set(told) <= {*either, *other}
            for near in ([*map(named, touching(grid, cell, "#"))] for cell in grid if grid[cell].isdigit()):
                assert sum(name in near for name in either) == sum(name in near for name in other)
            doubts |= dict.fromkeys(told)
        elif reason:
            layouts = fitting(grid, scopes[-1], pair if " among " in reason else reason)
            assert all(facts.items() <= layout.items() for layout in layouts), sentence
            scopes[-1] = scopes[-1] | facts
    (known,) = scopes
    return known | doubts


@pytest.mark.parametrize("objective", ["certain_cell_count", "hidden_number"])
def test_the_working_proves_every_verdict_step_by_step(objective):
    for question in questions(TASK + objective, 10):
        field = question.state
        values = possibilities(signs(vars(field)), field.marked if question.level > 5 else None)
        shown = followed(field.rows, working(field, map(field.index, values)))
        assert {name: {0, 1} if shown[name] is None else {shown[name]} for name in values} == values


def test_a_supposition_may_need_another_inside_it():
    top = ("0000001###", "0000012###", "000001####", "11111111##", "#####101##")
    field = Field((*top, "#####212##", "##########", "#2222#####", "#1001#####"))
    sentences = working(field, [field.index("G7")])
    assert any(sentence.startswith("Suppose also") for sentence in sentences)
    assert followed(field.rows, sentences)["G7"] == 1


def test_the_check_finds_a_step_that_is_missing():
    rows = ("###", "121")
    sentences = working(Field(rows), range(3))
    assert followed(rows, sentences) == {"A1": 1, "B1": 0, "C1": 1}
    with pytest.raises(AssertionError):
        followed(rows, sentences[-1:])
