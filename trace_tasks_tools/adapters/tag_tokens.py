"""A trainer decodes a reply without its special tokens. For some tokenizers, the tags of a reply are among those."""

from collections.abc import Iterable
from typing import Any

MARKUP = ("<think>", "</think>", "<answer>", "</answer>")


def special_ids(tokenizer: Any) -> set[int]:
    """Every special token. A chat model may end its turn with one that is not in `all_special_ids`."""
    added = tokenizer.added_tokens_decoder
    return {*tokenizer.all_special_ids, *(token for token in added if added[token].special)}


def special_tags(tokenizer: Any) -> dict[str, int]:
    """The tags that are special tokens, each with its id."""
    special, added = special_ids(tokenizer), tokenizer.added_tokens_decoder
    return {added[token].content: token for token in added if token in special and added[token].content in MARKUP}


class KeepsTags:
    """Stands in for a tokenizer that is only used to decode."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._dropped = special_ids(tokenizer) - set(special_tags(tokenizer).values())

    def decode(self, tokens: Iterable[Any], skip_special_tokens: bool) -> str:
        """The text of the tokens, in which a tag never counts as special."""
        dropped = self._dropped if skip_special_tokens else ()
        kept = [token for token in map(int, tokens) if token not in dropped]
        return str(self._tokenizer.decode(kept, skip_special_tokens=False))
