"""One folder for each scene. Its `solvers.py` holds an independent solver for each objective.

A solver takes a row's execution trace (plain data) and its query, and returns the answer and the ids of the proof. It
imports nothing from the generators, works by another method where there is one, and asserts that the answer is unique.
A task with a render map of its own also has `<objective>_places`, which gives the coordinates of those ids from it.

`golden.json`, `questions.jsonl`, `audit.json` and `examples.md` are written by `python tests/records.py`.
"""

import pytest

pytest.register_assert_rewrite("scenes.read_back")
