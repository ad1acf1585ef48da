"""Lists the packages. `generators` and `prompts` install under longer names, so they never shadow a user's own."""

from setuptools import find_namespace_packages, setup

FOLDERS = ["trace_tasks_core*", "trace_tasks_tools*", "generators*", "prompts*"]
found = find_namespace_packages(include=FOLDERS, exclude=["*__pycache__*"])
setup(packages=[name if name.startswith("trace_tasks_") else f"trace_tasks_{name}" for name in found])
