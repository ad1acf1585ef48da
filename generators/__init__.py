"""The tasks, as `<domain>/<scene>/<objective>.py`. Installed as `trace_tasks_generators`."""
