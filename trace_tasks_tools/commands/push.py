"""Upload a built folder to the Hugging Face Hub.

The token comes from HF_TOKEN, or from `hf auth login`. It is safe to run again.
"""

import argparse

from trace_tasks_core.phrases import counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", help="a finished build")
    parser.add_argument("repo_id", metavar="REPO_ID", help="NAMESPACE/NAME; it is created if it does not exist")
    parser.add_argument("--private", action="store_true", help="create a private repository, and refuse a public one")


def run(args: argparse.Namespace) -> int:
    from trace_tasks_tools.hub import push

    result = push(args.out, args.repo_id, private=args.private)
    print(f"Pushed to {result.url}: {counted(result.uploaded, 'shard')} uploaded, {result.removed} removed.")
    print(f'Load it:  datasets.load_dataset("{result.repo_id}", "{result.configs[0]}")')
    return 0
