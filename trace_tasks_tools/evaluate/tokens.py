"""Token counts, under the names that servers and harnesses give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from .entries import whole_number
from .replies import Reply

NAMES = {
    "prompt_tokens": ("prompt_tokens", "input_tokens"),
    "completion_tokens": ("completion_tokens", "output_tokens"),
    "reasoning_tokens": ("reasoning_tokens",),
}
_HOLDERS = ("usage", "completion_tokens_details", "output_tokens_details")
_NAMED_NUMBER = re.compile(r"""(\w{1,40})["']?\s?[:=]\s?(\d+)""")

Failure = TypeVar("Failure")


def token_counts(fields: Mapping[str, Any]) -> dict[str, int]:
    """The counts in a completion or in a file's entry: under `usage`, or in fields of their own."""
    found = {name: count for name, value in _flattened(fields) if (count := whole_number(value)) is not None}
    counts = {}
    for name, spellings in NAMES.items():
        if given := [found[spelling] for spelling in spellings if spelling in found]:
            counts[name] = given[0]
    return counts


def _flattened(fields: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if name in _HOLDERS and isinstance(value, Mapping):
            yield from _flattened(value)
        elif name in _HOLDERS and isinstance(value, str):  # an object in a cell of a table
            yield from _NAMED_NUMBER.findall(value)
        elif name.endswith("_tokens"):
            yield name.rpartition(".")[2], value  # pandas flattens an object to `usage.prompt_tokens`


def sharing(counts: Mapping[str, int], outcomes: Sequence[Reply | Failure]) -> list[Reply | Failure]:
    """The outcomes of one request, with its counts shared among the replies so that they add up.

    The prompt was read once, so the first reply has all of it. The rest goes by the length of each reply.
    """
    replies = {place: reply for place, reply in enumerate(outcomes) if isinstance(reply, Reply)}
    lengths = [1 + len(reply.text) + len(reply.reasoning) for reply in replies.values()]
    first_alone = [int(number == 0) for number in range(len(replies))]
    shares = {
        name: _split(count, first_alone if name == "prompt_tokens" else lengths) for name, count in counts.items()
    }
    shared = list(outcomes)
    for number, (place, reply) in enumerate(replies.items()):
        own = {name: parts[number] for name, parts in shares.items()}
        shared[place] = replace(reply, usage={**own, **reply.usage})
    return shared


def _split(count: int, weights: Sequence[int]) -> list[int]:
    """Whole numbers that add up to the count, in proportion to the weights."""
    total = sum(weights)
    ends = [count * so_far // total for so_far in accumulate(weights)]
    return [end - start for start, end in pairwise([0, *ends])]
