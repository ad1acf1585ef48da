"""A system turn inside the real lmms-eval."""

import os
import subprocess
import sys

import pytest
from tools.chat_server import completion, serving
from tools.test_adapters import CONFIG, ROWS, built

import trace_tasks_dataset as tt
from trace_tasks_tools.cli import main

pytestmark = pytest.mark.slow

SYSTEM = "Look, then answer: briefly."


@pytest.mark.parametrize("simple", [False, True], ids=["chat model", "simple model"])
def test_the_system_turn_reaches_the_server_or_nothing_does(tmp_path, simple):
    pytest.importorskip("lmms_eval")
    targets = {row["prompt"]: row["target"] for row in tt.rows(CONFIG, "test", reply_format="tags")[:ROWS]}
    data = built(tmp_path / "data", "--reply-format", "tags")
    assert main(["lmms", str(data), str(tmp_path / "tasks"), "--strict", "--system", SYSTEM]) == 0
    with serving(lambda request: completion(targets[request.prompt].replace("<think>", "<think>Hmm."))) as server:
        words = f"--include_path tasks --tasks trace_tasks_{CONFIG}_test --model openai".split()
        words += ["--model_args", f"model=scripted,base_url={server.url},api_key=unused", *["--force_simple"] * simple]
        run = subprocess.run(
            [sys.executable, "-m", "lmms_eval", *words],
            cwd=tmp_path,
            env=os.environ | {"HF_HUB_OFFLINE": "1"},
            capture_output=True,
            text=True,
            check=False,
        )
    if simple:
        assert not server.requests
        assert "only to its chat models" in run.stdout + run.stderr
        return
    turn = {"role": "system", "content": [{"type": "text", "text": SYSTEM}]}
    assert [request.body["messages"][:-1] for request in server.requests] == [[turn]] * ROWS, run.stderr
    assert all(request.png for request in server.requests)
    (line,) = (line for line in run.stdout.splitlines() if "|reward" in line)
    assert 1.0 in [float(cell) for cell in line.split("|")[5:] if cell.strip().replace(".", "").isdecimal()], line
