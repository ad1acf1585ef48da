"""What an HTTP error says of the run: whether the key, the URL or the model may be wrong, or only this row failed.

The wording alone rarely proves it. Most errors are therefore only suspected, and the next rows decide.
"""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass

from ..report.runs import RunError
from .fields import refuses
from .replies import Refused, RequestFailed

BAD_REQUEST = (400, 422)

_MODERATED = re.compile(
    r"moderat|flagged|content.?(filter|polic|management)|usage polic|safety|guardrail|inappropriate", re.IGNORECASE
)
_BAD_KEY = re.compile(r"invalid.(x-)?api.key|incorrect api key|api.key.(is )?(not valid|invalid)", re.IGNORECASE)
# Servers disagree on the status for a wrong model, and some answer 400, 403 or 500.
_NO_SUCH_MODEL = re.compile(r"model_not_found|not a valid model id|is pinned to", re.IGNORECASE)
_MODEL = re.compile(r"model|deployment", re.IGNORECASE)
_ABSENT = re.compile(r"not.?found|not exist|invalid model|unknown|no such|not a valid|access to", re.IGNORECASE)


def moderated(message: str) -> bool:
    """Whether the server objects to what this row shows or says."""
    return bool(_MODERATED.search(message))


@dataclass(frozen=True)
class Target:
    """What the user gave, for advice that names it."""

    address: str
    model: str
    key_variable: str
    has_key: bool

    @property
    def url_advice(self) -> str:
        """For a response that no chat server would give."""
        return f"Check that --base-url ({self.address}) is the API's whole base, which usually ends in /v1."

    def refusal(self, status: int, message: str, sent: Collection[str]) -> Exception:
        """The error for a response with this status, to a request with the fields `sent`."""
        said, stated = f"HTTP {status}: {message}", status < 500 and status != 429
        key = f"The server refused access. {'Check' if self.has_key else 'Put'} the key in {self.key_variable}."
        model = f"The server does not seem to serve the model {self.model!r}. Check --model. {self.url_advice}"
        if status == 401:
            return RunError(f"{said}\n{key}")
        if status == 402 or (status < 500 and "insufficient_quota" in message):
            return RunError(f"{said}\nThe account has no credit left. Add some, and run it again to resume.")
        if _BAD_KEY.search(message):
            return Refused(said, key, certain=stated)
        if _NO_SUCH_MODEL.search(message):
            return Refused(said, model, certain=stated)
        if status == 429 or (moderated(message) and status != 404):
            return RequestFailed(said)
        if status in BAD_REQUEST and (names := [name for name in sent if refuses(message, name)]):
            return Refused(said, _field_advice(names[0]))
        if _MODEL.search(message) and _ABSENT.search(message):
            return Refused(said, model, certain=status == 404)
        if status in (404, 405, 501):
            return Refused(said, f"{self.url_advice} Check --model too.")
        return Refused(said, key) if status == 403 else RequestFailed(said)


def _field_advice(name: str) -> str:
    if name == "n":
        return "The server refuses the field n. Drop it from --extra-body; --samples K asks for each reply alone."
    names = ["max_tokens", name] if name == "max_completion_tokens" else [name]  # the one may stand for the other
    removal = f"--extra-body '{json.dumps(dict.fromkeys(names))}'"
    fix = "Leave out --temperature, or give" if name == "temperature" else "Leave it out with"
    return f"The server refuses the field {name}. {fix} {removal}."
