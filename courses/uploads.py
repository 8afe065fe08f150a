"""Holds a roster or gradebook between its upload and the decision about it."""

from datetime import timedelta

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from courses.models import Upload
from courses.sheets.sheet import MAX_BYTES

IN_USE_FOR = timedelta(hours=2)


def sheet_field(label: str, help_text: str, *, required: bool = True) -> forms.FileField:
    widget = forms.FileInput({"accept": ".csv,.tsv,.txt,.xls,.xlsx,.ods"})
    return forms.FileField(label=label, help_text=help_text, required=required, widget=widget)


def content_of(file: UploadedFile) -> bytes:
    """The file's bytes, up to one past the limit, so that the reader can tell that it is too large."""
    return bytes(file.read(MAX_BYTES + 1))


def forget_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - IN_USE_FOR).delete()
