"""Small pieces of English for rationales and prompt slots."""

from collections.abc import Iterable


def listing(items: Iterable[object], empty: str = "none") -> str:
    """`A`, `A and B`, `A, B and C`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words) or empty


def counted(count: float, noun: str, plural: str = "") -> str:
    """`1 mark`, `3 marks`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """`1st`, `2nd`, `11th`."""
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
