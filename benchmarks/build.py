"""How close a build comes to bare generation, how it scales to two workers, and how it grows with its size.

    python benchmarks/build.py [--config all] [--rows 5000]

Each figure is the wall time of a whole fresh process, start-up included, so run it on an idle machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

_BARE = """
import sys
from trace_tasks_core.plan import Plan

plan = Plan(sys.argv[1])
for index in range(int(sys.argv[2])):
    plan.row("train", index)
"""


@dataclass(frozen=True)
class Run:
    rows: int
    seconds: float
    peak_mb: float
    stored_bytes: int

    @property
    def rate(self) -> float:
        return self.rows / self.seconds


def measure(label: str, config: str, rows: int, workers: int | None) -> Run:
    """Build the rows, or with no `workers` only generate them."""
    with tempfile.TemporaryDirectory() as out:
        flags = f"--config {config} --num-examples train={rows} --workers {workers} --quiet".split()
        arguments = ["-m", "trace_tasks_tools", "build", out, *flags] if workers else ["-c", _BARE, config, str(rows)]
        started = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            raise SystemExit(f"The run '{label}' failed.")
        stored = sum(path.stat().st_size for path in Path(out).rglob("*.parquet"))
    run = Run(rows, seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), stored)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{label:<22}{rows:>8,}{seconds:>9.1f}{cpu:>8.1f}{run.rate:>9.0f}{run.peak_mb:>9.0f}", flush=True)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", default="all")
    parser.add_argument("--rows", type=int, default=5000, help="a multiple of 1,000 loads two workers evenly")
    args = parser.parse_args()

    print(f"{'':<22}{'rows':>8}{'wall s':>9}{'CPU s':>8}{'rows/s':>9}{'peak MB':>9}")
    small = measure("one worker, a tenth", args.config, args.rows // 10, 1)
    bare = measure("bare generation", args.config, args.rows, None)
    one = measure("one worker", args.config, args.rows, 1)
    two = measure("two workers", args.config, args.rows, 2)

    row_seconds = (one.seconds - small.seconds) / (one.rows - small.rows)
    row_bytes = one.stored_bytes / one.rows
    print(f"\nOne worker:       {one.rate / bare.rate:.0%} of the bare rate (target: 85% or more)")
    print(f"Two workers:      {two.rate / one.rate:.2f} times one worker (target: 1.7 or more)")
    print(
        f"Ten times the rows: {one.peak_mb / small.peak_mb:.2f} times the memory, "
        f"{one.seconds / small.seconds:.1f} times the time (target: about 1, and 10 or less)"
    )
    print(f"One more row:     {row_seconds * 1000:.1f} ms, {row_bytes / 1000:.0f} kB")
    print(f"10^8 rows:        {row_seconds * 1e8 / 3600:,.0f} core-hours, {row_bytes * 1e8 / 1e12:.1f} TB")


if __name__ == "__main__":
    main()
