"""An OpenAI-compatible server on loopback, whose every response a test decides."""

import json
import threading
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    authorization: str
    body: dict
    number: int
    time: float = field(default_factory=time.monotonic)

    def _parts(self, kind: str) -> list:
        return [part[kind] for part in self.body["messages"][-1]["content"] if part["type"] == kind]

    @property
    def prompt(self) -> str:
        return self._parts("text")[0]

    @property
    def png(self) -> bytes | None:
        urls = [image["url"] for image in self._parts("image_url")]
        return b64decode(urls[0].removeprefix("data:image/png;base64,"), validate=True) if urls else None


@dataclass
class Response:
    """`drip` is `head` or `body`: from there on, the response comes a space at a time and never ends."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    drip: str = ""


HANG_UP = Response(None)


def completion(content: object, finish_reason: str = "stop", **fields: object) -> Response:
    message = {"role": "assistant", "content": content, **fields}
    choice = {"index": 0, "finish_reason": finish_reason, "message": message}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}})


def choices(*completions: Response, **usage: object) -> Response:
    """Several completions as the choices of one, as for a request with `n`."""
    listed = [{**one.body["choices"][0], "index": index} for index, one in enumerate(completions)]
    return Response({"choices": listed, "usage": {"prompt_tokens": 100, "completion_tokens": 7 * len(listed), **usage}})


def fault(status: int, message: str = "It broke.", **headers: str) -> Response:
    return Response({"error": {"message": message}}, status, {k.replace("_", "-"): v for k, v in headers.items()})


class ChatServer(ThreadingHTTPServer):
    """`respond` may be replaced at any time. It may wait on `closing` to keep a request open."""

    request_queue_size = 128

    def __init__(self, respond: Callable[[Request], Response]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.requests = respond, list[Request]()
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.dropped = threading.Semaphore(0)
        """Released whenever a client closes a dripping response."""
        self.url = f"http://127.0.0.1:{self.server_port}/v1"


class _Handler(BaseHTTPRequestHandler):
    server: ChatServer

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            request = Request(self.path, self.headers["Authorization"], body, len(self.server.requests))
            self.server.requests.append(request)
        response = self.server.respond(request) if self.path == "/v1/chat/completions" else fault(404, "No such path")
        if response is HANG_UP:
            return
        if response.drip:
            self._drip(b"HTTP/1.0 200 OK\r\nX-Wait:" + b" yes\r\n\r\n" * (response.drip == "body"))
            return
        content = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": str(len(content)), **response.headers}
        with suppress(ConnectionError):  # the client may have timed out, or been killed
            self.send_response(response.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def _drip(self, start: bytes) -> None:
        try:
            self.wfile.write(start)
            while not self.server.closing.wait(0.05):
                self.wfile.write(b" ")
        except ConnectionError:
            self.server.dropped.release()

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(respond: Callable[[Request], Response]) -> Iterator[ChatServer]:
    with ChatServer(respond) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
