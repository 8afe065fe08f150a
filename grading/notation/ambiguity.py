"""The refusal of text that has two meanings."""

from grading.errors import Unreadable, quote


class Ambiguous(Unreadable):
    """The text is mathematics, but could be read in two ways."""


def ambiguous(typed: str, one: str, other: str) -> Ambiguous:
    return Ambiguous(
        f"{quote(typed)} could mean {quote(one, 60)} or {quote(other, 60)}. Type the one you mean."
    )
