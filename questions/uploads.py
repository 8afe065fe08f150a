"""Reads what an instructor uploads: question files, or the export of another system."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from typing import IO, cast

from django.core.cache import cache
from django.core.files.uploadedfile import UploadedFile

from courses.models import Course
from questions.bankfiles import BadBank, Bank, Entry, read_bank, upload_entries
from questions.format.files import is_question_file
from questions.importers.conversion import Conversion, Reading, read_exports, with_ids
from questions.importers.package import is_an_export
from questions.preview_turns import turn_to_upload
from questions.transfer import sources_by_id

SECONDS_KEPT = 3600


def read_uploads(course: Course, uploads: Sequence[UploadedFile]) -> tuple[Bank, Conversion | None]:
    """Raises `BadBank`, or `Busy`."""
    by_upload = [list(upload_entries(each.name or "", cast(IO[bytes], each))) for each in uploads]
    exports = [entries for entries in by_upload if is_an_export(entries)]
    others = [entry for entries in by_upload if not is_an_export(entries) for entry in entries]
    if not exports:
        with turn_to_upload():
            return read_bank(others), None
    if any(is_question_file(entry.path) for entry in others):
        raise BadBank("Upload question files and an export one after the other, and not together.")
    with_loose_images = [others + entries for entries in exports]
    conversion = with_ids(_read_once(course, _digest(uploads), with_loose_images), sources_by_id(course))
    return conversion.bank, conversion


def forget_export(course: Course) -> None:
    cache.delete(_cache_key(course))


def _read_once(course: Course, digest: str, exports: list[list[Entry]]) -> Reading:
    """A course's last export is kept, since it is sent again with each tick, and again to be imported."""
    reading: Reading
    kept_digest, reading = cache.get(_cache_key(course), ("", []))
    if kept_digest != digest:
        with turn_to_upload():
            reading = read_exports(exports)
        cache.set(_cache_key(course), (digest, reading), SECONDS_KEPT)
    return reading


def _cache_key(course: Course) -> str:
    return f"export:{version('mockterm')}:{course.pk}"


def _digest(uploads: Sequence[UploadedFile]) -> str:
    digest = hashlib.sha256(repr([(each.name, each.size) for each in uploads]).encode())
    for upload in uploads:
        for chunk in upload.chunks():
            digest.update(chunk)
        upload.seek(0)
    return digest.hexdigest()
