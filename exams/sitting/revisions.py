"""Which revision of each answer a page shows, so that nothing is submitted or checked unseen."""

from collections.abc import Iterable, Mapping

import msgspec

from exams.sitting.paper import PaperPart, saves_of

Revisions = Mapping[str, int]  # by the path of the part


class StalePage(Exception):
    """An answer was changed elsewhere, and the page does not show that yet."""


def read_revisions(sent: str | None) -> Revisions | None:
    """From a page's JSON, or None if it sent none. Raises `ValueError` for anything else."""
    if sent is None:
        return None
    try:
        return msgspec.json.decode(sent, type=dict[str, int])
    except msgspec.DecodeError:
        raise ValueError("`revisions` must be JSON, with a number for each part's path.") from None


def require_latest(entries: Iterable[PaperPart], shown: Revisions) -> None:
    if any(save.revision > shown.get(path, 0) for path, save in saves_of(entries).items()):
        raise StalePage
