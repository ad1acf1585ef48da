"""The `trace-tasks` command. Each module in `commands` is a subcommand, with `configure(parser)` and `run(args)`."""

import argparse
import os
import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from trace_tasks_core.errors import TraceTasksError, unknown

from . import commands


def _parser(names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="trace-tasks", description="Grounded visual-reasoning examples from a seed.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        module = import_module(f"{commands.__name__}.{name}")
        summary = (module.__doc__ or "").splitlines()[0]
        subparser = subparsers.add_parser(name, help=summary, description=module.__doc__)
        subparser.set_defaults(run_command=module.run)
        module.configure(subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status: 2 for bad input, 130 after Ctrl-C."""
    words = list(sys.argv[1:] if argv is None else argv)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    try:
        if words and not words[0].startswith("-"):
            if words[0] not in names:
                raise unknown("command", words[0], names)
            names = words[:1]
        args = _parser(names).parse_args(words or ["--help"])
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"trace-tasks: warning: {message}", file=sys.stderr)
            return int(args.run_command(args))
    except BrokenPipeError:  # as in `trace-tasks list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (TraceTasksError, OSError) as error:
        print(f"trace-tasks: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("trace-tasks: interrupted.", file=sys.stderr)
        return 130
