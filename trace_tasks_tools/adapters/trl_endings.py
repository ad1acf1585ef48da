"""Tells from a completion's tokens whether TRL cut it at the token limit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Endings:
    """A completion was cut if it has `limit` tokens or more, and the last is none of the `end_tokens`."""

    end_tokens: frozenset[int]
    limit: int = 0

    @classmethod
    def of(cls, trainer: Any) -> "Endings | None":
        """The endings of a GRPO or RLOO trainer, or None if it does not show them."""
        tokenizer = tokenizer_of(trainer)
        settings = getattr(trainer, "args", None)
        generation = getattr(settings, "generation_kwargs", None) or {}
        end_tokens = token_ids(
            getattr(trainer, "eos_token_ids", None),
            getattr(tokenizer, "eos_token_id", None),
            getattr(tokenizer, "pad_token_id", None),
            generation.get("eos_token_id"),
            generation.get("stop_token_ids"),
        )
        if not end_tokens:
            return None
        # Each of these can finish a reply without an end token. Then only its length shows that a reply was cut.
        stops_otherwise = (
            generation.get("stop")
            or generation.get("stop_strings")
            or getattr(trainer, "rollout_func", None)
            or getattr(trainer, "tools", None)
        )
        if not stops_otherwise:
            return cls(end_tokens)
        limit = generation.get("max_new_tokens") or generation.get("max_tokens")
        limit = limit or getattr(settings, "max_completion_length", None)
        return cls(end_tokens, limit) if limit else None

    def is_cut(self, tokens: Sequence[int]) -> bool:
        """Whether the completion with these token ids was cut."""
        return len(tokens) >= max(self.limit, 1) and int(tokens[-1]) not in self.end_tokens


def tokenizer_of(trainer: Any) -> Any:
    """A trainer's tokenizer, which may be inside a processor, or None if it shows none."""
    processor = getattr(trainer, "processing_class", None)
    return getattr(processor, "tokenizer", processor)


def token_ids(*given: int | Iterable[int] | None) -> frozenset[int]:
    """All the ids in settings that may each be one id, several or none."""
    groups = (ids if isinstance(ids, Iterable) else [ids] for ids in given if ids is not None)
    return frozenset(token for group in groups for token in group)
