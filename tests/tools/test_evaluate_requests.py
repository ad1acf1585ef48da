"""What `trace-tasks eval` sends for samples, text runs and a picture's detail, and what it stores of the choices."""

import json
import subprocess
import sys
import threading
from collections import Counter

import pytest
from tools.chat_server import HANG_UP, choices, completion, fault, serving
from tools.stored_runs import records

from trace_tasks_tools.cli import main
from trace_tasks_tools.evaluate.completions import read_completion
from trace_tasks_tools.evaluate.runner import RequestFailed
from trace_tasks_tools.report.runs import Run

OFFSET = "task_symbolic__clock__offset_readout"


def numbered(request):
    """As many choices as were asked for, each of which says where it came from."""
    return choices(*(completion(f"{request.number}.{index}") for index in range(request.body.get("n", 1))))


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with serving(numbered) as running:
        yield running


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def command(server, run):
    def words(flags="", count=2, **body):
        fixed = f"--model m --config {OFFSET} --examples 0 --retries 0 --concurrency 1 --num-examples {count}"
        given = ["--base-url", server.url, "--out", str(run), "--extra-body", json.dumps(body)]
        return ["eval", *fixed.split(), *given, *flags.split()]

    return words


def sent(server, field):
    return [request.body.get(field) for request in server.requests]


def replies(run):
    return [[record.response for record in row] for row in Run(run).by_row()]


def test_samples_are_asked_at_temperature_1_and_each_with_its_own_seed(server, run, command, capsys):
    assert main(command("--samples 3", seed=7)) == 0
    assert (sent(server, "temperature"), sent(server, "seed"), sent(server, "n")) == (
        [1] * 6,
        [7, 8, 9] * 2,
        [None] * 6,
    )
    assert replies(run) == [["0.0", "1.0", "2.0"], ["3.0", "4.0", "5.0"]]
    assert Run(run).settings["request"]["seed"] == 7 and "warning" not in capsys.readouterr().err
    assert main(command(seed=7)) == 2 and "Give --samples 3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "body", "said"), [("--temperature 0", {}, "temperature 0"), ("", {"top_k": 1}, "top_k")]
)
@pytest.mark.filterwarnings("always")
def test_samples_that_cannot_differ_are_warned_of(command, capsys, flags, body, said):
    assert main(command(f"--samples 2 {flags}", count=1, **body)) == 0
    assert f"warning: This run asks with {said}" in capsys.readouterr().err


@pytest.mark.filterwarnings("always")
def test_a_run_with_n_from_an_earlier_release_gets_the_choices_that_it_lost(server, run, command, capsys):
    assert main(command()) == 0
    header = json.loads((run / "run.json").read_text()) | {"version": 2}
    del header["samples"]
    header["settings"]["request"]["n"] = 3
    (run / "run.json").write_text(json.dumps(header))
    assert main(command(n=3)) == 0
    assert replies(run) == [["0.0", "2.0", "2.1"], ["1.0", "3.0", "3.1"]]
    assert sent(server, "temperature") == [0] * 4 and "3 samples will be the same" in capsys.readouterr().err


def test_n_stores_every_choice_and_its_tokens_add_up(server, run, command):
    details = {"completion_tokens": 1001, "completion_tokens_details": {"reasoning_tokens": 500}}
    server.respond = lambda request: choices(*map(completion, ("A", "B" * 99, "C")), **details)
    assert main(command(n=3)) == 0
    assert replies(run) == [["A", "B" * 99, "C"]] * 2 and sent(server, "n") == [3, 3]
    usage = json.loads((run / "report.json").read_text())["usage"]
    assert [usage[f"{kind}_tokens"] for kind in ("prompt", "completion", "reasoning")] == [200, 2002, 1000]
    assert records(run)[1]["usage"]["completion_tokens"] > 900


def test_n_with_samples_is_the_most_in_one_request(server, run, command, capsys):
    assert main(command("--samples 2", n=3)) == 2 and "lower n" in capsys.readouterr().err
    assert main(command(n="3")) == 2 and "n in --extra-body must be" in capsys.readouterr().err
    assert main(command("--samples 5", count=1, n=2, seed=0)) == 0
    assert (sent(server, "n"), sent(server, "seed")) == ([2, 2, 1], [0, 2, 4])
    assert main(command(count=1, n=7, seed=0)) == 0
    assert replies(run) == [["0.0", "0.1", "1.0", "1.1", "2.0", "3.0", "3.1"]]


def test_a_server_that_ignores_n_is_asked_for_the_rest(server, run, command):
    server.respond = lambda request: completion(str(request.number))
    assert main(command(count=1, n=3)) == 0
    assert sent(server, "n") == [3, 2, 1] and replies(run) == [["0", "1", "2"]]


def test_a_filtered_choice_fails_alone_and_only_it_is_asked_again(server, run, command):
    server.respond = lambda request: choices(completion(None, "content_filter"), completion("B"), completion("C"))
    assert main(command(count=1, n=3)) == 1
    assert replies(run) == [[None, "B", "C"]]
    assert sum(record["usage"].get("prompt_tokens", 0) for record in records(run)) == 100
    server.respond = numbered
    assert main(command(count=1, n=3)) == 0
    assert sent(server, "n") == [3, 1] and replies(run) == [["1.0", "B", "C"]]


def test_the_first_choice_can_still_be_read_alone():
    assert read_completion(choices(completion("A"), completion("B")).body).text == "A"
    with pytest.raises(RequestFailed, match="withheld"):
        read_completion(completion("A", "content_filter").body)


def test_a_server_that_refuses_n_is_named_with_the_fix(server, command, capsys):
    server.respond = lambda request: fault(400, "The parameter 'n' is not supported.")
    assert main(command(count=9, n=4)) == 2
    assert "--samples K asks for each reply alone" in capsys.readouterr().err and len(server.requests) == 3


def test_a_first_row_that_is_always_refused_does_not_end_the_run(server, run, command):
    server.respond = lambda request: fault(403) if request.png == server.requests[0].png else numbered(request)
    for _ in range(2):
        assert main(command("--samples 11")) == 1
    assert Run(run).replies == 11 and len(server.requests) == 33


@pytest.mark.heavy
@pytest.mark.parametrize("body", [{}, {"n": 2}])
def test_a_killed_run_resumes_sample_by_sample(server, run, command, body):
    stalled, given = threading.Semaphore(0), []

    def answer(request):
        response = numbered(request)
        given.extend((request.png, choice["message"]["content"]) for choice in response.body["choices"])
        return response

    def stall_midway(request):
        if request.number < 5:
            return answer(request)
        stalled.release()
        return server.closing.wait() and HANG_UP

    server.respond, words = stall_midway, command("--samples 3 --concurrency 2", count=4, **body)
    with subprocess.Popen([sys.executable, "-m", "trace_tasks_tools", *words], stderr=subprocess.DEVNULL) as process:
        try:
            assert stalled.acquire(timeout=120) and stalled.acquire(timeout=120)
        finally:
            process.kill()
    assert Run(run).replies == len(given) < 12
    server.respond = answer
    assert main(words) == 0
    assert list(Counter(png for png, _ in given).values()) == [3] * 4
    assert sorted(record["response"] for record in records(run)) == sorted(text for _, text in given)


def test_a_text_run_sends_what_it_stores_and_no_picture(server, run, command, capsys):
    assert main(command("--text")) == 0
    assert [(request.png, request.prompt) for request in server.requests] == [
        (None, one["prompt"]) for one in records(run)
    ]
    assert "hour hand is" in server.requests[0].prompt
    for clash in ("--blind", "--detail low", "--resized 448x448", "--mode answer_and_annotation"):
        assert main(command(f"--text {clash}")) == 2 and "picture" in capsys.readouterr().err


def test_detail_goes_with_the_picture_and_resized_with_the_reply(server, run, command, capsys):
    assert main(command("--detail lo")) == 2 and "low" in capsys.readouterr().err
    assert main(command("--detail low --resized 512x384", count=1)) == 0
    assert server.requests[0].body["messages"][0]["content"][0]["image_url"]["detail"] == "low"
    assert records(run)[0]["resized"] == [512, 384]
    assert main(command("--resized 512x384")) == 2 and "detail was 'low'" in capsys.readouterr().err
