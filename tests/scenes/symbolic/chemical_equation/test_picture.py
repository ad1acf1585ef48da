"""The equations' atoms, coefficients and options, recovered from the pixels alone and from the description alone."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.ocr import CAPITALS, DIGITS, FAINTEST_INK, read_characters, read_word
from scenes.published import places, solver_of
from scenes.symbolic.chemical_equation.solvers import chips, spelled
from scipy import ndimage

from trace_tasks_core.registry import task_ids
from trace_tasks_core.rows import make_row
from trace_tasks_generators.symbolic.chemical_equation.reactions import bank

TASKS = [task_id for task_id in task_ids() if task_id.startswith("task_symbolic__chemical_equation__")]
SYMBOLS = sorted({atom for formula in {f for each in bank() for f in each.formulas} for atom in spelled(formula)})

CARD_RIM, CARD_MARGIN = 8, 10


class Seen(NamedTuple):
    """The atoms on each card, its coefficient (None for a ? box), and each option's numbers by letter."""

    cards: list
    reactant_count: int
    coefficients: list
    options: dict


def published(trace):
    """What the trace says that the picture holds."""
    if metadata := trace.get("chemical_equation_metadata"):
        reactants, products = metadata["reaction"]["reactants"], metadata["reaction"]["products"]
        cards = [Counter(spelled(formula)) for formula in reactants + products]
        options = {option["label"]: option["coefficients"] for option in metadata["options"]}
        return Seen(cards, len(reactants), [None] * len(cards), options)
    reaction = trace["reaction"]
    atoms = map(chips, trace["cards"]) if "cards" in trace else map(spelled, reaction["formulas"])
    shown = [None if term == trace.get("hidden_term") else n for term, n in enumerate(reaction["coefficients"])]
    return Seen(list(map(Counter, atoms)), reaction["reactant_count"], shown, {})


def inked(image, box):
    """Where the box differs from its first pixel."""
    pixels = np.asarray(image.crop([round(edge) for edge in box]), int)
    return np.abs(pixels - pixels[0, 0]).sum(axis=2) > FAINTEST_INK


def chips_on(image, card):
    """The middle of each closed outline on a card, and their spacing: a card is its rows of chips and a margin."""
    left, top = card[0] + CARD_RIM, card[1] + CARD_RIM
    filled = ndimage.binary_fill_holes(inked(image, (left, top, card[2] - CARD_RIM, card[3] - CARD_RIM)))
    found, _ = ndimage.label(ndimage.minimum_filter(filled, 7, mode="constant"))  # hexagons touch at their tips
    middles = [(left + (x.start + x.stop) / 2, top + (y.start + y.stop) / 2) for y, x in ndimage.find_objects(found)]
    rows = 1 + sum(lower - upper > CARD_RIM for upper, lower in pairwise(sorted(y for _, y in middles)))
    return middles, (card[3] - card[1] - 2 * CARD_MARGIN) / rows


def atoms_on(image, card, font):
    middles, pitch = chips_on(image, card)
    across, down = 0.39 * pitch, 0.33 * pitch
    return Counter(read_word(image, (x - across, y - down, x + across, y + down), font, SYMBOLS) for x, y in middles)


def term_at(image, card, slot, font):
    """The coefficient in the slot to the left of a card, and whether an arrow stands to the left of that."""
    middle, right = (card[1] + card[3]) / 2, card[0] - 6
    box = (right - slot - 2, middle - slot / 2, right + 2, middle + slot / 2)
    text = read_word(image, box, font, ["?", *map(str, range(1, 31))])
    # A plus sign lies within one slot's width, and an arrow's shaft runs on into a second.
    shaft = inked(image, (right - 1.95 * slot, middle - 20, right - 1.85 * slot, middle + 1))[-1]
    return None if text == "?" else int(text), shaft.all()


def seen_in_pixels(row):
    image, font, placed = row["image"], row["execution_trace"]["font"], places(row)
    cards = row["render_map"].get("molecule_bboxes_px") or [placed[name] for name in placed if "molecule" in name]
    cards = sorted(cards, key=lambda card: (card[1] + card[3], card[0]))
    _, pitch = chips_on(image, cards[0])
    slot = max(42, pitch - 8)
    coefficients, arrows = zip(*(term_at(image, card, slot, font) for card in cards), strict=True)
    options = {}
    for x0, y0, x1, y1 in (box for name, box in placed.items() if name.startswith("option_")):
        letter = read_characters(image, (x0 + 16, (y0 + y1) / 2 - 12, x0 + 40, (y0 + y1) / 2 + 12), font, CAPITALS[:4])
        numbers = read_characters(image, (x0 + 47, y0 + 6, x1 - 4, y1 - 6), font, DIGITS + ",")
        options[letter] = list(map(int, numbers.split(",")))
    return Seen([atoms_on(image, card, font) for card in cards], arrows.index(True, 1), list(coefficients), options)


@pytest.mark.parametrize("task_id", TASKS)
def test_the_state_reads_back_from_the_pixels(task_id):
    for row in map(make_row, questions(task_id, 5)):
        assert seen_in_pixels(row) == published(row["execution_trace"]), row["id"]


def test_a_chip_that_is_painted_over_is_missed():
    (row,) = map(make_row, questions("task_symbolic__chemical_equation__unbalanced_element", 1))
    x0, y0, x1, y1 = map(round, places(row)[f"first_{row['answer_gt']['value']}"])
    row["image"].paste(row["image"].getpixel((x0 - 2, y0 - 2)), (x0 - 2, y0 - 2, x1 + 2, y1 + 2))
    seen, drawn = seen_in_pixels(row).cards, published(row["execution_trace"]).cards
    assert sum(drawn, Counter()) - sum(seen, Counter()) == {row["answer_gt"]["value"]: 1}


def seen_in_words(description):
    terms = re.findall(r"^(?:A \? box|The coefficient (\d+)), then a card with (.+)\.$", description, re.MULTILINE)
    cards = [Counter({atom: int(n) for n, atom in re.findall(r"(\d+) (\w+) chips?", held)}) for _, held in terms]
    before_arrow = description.partition("After the arrow")[0]
    options = re.findall(r'Option (\w) reads "(.+)"', description)
    return Seen(
        cards,
        before_arrow.count("a card"),
        [int(number) if number else None for number, _ in terms],
        {letter: list(map(int, numbers.split(","))) for letter, numbers in options},
    )


def as_trace(seen):
    """What any of the scene's solvers reads."""
    formulas, left = ["".join(card.elements()) for card in seen.cards], seen.reactant_count
    return {
        "chemical_equation_metadata": {
            "reaction": {"reactants": formulas[:left], "products": formulas[left:]},
            "options": [{"label": letter, "coefficients": numbers} for letter, numbers in seen.options.items()],
        },
        "reaction": {"formulas": formulas, "reactant_count": left, "coefficients": seen.coefficients},
        "hidden_term": seen.coefficients.index(None) if None in seen.coefficients else None,
        "cards": [{"elements": list(card), "counts": list(card.values())} for card in seen.cards],
    }


@pytest.mark.parametrize("task_id", TASKS)
def test_the_description_alone_is_enough_to_solve_the_task(task_id):
    for question in questions(task_id, 20):
        seen = seen_in_words(question.task.in_words(question.state))
        assert seen == published(trace_of(question))
        answer, _ = solver_of(task_id)(as_trace(seen), question.query)
        assert answer == question.solution.answer
