"""The official client, with a limit on the whole of each attempt.

An HTTP client's own time-outs start again with every byte, and only an asynchronous request can be cancelled halfway.
"""

import asyncio
import os
from collections.abc import Mapping
from functools import cache
from threading import Thread
from typing import Any

import httpx2
import openai

_CONNECT_SECONDS = 10


class Client:
    """Posts chat completions from any thread. The official client retries, and waits as `Retry-After` asks."""

    def __init__(self, base_url: str, key: str, seconds: float, retries: int) -> None:
        self._loop = _running_loop(os.getpid())
        self._completions = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=key or "none",  # the client insists on one, and local servers ignore it
            # Connecting gives up before the deadline, so that an absent server is not taken for a slow one.
            timeout=openai.Timeout(None, connect=min(0.9 * seconds, _CONNECT_SECONDS)),
            max_retries=retries,
            http_client=_Punctual(seconds),
        ).chat.completions.with_raw_response

    def complete(self, model: str, messages: list[Any], fields: Mapping[str, Any]) -> httpx2.Response:
        """The server's whole response. A failure raises the official client's error."""

        async def post() -> httpx2.Response:
            return (await self._completions.create(model=model, messages=messages, extra_body=fields)).http_response

        outcome = asyncio.run_coroutine_threadsafe(post(), self._loop)
        try:
            return outcome.result()
        finally:
            outcome.cancel()  # Ctrl-C closes the connection too


class _Punctual(openai.DefaultAsyncHttpxClient):
    def __init__(self, seconds: float) -> None:
        # The run limits the open requests. One that queued here as well would spend its time unsent.
        super().__init__(limits=httpx2.Limits(max_connections=None, max_keepalive_connections=100))
        self._seconds = seconds

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        options["stream"] = False  # so that the body is read before the deadline too
        try:
            async with asyncio.timeout(self._seconds):
                return await super().send(request, **options)
        except TimeoutError:
            raise httpx2.ReadTimeout("The deadline passed.", request=request) from None


@cache
def _running_loop(process: int) -> asyncio.AbstractEventLoop:
    """One loop for each process, since a fork does not inherit its thread."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    return loop
