"""What every answer type shares. A `Reader` never sees the truth; an `AnswerKey` compares what was read with it."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from .literals import Bare
from .marks import TAGGED_BOX

MAX_VALUE_CHARS = 1000


class Reading(NamedTuple):
    """What a piece of text says, normalised.

    It `leads` if it gives an answer and is no mere remark, and is `plain` if it holds the value alone. A label also
    has its text `in_full`, since a true label may have a noun or brackets of its own, as "Row 3" has.
    """

    value: str | None = None
    hedged: bool = False
    plain: bool = False
    leads: bool = False
    in_full: str | None = None

    @property
    def firm(self) -> bool:
        """Whether it is one answer."""
        return self.leads and not self.hedged


NOTHING = Reading()
HEDGE = Reading(hedged=True, leads=True)

SIGNS = str.maketrans("−–‐‑‒－﹣“”‘’：⁄", "-------\"\"'':/")
DENIAL = re.compile(r"\b(?:not|cannot|neither|unable|unknown|unclear|except)\b|n't\b", re.IGNORECASE)
REMARK = re.compile(
    r"(?:i|it|this|that|there|let|if|suppose|assume|as|in|on|to|based|shown|given|above|below|found|obtained)\b "
    r"|(?:correct|wrong|above|below|final|unique|consistent|valid|clear|obvious)$",
    re.IGNORECASE,
)
KINDS = "series|slice|bar|row|column|cell|node|state|shape|icon|colou?r|direction|team|branch|region|landmark|line"
NOUNS = (
    f"{KINDS}|option|choice|letter|label|card|clock|equation|figure|panel|square|vertex|point|junction|element|item"
    "|word|year|edge|exit|gap|tray|cube|view|grid|net|spinner|tile|polygon|stack|display|candidate|gear|diagram"
    "|house|string|period"
)

_LATEX_FRACTION = re.compile(r"\\[dtc]?frac\s?(?:\{([^{}]*)\}|(\d))\s?(?:\{([^{}]*)\}|(\d))")
_LATEX_WRAPPER = re.compile(r"\\(?:text|math|bold|boxed|ce)[a-z]*\s?\{([^{}]*)\}|\{([-,:])\}")
_LATEX_SIGNS = {
    "approx": "≈", "pm": "±", "to": "→", "rightarrow": "→", "Rightarrow": "→", "longrightarrow": "→", "Omega": "Ω",
    "mu": "μ", "degree": "°", "quad": " ", "displaystyle": "", "bf": "", "left": "", "right": "",
}  # fmt: skip
_LATEX_SIGN = re.compile(rf"\\({'|'.join(_LATEX_SIGNS)})(?![a-z])")
_LATEX_SPACE = re.compile(r"\\[ ,:;](?!(?<=\d\\,)\d{3}\b)|(?<=\w)~")
_MATHS = re.compile(r"\$++([^$]++)\$++(?!\d)")
_MARKUP = re.compile(r"\*\*|`|\\[()\[\],;! ]|\\(?=[%$])|\^\{?\\circ\}?|[✅✓✔🎉🎯👉➡⭐✨\ufe0f]")
_TAG = re.compile(r"</?\w+>|<\|\w+\|>")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LEAD_IN = re.compile(
    r"(?:(?:probably|(?:most )?likely|clearly|indeed|therefore|thus|simply"
    r"|exactly|approximately|about|at|equal to|only|a total of|due|to the|USD),? |~ ?)*",
    re.IGNORECASE,
)
_OPENERS = dict(zip("\"')]}*_$", "\"'([{*_$", strict=True))
_GUESS = re.compile(r"\((?:or )?(?:maybe|possibly|perhaps|negative\))", re.IGNORECASE)
NULLS = {"null", "None", "NaN", "nan", "undefined"}


def _fraction(found: re.Match[str]) -> str:
    """With a space before it, so that the whole part of a mixed number stays apart."""
    parts = (found[1] or found[2] or "", found[3] or found[4] or "")
    return " " + "/".join(part if re.fullmatch(r" *-?[\d.]+ *", part) else f"({part})" for part in parts)


def unformatted(text: str) -> str:
    """Text without Markdown, LaTeX, tags or typographic signs."""
    text = _VULGAR_FRACTION.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), text).translate(SIGNS)
    if "\\" in text or "{" in text:
        text = _LATEX_WRAPPER.sub(r"\1\2", _LATEX_FRACTION.sub(_fraction, _LATEX_WRAPPER.sub(r"\1\2", text)))
        text = _LATEX_SPACE.sub(" ", _LATEX_SIGN.sub(lambda found: _LATEX_SIGNS[found[1]], text))
    return _MARKUP.sub("", _TAG.sub(" ", TAGGED_BOX.sub(" ", _MATHS.sub(r"\1", text))))


def tidy(text: str) -> str:
    """Unformatted text without runs of spaces, or outer quotes, brackets and punctuation."""
    if text.isascii() and text.isalnum():
        return text
    text = " ".join(unformatted(text).split())
    while True:
        inner = text.rstrip(" .,;:!?。").lstrip(" ,;:")
        closer = inner[-1:]
        opener = _OPENERS.get(closer)
        if len(inner) > 2 and inner[0] == opener and closer not in inner[1:-1]:
            inner = inner[1:-1]
        elif opener and closer != "'" and opener not in inner.rstrip(closer):  # it opened before the statement
            inner = inner.rstrip(closer)
        if inner in (text, ""):
            return text
        text = inner


def without_lead_in(text: str) -> str:
    """Text without the adverbs that may stand before a value."""
    return _LEAD_IN.sub("", text, count=1)


class Reader(ABC):
    """Reads a stated answer of one type. It is made from what the prompt tells the model, and from nothing else."""

    open_text: ClassVar[bool] = False
    """Whether any words could be a value."""

    def read(self, stated: Any) -> Reading:
        """The reading of a piece of text or of a parsed literal."""
        if isinstance(stated, list):
            return self._read_list(stated)
        if not isinstance(stated, str) or len(stated) > MAX_VALUE_CHARS or not (text := tidy(stated)):
            return NOTHING
        reading = HEDGE if _GUESS.search(text) else self._read_text(text)
        if isinstance(stated, Bare) and stated in NULLS:
            return reading._replace(leads=False)
        return reading

    def _read_list(self, stated: list[Any]) -> Reading:
        if len(stated) == 1:
            return self.read(stated[0])._replace(plain=False)
        return HEDGE if stated else NOTHING

    @abstractmethod
    def _read_text(self, text: str) -> Reading: ...


@dataclass
class AnswerKey:
    """One row's true answer, normalised as `expected` by the `reader` that also reads its replies."""

    reader: Reader
    expected: str

    def __init__(self, reader: Reader, truth: Any) -> None:
        reading = reader.read(truth)
        if not reading.plain or reading.value is None:
            raise ValueError(f"its answer {truth!r:.40} is empty or does not suit its type")
        self.reader, self.expected = reader, reading.in_full or reading.value

    @property
    def open_text(self) -> bool:
        """The reader's."""
        return self.reader.open_text

    def read(self, stated: Any) -> Reading:
        """The reader's reading."""
        return self.reader.read(stated)

    def resized(self, size: tuple[int, int]) -> "AnswerKey":
        """The key for a model that saw the picture at this size."""
        return self

    def support(self, votes: Mapping[str, int]) -> Mapping[str, int]:
        """How many replies agree with each answer, given how many spell it. What is true has no say in that."""
        return votes

    def accepts(self, reading: Reading) -> bool:
        """Whether a reading is the true answer."""
        return self.expected in (reading.value, reading.in_full)
