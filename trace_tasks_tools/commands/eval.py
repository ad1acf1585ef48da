"""Evaluate a model behind an OpenAI-compatible server.

The key comes from OPENAI_API_KEY and is never stored. Run the same command again to resume, or to retry failed
requests. The exit status is 1 while any request has failed.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import whole

from ..flags import add_dataset_flags, dataset_options
from .report import add_report_flags, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base-url", required=True, metavar="URL", help="such as http://localhost:8000/v1")
    parser.add_argument("--model", required=True, metavar="NAME", help="the model's name on that server")
    parser.add_argument("--out", required=True, type=Path, metavar="RUN", help="the folder for replies and reports")
    parser.add_argument("--samples", type=int, metavar="K", help="replies to each row (default 1)")
    parser.add_argument("--blind", action="store_true", help="send the prompt without the picture, as a control")
    parser.add_argument("--text", action="store_true", help="send the picture's description in its place")
    add_resized_flag(parser)
    add = parser.add_argument_group("request options").add_argument
    add("--max-tokens", type=int, default=2048, metavar="N", help="the longest reply (default 2048)")
    add("--temperature", type=float, metavar="T", help="default 0, or 1 with several samples; none if refused")
    add("--system", metavar="TEXT", help="a system message (default: none)")
    add("--detail", metavar="LEVEL", help="the picture's detail: low, high, auto or original (default: not sent)")
    add(
        "--extra-body", default="{}", metavar="JSON", help="more request fields; null removes one; n asks for n samples"
    )
    add("--concurrency", type=int, default=8, metavar="N", help="open requests (default 8)")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for the whole of each attempt (default 600)")
    add("--retries", type=int, default=5, metavar="N", help="more attempts after a passing fault (default 5)")
    add("--api-key-env", metavar="VARIABLE", help="the variable that holds the key (default OPENAI_API_KEY)")
    add_row_flags(parser)
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..evaluate import checked_text, run_model
    from ..evaluate.server import Server
    from ..evaluate.sources import open_source

    if not 0 < args.timeout <= 86_400:
        raise OptionError(f"--timeout must be above 0 and at most 86,400 seconds, not {args.timeout}.")
    source = open_source(args.config, args.split, args.data, dataset_options(args), checked_text(args.text, args.blind))
    extra = _extra_body(args.extra_body)
    samples = _samples(args.samples, extra.get("n"))
    server = Server(
        args.base_url,
        args.model,
        body=_body(args, samples) | extra,
        system=args.system,
        blind=args.blind,
        timeout=args.timeout,
        retries=whole("--retries", args.retries, 0, 100),
        key_variable=args.api_key_env,
        optional=["temperature"] if args.temperature is None and "temperature" not in extra else [],
        text=args.text,
        detail=args.detail,
    )
    report = run_model(
        server,
        server.settings,
        source,
        args.out,
        args.concurrency,
        args.examples,
        samples=samples,
        resized=args.resized,
    )
    show(report, args, args.out / "report.html")
    return int(report["replies"]["failed"] > 0)


def add_row_flags(parser: argparse.ArgumentParser) -> None:
    """The flags that say which rows are meant."""
    parser.add_argument("--config", metavar="NAME", help="the config (default: all, or the only one in --data)")
    parser.add_argument("--split", default="test", help="train, validation or test (default)")
    parser.add_argument("--data", metavar="FOLDER", help="take the rows from a built folder")
    add_dataset_flags(parser)


def add_resized_flag(parser: argparse.ArgumentParser) -> None:
    """The flag that says in whose pixels the model answers."""
    parser.add_argument(
        "--resized",
        metavar="WxH|RULE",
        help="the size that the server resizes to, in whose pixels the model answers: 896x672, max_side=1568, or "
        "max_pixels=1003520,multiple=28",
    )


def _samples(flag: int | None, n: object) -> int:
    """How many replies a row gets. With both, `n` of the flag's number come in each request."""
    from ..report.runs import MAX_SAMPLES

    per_request = 1 if n is None else whole("n in --extra-body", n, 1, MAX_SAMPLES)
    samples = per_request if flag is None else whole("--samples", flag, 1, MAX_SAMPLES)
    if per_request > samples:
        raise OptionError(
            f"n in --extra-body asks for {per_request} replies at once, and --samples for only {samples} a row. "
            "Drop one of them, or lower n."
        )
    return samples


def _body(args: argparse.Namespace, samples: int) -> dict[str, Any]:
    default = 0.0 if samples == 1 else 1.0
    temperature = default if args.temperature is None else args.temperature
    if not 0 <= temperature < math.inf:
        raise OptionError(f"--temperature must be 0 or more, not {temperature}.")
    return {"max_tokens": whole("--max-tokens", args.max_tokens, 1, 10**7), "temperature": temperature}


def _extra_body(text: str) -> dict[str, Any]:
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError) as error:
        raise OptionError(f"""--extra-body must be a JSON object such as '{{"top_p": 0.9}}': {error}.""") from error
