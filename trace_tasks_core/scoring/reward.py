"""Puts the answer and the annotation together into one reward."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any, Literal, get_args

from ..annotations import to_frame, to_pixels
from ..answers import LISTED_TYPES
from ..errors import OptionError, unknown
from ..reply_formats import BOXED, NONE
from .geometry import MAX_MARKS, truth_score
from .ground_truth import GroundTruth, read_ground_truth
from .literals import encodable
from .marks import Mark, is_as_asked, read_marks
from .replies import Final, read_reply

MAX_REPLY_CHARS = 200_000
METRICS = ("reward", "accuracy", "annotation", "format")

Status = Literal["correct", "wrong", "no_answer", "ambiguous", "cut_off", "too_long"]
STATUSES: tuple[Status, ...] = get_args(Status)

_KEYS = {"answer_only": {"answer"}, "answer_and_annotation": {"answer", "annotation"}}


@dataclass(frozen=True, slots=True)
class Score:
    """The result for one reply. `answer` is normalised text; `annotation` is in pixels of the original picture."""

    reward: float
    answer_correct: bool
    annotation_score: float
    format_ok: bool
    status: Status
    answer: str | None = None
    annotation: list[Mark] = field(default_factory=list)

    def metrics(self) -> dict[str, float]:
        """The reward and its parts as numbers, for a trainer's or a harness's logs."""
        parts = (self.reward, self.answer_correct, self.annotation_score, self.format_ok)
        return dict(zip(METRICS, map(float, parts), strict=True))


def score(
    response: str | None,
    row_or_ground_truth: Any,
    *,
    resized: Sequence[int] | None = None,
    truncated: bool = False,
    answer_weight: float = 0.5,
    annotation_weight: float = 0.5,
    additive: bool = False,
    format_weight: float = 0.0,
    strict: bool = False,
) -> Score:
    """Score a reply against a row, or against its `ground_truth` string.

    The reward is `answer * (answer_weight + annotation_weight * annotation)`, with the two weights scaled to add up
    to 1. If `additive`, the annotation is paid beside a wrong answer too. `format_weight` is the share of the reward
    that goes to `format_ok`. `resized` is the `(width, height)` in whose pixels the model answered, and `truncated`
    says that the server stopped the reply at its token limit. If `strict`, only a reply that is `format_ok`, in
    the row's `reply_format`, earns anything.
    """
    truth = read_ground_truth(row_or_ground_truth)
    _check_weights(answer_weight, annotation_weight, format_weight)
    _check_switches(truncated=truncated, additive=additive, strict=strict)
    size = (truth.width, truth.height) if resized is None else _checked_size(resized)
    text = _reply_text(response)
    if len(text) > MAX_REPLY_CHARS:
        return Score(0.0, False, 0.0, False, "too_long")
    final = read_reply(encodable(text), truth.key.reader, truncated, truth.reply_format)
    correct = truth.key.resized(size).accepts(final.reading)
    if not (correct or final.reading.firm):
        status: Status = "cut_off" if final.cut_off else "ambiguous" if final.reading.hedged else "no_answer"
        return Score(0.0, False, 0.0, False, status)

    answer = final.reading.value
    format_ok = _ends_as_asked(final, truth)
    reward, grounding, drawn = float(correct), 0.0, []
    if truth.mode != "answer_only":
        marks = read_marks(final.annotation, truth.annotation_type, truth.coords)
        if marks is None or len(marks) > MAX_MARKS:
            format_ok = False
        else:
            marks = [Mark(role=mark["role"], coords=_in_pixels(mark["coords"], truth, size)) for mark in marks]
            grounding, drawn = _grounding(marks, truth, size), [mark for mark in marks if mark["coords"]]
            roles = [item["role"] for item in truth.items]
            format_ok &= len(drawn) == len(marks) and is_as_asked(final.annotation, truth.annotation_type, roles)
        paid = grounding if correct or additive else 0.0
        reward = (answer_weight * correct + annotation_weight * paid) / (answer_weight + annotation_weight)
    if strict and not format_ok:
        return Score(0.0, False, 0.0, False, "no_answer")
    reward += format_weight * (format_ok - reward)
    return Score(reward, correct, grounding, format_ok, "correct" if correct else "wrong", answer, drawn)


def check_options(options: Mapping[str, Any], own: Iterable[str] = ()) -> None:
    """Refuse keyword arguments that `score` would refuse, before any reply is at hand.

    A mistyped name may have been meant for one of the caller's `own` options.
    """
    defaults = score.__kwdefaults__ or {}
    for name in options:
        if name not in defaults:
            raise unknown("option", name, [*defaults, *own])
    given = defaults | dict(options)
    _check_weights(given["answer_weight"], given["annotation_weight"], given["format_weight"])
    _check_switches(truncated=given["truncated"], additive=given["additive"], strict=given["strict"])
    if given["resized"] is not None:
        _checked_size(given["resized"])


def _ends_as_asked(final: Final, truth: GroundTruth) -> bool:
    if truth.reply_format == NONE:
        return True
    spelled_freely = truth.reply_format == BOXED and truth.answer_type in LISTED_TYPES  # a box has no form for lists
    return (final.reading.plain or spelled_freely) and final.strict_keys == _KEYS[truth.mode]


def _check_switches(**switches: object) -> None:
    for name, value in switches.items():
        if isinstance(value, str):  # "false" from a settings file would count as true
            raise OptionError(f"{name} must be True or False, not {value!r:.40}.")


def _check_weights(answer: float, annotation: float, format_share: float) -> None:
    try:
        valid = answer >= 0 and annotation >= 0 and 0 < answer + annotation < inf and 0 <= format_share <= 1
    except TypeError:
        valid = False
    if not valid:
        raise OptionError(
            f"Cannot score with answer_weight={answer!r}, annotation_weight={annotation!r} and "
            f"format_weight={format_share!r}. The first two are numbers from 0 up, not both 0; the last is from 0 to 1."
        )


def _checked_size(resized: Any) -> tuple[int, int]:
    try:
        width, height = resized
        if 1 <= width < 1e9 and 1 <= height < 1e9:
            return width, height
    except (TypeError, ValueError):
        pass
    raise OptionError(f"resized={resized!r:.60} is not a size; give (width, height) in pixels, such as (448, 336).")


def _reply_text(response: object) -> str:
    if isinstance(response, str):
        return response
    if response is None or isinstance(response, Real):  # pandas reads an empty cell as NaN, and "7" as a number
        return "" if response is None or response != response else str(response)
    raise OptionError(f"Cannot score a {type(response).__name__}; pass the reply's text, then the row.")


def _in_pixels(coords: Sequence[float], truth: GroundTruth, size: tuple[int, int]) -> list[float]:
    width, height = truth.width, truth.height
    if truth.coords != "pixel":
        pixels = to_pixels(coords, truth.coords, width, height)
    elif size != (width, height):
        pixels = [value * (width, height)[axis % 2] / size[axis % 2] for axis, value in enumerate(coords)]
    else:
        return list(coords)
    return [round(value * 1e6) / 1e6 for value in pixels]  # so that an exact conversion comes back exactly


def _grounding(marks: list[Mark], truth: GroundTruth, size: tuple[int, int]) -> float:
    """The better score against the true pixels and against those that whole numbers in the reply's frame can reach."""
    width, height = truth.width, truth.height
    exact = truth_score(marks, truth)
    if exact == 1 or (truth.coords == "pixel" and size == (width, height)):
        return exact
    reachable = []
    for item in truth.items:
        if truth.coords == "pixel":
            whole = [
                round(value * size[axis % 2] / (width, height)[axis % 2]) for axis, value in enumerate(item["coords"])
            ]
        else:
            whole = to_frame(item["coords"], truth.coords, width, height)
        reachable.append(Mark(role=item["role"], coords=_in_pixels(whole, truth, size)))
    return max(exact, truth_score(marks, truth, reachable))
