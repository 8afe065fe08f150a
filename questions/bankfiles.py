"""A bank as files: reads a folder, a zip or loose uploads, and writes a zip. Every byte is kept."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, NamedTuple

from questions.exams_only import is_list, read_list
from questions.format.files import MAX_FILE_BYTES, decode_source, is_question_file
from questions.format.images import MAX_IMAGE_BYTES, ImageFile, is_image_file, read_image, read_images
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.ids import MAX_ID_LENGTH, id_of, is_valid_id

MAX_BANK_BYTES = 20_000_000  # packed, and again unpacked
MAX_QUESTIONS = 2500
MAX_PATH_LENGTH = 255
TOO_LARGE = f"is larger than the limit of {MAX_BANK_BYTES // 10**6} MB"
TOO_MANY = f"The bank has more than the limit of {MAX_QUESTIONS:,} questions. Split it up."


class Entry(NamedTuple):
    """A file that is not read until it is wanted, since most images in a folder may belong to no question."""

    path: PurePosixPath  # within the bank
    read: Callable[[int], bytes]  # up to so many bytes


class BadBank(Exception):
    """Its `args` name each fault."""


@dataclass(frozen=True)
class QuestionFile:
    slug: str
    path: str
    data: bytes
    source: str
    template: Template
    images: dict[str, ImageFile]  # those that its text names and the bank has

    @property
    def original(self) -> bytes | None:
        """The bytes, if `source` in UTF-8 would not give them back."""
        return None if self.data == self.source.encode() else self.data


@dataclass(frozen=True)
class Bank:
    files: list[QuestionFile]
    exams_only: set[str]  # the ids that it lists as kept for exams
    is_converted: bool = False  # from another system's export


def read_bank(entries: Iterable[Entry]) -> Bank:
    """Raises `BadBank` unless every file is a question, or a list of those kept for exams."""
    contents = _Contents(entries)
    files: dict[str, QuestionFile] = {}
    exams_only: set[str] = set()
    faults = []
    for path, data in contents.texts:
        try:
            if is_list(path):
                exams_only |= read_list(data)
                continue
            file = _read_file(path, data, contents)
            if files.setdefault(file.slug, file) is not file:
                raise Problem(1, f"Its id is also that of {files[file.slug].path}. Rename one of them.")
        except Problem as problem:
            faults.append(f"{path}, {problem}")
    if faults or not files:
        raise BadBank(*faults or ["There are no question files (*.md) in it."])
    return Bank(list(files.values()), exams_only)


def folder_entries(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.rglob("*")):
        if _belongs_in_a_bank(inside := path.relative_to(folder)):
            yield Entry(PurePosixPath(inside.as_posix()), partial(_read_from_folder, path))


def upload_entries(name: str, upload: IO[bytes]) -> Iterator[Entry]:
    if upload.seek(0, io.SEEK_END) > MAX_BANK_BYTES:
        raise BadBank(f"{name} {TOO_LARGE}.")
    upload.seek(0)
    return file_entries(name, upload)


def file_entries(name: str, file: IO[bytes]) -> Iterator[Entry]:
    """Of one zip, or one loose file."""
    path = PurePosixPath(name)
    if _belongs_in_a_bank(path) or is_xml_file(path):
        yield Entry(path, file.read)
    elif not name.lower().endswith(".md"):
        with _explaining_zip_errors(name):
            yield from _zip_entries(name, zipfile.ZipFile(file))


def is_xml_file(path: PurePath) -> bool:
    """As an export of Moodle or Canvas has."""
    is_hidden = any(part.startswith(".") for part in path.parts)
    return path.suffix.lower() in (".xml", ".qti") and not is_hidden


def as_zip(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in sorted(files.items()):
            archive.writestr(path, data)
    return output.getvalue()


class _Contents:
    """Reads a bank's texts at once and its images when they are asked for, all within the limits."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.texts: list[tuple[PurePosixPath, bytes]] = []
        self._unread: dict[str, Entry] = {}
        self._images: dict[str, bytes] = {}
        self._size = question_count = 0
        for entry in entries:
            if is_xml_file(entry.path):
                continue
            if is_image_file(entry.path):
                self._unread[_composed(entry.path)] = entry
                continue
            question_count += not is_list(entry.path)
            if question_count > MAX_QUESTIONS:
                raise BadBank(TOO_MANY)
            self.texts.append((entry.path, self._read(entry, MAX_FILE_BYTES)))
        self._judged = cache(read_image)  # many questions may share one

    def image(self, path: PurePosixPath) -> ImageFile | None:
        key = _composed(path)
        if entry := self._unread.pop(key, None):
            self._images[key] = self._read(entry, MAX_IMAGE_BYTES)
        return self._judged(self._images[key]) if key in self._images else None

    def _read(self, entry: Entry, limit: int) -> bytes:
        data = entry.read(limit + 1)  # enough to tell if it is too large
        self._size += len(data)
        if self._size > MAX_BANK_BYTES:
            raise BadBank(f"Unpacked, the bank {TOO_LARGE}. Split it up.")
        return data


def _composed(path: PurePosixPath) -> str:
    """macOS writes an accent in a file's name as a character of its own."""
    return unicodedata.normalize("NFC", str(path))


def _belongs_in_a_bank(path: PurePath) -> bool:
    return is_question_file(path) or is_list(path) or is_image_file(path)


def _read_from_folder(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise BadBank(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def _explaining_zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        fault = f"{name} is neither a question file (*.md), an export (*.xml) nor a readable zip: {error}."
        raise BadBank(fault) from error


def _zip_entries(name: str, archive: zipfile.ZipFile) -> Iterator[Entry]:
    for member in archive.infolist():
        path = PurePosixPath(_name_of(member))
        if path.is_absolute() or ".." in path.parts:
            raise BadBank(f"{path} lies outside the zip's folder.")
        if not member.is_dir() and (_belongs_in_a_bank(path) or is_xml_file(path)):
            yield Entry(path, partial(_read_from_zip, name, archive, member))


def _read_from_zip(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    # Python cannot unpack the other methods a little at a time.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadBank(f"{_name_of(member)} has a password or an unusual compression. Make an ordinary zip.")
    with _explaining_zip_errors(name), archive.open(member) as file:
        return file.read(size)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows may write backslashes, and macOS writes UTF-8 without saying so."""
    name = member.filename.replace("\\", "/")
    try:
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _read_file(path: PurePosixPath, data: bytes, contents: _Contents) -> QuestionFile:
    slug = id_of(path)
    if not is_valid_id(slug) or not str(path).isprintable() or len(str(path)) > MAX_PATH_LENGTH:
        raise Problem(
            1, f"Rename it, with up to {MAX_ID_LENGTH} ordinary characters ({MAX_PATH_LENGTH} with folders)."
        )
    source = decode_source(data)
    template = read_template(source)
    images = read_images(source, lambda name: contents.image(path.parent / name))
    return QuestionFile(slug, str(path), data, source, template, images)
