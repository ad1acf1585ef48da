"""Holds a published row against its scene's independent solver."""

import json
from fractions import Fraction
from importlib import import_module

from trace_tasks_core.annotations import to_pixels
from trace_tasks_core.answers import ABSENT, answer_text
from trace_tasks_core.draw import Box
from trace_tasks_core.registry import id_parts
from trace_tasks_core.scoring import score
from trace_tasks_core.scoring.polygons import holds

# An annotation is in whole pixels, and a render map has four decimals.
_ROUNDING = 0.501
_FRAME_ROUNDING = 1


def solvers_of(task_id):
    domain, scene, _ = id_parts(task_id)
    return import_module(f"scenes.{domain}.{scene}.solvers")


def solver_of(task_id):
    return getattr(solvers_of(task_id), id_parts(task_id)[2])


def places(row):
    """The coordinates of each thing in the row's render map, by id."""
    render_map = row["render_map"]
    if "things" in render_map:
        return {thing["id"]: thing["coords"] for thing in render_map["things"]}
    return getattr(solvers_of(row["task_id"]), f"{id_parts(row['task_id'])[2]}_places")(render_map)


def check_row(row):
    """The row's answer and annotation are what the solver makes of its trace and its render map."""
    answer, proof = solver_of(row["task_id"])(row["execution_trace"], row["query_id"])
    assert _is_answered_by(answer, row), f"{row['id']}: the solver answers {answer!r}"

    kind, items, placed = row["annotation_gt"]["type"], row["annotation_gt"]["items"], places(row)
    if isinstance(proof, dict):
        assert sorted(proof) == sorted(item["role"] for item in items), f"{row['id']}: the solver has other roles"
        names = [proof[item["role"]] for item in items]
    else:
        names = [proof] if isinstance(proof, str) else list(proof)
    assert len(names) == len(items), f"{row['id']}: the solver marks {names}"
    unclaimed = [item["coords"] for item in items]
    for name in names:
        expected = _middle(placed[name]) if kind.startswith("point") else placed[name]
        candidates = unclaimed if kind.endswith("_set") else unclaimed[:1]
        matching = [coords for coords in candidates if _alike(coords, expected)]
        assert matching, f"{row['id']}: the solver marks {name} at {expected}, and the row has {candidates}"
        unclaimed.remove(matching[0])


def is_the_answer(answer, question):
    """Whether a solver's answer is the task's. A set may come in any order, and a plan may be any that works."""
    if question.task.answer_type == "set":
        return sorted(answer) == sorted(question.solution.answer)
    return question.machine.works(answer) if question.machine else answer == question.solution.answer


def _is_answered_by(answer, row):
    stated = row["answer_gt"]
    if stated["type"] == "set":
        return sorted(answer) == sorted(json.loads(stated["value"]))
    if stated["type"] == "plan":
        return score(json.dumps({"answer": list(answer)}), row).answer_correct
    if stated["type"] == "point" and ABSENT not in (answer, stated["value"]):
        return _is_clicked(places(row)[answer], row)
    return _is_written_as(answer, stated)


def _is_clicked(placed, row):
    """Whether the row's point and its region are on a thing: in its box, or about its point."""
    click = to_pixels(json.loads(row["answer_gt"]["value"]), row["coords"], row["width"], row["height"])
    region = json.loads(row["ground_truth"])["answer"]["region"]
    if not holds(region, click):
        return False
    around = Box.around([placed[:2], placed[-2:]]).inset(-_FRAME_ROUNDING)
    return around.holds(Box.at(click, 0)) or Box.around(region).holds(Box.at(_middle(placed), 0))


def _is_written_as(answer, stated):
    if stated["type"] in ("integer", "number"):
        return answer == json.loads(stated["value"])
    if stated["type"] == "fraction":
        return answer == Fraction(stated["value"])
    return answer_text(answer) == stated["value"]


def _middle(coords):
    return [(coords[0] + coords[-2]) / 2, (coords[1] + coords[-1]) / 2]


def _alike(coords, expected):
    return all(abs(given - exact) <= _ROUNDING for given, exact in zip(coords, expected, strict=True))
