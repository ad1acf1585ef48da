"""The equations' atoms, coefficients and options, recovered from the pixels alone and from the description alone."""

import re
from collections import Counter
from itertools import chain, combinations, islice
from math import dist
from typing import NamedTuple

import numpy as np
import pytest
from samples import questions, trace_of
from scenes.ocr import CAPITALS, DIGITS, FAINTEST_INK, read_characters, read_word
from scenes.published import places, solver_of
from scenes.symbolic.chemical_equation.solvers import chips, spelled
from scipy import ndimage

from trace_tasks_core import only
from trace_tasks_core.registry import task_ids
from trace_tasks_core.rows import make_row
from trace_tasks_generators.symbolic.chemical_equation.reactions import bank

ATOM_COUNT = "task_symbolic__chemical_equation__atom_count"
TASKS = [each for each in task_ids() if each.startswith("task_symbolic__chemical_equation__") and each != ATOM_COUNT]
SYMBOLS = sorted({atom for formula in {f for each in bank() for f in each.formulas} for atom in spelled(formula)})

CARD_RIM = 8
KEY_HEIGHT, KEY_ENTRY, FAINTEST_BORDER = 40, 76, 10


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


def inked(image, box, faintest=FAINTEST_INK):
    """Where the box differs from its first pixel."""
    pixels = np.asarray(image.crop([round(edge) for edge in box]), int)
    return np.abs(pixels - pixels[0, 0]).sum(axis=2) > faintest


def chips_on(image, card):
    """The middle of each closed outline on a card."""
    left, top = card[0] + CARD_RIM, card[1] + CARD_RIM
    filled = ndimage.binary_fill_holes(inked(image, (left, top, card[2] - CARD_RIM, card[3] - CARD_RIM)))
    found, _ = ndimage.label(ndimage.minimum_filter(filled, 7, mode="constant"))  # hexagons touch at their tips
    return [(left + (x.start + x.stop) / 2, top + (y.start + y.stop) / 2) for y, x in ndimage.find_objects(found)]


def pitch_of(cards):
    return min(dist(*pair) for middles in cards for pair in combinations(middles, 2))


def patch_at(image, middle):
    """The pixels inside a small chip's ring."""
    x, y = map(round, middle)
    return np.asarray(image.crop((x - 5, y - 5, x + 5, y + 5)), int)


def key_of(image, font):
    """What each element's chip looks like. The key is the one card of its height."""
    key = {}
    for card in parts_of(inked(image, (0, 0, image.width, image.height), FAINTEST_BORDER)):
        if card[3] - card[1] == KEY_HEIGHT:
            for left in range(card[0], card[2], KEY_ENTRY):
                y = card[1] + KEY_HEIGHT // 2
                element = read_word(image, (left + 33, y - 14, left + 72, y + 14), font, SYMBOLS)
                key[element] = patch_at(image, (left + 23, y))
    return key


def parts_of(ink):
    return [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(ndimage.label(ink)[0])]


def symbols_at(row, middles, pitch):
    """Chips avoid the monospace font, except in the pictures that were released with it."""
    font = row["execution_trace"]["font"]
    released = row["level"] <= 5 and row["task_id"].endswith(("balanced_option_label", "missing_coefficient"))
    font = "open" if font == "mono" and not released else font
    if "The key" in row["prompt"]:
        key, patches = key_of(row["image"], font), [patch_at(row["image"], middle) for middle in middles]
        return [only(element for element in key if np.abs(key[element] - patch).mean() < 8) for patch in patches]
    across, down = 0.39 * pitch, 0.33 * pitch
    return [read_word(row["image"], (x - across, y - down, x + across, y + down), font, SYMBOLS) for x, y in middles]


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
    middles = [chips_on(image, card) for card in cards]
    pitch = pitch_of(middles)
    slot = max(42, pitch - 8)
    coefficients, arrows = zip(*(term_at(image, card, slot, font) for card in cards), strict=True)
    options = {}
    for x0, y0, x1, y1 in (box for name, box in placed.items() if name.startswith("option_")):
        letter = read_characters(image, (x0 + 16, (y0 + y1) / 2 - 12, x0 + 40, (y0 + y1) / 2 + 12), font, CAPITALS[:4])
        numbers = read_characters(image, (x0 + 47, y0 + 6, x1 - 4, y1 - 6), font, DIGITS + ",")
        options[letter] = list(map(int, numbers.split(",")))
    symbols = iter(symbols_at(row, list(chain(*middles)), pitch))
    atoms = [Counter(islice(symbols, len(each))) for each in middles]
    return Seen(atoms, arrows.index(True, 1), list(coefficients), options)


@pytest.mark.parametrize("task_id", TASKS)
def test_the_state_reads_back_from_the_pixels(task_id):
    for row in map(make_row, questions(task_id, 10)):
        assert seen_in_pixels(row) == published(row["execution_trace"]), row["id"]


def test_a_lone_card_reads_back_from_the_pixels_and_from_its_description():
    for question in questions(ATOM_COUNT, 10):
        row, drawn = make_row(question), Counter(question.state.card.chips)
        xs, ys = zip(*places(row).values(), strict=True)
        pitch = pitch_of([places(row).values()])
        reach = pitch / 2 + 10
        middles = chips_on(row["image"], (min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach))
        assert Counter(symbols_at(row, middles, pitch)) == drawn, row["id"]
        marked = symbols_at(row, [item["coords"] for item in row["annotation_gt"]["items"]], pitch)
        assert marked == [question.state.element] * drawn[question.state.element]
        told = re.findall(r"(\d+) (\w+) chips?", question.task.in_words(question.state))
        assert {element: int(count) for count, element in told} == drawn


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
