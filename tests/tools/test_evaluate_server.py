"""`trace-tasks eval`, through the official client, against a loopback server that fails on request."""

import json
import signal
import subprocess
import sys
import threading
import time
from functools import cache

import pytest
from tools.browser import open_page
from tools.chat_server import HANG_UP, Response, completion, fault, serving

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
def server(monkeypatch, tmp_path):
    # Loading the certificates is a third of a run's cost, and plain HTTP needs none.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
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
        (completion(None, "content_filter"), "filter withheld"),
        (completion('{"answer": "A"}', "content_filter: PROHIBITED_CONTENT"), "filter withheld"),
        (Response({"choices": [{"finish_reason": "SAFETY"}]}), "filter withheld"),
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


@pytest.mark.parametrize("part", ["head", "body"])
@pytest.mark.heavy
def test_a_dripping_response_is_closed_at_the_deadline_and_tried_again(server, run, command, part):
    server.respond = lambda request: perfect(request) if position(request) else Response(None, drip=part)
    assert main(command("--timeout", "1", "--retries", "1", count=2)) == 1
    assert list(report(run)["errors"]) == ["No reply within 1 s; raise --timeout for a slow model."]
    assert list(map(position, server.requests)).count(0) == 2
    assert server.dropped.acquire(timeout=30) and server.dropped.acquire(timeout=30)


def test_the_forms_of_a_reply(server, run, command, capsys):
    parts = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": rows()[0]["target"]}]
    replies = [completion(parts), completion(None, "length"), completion("The hand is", "length"), completion(None)]
    server.respond = lambda request: replies[position(request)]
    assert main(command(count=4)) == 0
    statuses = [json.loads(line)["status"] for line in (run / "scores.jsonl").read_text().splitlines()]
    assert statuses == ["correct", "cut_off", "cut_off", "no_answer"]
    assert "Empty replies, counted as wrong: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    "message",
    [
        {"reasoning_content": "Hm."},
        {"reasoning": "Hm.", "reasoning_content": None},
        {"reasoning": "Hm.", "reasoning_content": "Hm."},
        {"reasoning_details": [{"type": "reasoning.encrypted", "data": "x"}, {"summary": "Hm."}]},
        {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}]},
    ],
)
def test_thinking_is_stored_under_any_of_its_names(server, run, command, message):
    server.respond = lambda request: completion(**{"content": None, **message})
    assert main(command(count=1)) == 0
    record = json.loads((run / "replies.jsonl").read_text())
    assert (record["response"], record["reasoning"]) == ("", "Hm.")


def test_an_answer_in_finished_thinking_counts_and_is_named(server, run, command, capsys):
    right = [f"Let me look.\n{row['target']}" for row in rows()]
    markup = '</pre><img src=x onerror="alert(1)">'
    replies = [
        completion(None, reasoning_content=markup + right[0]),
        completion("Done.", reasoning=right[1]),
        completion(rows()[2]["target"], reasoning='{"answer": "Z"}'),
        completion(None, "length", reasoning=right[3]),
        completion("I cannot tell.", reasoning=f"{right[4]}\nNo, that hand is the other one"),
        completion(None, reasoning=right[5]),
    ]
    replies[5].body["usage"]["completion_tokens"] = 2048  # the limit, whatever finish_reason says
    server.respond = lambda request: replies[position(request)]
    assert main(command("--examples", "6")) == 0
    scores = [json.loads(line) for line in (run / "scores.jsonl").read_text().splitlines()]
    assert [score["status"] for score in scores] == ["correct"] * 3 + ["cut_off", "no_answer", "cut_off"]
    assert [score["format_ok"] for score in scores] == [False, False, True, False, False, False]
    assert [score["from_reasoning"] for score in scores] == [True, True] + [False] * 4
    ids = [row["id"] for row in rows()[:2]]
    assert report(run)["reasoning"] == {"rows": 6, "answer_only_there": 2, "right": 2, "ids": ids}
    said = "only in the model's reasoning: 2, of which 2 right. They are scored; with them counted as wrong, accuracy"
    assert f"{said} is 16.7%" in capsys.readouterr().out
    assert main(["compare", str(run), str(run)]) == 0
    assert f"m #2: Answers found {said} is 16.7%" in capsys.readouterr().out
    with open_page(run / "report.html") as tab:
        assert said in tab.inner_text("main") and tab.locator(".reasoning").count() == 6
        assert tab.locator(".reasoning").first.inner_text().startswith(markup) and tab.locator("img").count() == 0
        tab.select_option("#outcome", "answer only in the reasoning")
        assert [card.get_attribute("data-id") for card in tab.locator("article").all()] == ids


def reasoning_model(request, temperature="Unsupported value: 'temperature'. Only the default is supported."):
    if "max_tokens" in request.body:
        return fault(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    return fault(400, temperature) if "temperature" in request.body else perfect(request)


def fields(request):
    return {name: value for name, value in request.body.items() if name not in ("model", "messages")}


@pytest.mark.parametrize(
    ("flags", "limit"),
    [
        ([], 2048),
        (["--max-tokens", "9000", "--concurrency", "1"], 9000),
        (["--extra-body", '{"max_tokens": null, "max_completion_tokens": 8000}'], 8000),
        (["--extra-body", '{"max_completion_tokens": 8000}'], 8000),
    ],
)
def test_a_reasoning_model_needs_no_flag_and_its_run_resumes(server, run, command, capsys, flags, limit):
    server.respond, sent = reasoning_model, {"max_completion_tokens": limit}
    assert main(command(*flags, count=4)) == 0
    assert f"temperature, so each request carries {json.dumps(sent)}" in capsys.readouterr().err
    assert list(map(fields, server.requests)).count(sent) == 4
    assert json.loads((run / "run.json").read_text())["settings"]["request"] == sent
    server.requests.clear()
    assert main(command(*flags, count=6)) == 0
    assert list(map(fields, server.requests)) == [sent] * 2
    assert report(run)["settings"]["request"] == sent and report(run)["overall"]["statuses"]["correct"] == 6
    assert main(command("--max-tokens", "5", count=8)) == 2


@pytest.mark.parametrize("said", ["invalid temperature: only 1 is allowed", "`temperature` may only be set to 1"])
def test_only_the_refused_field_changes(server, run, command, said):
    server.respond = lambda request: fault(422, said) if "temperature" in request.body else perfect(request)
    assert main(command(count=2)) == 0
    assert report(run)["settings"]["request"] == {"max_tokens": 2048}


@pytest.mark.parametrize("flags", [["--temperature", "0"], ["--extra-body", '{"temperature": 0.7}']])
def test_a_chosen_temperature_is_never_dropped(server, command, capsys, flags):
    server.respond = reasoning_model
    assert main(command(*flags, "--concurrency", "1", count=20)) == 2
    assert "Leave out --temperature" in capsys.readouterr().err
    assert all("temperature" in request.body for request in server.requests)
    assert main(command(count=2)) == 0


def test_a_limit_that_is_too_high_is_not_renamed(server, command):
    server.respond = lambda request: fault(400, "'max_tokens' or 'max_completion_tokens' is too large: 2048.")
    assert main(command(count=2)) == 2
    assert [request.body["max_tokens"] for request in server.requests] == [2048] * 2


def test_a_run_never_mixes_replies_to_different_fields(server, run, command):
    server.respond = lambda request: reasoning_model(request) if position(request) == 1 else perfect(request)
    for _ in range(2):
        assert main(command("--concurrency", "1", count=3)) == 1
    assert list(map(fields, server.requests)) == [{"max_tokens": 2048, "temperature": 0}] * 4


def test_a_late_reply_to_the_refused_fields_is_asked_again(server, run, command):
    moved_on = threading.Event()

    def respond(request):
        if position(request) == 2:
            moved_on.set()
        if position(request) == 0 and "temperature" in request.body:
            return moved_on.wait(30) and completion("A reply at temperature 0.")
        return reasoning_model(request)

    server.respond = respond
    assert main(command("--concurrency", "2", count=3)) == 0
    assert report(run)["overall"]["statuses"]["correct"] == 3


@pytest.mark.parametrize("unlucky", [0, 2])
@pytest.mark.parametrize(
    "response",
    [
        fault(403, "The model m requires moderation, and your input was flagged by moderation."),
        fault(403, "Forbidden"),
        fault(500, "The model crashed: tensor not found."),
        fault(500, "model_not_found on worker 3"),
        fault(502, "Upstream said: invalid api key"),
        fault(400, "Invalid model input: the image does not exist."),
        fault(400, "Cannot read the chart of temperature."),
        fault(404, "No route"),
    ],
    ids=lambda response: f"{response.status} {response.body['error']['message'][:24]}",
)
def test_a_refused_row_fails_alone_in_every_sitting(server, run, command, capsys, response, unlucky):
    server.respond = lambda request: response if position(request) == unlucky else perfect(request)
    for count in (4, 4, 5):
        assert main(command("--concurrency", "1", count=count)) == 1
        assert report(run)["rows"] == {"planned": count, "answered": count - 1, "failed": 1, "missing": 0}
    assert report(run)["settings"]["request"] == {"max_tokens": 2048, "temperature": 0}
    assert "Check" not in "".join(capsys.readouterr())


@pytest.mark.parametrize(("response", "concurrency"), [(fault(403, "Flagged."), "1"), (fault(403), "2")])
def test_many_refused_rows_do_not_stop_a_run_that_gets_replies(server, run, command, response, concurrency):
    def respond(request):
        if position(request) != 0 or concurrency == "1":
            return response if position(request) < 5 else perfect(request)
        while (run / "replies.jsonl").read_text().count("\n") < 3 and not server.closing.wait(0.01):
            pass  # the first reply comes only after three refusals
        return perfect(request)

    server.respond = respond
    for _ in range(2):
        assert main(command("--concurrency", concurrency, count=7)) == 1
        assert report(run)["rows"]["missing"] == 0


@pytest.mark.parametrize(
    ("response", "fix"),
    [
        (fault(403, "Forbidden"), "Check the key in OPENAI_API_KEY"),
        (fault(403, "This project does not have access to model m."), "Check --model"),
        (fault(500, "Unknown model m"), "Check --model"),
        (fault(404, "No route"), "Check that --base-url"),
        (Response(b"<html>Welcome</html>"), "Check that --base-url"),
        (fault(400, "Unrecognized request argument: top_k"), """--extra-body '{"top_k": null}'"""),
    ],
)
def test_a_cause_that_refuses_every_row_stops_after_three_even_on_a_resume(server, command, capsys, response, fix):
    flags = ["--concurrency", "1", "--extra-body", '{"top_k": 5}']
    for count in (5, 10):
        server.respond, before = lambda request: response, len(server.requests)
        assert main(command(*flags, count=count)) == 2
        assert len(server.requests) - before == 3 and fix in capsys.readouterr().err
        server.respond = lambda request: completion("A")
        assert main(command(*flags, count=count)) == 0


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
    said = f"Got {KEY}"
    server.respond = lambda request: completion(said, reasoning=said) if request.number else fault(500, said)
    assert main(command("--examples", "2", count=2)) == 1
    assert b"Got [key]" in stored(run) and KEY.encode() not in stored(run)
    assert KEY not in "".join(capsys.readouterr())


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
@pytest.mark.heavy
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
