"""`python -m trace_tasks_tools` is `trace-tasks`."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
