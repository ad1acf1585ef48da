"""Letters, numbers and times: the answer types whose values can be picked out of a sentence."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from ..answers import LETTERS
from .values import DENIAL, NOTHING, AnswerKey, Reading


class _Token(AnswerKey):
    """A type whose values can be told from the words around them, so that a second value shows as a hedge."""

    token: re.Pattern[str]
    hedge: re.Pattern[str]
    spoiler = DENIAL

    @abstractmethod
    def _normalised(self, found: re.Match[str]) -> str | None: ...

    def _expect(self, truth: str) -> None:
        found = self.token.fullmatch(truth)
        if not found or (expected := self._normalised(found)) is None:
            raise ValueError(f"its answer {truth!r:.40} does not suit its type")
        self.expected = expected

    def _read_text(self, text: str) -> Reading:
        if whole := self.token.fullmatch(text):
            value = self._normalised(whole)
            return NOTHING if value is None else Reading(value, plain=True, leads=True)
        found = [(match.start(), value) for match in self.token.finditer(text) if (value := self._normalised(match))]
        leads = bool(found) and not text[: found[0][0]].strip("([\"'$* ")
        if self.hedge.search(text) or len({value for _, value in found}) > 1:
            return Reading(hedged=True, leads=leads or not found)
        return Reading(found[0][1], leads=leads) if found and not self.spoiler.search(text) else NOTHING


class LetterKey(_Token):
    # "A" before an ordinary word is the article, "I" the pronoun, a letter beside "+" a term of a formula,
    # and "the C" a thing in the picture.
    token = re.compile(
        r"(?i:(?:option|choice|letter) [(\[]?([a-z])\b[)\]]?)|^\(?([a-z])(?:$|\)|[.:] )"
        r"|(?<![\w'.])(?<!\+ )(?![AI] (?!(?:is|or|and|shows|matches|has)\b)[a-z\d])"
        r"(?!(?<=[Tt]he )[A-Z] (?!option|choice|card|clock|one))([A-Z])(?![\w]|'\w|\.M\b|-[a-z]| ?[+×^→])"
    )
    hedge = re.compile(
        r"^[A-H]{2,8}$|(?i:(?<![\w'])[a-z][)\]\"']?(?: or | and |, ?| ?/ ?)[(\[\"']?[a-z](?![\w']| (?!or|and)\w))"
    )

    def __init__(self, truth: str, choices: Sequence[str]) -> None:
        self.choices = tuple(choices or LETTERS)
        self._expect(truth)
        if self.expected not in self.choices:
            raise ValueError(f"its answer {truth!r} is not among its choices")

    def _normalised(self, found: re.Match[str]) -> str | None:
        letter = (found[1] or found[2] or found[3]).upper()
        return letter if letter in self.choices or found[0] == found.string else None


_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_WORD = "|".join(_NUMBER_WORDS)


class NumberKey(_Token):
    token = re.compile(
        r"(?<![\w.^])(?P<sign>[-+] ?|minus |negative )?[$€£]?"
        r"(?P<digits>(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d++|(?=\.\d))(?:\.\d++)?+(?:e[-+]?\d++)?+)"
        r"(?: ?/ ?(?P<under>\d++))?"
        rf"|(?:^|(?<=\bis )|(?<=\bare ))(?P<word>{_WORD})\b(?!-| of\b)",
        re.IGNORECASE,
    )
    hedge = re.compile(
        rf"\bor (?:maybe )?(?:more|less|fewer|so|{_WORD})\b|\b(?:{_WORD}) or\b|\d\+|±|\d\.\.+\d", re.IGNORECASE
    )
    spoiler = re.compile(
        rf"{DENIAL.pattern}|\b(?:hundred|thousand|[mb]illion|dozen|squared|cubed|half|sqrt|root|pi)\b|[<>≤≥≠√π¼-¾⅐-⅞]"
        r"|\d(?:[²³^]|[km]?\.\d+\.\d|k\b|pi\b|[xe][\d-])|\b(?:than|at least|at most|up to) \W?\d",
        re.IGNORECASE,
    )

    def __init__(self, truth: str, as_fraction: bool) -> None:
        self.as_fraction = as_fraction
        self._expect(truth)

    def _normalised(self, found: re.Match[str]) -> str | None:
        if found["word"]:
            word = found["word"].lower()
            return str(_NUMBER_WORDS.index(word)) if word in _NUMBER_WORDS else None
        digits, under = found["digits"].replace(",", "").lower(), found["under"] or "1"
        if len(digits + under) > 60 or len(digits.partition("e")[2]) > 3 or not int(under):
            return None
        value = int(digits) if digits.isdigit() and under == "1" else Fraction(digits) / int(under)
        if found["sign"] and found["sign"][0] != "+":
            value = -value
        if value.denominator == 1 or self.as_fraction:
            return str(value)
        return repr(float(value)) if Fraction(repr(float(value))) == value else str(value)


class TimeKey(_Token):
    token = re.compile(
        r"(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d))?(?!:?\d)| o'clock|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b)?", re.IGNORECASE
    )
    hedge = re.compile(r"\bor (?:so|later|earlier|\d)", re.IGNORECASE)

    def __init__(self, truth: str) -> None:
        self.with_seconds = truth.count(":") == 2
        # A dial does not show a.m. or p.m., so they count only where the truth is plainly on the 24-hour clock.
        self.whole_day = not "01" <= truth.partition(":")[0].zfill(2) <= "12"
        self._expect(truth)

    def _normalised(self, found: re.Match[str]) -> str:
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if found[4] and self.whole_day and hour <= 12:
            hour = hour % 12 + (12 if found[4] in "pP" else 0)
        return f"{hour:02}:{minute:02}" + (f":{second:02}" if second or self.with_seconds else "")
