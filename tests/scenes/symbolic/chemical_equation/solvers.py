"""Atoms counted by writing every molecule out, one symbol for each atom."""

import re
from collections import Counter
from itertools import chain


def spelled(formula):
    """`Ca(OH)2` as Ca, O, H, O, H."""
    formula = re.sub(r"\((\w+)\)(\d+)", lambda group: group[1] * int(group[2]), formula)
    return [symbol for symbol, count in re.findall(r"([A-Z][a-z]?)(\d*)", formula) for _ in range(int(count or 1))]


def uneven(molecules, reactant_count, coefficients):
    """The elements that do not balance, given each molecule's atoms."""
    terms = [atoms * coefficient for atoms, coefficient in zip(molecules, coefficients, strict=True)]
    left, right = (Counter(chain(*side)) for side in (terms[:reactant_count], terms[reactant_count:]))
    return sorted((left - right) + (right - left))


def balanced_option_label(trace, query):
    metadata = trace["chemical_equation_metadata"]
    reactants, products = metadata["reaction"]["reactants"], metadata["reaction"]["products"]
    molecules = [spelled(formula) for formula in reactants + products]
    (label,) = [o["label"] for o in metadata["options"] if not uneven(molecules, len(reactants), o["coefficients"])]
    return label, f"option_{label}"


def missing_coefficient(trace, query):
    reaction, term = trace["reaction"], trace["hidden_term"]
    molecules, known = [spelled(formula) for formula in reaction["formulas"]], reaction["coefficients"]
    tries = {value: [*known[:term], value, *known[term + 1 :]] for value in range(1, 20)}
    (value,) = [value for value, tried in tries.items() if not uneven(molecules, reaction["reactant_count"], tried)]
    return value, {"missing_coefficient": f"slot_{term}", "molecule": f"molecule_{term}"}


def chips(card):
    return [element for element, count in zip(card["elements"], card["counts"], strict=True) for _ in range(count)]


def unbalanced_element(trace, query):
    molecules, reaction = [chips(card) for card in trace["cards"]], trace["reaction"]
    (element,) = uneven(molecules, reaction["reactant_count"], reaction["coefficients"])
    return element, [f"molecule_{term}" for term, atoms in enumerate(molecules) if element in atoms]


def atom_count(trace, query):
    found = [f"chip_{at}" for at, element in enumerate(chips(trace["card"])) if element == trace["element"]]
    return len(found), found


def balanced_option_label_places(render_map):
    return {f"option_{letter}": box for letter, box in render_map["option_bboxes_px"].items()}
