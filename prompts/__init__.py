"""All prompt wording, as `<domain>/<scene>/<bundle>.json`. Installed as `trace_tasks_prompts`."""
