"""The fields of a request, and what they become for a server that refuses some, as hosted reasoning models do."""

import re
from collections.abc import Callable, Collection, Mapping
from threading import Lock
from typing import Any

Body = dict[str, Any]

_GREEDY = {"temperature": 0, "top_k": 1}
_UNSUPPORTED = re.compile(
    r"unsupported|not.{0,12}(support|allow|permit|accept)|n't (support|allow|accept)|no longer|deprecated|instead"
    r"|unknown|unrecogni[sz]ed|unexpected|extra.(input|field|forbidden)|use\W+max_completion_tokens",
    re.IGNORECASE,
)


def refuses(message: str, name: str) -> bool:
    """Whether a server's complaint is that it does not take this field."""
    named = re.search(rf"\b{re.escape(name)}\b", message, re.IGNORECASE)
    # Servers refuse a temperature in many words. One that names a token limit may only find it too high, or spent.
    return bool(named and (name == "temperature" or _UNSUPPORTED.search(message)))


class Fields:
    """What each request carries beside the model and the messages.

    They may change until the first reply, which settles them: all of a run's replies are asked for alike. `optional`
    names the fields that the user did not choose, which may be left out.
    """

    def __init__(self, asked: Mapping[str, Any], optional: Collection[str] = ()) -> None:
        self.body: Body = {name: value for name, value in asked.items() if value is not None}
        self.n: int | None = self.body.pop("n", None)
        """How many replies a request asks for at most. Like concurrency, it is no setting of the run."""
        self.on_change: Callable[[Body], None] = lambda body: None
        """Called before the first reply is passed on, if that took other fields than were asked for."""
        self._optional, self._settled, self._lock = optional, False, Lock()

    @property
    def greedy(self) -> str | None:
        """The field that leaves a model no choice of words, with its value, if there is one."""
        fields = [f"{name} {value}" for name, value in _GREEDY.items() if self.body.get(name) == value]
        return fields[0] if fields else None

    def after_refusal(self, body: Body, message: str) -> Body | None:
        """The fields to try next after the server complained of `body`, if there are any."""
        with self._lock:
            if self._settled:
                return None if body == self.body else self.body
        others = (self._without(body, name) for name in body if refuses(message, name))
        return next((other for other in others if other is not None), None)

    def settle(self, body: Body) -> bool:
        """Keep the fields that brought a reply. False if another request has settled on others."""
        with self._lock:
            if not self._settled and body != self.body:
                self.on_change(body)
                self.body = body
            self._settled = True
            return body == self.body

    def resume(self, stored: object) -> None:
        """Settle on a stored run's fields, if these could have become them.

        A run that began with one sample keeps its temperature of 0 when it gets more, unless the user chose another.
        """
        if isinstance(stored, dict):
            stored = {name: value for name, value in stored.items() if name != "n"}
        reachable = [self.body]
        if "temperature" in self._optional:
            reachable.append(self.body | {"temperature": 0.0})
        for name in self.body:
            reachable += [other for body in reachable if (other := self._without(body, name)) is not None]
        if stored in reachable:
            self.body, self._settled = reachable[reachable.index(stored)], True

    def for_samples(self, body: Body, samples: range) -> Body:
        """The fields as they are sent for some of a row's samples. One seed for all would give one reply."""
        seed = body.get("seed")
        fixed = type(seed) is int and seed >= 0  # -1 asks some servers for a random one
        own = {"seed": body["seed"] + samples.start} if fixed else {}
        return body | own | ({"n": len(samples)} if self.n else {})

    def _without(self, body: Body, name: str) -> Body | None:
        rest = {other: value for other, value in body.items() if other != name}
        if name == "max_tokens":
            return {"max_completion_tokens": body[name], **rest}
        return rest if name in self._optional else None
