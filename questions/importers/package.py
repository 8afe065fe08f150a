"""The files of an export, which are read as they are needed and within the limits."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from questions.bankfiles import BadBank, Entry, is_xml_file
from questions.format.files import is_question_file
from questions.format.images import MAX_IMAGE_BYTES, is_image_file
from questions.importers.documents import Document

MAX_EXPORT_BYTES = 50_000_000  # unpacked, with the images that its questions show
TOO_LARGE = f"The export is larger than the limit of {MAX_EXPORT_BYTES // 10**6} MB. Export less at a time."
MANIFEST = "imsmanifest.xml"
WHOLE_QUIZZES = "non_cc_assessments"  # of a Canvas course. Each is also in `assessment_qti.xml`, in part.


@dataclass
class Allowance:
    """The bytes that may still be read, of all the exports that came together."""

    left: int = MAX_EXPORT_BYTES

    def read(self, entry: Entry, limit: int) -> bytes:
        data = entry.read(min(limit, self.left) + 1)  # enough to tell if it is too large
        self.left -= len(data)
        if self.left < 0:
            raise BadBank(TOO_LARGE)
        return data


class Package:
    def __init__(self, entries: Iterable[Entry], allowance: Allowance) -> None:
        self._entries = {entry.path: entry for entry in entries}
        self._read: dict[PurePosixPath, bytes] = {}
        self._allowance = allowance
        self._images = defaultdict[str, list[PurePosixPath]](list)
        for path in filter(is_image_file, self._entries):
            self._images[_folded(path.name)].append(path)
        self._stems = {_folded(path.name.partition(".")[0]) for path in self._entries}
        self._paths = {_folded(str(path)): path for path in self._entries}

    def documents(self) -> list[Document]:
        """Banks first, since a quiz may hold copies of their questions."""
        has_whole_quizzes = any(WHOLE_QUIZZES in str(path).lower() for path in self._entries)
        paths = sorted(path for path in self._entries if is_xml_file(path))
        documents = [
            Document(path, self._allowance.read(self._entries[path], MAX_EXPORT_BYTES))
            for path in paths
            if path.name.lower() not in (MANIFEST, "assessment_meta.xml")
            and not (has_whole_quizzes and path.name.lower() == "assessment_qti.xml")
        ]
        return sorted(documents, key=lambda document: b"<objectbank" not in document.data)

    def beside(self, document: Document, name: str) -> bytes:
        """A small file in the folder of a quiz, or nothing."""
        own_folder = document.path.parent.parent / document.path.name.partition(".")[0]
        for folder in document.path.parent, own_folder:
            if path := self._paths.get(_folded(str(folder / name))):
                return self._kept(path)
        return b""

    def has_file_named(self, stem: str) -> bool:
        return _folded(stem) in self._stems

    def image(self, wanted: PurePosixPath) -> bytes | None:
        """Addresses start with $IMS-CC-FILEBASE$ or the like, so the path that ends most alike is taken."""
        candidates = self._images.get(_folded(wanted.name))
        if not candidates or wanted.parts[0].endswith(":"):  # on another site
            return None
        return self._kept(max(candidates, key=lambda path: _likeness(path, wanted)))

    def _kept(self, path: PurePosixPath) -> bytes:
        if path not in self._read:
            self._read[path] = self._allowance.read(self._entries[path], MAX_IMAGE_BYTES)
        return self._read[path]


def is_an_export(entries: Iterable[Entry]) -> bool:
    """A folder of question files may have some XML in it, and a course from Canvas some Markdown."""
    paths = [entry.path for entry in entries]
    if any(path.name.lower() == MANIFEST for path in paths):
        return True
    return any(map(is_xml_file, paths)) and not any(map(is_question_file, paths))


def _folded(name: str) -> str:
    """Windows and macOS keep neither capitals nor the spelling of accents apart."""
    return unicodedata.normalize("NFC", name).lower()


def _likeness(path: PurePosixPath, wanted: PurePosixPath) -> tuple[list[int], int]:
    pairs = zip(reversed(path.parts), reversed(wanted.parts[1:]), strict=False)
    steps = [(ours == theirs) + (_folded(ours) == _folded(theirs)) for ours, theirs in pairs]
    return steps, -len(path.parts)
