"""Families of simple blind rules. Each rule is its credit on every row: the chance that it picks the truth."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import permutations

import numpy as np

from trace_tasks_core.answers import LETTERS

from .features import magnitude, parts, prompt_numbers
from .sample import Case, Floats, Sample

Rules = dict[str, Floats]

_MAX_CONSTANTS = 200
_KEYS: dict[str, Callable[[Case], Hashable]] = {
    "the prompt": lambda case: (case.question.query, repr(case.slots)),
    "the prompt and level": lambda case: (case.question.query, case.question.level, repr(case.slots)),
    "the prompt and split": lambda case: (case.question.query, case.split, repr(case.slots)),
    "the prompt, level and split": lambda case: (
        case.question.query,
        case.question.level,
        case.split,
        repr(case.slots),
    ),
    "the prompt and all options": lambda case: (case.question.query, repr(case.slots), *sorted(map(str, case.options))),
}


def picking_highest(sample: Sample, values: Floats) -> Floats:
    """The credit for picking the option with the highest value. Ties share it, and NaN is never picked."""
    values = np.where(np.isnan(values), -np.inf, values)
    best = values == values.max(1, keepdims=True)
    credit = best[np.arange(len(best)), sample.positions] / best.sum(1)
    return np.where(np.isneginf(values).all(1), sample.chance, credit)


def constants(sample: Sample) -> Rules:
    """Always give the same answer."""
    answers = dict.fromkeys(case.answer for case in sample.cases)
    return {f"always {value}": sample.credit(value) for value in list(answers)[:_MAX_CONSTANTS]}


def positions(sample: Sample) -> Rules:
    """Always pick the same place."""
    last = np.array([len(case.options) - 1 for case in sample.cases])
    return constants(sample) | {"always the last": (sample.positions == last) * 1.0}


def extremes(sample: Sample, features: Mapping[str, Floats]) -> Rules:
    """Pick the option that stands out in one feature, or that has a given rank."""
    rules = {}
    for name, values in features.items():
        rules[f"highest {name}"] = picking_highest(sample, values)
        rules[f"lowest {name}"] = picking_highest(sample, -values)
        if name.startswith("rank"):
            for rank in range(1, values.shape[1] - 1):
                rules[f"{name} {rank + 1}"] = picking_highest(sample, -abs(values - rank))
    return rules


def copies(sample: Sample) -> Rules:
    """Answer with something that the prompt says, or that is one step of arithmetic from it."""
    rules: Rules = defaultdict(sample.chance.copy)
    for row, case in enumerate(sample.cases):
        rules["the format example"][row] = case.accepts(case.example)
        shown = [str(option) for option in case.options] if sample.has_options else [case.answer]
        truth = shown[LETTERS.index(case.answer)] if sample.has_options else case.answer
        for name, slot in case.slots.items():
            rules[f"{{{name}}} as written"][row] = str(slot) == truth or case.accepts(str(slot))
            if len(items := str(slot).replace(" and ", ", ").replace(" or ", ", ").split(", ")) > 1:
                for at, item in enumerate(items[:8]):
                    rules[f"item {at + 1} of {{{name}}}"][row] = parts(item) == parts(truth)
        values, right = [magnitude(text) for text in shown], magnitude(truth)
        for name, guess in _arithmetic(prompt_numbers(case)).items():
            if case.question.tolerance:
                rules[name][row] = case.accepts(str(guess))
            elif guess in values or not sample.has_options:
                rules[name][row] = (guess == right) / max(1, values.count(guess))
    return dict(rules)


def _arithmetic(numbers: Mapping[str, float]) -> dict[str, float]:
    guesses = {f"{name} {step:+}": number + step for name, number in numbers.items() for step in (-2, -1, 0, 1, 2)}
    for name, number in numbers.items():
        guesses |= {f"2 × {name}": 2 * number, f"half of {name}": number // 2}
    for (first, a), (second, b) in permutations(numbers.items(), 2):
        guesses |= {f"{first} - {second}": a - b, f"{first} + {second}": a + b, f"{first} × {second}": a * b}
    return guesses


def favourites(sample: Sample) -> Rules:
    """Pick the option whose content has been right most often."""
    return {"the option that is usually right": _recall_options(sample, [None] * len(sample.cases))}


def memories(sample: Sample) -> Rules:
    """Look up what was right in earlier rows that looked the same."""
    cases = sample.cases
    keys = {name: [key(case) for case in cases] for name, key in _KEYS.items()}
    names = list(dict.fromkeys(name for case in cases for name in case.slots))
    for name in names if len(names) > 1 else ():
        keys[f"{{{name}}}"] = [(case.question.query, str(case.slots.get(name))) for case in cases]
    rules = {f"the answer that went with {name}": _recall_answers(sample, keys[name]) for name in keys}
    if sample.has_options:
        keys["this split"] = [case.split for case in cases]
        keys["this level and split"] = [(case.question.level, case.split) for case in cases]
        rules |= {f"the option that was right for {name}": _recall_options(sample, keys[name]) for name in keys}
    return rules


def _recall_answers(sample: Sample, keys: Sequence[Hashable]) -> Floats:
    credit = sample.chance.copy()
    seen: dict[Hashable, Counter[str]] = defaultdict(Counter)
    commonest: dict[Hashable, str] = {}
    for row, (key, case) in enumerate(zip(keys, sample.cases, strict=True)):
        if key in commonest:
            credit[row] = case.accepts(commonest[key])
        counts = seen[key]
        counts[case.answer] += 1
        if counts[case.answer] >= counts[commonest.get(key, case.answer)]:
            commonest[key] = case.answer
    return credit


def _recall_options(sample: Sample, keys: Sequence[Hashable]) -> Floats:
    credit = []
    # Times right, and times right that chance predicts. Both start at 1, so a new option ranks as an average one.
    seen: dict[Hashable, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [1.0, 1.0]))
    for key, texts, truth in zip(keys, sample.option_texts, sample.positions.tolist(), strict=True):
        known = seen[key]
        records = [known[text] for text in texts]
        odds = [right / expected for right, expected in records]
        credit.append(1 / odds.count(odds[truth]) if odds[truth] == max(odds) else 0.0)
        records[truth][0] += 1
        for record in records:
            record[1] += 1 / len(texts)
    return np.array(credit)
