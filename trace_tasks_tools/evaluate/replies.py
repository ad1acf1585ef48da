"""What asking a model can bring: a reply, or a failure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

from trace_tasks_core.rows import Row

from ..report.runs import Record


@dataclass(frozen=True)
class Reply:
    """A model's reply, with what the text cannot say.

    `truncated`: it ran out of tokens. `resized`: the (width, height) of the picture that its pixels refer to.
    `usage`: amounts, such as tokens, that the report adds up. `reasoning`: thinking that came apart from the text.
    """

    text: str
    truncated: bool = False
    resized: tuple[int, int] | None = None
    usage: Mapping[str, float] = field(default_factory=dict)
    reasoning: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"A reply must be text, not {type(self.text).__name__}.")
        if not isinstance(self.reasoning, str):
            raise TypeError(f"reasoning must be text, not {type(self.reasoning).__name__}.")
        if self.resized is not None and (len(self.resized) != 2 or not all(1 <= side < 1e6 for side in self.resized)):
            raise ValueError(f"resized must be a (width, height) in pixels, not {self.resized!r}.")

    def answering(self, record: Record) -> Record:
        """The record with this reply in it, as plain JSON values."""
        resized = record.resized if self.resized is None else (int(self.resized[0]), int(self.resized[1]))
        usage = {str(name): float(amount) for name, amount in self.usage.items()}
        record = replace(record, response=self.text, reasoning=self.reasoning)
        return replace(record, truncated=bool(self.truncated), resized=resized, usage=usage)


class RequestFailed(Exception):
    """One request failed. Its message is stored as it is."""


class Refused(RequestFailed):
    """One request failed, and the others may all fail alike. `advice` says what to mend if they do.

    `certain`: the server has said so plainly.
    """

    def __init__(self, message: str, advice: str, *, certain: bool = False) -> None:
        super().__init__(message)
        self.advice, self.certain = advice, certain


Ask = Callable[[Row], Reply]
"""It raises `RunError` if no later request could succeed. Any other exception fails that row alone."""


@runtime_checkable
class Sampler(Protocol):
    """A model that needs a sample's number, or gives several samples in one request. It raises as an `Ask` does."""

    samples_per_request: int

    def replies(self, row: Row, samples: range) -> Sequence[Reply | RequestFailed]:
        """What one request brings: an outcome for each of the first samples, and for one at least."""
