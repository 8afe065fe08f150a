"""A bank as files: reads a folder, a zip or loose uploads, and writes a zip. Every byte is kept."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from questions.exams_only import is_list, lists_in, read_list
from questions.format.files import MAX_FILE_BYTES, decode_source, is_question_file, question_files
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.ids import MAX_ID_LENGTH, id_of, is_valid_id

MAX_BANK_BYTES = 20_000_000  # packed, and again unpacked
MAX_QUESTIONS = 2500
MAX_PATH_LENGTH = 255
TOO_LARGE = f"is larger than the limit of {MAX_BANK_BYTES // 10**6} MB"

Entry = tuple[str, bytes]  # a path within the bank, and enough of the file to tell if it is too large


class BadBank(Exception):
    """Its `args` name each fault."""


@dataclass(frozen=True)
class QuestionFile:
    slug: str
    path: str
    data: bytes
    source: str
    template: Template

    @property
    def original(self) -> bytes | None:
        """The bytes, if `source` in UTF-8 would not give them back."""
        return None if self.data == self.source.encode() else self.data


@dataclass(frozen=True)
class Bank:
    files: list[QuestionFile]
    exams_only: set[str]  # the ids that it lists as kept for exams


def read_bank(entries: Iterable[Entry]) -> Bank:
    """Raises `BadBank` unless every file is a question, or a list of those kept for exams."""
    files: dict[str, QuestionFile] = {}
    exams_only: set[str] = set()
    faults = []
    for path, data in list(_within_limits(entries)):
        try:
            if is_list(PurePosixPath(path)):
                exams_only |= read_list(data)
                continue
            file = _read_file(path, data)
            if files.setdefault(file.slug, file) is not file:
                raise Problem(1, f"Its id is also that of {files[file.slug].path}. Rename one of them.")
        except Problem as problem:
            faults.append(f"{path}, {problem}")
    if faults or not files:
        raise BadBank(*faults or ["There are no question files (*.md) in it."])
    return Bank(list(files.values()), exams_only)


def folder_entries(folder: Path) -> Iterator[Entry]:
    for path in [*question_files(folder), *lists_in(folder)]:
        try:
            with path.open("rb") as file:
                yield path.relative_to(folder).as_posix(), file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise BadBank(f"{path} cannot be read: {error.strerror}.") from error


def upload_entries(name: str, upload: IO[bytes]) -> Iterator[Entry]:
    """Of one zip, or one loose file."""
    if upload.seek(0, io.SEEK_END) > MAX_BANK_BYTES:
        raise BadBank(f"{name} {TOO_LARGE}.")
    upload.seek(0)
    if name.lower().endswith(".md") or is_list(PurePosixPath(name)):
        if _belongs_in_a_bank(PurePosixPath(name)):
            yield name, upload.read(MAX_FILE_BYTES + 1)
        return
    try:
        yield from _zip_entries(zipfile.ZipFile(upload))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise BadBank(f"{name} is neither a question file (*.md) nor a readable zip: {error}.") from error


def as_zip(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in sorted(files.items()):
            archive.writestr(path, data)
    return output.getvalue()


def _belongs_in_a_bank(path: PurePosixPath) -> bool:
    return is_question_file(path) or is_list(path)


def _zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        path = PurePosixPath(_name_of(member))
        if path.is_absolute() or ".." in path.parts:
            raise BadBank(f"{path} lies outside the zip's folder.")
        if member.is_dir() or not _belongs_in_a_bank(path):
            continue
        # Python cannot unpack the other methods a little at a time.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadBank(f"{path} has a password or an unusual compression. Make an ordinary zip.")
        with archive.open(member) as file:
            yield str(path), file.read(MAX_FILE_BYTES + 1)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows may write backslashes, and macOS writes UTF-8 without saying so."""
    name = member.filename.replace("\\", "/")
    try:
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _within_limits(entries: Iterable[Entry]) -> Iterator[Entry]:
    size = count = 0
    for path, data in entries:
        size += len(data)
        count += not is_list(PurePosixPath(path))
        if size > MAX_BANK_BYTES:
            raise BadBank(f"Unpacked, the bank {TOO_LARGE}. Split it up.")
        if count > MAX_QUESTIONS:
            raise BadBank(f"The bank has more than the limit of {MAX_QUESTIONS:,} questions. Split it up.")
        yield path, data


def _read_file(path: str, data: bytes) -> QuestionFile:
    slug = id_of(PurePosixPath(path))
    if not is_valid_id(slug) or not path.isprintable() or len(path) > MAX_PATH_LENGTH:
        raise Problem(
            1, f"Rename it, with up to {MAX_ID_LENGTH} ordinary characters ({MAX_PATH_LENGTH} with folders)."
        )
    source = decode_source(data)
    return QuestionFile(slug, path, data, source, read_template(source))
