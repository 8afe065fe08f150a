"""Takes a bank of files into a course."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction

from courses.models import Course, User
from questions.availability import keep_for_exams, kept_for_exams
from questions.bank_search import ids_in_bank
from questions.bankfiles import Bank, QuestionFile
from questions.diffs import DiffLine, diff
from questions.format.images import ImageDigests, named_in
from questions.images import store_images
from questions.models import Question, Version
from questions.tasks import fill_pools
from questions.versions import Superseded, add_versions, is_trusted


@dataclass(frozen=True)
class FileChange:
    file: QuestionFile
    latest: Version | None  # of the course's own question with this id
    built_in: Version | None  # of the built-in question with this id

    @cached_property
    def images(self) -> ImageDigests:
        """An image that the bank lacks stays as the question has it."""
        kept = named_in(self.file.source, self.latest.images) if self.latest and self.latest.images else {}
        return kept | {name: image.digest for name, image in self.file.images.items()}

    @property
    def new_images(self) -> list[str]:
        old = self.latest.images if self.latest else {}
        return [name for name, digest in self.images.items() if old.get(name) != digest]

    @property
    def is_edit(self) -> bool:
        return self.latest is not None and (self.latest.source != self.file.source or bool(self.new_images))

    @property
    def is_withdrawn(self) -> bool:
        return self.latest is not None and self.latest.question.is_withdrawn

    @property
    def may_have_lacked_a_sandbox(self) -> bool:
        if self.latest is None or self.is_withdrawn:
            return False
        return bool(self.latest.problem) and not self.latest.trusted

    @property
    def diff(self) -> list[DiffLine]:
        replaced = self.latest or self.built_in
        return diff(replaced.source if replaced else "", self.file.source)


@dataclass(frozen=True)
class TransferPlan:
    """What importing a bank would do. The texts of questions that it lacks are left alone."""

    course: Course
    bank: Bank
    changes: list[FileChange]
    newly_kept: list[str]  # ids that it keeps for exams. It never opens a question to practice.
    unknown_ids: list[str]  # listed as kept for exams, but of no question

    @property
    def new(self) -> list[FileChange]:
        return [change for change in self.changes if not change.latest and not change.built_in]

    @property
    def replacing(self) -> list[FileChange]:
        """Those that take the place of a built-in question."""
        return [change for change in self.changes if not change.latest and change.built_in]

    @property
    def altered(self) -> list[FileChange]:
        return [change for change in self.changes if change.is_edit]

    @property
    def unchanged(self) -> list[FileChange]:
        return [change for change in self.changes if change.latest and not change.is_edit]

    @property
    def summary(self) -> str:
        counts = f"{len(self.new)} new, {len(self.altered)} changed, {len(self.unchanged)} unchanged"
        return f"{counts}, {len(self.replacing)} in place of built-in" if self.replacing else counts

    @property
    def digest(self) -> str:
        """Changes when the files do, or the questions that they would replace."""
        facts = [
            (each.file.slug, each.file.data, each.images, each.latest and each.latest.pk, each.is_withdrawn)
            for each in self.changes
        ]
        return hashlib.sha256(repr((facts, self.newly_kept)).encode()).hexdigest()


def plan_import(course: Course, bank: Bank) -> TransferPlan:
    own, built_in = _latest_by_id(course), _latest_by_id(None)
    changes = [FileChange(file, own.get(file.slug), built_in.get(file.slug)) for file in bank.files]
    known = ids_in_bank(course) | {file.slug for file in bank.files}
    listed = {slug for slug in known if slug.strip() in bank.exams_only}
    unknown = bank.exams_only - {slug.strip() for slug in listed}
    return TransferPlan(course, bank, changes, sorted(listed - kept_for_exams(course)), sorted(unknown))


def carry_out(plan: TransferPlan, *, uploader: User | None, exams_only: bool = False) -> None:
    """Imports all of the files or none. With no uploader they are the operator's, and so trusted."""
    course, synced = plan.course, uploader is None
    additions = [
        (_new_version(course, change, uploader), change.file.template)
        for change in plan.changes
        if change.latest is None or change.is_edit or (synced and change.may_have_lacked_a_sandbox)
    ]
    with transaction.atomic():
        course.lock()
        if plan_import(course, plan.bank).digest != plan.digest:
            raise Superseded
        for change in plan.changes:
            _record_how_it_is_saved(change, synced=synced)
        store_images(course, (image for file in plan.bank.files for image in file.images.values()))
        add_versions(additions)
        keep_for_exams(course, plan.newly_kept)
        if exams_only:
            keep_for_exams(course, (change.file.slug for change in plan.changes))
        fill_pools.delay_on_commit()


def _latest_by_id(course: Course | None) -> dict[str, Version | None]:
    questions = Question.objects.filter(course=course)
    return {q.slug: q.latest for q in questions.select_related("latest__question__latest", "latest__author")}


def _new_version(course: Course, change: FileChange, uploader: User | None) -> Version:
    file, synced = change.file, uploader is None
    return Version(
        question=change.latest.question
        if change.latest
        else Question(course=course, slug=file.slug, path=file.path),
        source=file.source,
        original=file.original,
        images=change.images,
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
    if not change.is_edit and (latest.file != file.data or (synced and not latest.is_synced)):
        Version.objects.filter(pk=latest.pk).update(
            original=file.original, is_synced=synced or latest.is_synced
        )
