"""A model behind an OpenAI-compatible server."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from trace_tasks_core.errors import OptionError, TraceTasksError
from trace_tasks_core.rows import Row

from ..report.runs import RunError
from ..report.tables import printable
from .runner import Reply, RequestFailed

KEY_VARIABLE = "OPENAI_API_KEY"

_CONNECT_SECONDS = 10
# Servers disagree on the status for a wrong model or key, and some answer 400 or 500.
_BAD_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|no such) model|not a valid model"
    r"|model.{0,120}(not found|not exist)|is pinned to",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"invalid.api.key|incorrect api key|api.key.(not valid|invalid)", re.IGNORECASE)


class Server:
    """Sends one row as one chat completion. The official client retries, and waits as `Retry-After` asks."""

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
    ) -> None:
        self._where = _public_address(base_url)
        self._variable, self._key = key_variable or KEY_VARIABLE, _key(key_variable)
        self._model, self._system, self._blind, self._timeout, self._reached = model, system, blind, timeout, False
        if reserved := sorted({"model", "messages", "stream"} & set(body)):
            raise OptionError(f"--extra-body cannot set {reserved[0]!r}, which eval writes itself; remove it.")
        self._body = {name: value for name, value in body.items() if value is not None}
        self.settings = {"model": model, "blind": blind, "system": system, "request": self._body}
        try:
            import openai
        except ImportError as error:
            raise TraceTasksError('eval needs the openai client; run pip install ".[eval]" in the checkout.') from error
        self._client = openai.OpenAI(
            base_url=base_url,
            api_key=self._key or "none",  # the client insists on one, and local servers ignore it
            timeout=openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            max_retries=retries,
        )
        self._completions = self._client.chat.completions.with_raw_response

    def __call__(self, row: Row) -> Reply:
        import openai

        try:
            raw = self._completions.create(model=self._model, messages=self._messages(row), extra_body=self._body)
        except openai.APIStatusError as error:
            self._reached = True
            raise self._refusal(error.status_code, error.response.text) from None
        except openai.APIConnectionError as error:
            cause = self._quoted(str(error.__cause__ or error))
            # By name, since releases of the client stand on different HTTP packages.
            if not self._reached and type(error.__cause__).__name__ in ("ConnectError", "ConnectTimeout"):
                raise RunError(f"Cannot reach {self._where}: {cause}. Start the server, or check --base-url.") from None
            if isinstance(error, openai.APITimeoutError):
                raise RequestFailed(f"No reply within {self._timeout:g} s; raise --timeout for a slow model.") from None
            raise RequestFailed(f"The connection failed: {cause}") from None
        self._reached = True
        try:
            return self._reply(raw.http_response.json())
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RequestFailed(f"Not a chat completion: {self._quoted(raw.http_response.text)}") from None

    def _messages(self, row: Row) -> list[Any]:
        content: list[dict[str, Any]] = [{"type": "text", "text": row["prompt"]}]
        if not self._blind:
            url = f"data:image/png;base64,{b64encode(row['image']['bytes']).decode()}"
            content.insert(0, {"type": "image_url", "image_url": {"url": url}})
        system = [{"role": "system", "content": self._system}] if self._system else []
        return [*system, {"role": "user", "content": content}]

    def _reply(self, completion: Any) -> Reply:
        choice = completion["choices"][0]
        if choice.get("finish_reason") in ("error", "abort"):
            raise RequestFailed(f"The server gave up on the reply (finish_reason {choice['finish_reason']!r}).")
        # A model that spends all its tokens on hidden reasoning has no content, and that is its own doing.
        content = choice["message"].get("content") or choice["message"].get("refusal") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        used = completion.get("usage") or {}
        usage = {name: used[name] for name in ("prompt_tokens", "completion_tokens") if isinstance(used.get(name), int)}
        return Reply(self._without_key(content), truncated=choice.get("finish_reason") == "length", usage=usage)

    def _refusal(self, status: int, text: str) -> Exception:
        said = f"HTTP {status}: {self._quoted(text)}"
        if status in (401, 403) or _BAD_KEY.search(said):
            fix = f"Check the key in {self._variable}." if self._key else f"Put the key in {self._variable}."
            return RunError(f"The server refused access ({said}). {fix}")
        if status == 402 or "insufficient_quota" in said:
            return RunError(f"The account has no credit left ({said}). Add some, and run it again to resume.")
        if status in (404, 405) or (status != 429 and _BAD_MODEL.search(said)):
            return RunError(
                f"{self._where} does not serve the model {self._model!r} ({said}). Check --model, and that "
                "--base-url is the whole base, which usually ends in /v1."
            )
        return RequestFailed(said)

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
