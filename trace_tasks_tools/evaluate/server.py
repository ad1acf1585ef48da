"""A model behind an OpenAI-compatible server."""

import os
from base64 import b64encode
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from trace_tasks_core.errors import OptionError, TraceTasksError
from trace_tasks_core.options import one_of
from trace_tasks_core.rows import Row

from ..report.runs import RunError
from ..report.tables import printable
from .completions import only_reply, read_choices
from .fields import Body, Fields
from .refusals import BAD_REQUEST, Target, moderated
from .replies import Refused, Reply, RequestFailed

KEY_VARIABLE = "OPENAI_API_KEY"
DETAILS = ("low", "high", "auto", "original")


class Server:
    """Sends one row as one chat completion.

    `timeout` limits the whole of each attempt. `optional` names the fields of `body` that are left out if the server
    refuses them. With `blind` or `text` no picture is sent, and otherwise `detail` goes with it.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        body: Mapping[str, Any],
        system: str | None = None,
        blind: bool = False,
        timeout: float = 600,
        retries: int = 5,
        key_variable: str | None = None,
        optional: Collection[str] = (),
        text: bool = False,
        detail: str | None = None,
    ) -> None:
        address, self._key = _public_address(base_url), _key(key_variable)
        self._target = Target(address, model, key_variable or KEY_VARIABLE, bool(self._key))
        self._system, self._timeout, self._reached = system, timeout, False
        self._pictured = not (blind or text)
        self._detail = {} if detail is None else {"detail": one_of("--detail", detail, DETAILS)}
        if self._detail and not self._pictured:
            raise OptionError(f"--{'blind' if blind else 'text'} sends no picture, so --detail cannot apply; drop one.")
        if reserved := sorted({"model", "messages", "stream"} & set(body)):
            raise OptionError(f"--extra-body cannot set {reserved[0]!r}, which eval writes itself; remove it.")
        self.fields = Fields(body, optional)
        self.settings = {"model": model, "blind": blind, "system": system, "request": self.fields.body, **self._detail}
        self.samples_per_request = self.fields.n or 1
        try:
            import openai  # noqa: F401

            from .deadline import Client
        except ImportError as error:
            raise TraceTasksError('eval needs the openai client; run pip install ".[eval]" in the checkout.') from error
        self._client = Client(base_url, self._key, timeout, retries)

    def __call__(self, row: Row) -> Reply:
        return only_reply(self.replies(row, range(1)))

    def replies(self, row: Row, samples: range) -> list[Reply | RequestFailed]:
        """The choices of one completion, which may be fewer than the samples."""
        import openai

        messages, body = self._messages(row), self.fields.body
        while True:
            sent = self.fields.for_samples(body, samples)
            try:
                response = self._client.complete(self._target.model, messages, sent)
            except openai.APIStatusError as error:
                self._reached = True
                body = self._after_refusal(body, sent, error.status_code, self._quoted(error.response.text))
                continue
            except openai.APIConnectionError as error:
                raise self._lost(error, isinstance(error, openai.APITimeoutError)) from None
            self._reached = True
            choices = self._choices(response, body, len(samples))
            if not any(isinstance(choice, Reply) for choice in choices) or self.fields.settle(body):
                return choices
            body = self.fields.body

    def _messages(self, row: Row) -> list[Any]:
        content: list[dict[str, Any]] = [{"type": "text", "text": row["prompt"]}]
        if self._pictured:
            url = f"data:image/png;base64,{b64encode(row['image']['bytes']).decode()}"
            content.insert(0, {"type": "image_url", "image_url": {"url": url, **self._detail}})
        system = [{"role": "system", "content": self._system}] if self._system else []
        return [*system, {"role": "user", "content": content}]

    def _choices(self, response: Any, body: Body, wanted: int) -> list[Reply | RequestFailed]:
        try:
            choices = read_choices(response.json(), wanted, body.get("max_completion_tokens", body.get("max_tokens")))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = f"Not a chat completion: {self._quoted(response.text)}"
            is_json = response.text.lstrip().startswith("{")
            raise (RequestFailed(said) if is_json else Refused(said, self._target.url_advice)) from None
        return [self._cleaned(choice) if isinstance(choice, Reply) else choice for choice in choices]

    def _cleaned(self, reply: Reply) -> Reply:
        return replace(reply, text=self._without_key(reply.text), reasoning=self._without_key(reply.reasoning))

    def _after_refusal(self, body: Body, sent: Body, status: int, message: str) -> Body:
        """The fields to ask again with. If no others would help, the refusal is raised."""
        about_fields = status in BAD_REQUEST and not moderated(message)
        if about_fields and (other := self.fields.after_refusal(body, message)) is not None:
            return other
        raise self._target.refusal(status, message, sent) from None

    def _lost(self, error: Exception, timed_out: bool) -> Exception:
        cause = self._quoted(str(error.__cause__ or "") or str(error))
        if not self._reached and type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout"):
            return RunError(f"Cannot reach {self._target.address}: {cause}. Start the server, or check --base-url.")
        if timed_out:
            return RequestFailed(f"No reply within {self._timeout:g} s; raise --timeout for a slow model.")
        return RequestFailed(f"The connection failed: {cause}")

    def _without_key(self, text: str) -> str:
        # A placeholder such as "EMPTY" is no secret, and may be a word of the reply.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _quoted(self, text: str) -> str:
        return printable(" ".join(self._without_key(text).split())[:400])


def _public_address(base_url: str) -> str:
    """The URL without a password or a query, which may hold secrets."""
    try:
        parts = urlsplit(base_url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and base_url.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise OptionError("--base-url must be an http or https URL, such as http://localhost:8000/v1.")
    if parts.path.rstrip("/").endswith("/chat/completions"):
        raise OptionError("--base-url is the base of the API; drop /chat/completions from its end.")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _key(variable: str | None) -> str:
    key = os.environ.get(variable or KEY_VARIABLE, "").strip()
    if variable is not None and not key:
        # The value is not repeated: it may be the key itself, given by mistake.
        raise OptionError(
            "The variable that --api-key-env names is not set; give its name, not the key, and export it."
        )
    if not (key.isascii() and key.isprintable()):
        raise OptionError(
            f"The key in {variable or KEY_VARIABLE} holds a line break or a non-ASCII character; copy it again."
        )
    return key
