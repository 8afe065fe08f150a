"""The errors of marking: one for a fault of the student's, and one for a fault of the author's."""

from collections.abc import Iterator
from contextlib import contextmanager


class Unreadable(ValueError):
    """The student's text cannot be read. The message names the place and the likely fix."""


class BadKey(Exception):
    """The key or its form is at fault. This must never become a student's zero."""


@contextmanager
def blaming_author(subject: str) -> Iterator[None]:
    """Turns Unreadable into BadKey, while an author's text is being read."""
    try:
        yield
    except Unreadable as error:
        raise BadKey(f"{subject} cannot be read. {error}") from error


def quote(text: str, limit: int = 40) -> str:
    """A piece of typed text, fit to appear in a message."""
    shown = "".join(char if char.isprintable() else "�" for char in " ".join(text.split()))
    return f"“{shown}”" if len(shown) <= limit else f"“{shown[: limit // 2]}…{shown[-limit // 2 :]}”"
