"""Ties words in the working to placed things, so that a rationale can say where each one is."""

import re
from collections.abc import Callable

# Private-use characters, which no wording holds.
_OPEN, _CLOSE = "\ue000", "\ue001"
_TIE = re.compile(f"{_OPEN}(.*?){_CLOSE}")


def mention(words: object, placed: str) -> str:
    """The words, for use in a step. A grounded rationale follows them with the coordinates of the placed thing."""
    return f"{words}{_OPEN}{placed}{_CLOSE}"


class Step(str):
    """A plain sentence that remembers what it mentions."""

    tied: str


def as_step(text: str) -> str:
    """The text of a step, with its mentions taken out of sight."""
    if _OPEN not in text:
        return text
    step = Step(_TIE.sub("", text))
    step.tied = text
    return step


def mentioned(step: str) -> list[str]:
    """The placed things that a step mentions."""
    return _TIE.findall(step.tied) if isinstance(step, Step) else []


def located(step: str, where: Callable[[str], str]) -> str:
    """The step, with `where(id)` after each mention."""
    return _TIE.sub(lambda tie: f" {where(tie[1])}", step.tied) if isinstance(step, Step) else step
