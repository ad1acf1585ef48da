"""Shortcuts that need only the layout: pick the candidate that lies highest, nearest, in the middle, and so on."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from .answers import LETTERS, Answer
from .draw import Box, Canvas, Look, Point, distance
from .draw.outline import Outline
from .draws import tied_best
from .judging import is_offered
from .question import Question


def glances(question: Question, places: Mapping[str, str]) -> dict[str, list[str]]:
    """What each glance answers, if the answer names a placed thing. `places` has the id of each thing by its name."""
    task = question.task
    if task.answer_type not in ("option_letter", "string", "point"):
        return {}
    canvas_type = Outline if task.built_in else Canvas  # another package's drawing may read its own pixels
    # No pin reaches this look, so that pinning one never changes which questions are turned down.
    canvas = task.draw(question.state, Look(task.scene, question.stream("look"), {}, canvas_type, question.level))
    boxes = {name: Box.around([coords[:2], coords[-2:]]) for name, coords in canvas.placed_coords()}  # type: ignore[list-item]
    if task.answer_type == "point":
        return _clicks(question, boxes, places)
    offered = tuple(question.draws.offered or LETTERS[: len(task.options(question.state))])
    named = places if question.solution.answer in places else _named(question, offered, boxes)
    things = {name: boxes[place] for name, place in named.items() if place in boxes}
    candidates = {name: box for name, box in things.items() if name in offered or not offered}
    if len(candidates) < 2:
        return {}
    asked = [str(value) for value in task.slots(question.state).values()]
    anchors = {name: box for name, box in things.items() if name in asked}
    return _chosen(candidates, anchors)


def _clicks(question: Question, boxes: Mapping[str, Box], places: Mapping[str, str]) -> dict[str, list[str]]:
    """The glances of a point task, which answer with ids."""
    candidates = {place: box for place, box in boxes.items() if is_offered(question, place)}
    asked = {places.get(str(value)) for value in question.task.slots(question.state).values()}
    anchors = {place: box for place, box in boxes.items() if place in asked}
    return _chosen(candidates, anchors) if len(candidates) > 1 else {}


def _named(question: Question, offered: Sequence[Answer], boxes: Mapping[str, Box]) -> dict[str, str]:
    """The id of each thing by its name, judged from how the answer is placed: `K` as `K`, `node_K` or `point_10`."""
    answer, proof = str(question.solution.answer), question.solution.proof
    for place in [*question.proof_names, *boxes]:
        if place == answer or place.endswith(f"_{answer}"):
            kind = place.removesuffix(answer)
            return {other.removeprefix(kind): other for other in boxes if other.startswith(kind)}
    kind = str(proof).rpartition("_")[0]
    numbered = {str(name): f"{kind}_{position}" for position, name in enumerate(offered)}
    return numbered if numbered.get(answer) == proof and boxes.keys() >= set(numbered.values()) else {}


def _middle(boxes: Mapping[str, Box]) -> Point:
    return fmean(box.center[0] for box in boxes.values()), fmean(box.center[1] for box in boxes.values())


def _chosen(candidates: Mapping[str, Box], anchors: Mapping[str, Box]) -> dict[str, list[str]]:
    """Nearest and farthest are measured from the things that the prompt names, or else from the middle."""
    middle = _middle(candidates)
    origin = _middle(anchors) if anchors else middle
    others = {name: box for name, box in candidates.items() if name not in anchors}
    measures = (
        ("lowest", "highest", {name: box.center[1] for name, box in candidates.items()}),
        ("rightmost", "leftmost", {name: box.center[0] for name, box in candidates.items()}),
        ("largest", "smallest", {name: box.width * box.height for name, box in candidates.items()}),
        ("farthest", "nearest", {name: distance(box.center, origin) for name, box in others.items()}),
    )
    chosen = {"middle": tied_best(candidates, (round(distance(b.center, middle)) for b in candidates.values()), -1)}
    for most, least, sizes in measures:
        whole = [round(size) for size in sizes.values()]
        chosen |= {most: tied_best(sizes, whole), least: tied_best(sizes, whole, -1)}
    return chosen
