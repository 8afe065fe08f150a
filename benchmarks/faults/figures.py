"""What the drill reports."""

from collections.abc import Callable

Figure = tuple[str, float, float | None]  # its name, its value, and the most that it may be


def announce(site: str, fault: Callable[..., object]) -> str:
    """Says which fault comes next, and returns its name."""
    name = fault.__name__.replace("_", " ")
    print(f"{site}: {name}", flush=True)
    return name
