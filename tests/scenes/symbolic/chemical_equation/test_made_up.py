"""The made-up equations: their molecules, their close options, and the heaps that they are drawn in."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
from samples import questions
from scenes.symbolic.chemical_equation.solvers import spelled, uneven

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of
from trace_tasks_generators.symbolic.chemical_equation.organics import possible
from trace_tasks_generators.symbolic.chemical_equation.scene import Molecule, Shown, draw_shown
from trace_tasks_generators.symbolic.chemical_equation.spots import HEAPS, heap

SCENE = "task_symbolic__chemical_equation__"
VALENCES = {"C": 4, "N": 3, "O": 2, "S": 2, "H": 1, "F": 1, "Cl": 1, "Br": 1}


def can_bond(atoms):
    """Senior's conditions for a connected graph with these degrees and no loop."""
    ends = [VALENCES[atom] for atom in atoms]
    return sum(ends) % 2 == 0 and sum(ends) >= 2 * max(len(ends) - 1, *ends)


@pytest.mark.parametrize(
    "objective", ["balanced_option_label", "missing_coefficient", "unbalanced_element", "atom_count"]
)
def test_every_made_up_molecule_can_be_bonded(objective):
    task = get_task(SCENE + objective)
    for question in questions(task.task_id, 30):
        if question.level > 5 or objective in ("unbalanced_element", "atom_count"):
            assert all(can_bond(card.chips) for card in task.shown(question.state).cards), question.state


def test_impossible_molecules_are_refused():
    assert all(possible(Counter(spelled(formula))) for formula in ("CH4", "CH2O", "C6H6", "C2H5Cl", "C8H10N4O2"))
    assert not any(possible(Counter(spelled(formula))) for formula in ("H4O", "CH2", "CH5", "C2H8", "CH4O4"))


@pytest.mark.parametrize("level", range(6, 11))
def test_two_rivals_upset_one_element_each_and_the_third_keeps_the_total(level):
    for question in questions(SCENE + "balanced_option_label", 5, level=level):
        (formulas, left, _), options = question.state.reaction, question.state.options
        molecules = [spelled(formula) for formula in formulas]
        right, one, other, both = sorted((uneven(molecules, left, option) for option in options), key=len)
        assert (right, len(one), len(other), both) == ([], 1, 1, sorted(one + other))
        unmarked = [["chip"] * len(atoms) for atoms in molecules]
        assert sum(not uneven(unmarked, left, option) for option in options) == 2


def test_the_unbalanced_element_is_on_few_cards():
    shares = [len(q.solution.proof) / len(q.state.cards) for q in questions(SCENE + "unbalanced_element", 30)]
    assert max(shares) <= 2 / 3


@pytest.mark.parametrize("kind", HEAPS)
def test_a_heap_keeps_its_spots_apart(kind):
    for count in (2, 3, 20, 93):
        spots = heap(Stream(count), kind, count)
        assert len(spots) == count
        assert min(dist(*pair) for pair in combinations(spots, 2)) > 0.975


def test_six_of_the_largest_cards_fit_in_the_least_room():
    shown = Shown([Molecule(("C", "H", "N", "O"), (19, 27, 14, 14))] * 6, 3, [1] * 6, arrangement="halves")
    for question in questions(SCENE + "missing_coefficient", 12, level=10):
        look = look_of(question, Outline)
        draw_shown(look.canvas(1120, 896), look, Box(36, 136, 1084, 860), shown)
