"""Reads what an instructor uploads: question files, or the export of another system."""

from collections.abc import Sequence
from typing import IO, cast

from django.core.files.uploadedfile import UploadedFile

from courses.models import Course
from questions.bankfiles import BadBank, Bank, read_bank, upload_entries
from questions.format.files import is_question_file
from questions.importers.conversion import Conversion, convert
from questions.importers.package import is_an_export
from questions.transfer import sources_by_id


def read_uploads(course: Course, uploads: Sequence[UploadedFile]) -> tuple[Bank, Conversion | None]:
    """Raises `BadBank`."""
    by_upload = [list(upload_entries(each.name or "", cast(IO[bytes], each))) for each in uploads]
    exports = [entries for entries in by_upload if is_an_export(entries)]
    others = [entry for entries in by_upload if not is_an_export(entries) for entry in entries]
    if not exports:
        return read_bank(others), None
    if any(is_question_file(entry.path) for entry in others):
        raise BadBank("Upload question files and an export one after the other, and not together.")
    conversion = convert([others + entries for entries in exports], sources_by_id(course))  # loose images
    return conversion.bank, conversion
