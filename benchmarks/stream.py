"""How soon a stream of 10^9 rows starts, and its memory as it runs.

python benchmarks/stream.py [CONFIG] [--rows N]
"""

import argparse
import resource
import time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", default="founding_v1")
    parser.add_argument("--rows", type=int, default=100_000)
    args = parser.parse_args()
    began = time.perf_counter()
    import trace_tasks_dataset as tt

    stream = iter(tt.load_dataset(args.config, split="train", streaming=True, num_examples=10**9).decode(False))
    next(stream)
    print(f"first row {time.perf_counter() - began:.2f} s after the import began")
    for count in range(2, args.rows + 1):
        next(stream)
        if count % (args.rows // 10) == 0:
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{count:>9,} rows  peak {megabytes:4.0f} MB  {time.process_time():6.0f} CPU s", flush=True)


if __name__ == "__main__":
    main()
