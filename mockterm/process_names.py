"""Names our processes for `ps`, on Linux alone: on macOS, setproctitle crashes a process that was forked."""

import sys

ARE_NAMED = sys.platform == "linux"


def hide_setproctitle_if_unsafe() -> None:
    """Celery and Granian use it whenever they can import it, and another program may have installed it."""
    if not ARE_NAMED:
        sys.modules["setproctitle"] = None  # type: ignore[assignment]


def name_this_process(name: str) -> None:
    if ARE_NAMED:
        from setproctitle import setproctitle

        setproctitle(f"mockterm {name}")
