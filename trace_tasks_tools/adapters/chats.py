"""A row's prompt as the turns of a chat."""

from trace_tasks_core.errors import OptionError


def chat(prompt: str, system: str | None) -> list[dict[str, str]]:
    """The user's turn, after the `system` turn if there is one."""
    asked = {"role": "user", "content": prompt}
    return [asked] if system is None else [{"role": "system", "content": system}, asked]


def checked_system(system: object) -> str | None:
    """The text of a system turn, or None for a chat without one."""
    if system is None or (isinstance(system, str) and system.strip()):
        return system
    raise OptionError(f"system must be the text of the system turn, or None for no such turn, not {system!r:.60}.")
