"""`trace-tasks eval`, through the official client, against a loopback server that fails on request."""

import json
import signal
import subprocess
import sys
import threading
import time
from functools import cache

import pytest
from chat_server import HANG_UP, Response, completion, fault, serving

from trace_tasks_core.plan import Plan
from trace_tasks_tools.cli import main

CONFIG, KEY = "symbolic__clock", "sk-test-0123456789abcdef"


@cache
def rows():
    plan = Plan(CONFIG)
    return [plan.row("test", index) for index in range(24)]


def position(request):
    return next(index for index, row in enumerate(rows()) if row["image"]["bytes"] == request.png)


def perfect(request):
    return completion(rows()[position(request)]["target"])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    rows()
    with serving(perfect) as running:
        yield running


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def command(server, run):
    def words(*flags, count=6):
        fixed = ["--base-url", server.url, "--model", "m", "--config", CONFIG, "--out", str(run), "--examples", "0"]
        return ["eval", *fixed, "--num-examples", str(count), "--retries", "0", *flags]

    return words


def report(run):
    return json.loads((run / "report.json").read_text())


def stored(run):
    return b"".join(path.read_bytes() for path in run.rglob("*") if path.is_file())


def test_a_perfect_model_scores_everything(server, run, command, capsys):
    assert main(command("--system", "Be brief.", "--extra-body", '{"top_p": 0.5, "temperature": null}')) == 0
    overall = report(run)["overall"]
    assert (overall["answered"], overall["accuracy"]["mean"], overall["grounding"]["mean"]) == (6, 1, 1)
    assert report(run)["usage"]["completion_tokens"] == 42
    assert sorted(map(position, server.requests)) == list(range(6))
    for request in server.requests:
        assert request.prompt == rows()[position(request)]["prompt"]
        assert request.authorization == f"Bearer {KEY}"
        assert request.body["messages"][0] == {"role": "system", "content": "Be brief."}
        assert {**request.body, "messages": 0} == {"model": "m", "max_tokens": 2048, "top_p": 0.5, "messages": 0}
    printed = capsys.readouterr()
    assert "100.0%" in printed.out and "accuracy 100.0%, 0 failed" in printed.err


def test_blind_sends_no_picture_and_cannot_score_on_pairs(server, run, command):
    server.respond = lambda request: completion(json.dumps({"answer": "ABCD"[len(request.prompt) % 4]}))
    assert main(command("--blind", "--twins", count=40)) == 0
    assert [request.png for request in server.requests] == [None] * 40
    overall = report(run)["overall"]
    assert overall["accuracy"]["mean"] > 0
    assert (overall["pair_accuracy"]["mean"], overall["pair_accuracy"]["n"]) == (0, 20)


def test_open_requests_reach_the_limit_and_never_pass_it(server, command):
    together, open_now, peaks = threading.Barrier(3, timeout=30), set(), []

    def respond(request):
        open_now.add(request.number)
        together.wait()
        time.sleep(0.1)  # room for a fourth request to arrive, if one were sent
        peaks.append(len(open_now))
        open_now.remove(request.number)
        return perfect(request)

    server.respond = respond
    assert main(command("--concurrency", "3", count=9)) == 0
    assert max(peaks) == 3


def test_a_retry_waits_as_long_as_the_server_asks(server, run, command):
    server.respond = lambda request: perfect(request) if request.number else fault(429, Retry_After="1")
    assert main(command("--retries", "1", count=1)) == 0
    first, second = server.requests
    assert second.time - first.time >= 1  # the client's own first wait is half a second at most
    assert report(run)["overall"]["accuracy"]["mean"] == 1


@pytest.mark.parametrize(
    ("response", "said"),
    [
        (fault(500), "HTTP 500"),
        (fault(429), "HTTP 429"),
        (fault(400, "The image was filtered."), "The image was filtered."),
        (HANG_UP, "The connection failed"),
        (Response(b"{", headers={"Content-Length": "99"}), "The connection failed"),
        (Response(b"<html>Bad gateway</html>"), "Not a chat completion: <html>"),
        (Response({"choices": []}), "Not a chat completion"),
        (Response({"error": "overloaded"}), "overloaded"),
        (completion("The ans", "abort"), "gave up"),
    ],
)
def test_a_failed_request_is_not_wrong_and_is_asked_again(server, run, command, capsys, response, said):
    server.respond = lambda request: response if position(request) == 0 else perfect(request)
    assert main(command("--concurrency", "1", count=3)) == 1
    assert report(run)["rows"] == {"planned": 3, "answered": 2, "failed": 1, "missing": 0}
    assert report(run)["overall"]["accuracy"]["mean"] == 1
    printed = capsys.readouterr().out
    assert said in printed and "counted as wrong, accuracy is 66.7%" in printed
    server.respond = perfect
    assert main(command(count=3)) == 0
    assert [position(request) for request in server.requests[3:]] == [0]
    assert (report(run)["rows"]["answered"], report(run)["errors"]) == (3, {})


def test_a_silent_server_times_out(server, command, capsys):
    server.respond = lambda request: server.closing.wait() and HANG_UP
    assert main(command("--timeout", "0.2", count=1)) == 2
    assert "No reply within 0.2 s" in capsys.readouterr().err


def test_the_forms_of_a_reply(server, run, command):
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": rows()[0]["target"]}]
    replies = [completion(parts), completion(None, "length"), completion("The hand is", "length"), completion(None)]
    server.respond = lambda request: replies[position(request)]
    assert main(command(count=4)) == 0
    statuses = [json.loads(line)["status"] for line in (run / "scores.jsonl").read_text().splitlines()]
    assert statuses == ["correct", "cut_off", "cut_off", "no_answer"]


@pytest.mark.parametrize(
    ("response", "fix"),
    [
        (fault(401, f"Incorrect API key provided: {KEY}"), "Check the key in OPENAI_API_KEY"),
        (fault(400, "API key not valid."), "Check the key in OPENAI_API_KEY"),
        (fault(402), "no credit"),
        (fault(404, "The model `m` does not exist."), "Check --model"),
        (fault(400, "Server is pinned to 'x'; requested 'm'."), "Check --model"),
    ],
)
def test_a_bad_key_or_model_stops_at_once_and_leaves_the_folder_usable(server, run, command, capsys, response, fix):
    server.respond = lambda request: response
    assert main(command("--retries", "5", "--concurrency", "1", count=20)) == 2
    printed = capsys.readouterr()
    assert len(server.requests) == 1 and fix in printed.err and KEY not in printed.err + printed.out
    server.respond = perfect
    assert main(command("--model", "mended", count=2)) == 0


def test_a_bad_key_does_not_wait_for_open_requests(server, command):
    server.respond = lambda request: fault(401) if request.number == 2 else server.closing.wait() and HANG_UP
    assert main(command("--concurrency", "3", count=20)) == 2
    assert len(server.requests) == 3


def test_a_server_that_is_not_running_stops_the_run(server, command, capsys):
    server.shutdown()
    server.server_close()
    assert main(command(count=20)) == 2
    assert f"Cannot reach {server.url}" in capsys.readouterr().err


def test_a_server_that_only_fails_stops_the_run(server, command, capsys):
    server.respond = lambda request: perfect(request) if request.number < 2 else fault(503)
    assert main(command("--concurrency", "1", count=24)) == 2
    assert len(server.requests) == 12 and "10 failures in a row" in capsys.readouterr().err


def test_the_key_is_never_stored_even_if_the_server_repeats_it(server, run, command, capsys):
    server.respond = lambda request: (completion if request.number else lambda said: fault(500, said))(f"Got {KEY}")
    assert main(command("--examples", "2", count=2)) == 1
    assert b"Got [key]" in stored(run) and KEY.encode() not in stored(run)
    assert KEY not in "".join(capsys.readouterr())


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_killed_run_resumes_without_asking_again(server, run, command, capsys, stop, status):
    stalled = threading.Semaphore(0)

    def respond(request):
        if request.number < 5:
            return perfect(request)
        stalled.release()
        return server.closing.wait() and HANG_UP

    server.respond = respond
    words = command("--concurrency", "2", count=10)
    with subprocess.Popen(
        [sys.executable, "-m", "trace_tasks_tools", *words],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    ) as process:
        try:
            assert stalled.acquire(timeout=120) and stalled.acquire(timeout=120)
            assert main(words) == 2 and "Another process" in capsys.readouterr().err
            process.send_signal(stop)
            assert process.wait(60) == status
        finally:
            process.kill()
    answered = set(map(position, server.requests[:5]))
    server.respond = perfect
    assert main(words) == 0
    assert sorted(map(position, server.requests[7:])) == sorted(set(range(10)) - answered)
    assert report(run)["overall"]["statuses"]["correct"] == 10


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--model", "other"], "model was 'm' and is now 'other'"),
        (["--temperature", "1"], "request.temperature was 0.0"),
        (["--blind"], "blind was False"),
        (["--seed", "1"], "seed was 0"),
        (["--num-examples", "1"], "num_examples was 2"),
    ],
)
def test_other_settings_are_refused(server, run, command, capsys, flags, named):
    assert main(command(count=2)) == 0
    before = stored(run)
    assert main(command(*flags, count=2)) == 2
    assert named in capsys.readouterr().err
    assert stored(run) == before and len(server.requests) == 2


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--base-url", ""], "http or https URL"),
        (["--base-url", "127.0.0.1/v1"], "http or https URL"),
        (["--concurrency", "0"], "concurrency must be"),
        (["--timeout", "nan"], "--timeout must be"),
        (["--extra-body", "[1]"], "JSON object"),
        (["--extra-body", '{"stream": true}'], "cannot set 'stream'"),
        (["--api-key-env", KEY], "not the key"),
        (["--config", "symbolic__clok"], "Did you mean 'symbolic__clock'"),
    ],
)
def test_bad_flags_are_refused_before_any_request(server, run, command, capsys, flags, said):
    assert main(command(*flags)) == 2
    error = capsys.readouterr().err
    assert said in error and KEY not in error
    assert not server.requests and not run.exists()


def test_the_missing_extra_is_named(command, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert main(command()) == 2
    assert 'pip install ".[eval]"' in capsys.readouterr().err
