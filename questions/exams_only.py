"""The file by which a bank says which questions are kept for exams: one id on each line."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePath

from questions.format.files import decode_source

LIST_NAME = "exams-only.txt"


def is_list(path: PurePath) -> bool:
    """Judges by the path within its bank. It may be in any folder, as zipping a bank often adds one."""
    return path.name.lower() == LIST_NAME and not any(part.startswith(".") for part in path.parts)


def lists_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*.[tT][xX][tT]") if is_list(path.relative_to(folder)))


def read_list(data: bytes) -> set[str]:
    """Raises `Problem` if it is too large, or not text."""
    lines = unicodedata.normalize("NFC", decode_source(data)).splitlines()
    return {line.strip() for line in lines} - {""}


def write_list(slugs: Iterable[str]) -> bytes:
    return "".join(f"{slug}\n" for slug in sorted(slugs)).encode()
