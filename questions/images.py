"""Keeps a course's images in the database, each once, so that every server and every backup has them."""

from collections.abc import Iterable

from django.db import transaction

from courses.models import Course
from questions.format.images import ImageDigests, ImageFile, named_in
from questions.image_names import name_for
from questions.models import Image, Version


def store_images(course: Course, files: Iterable[ImageFile]) -> None:
    stored = set(course.images.values_list("digest", flat=True))
    new = {file.digest: file for file in files if file.digest not in stored}
    images = [
        Image(course=course, digest=digest, media_type=file.media_type, data=file.data)
        for digest, file in new.items()
    ]
    Image.objects.bulk_create(images, batch_size=20, ignore_conflicts=True)


@transaction.atomic
def attach(course: Course, slug: str, file_name: str, file: ImageFile) -> str:
    """Returns the name for the text to use. It comes from the bytes, so no other draft's image changes."""
    name = name_for(file_name, file)
    store_images(course, [file])
    offer_images(course, slug, {name: file.digest})
    return name


def offer_images(course: Course, slug: str, images: ImageDigests) -> None:
    """Lets drafts of a question use these stored images."""
    for name, digest in images.items():
        course.attachments.update_or_create(slug=slug, name=name, defaults={"digest": digest})


def images_for(course: Course, slug: str, source: str) -> ImageDigests:
    """What the names in a text from the editor stand for. The newest version to use a name decides."""
    known = dict(course.attachments.filter(slug=slug).values_list("name", "digest"))
    versions = Version.objects.filter(question__course=course, question__slug=slug).order_by("number")
    for images in versions.values_list("images", flat=True):
        known |= images
    return named_in(source, known)


def image_files(version: Version) -> dict[str, bytes]:
    """By name."""
    if not version.images:
        return {}
    stored = Image.objects.filter(course=version.question.course_id, digest__in=version.images.values())
    data = dict(stored.values_list("digest", "data"))
    return {name: bytes(data[digest]) for name, digest in version.images.items()}
