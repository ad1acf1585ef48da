"""The reaction bank, the contract of the founding task, and what the equation pictures show."""

import re
import subprocess
import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import pytest
from samples import questions
from scenes.symbolic.chemical_equation.solvers import spelled, uneven
from scenes.written_text import drawn
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.registry import get_task, wording_of
from trace_tasks_core.rows import generate
from trace_tasks_core.splits import SPLITS
from trace_tasks_core.task import LEVELS
from trace_tasks_generators.symbolic.chemical_equation.reactions import bank, shelf

ROOT = Path(__file__).parent.parent
BANK = ROOT / "generators/symbolic/chemical_equation/reactions.txt"
BALANCED = "task_symbolic__chemical_equation__balanced_option_label"
MISSING = "task_symbolic__chemical_equation__missing_coefficient"
UNBALANCED = "task_symbolic__chemical_equation__unbalanced_element"


def test_the_bank_is_what_its_script_writes():
    command = [sys.executable, "-B", ROOT / "scripts/write_reactions.py"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == BANK.read_text()


def test_a_bank_of_another_format_is_refused(tmp_path):
    later = tmp_path / "reactions.txt"
    later.write_text(BANK.read_text().replace("format 1", "format 2"))
    with pytest.raises(DefinitionError, match="write_reactions"):
        bank(later)


def test_each_reaction_has_the_least_coefficients_of_a_one_dimensional_null_space():
    assert len({reaction.sides for reaction in bank()}) == len(bank()) >= 1000
    assert {len(reaction.formulas) for reaction in bank()} == {3, 4, 5, 6}
    for formulas, left, coefficients in bank():
        counts = [Counter(spelled(formula)) for formula in formulas]
        rows = [[c[e] if at < left else -c[e] for at, c in enumerate(counts)] for e in sum(counts, Counter())]
        _, basis = DomainMatrix.from_list(rows, ZZ).nullspace().primitive()
        assert basis.to_list() in ([list(coefficients)], [[-value for value in coefficients]]), formulas


def test_the_bank_has_textbook_reactions_and_none_that_do_not_happen():
    written = {str(reaction) for reaction in bank()}
    assert written >= {
        "1 C3H8 + 5 O2 -> 3 CO2 + 4 H2O",
        "1 Fe2O3 + 2 Al -> 2 Fe + 1 Al2O3",
        "3 Cu + 8 HNO3 -> 3 Cu(NO3)2 + 2 NO + 4 H2O",
        "2 KMnO4 + 16 HCl -> 2 KCl + 2 MnCl2 + 5 Cl2 + 8 H2O",
    }
    formulas = {formula for reaction in bank() for formula in reaction.formulas}
    assert not formulas & {"FeI3", "CuI2", "AgOH", "NH4OH", "Al2(CO3)3", "Fe2(CO3)3", "Fe2S3"}
    for reactants, products in (reaction.sides for reaction in bank()):
        assert not ("H2" in products and {"Cu", "Ag", "Hg", "HNO3"} & set(reactants))
        assert reactants not in (("Na2CO3",), ("K2CO3",), ("NaOH",))


def test_every_reaction_is_used_and_lies_in_one_split():
    shelves = [{reaction.sides for level in LEVELS for reaction in shelf(level, split)} for split in SPLITS]
    assert sum(map(len, shelves)) == len(set().union(*shelves)) == len(bank())


@pytest.mark.parametrize("level", range(1, 11))
def test_the_row_follows_the_contract(level):
    row, wording = generate(BALANCED, 5, level=level), wording_of(get_task(BALANCED))
    keys = (wording.bundle, wording.scene_key, wording.task_key, row["query_id"])
    assert keys == ("symbolic_chemical_equation_v1", "chemical_equation", "balanced_option_label", "single")
    assert (row["answer_gt"]["type"], row["annotation_gt"]["type"]) == ("string", "bbox")
    metadata, label = row["execution_trace"]["chemical_equation_metadata"], row["answer_gt"]["value"]
    reaction, options = metadata["reaction"], metadata["options"]
    assert [option["label"] for option in options] == list("ABCD")
    assert [(o["label"], o["coefficients"]) for o in options if o["balances"]] == [(label, reaction["coefficients"])]
    terms = zip(reaction["reactants"], reaction["coefficients"], strict=False)
    atoms = Counter(atom for formula, coefficient in terms for atom in spelled(formula) * coefficient)
    assert {t["element"]: (t["reactants"], t["products"]) for t in reaction["atom_totals"]} == {
        element: (count, count) for element, count in atoms.items()
    }
    assert row["projected_annotation"]["pixel_bbox"] == row["render_map"]["option_bboxes_px"][label]
    molecules = [spelled(formula) for formula in reaction["reactants"] + reaction["products"]]
    assert len({tuple(option["coefficients"]) for option in options}) == 4
    for option in options:
        assert option["balances"] == (not uneven(molecules, len(reaction["reactants"]), option["coefficients"]))
    again = generate(BALANCED, 5, level=level)
    assert (again["image"].tobytes(), again["prompt"]) == (row["image"].tobytes(), row["prompt"])


@pytest.mark.parametrize("split", SPLITS)
def test_no_option_is_a_multiple_of_another_and_one_element_seldom_settles_it(split):
    credit = []
    for question in questions(BALANCED, 75, split):
        (formulas, left, _), options = question.state.reaction, question.state.options
        for first, second in combinations(options, 2):
            assert [value * second[0] for value in first] != [value * first[0] for value in second]
        molecules = [spelled(formula) for formula in formulas]
        failing = [uneven(molecules, left, option) for option in options]
        elements = {atom for atoms in molecules for atom in atoms}
        credit.append(sum(1 / sum(e not in failed for failed in failing) for e in elements) / len(elements))
    assert sum(credit) / len(credit) < 0.6


def test_a_picture_names_each_atom_or_has_a_key_and_writes_no_formula():
    for question in questions(BALANCED, 10):
        canvas, formulas = drawn(question), question.state.reaction.formulas
        atoms = [atom for formula in formulas for atom in spelled(formula)]
        if question.level >= 8:
            atoms = set(atoms)
        options = [", ".join(map(str, option)) for option in question.state.options]
        signs = ["?"] * len(formulas) + ["+"] * (len(formulas) - 2)
        assert sorted(text for text, _ in canvas.texts) == sorted([*atoms, *signs, *options, *"ABCD"])
        boxes = [box for name, box in canvas.places.items() if not name.startswith("first_")]
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_every_sum_in_the_working_is_right():
    for task_id in (BALANCED, MISSING, UNBALANCED):
        for question in questions(task_id, 10):
            sums = re.findall(r"(\d+ × \d+(?: \+ \d+ × \d+)*) = (\d+)", " ".join(question.solution.steps))
            assert sums
            for terms, total in sums:
                assert sum(int(a) * int(b) for a, b in re.findall(r"(\d+) × (\d+)", terms)) == int(total)


def test_the_shown_coefficients_do_not_give_the_missing_one_away():
    seen = defaultdict(Counter)
    for question in questions(MISSING, 600, "train"):
        seen[question.state.numbers][question.solution.answer] += 1
    held_out = list(questions(MISSING, 200, "test"))
    right = sum(q.solution.answer in dict(seen[q.state.numbers].most_common(1)) for q in held_out)
    assert right / len(held_out) < 0.45
