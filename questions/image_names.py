"""The name that an image gets when it comes without a folder of its own."""

from pathlib import PurePosixPath

from django.utils.text import slugify

from questions.format.images import ImageFile

SUFFIX_OF = {"image/svg+xml": "svg", "image/jpeg": "jpg"}


def name_for(file_name: str, file: ImageFile) -> str:
    """It comes from the bytes, so two images never share one."""
    stem = slugify(PurePosixPath(file_name).stem)[:40] or "image"
    suffix = SUFFIX_OF.get(file.media_type, file.media_type.removeprefix("image/"))
    return f"{stem}-{file.digest[:8]}.{suffix}"
