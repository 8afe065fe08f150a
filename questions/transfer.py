"""Takes a bank of files into a course, and gives the same files back."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from courses.models import Course, User
from questions.availability import keep_for_exams
from questions.bankfiles import QuestionFile
from questions.diffs import DiffLine, diff
from questions.models import Question, Version
from questions.tasks import fill_pools
from questions.versions import Superseded, add_versions, is_trusted


@dataclass(frozen=True)
class FileChange:
    file: QuestionFile
    latest: Version | None  # of the course's own question with this id

    @property
    def alters_text(self) -> bool:
        return self.latest is not None and self.latest.source != self.file.source

    @property
    def may_have_lacked_a_sandbox(self) -> bool:
        return bool(self.latest and self.latest.problem and not self.latest.trusted)

    @property
    def diff(self) -> list[DiffLine]:
        return diff(self.latest.source if self.latest else "", self.file.source)


@dataclass(frozen=True)
class TransferPlan:
    """What importing some files would do. Questions that are not among them are left alone."""

    course: Course
    changes: list[FileChange]

    @property
    def new(self) -> list[FileChange]:
        return [change for change in self.changes if change.latest is None]

    @property
    def altered(self) -> list[FileChange]:
        return [change for change in self.changes if change.alters_text]

    @property
    def unchanged_count(self) -> int:
        return len(self.changes) - len(self.new) - len(self.altered)

    @property
    def digest(self) -> str:
        """Changes when the files do, or the versions that they would replace."""
        facts = [(each.file.slug, each.file.data, each.latest and each.latest.pk) for each in self.changes]
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def plan_import(course: Course, files: Sequence[QuestionFile]) -> TransferPlan:
    own = Question.objects.filter(course=course).select_related("latest__question__latest", "latest__author")
    latest = {question.slug: question.latest for question in own}
    return TransferPlan(course, [FileChange(file, latest.get(file.slug)) for file in files])


def carry_out(plan: TransferPlan, *, uploader: User | None, exams_only: bool = False) -> None:
    """Imports all of the files or none. With no uploader they are the operator's, and so trusted."""
    course, synced = plan.course, uploader is None
    additions = [
        (_new_version(course, change, uploader), change.file.template)
        for change in plan.changes
        if change.latest is None or change.alters_text or (synced and change.may_have_lacked_a_sandbox)
    ]
    with transaction.atomic():
        course.lock()
        if plan_import(course, [change.file for change in plan.changes]).digest != plan.digest:
            raise Superseded
        for change in plan.changes:
            _record_how_it_is_saved(change, synced=synced)
        add_versions(additions)
        if exams_only:
            keep_for_exams(course, (change.file.slug for change in plan.changes))
        fill_pools.delay_on_commit()


def latest_versions(course: Course) -> dict[str, Version]:
    """The course's own questions, by the paths of their files."""
    own = Question.objects.filter(course=course, is_withdrawn=False).select_related("latest__question")
    return {each.path or f"{each.slug}.md": each.latest for each in own if each.latest}


def _new_version(course: Course, change: FileChange, uploader: User | None) -> Version:
    file, synced = change.file, uploader is None
    return Version(
        question=change.latest.question
        if change.latest
        else Question(course=course, slug=file.slug, path=file.path),
        source=file.source,
        original=file.original,
        author=uploader,
        note="Synced from a folder" if synced else "Uploaded",
        is_synced=synced,
        trusted=synced or is_trusted(course, file.slug, file.source),
    )


def _record_how_it_is_saved(change: FileChange, *, synced: bool) -> None:
    """A file's folder, encoding and line endings can change without making a version."""
    file, latest = change.file, change.latest
    if latest is None:
        return
    # An uploaded file on its own says nothing of where it belongs.
    if latest.question.path != file.path and (synced or "/" in file.path):
        Question.objects.filter(pk=latest.question_id).update(path=file.path)
    if not change.alters_text and (latest.file != file.data or (synced and not latest.is_synced)):
        Version.objects.filter(pk=latest.pk).update(
            original=file.original, is_synced=synced or latest.is_synced
        )
