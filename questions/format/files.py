"""Finds authors' files and reads them as text."""

from pathlib import Path, PurePath

from courses.encodings import decode
from questions.format.problem import Problem

BUILT_IN_BANK = Path(__file__).parent.parent / "bank"
MAX_FILE_BYTES = 100_000


def question_files(bank: Path) -> list[Path]:
    """Every question in a folder and the folders below it."""
    return sorted(path for path in bank.rglob("*.[mM][dD]") if is_question_file(path.relative_to(bank)))


def is_question_file(path: PurePath) -> bool:
    """Judges by the path within its bank, leaving out READMEs and hidden files."""
    is_hidden = any(part.startswith(".") for part in path.parts)
    return path.suffix.lower() == ".md" and path.stem.lower() != "readme" and not is_hidden


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_source(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise Problem(1, f"The file cannot be read: {error.strerror}.") from error


def decode_source(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise Problem(1, f"The file is larger than the limit of {MAX_FILE_BYTES // 1000} kB.")
    text = decode(data)
    if "\0" in text:
        raise Problem(1, "This is not a text file. Save it as UTF-8.")
    return normalise_newlines(text)


def normalise_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
