"""The project's own terms, in plain words."""

from trace_tasks_core.annotations import split_type

INDEX_TERMS = {
    "Task": "One kind of question about a picture, with endless generated examples.",
    "Scene": "A kind of picture that several tasks share, such as clocks. A domain is a group of scenes.",
    "Level": "How hard an example is. Level 1 is the easiest.",
    "Annotation": "The boxes, points or lines in the picture that prove the answer. A model is asked for them too.",
}

TASK_TERMS = {
    "Twin": "The same question with a slightly changed picture and another answer. Each example below is shown with "
    "its twin: a model that does not look cannot get both right.",
    "Level": INDEX_TERMS["Level"],
    "Annotation": f"{INDEX_TERMS['Annotation']} They are drawn in pink here; the model sees the bare picture.",
}

_ANSWERS = {
    "integer": "a whole number",
    "number": "a number",
    "fraction": "a fraction",
    "time": "a time",
    "option_letter": "an option's letter",
    "string": "a word or label",
    "ordered_list": "a list in order",
    "set": "a list in any order",
    "point": "a point to click",
    "plan": "a plan that works",
}
_SHAPES = {"bbox": ("box", "boxes"), "point": ("point", "points"), "segment": ("line", "lines")}
_CONTAINERS = {"set": "{} in any order", "sequence": "{} in order", "map": "named {}"}


def plain_answer(answer_type: str) -> str:
    """`a whole number`, for `integer`."""
    return _ANSWERS[answer_type]


def plain_annotation(annotation_type: str) -> str:
    """`boxes in any order`, for `bbox_set`."""
    shape, container = split_type(annotation_type)
    one, several = _SHAPES[shape]
    return _CONTAINERS[container].format(several) if container in _CONTAINERS else f"one {one}"
