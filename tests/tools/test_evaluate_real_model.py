"""The documented run of SmolVLM behind `transformers serve`, on a few rows. It downloads the model."""

import json
import shutil
import socket
import subprocess
import time

import pytest

from trace_tasks_tools.cli import main
from trace_tasks_tools.report.runs import Run

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
ONE_TILE = '{"processor_kwargs": {"do_image_splitting": false}}'

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def base_url():
    if not (program := shutil.which("transformers")):
        pytest.skip('Needs `transformers` on PATH: pip install "transformers[serving]" torch torchvision pillow')
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--chat-template-kwargs", ONE_TILE]
    with subprocess.Popen([program, "serve", MODEL, *flags]) as server:
        try:
            deadline = time.monotonic() + 900
            while not listening(port):
                assert server.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_smolvlm_sees_the_pictures_and_its_replies_are_read(base_url, tmp_path, capsys):
    def run(name, *flags):
        words = ["--config", "founding_v1", "--num-examples", "4", "--max-tokens", "96", "--concurrency", "1"]
        return main(["eval", "--base-url", base_url, "--model", MODEL, "--out", str(tmp_path / name), *words, *flags])

    assert run("seeing", "--model", "mistyped") == 2 and "Check --model" in capsys.readouterr().err
    assert run("seeing") == 0 and run("blind", "--blind") == 0
    seeing, blind = (json.loads((tmp_path / name / "report.json").read_text()) for name in ("seeing", "blind"))
    assert seeing["rows"]["answered"] == 4 and seeing["overall"]["parse_failures"]["mean"] < 1
    assert seeing["usage"]["prompt_tokens"] >= blind["usage"]["prompt_tokens"] + 4 * 64  # one tile is 64 tokens


def test_smolvlm_gives_samples_that_differ_and_reads_descriptions(base_url, tmp_path):
    def run(name, *flags):
        words = ["--config", "founding_v1", "--num-examples", "2", "--max-tokens", "24", "--concurrency", "1"]
        assert (
            main(["eval", "--base-url", base_url, "--model", MODEL, "--out", str(tmp_path / name), *words, *flags]) == 0
        )
        return list(Run(tmp_path / name).by_row())

    sampling = json.dumps({"generation_config": json.dumps({"do_sample": True})})
    sampled = run("sampled", "--samples", "2", "--extra-body", sampling, "--detail", "low", "--resized", "max_side=512")
    assert [len(row) for row in sampled] == [2, 2] and any(len({one.response for one in row}) > 1 for row in sampled)
    assert all(max(one.resized) == 512 for row in sampled for one in row)
    for (one,) in run("text", "--text"):
        assert "Description of the picture" in one.prompt and one.usage["completion_tokens"] > 0
