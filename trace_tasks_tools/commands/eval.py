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
    parser.add_argument("--blind", action="store_true", help="send the prompt without the picture, as a control")
    add = parser.add_argument_group("request options").add_argument
    add("--max-tokens", type=int, default=2048, metavar="N", help="the longest reply (default 2048)")
    add("--temperature", type=float, metavar="T", help="default 0, or none if the server refuses it")
    add("--system", metavar="TEXT", help="a system message (default: none)")
    add("--extra-body", default="{}", metavar="JSON", help="more request fields; null removes one")
    add("--concurrency", type=int, default=8, metavar="N", help="open requests (default 8)")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for the whole of each attempt (default 600)")
    add("--retries", type=int, default=5, metavar="N", help="more attempts after a passing fault (default 5)")
    add("--api-key-env", metavar="VARIABLE", help="the variable that holds the key (default OPENAI_API_KEY)")
    add_row_flags(parser)
    add_report_flags(parser)


def run(args: argparse.Namespace) -> int:
    from ..evaluate import run_model
    from ..evaluate.server import Server
    from ..evaluate.sources import open_source

    if not 0 < args.timeout <= 86_400:
        raise OptionError(f"--timeout must be above 0 and at most 86,400 seconds, not {args.timeout}.")
    source = open_source(args.config, args.split, args.data, dataset_options(args))
    extra = _extra_body(args.extra_body)
    server = Server(
        args.base_url,
        args.model,
        body=_body(args) | extra,
        system=args.system,
        blind=args.blind,
        timeout=args.timeout,
        retries=whole("--retries", args.retries, 0, 100),
        key_variable=args.api_key_env,
        optional=["temperature"] if args.temperature is None and "temperature" not in extra else [],
    )
    report = run_model(server, server.settings, source, args.out, args.concurrency, args.examples)
    show(report, args, args.out / "report.html")
    return int(report["rows"]["failed"] > 0)


def add_row_flags(parser: argparse.ArgumentParser) -> None:
    """The flags that say which rows are meant."""
    parser.add_argument("--config", metavar="NAME", help="the config (default: all, or the only one in --data)")
    parser.add_argument("--split", default="test", help="train, validation or test (default)")
    parser.add_argument("--data", metavar="FOLDER", help="take the rows from a built folder")
    add_dataset_flags(parser)


def _body(args: argparse.Namespace) -> dict[str, Any]:
    temperature = 0.0 if args.temperature is None else args.temperature
    if not 0 <= temperature < math.inf:
        raise OptionError(f"--temperature must be 0 or more, not {temperature}.")
    return {"max_tokens": whole("--max-tokens", args.max_tokens, 1, 10**7), "temperature": temperature}


def _extra_body(text: str) -> dict[str, Any]:
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError) as error:
        raise OptionError(f"""--extra-body must be a JSON object such as '{{"top_p": 0.9}}': {error}.""") from error
