"""Write the lmms-eval task folder for a built dataset."""

import argparse
import shlex


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("built", metavar="BUILT", help="a folder made by `trace-tasks build`")
    parser.add_argument("out", metavar="OUT", help="the folder for the task files")
    parser.add_argument("--split", default="test", help="train, validation or test (default)")
    parser.add_argument("--max-new-tokens", type=int, default=2048, help="the longest reply (default 2048)")
    parser.add_argument("--strict", action="store_true", help="pay only a reply in the format that was asked for")
    parser.add_argument("--system", metavar="TEXT", help="a system turn before each question")


def run(args: argparse.Namespace) -> int:
    from ..adapters.lmms import write_tasks

    settings = {name: getattr(args, name) for name in ("split", "max_new_tokens", "strict", "system")}
    names = write_tasks(args.built, args.out, **settings)
    print(f"Wrote {len(names)} task{'s' * (len(names) != 1)} to {args.out}. Evaluate a model with:")
    print(f"  python -m lmms_eval --include_path {shlex.quote(args.out)} --tasks {','.join(names)} --model MODEL")
    return 0
