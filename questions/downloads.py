"""Gives a course's questions back as files."""

from collections.abc import Mapping
from pathlib import PurePath, PurePosixPath
from typing import TypeVar

from courses.models import Course
from questions.availability import kept_for_exams
from questions.bank_search import built_in_question
from questions.bankfiles import as_zip
from questions.exams_only import LIST_NAME, write_list
from questions.images import image_files
from questions.models import Question, QuestionQuerySet, Version

SomePath = TypeVar("SomePath", bound=PurePath)


def own_questions(course: Course) -> QuestionQuerySet:
    own = Question.objects.filter(course=course, is_withdrawn=False)
    return own.select_related("latest__question")


def version_to_download(latest: Version) -> Version:
    """The latest, unless that has failed and students get another, which may be the built-in one."""
    if not latest.problem:
        return latest
    question = latest.question
    dealer = question if question.current else built_in_question(question.slug)
    if dealer and dealer.current and not dealer.current.problem:
        return dealer.current
    return latest


def bank_as_zip(course: Course) -> bytes:
    versions = {}
    for question in own_questions(course):
        version = question.latest and version_to_download(question.latest)
        if version and version.question_id == question.pk:
            versions[PurePosixPath(question.file_path)] = version
    files: dict[str, bytes] = {}
    for path, version in without_clashing_images(versions).items():
        files |= {str(path.parent / name): data for name, data in files_of(version, path.name).items()}
    if slugs := kept_for_exams(course):
        files[LIST_NAME] = write_list(slugs)
    return as_zip(files)


def question_as_zip(course: Course, slug: str, version: Version) -> bytes:
    """With its images, and any list that keeps it for exams wherever it is uploaded."""
    files = files_of(version, f"{slug}.md")
    if slug in kept_for_exams(course):
        files[LIST_NAME] = write_list([slug])
    return as_zip(files)


def files_of(version: Version, file_name: str) -> dict[str, bytes]:
    return {file_name: version.file} | image_files(version)


def without_clashing_images(versions: Mapping[SomePath, Version]) -> dict[SomePath, Version]:
    """A question moves to a folder of its own if a neighbour has another image under the same name."""
    placed: dict[SomePath, Version] = {}
    taken: dict[SomePath, str] = {}
    for path, version in sorted(versions.items()):
        while any(taken.get(path.parent / name, digest) != digest for name, digest in version.images.items()):
            path = path.parent / path.stem / path.name
        placed[path] = version
        taken |= {path.parent / name: digest for name, digest in version.images.items()}
    return placed
