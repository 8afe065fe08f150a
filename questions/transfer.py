"""Takes a bank of files into a course."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.template.defaultfilters import pluralize

from courses.models import Course, User
from questions.availability import keep_for_exams, kept_for_exams
from questions.bank_search import ids_in_bank
from questions.bankfiles import Bank, QuestionFile
from questions.diffs import DiffLine, diff
from questions.format.images import ImageDigests, named_in
from questions.images import offer_images, store_images
from questions.models import Draft, Question, Version
from questions.tasks import fill_pools
from questions.versions import Superseded, add_versions, is_trusted

CONVERTED = "Converted from another system"  # as the note of a version


@dataclass(frozen=True)
class Wishes:
    """What the uploader has asked for, after a first look at the plan."""

    publish_drafts: bool = False
    replace_edits: bool = False


@dataclass(frozen=True)
class FileChange:
    file: QuestionFile
    latest: Version | None  # of the course's own question with this id
    built_in: Version | None  # of the built-in question with this id
    draft: Draft | None = None  # the uploader's, with this id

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
    def has_caveats(self) -> bool:
        """Unless this very text has been published, in spite of them."""
        return bool(self.file.template.caveats) and (self.latest is None or self.is_edit)

    @property
    def is_drafted(self) -> bool:
        return self.draft is not None and self.draft.source == self.file.source

    def undoes_an_edit(self, *, is_converted: bool) -> bool:
        """An export knows nothing of what was done here since, whereas a file may have been downloaded."""
        if self.has_caveats and self.draft and not self.is_drafted:
            return True
        return is_converted and self.is_edit and self.latest is not None and self.latest.note != CONVERTED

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
        replaced = (self.draft if self.has_caveats else None) or self.latest or self.built_in
        return diff(replaced.source if replaced else "", self.file.source)


@dataclass(frozen=True)
class TransferPlan:
    """What importing a bank would do. The texts of questions that it lacks are left alone."""

    course: Course
    bank: Bank
    uploader: User | None
    wishes: Wishes
    changes: list[FileChange]  # to publish, or already published
    drafts: list[FileChange]  # with caveats, so left for the uploader to publish
    edited: list[FileChange]  # here, since they came. They are in neither list, unless that is wished.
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
    def new_drafts(self) -> list[FileChange]:
        return [change for change in self.drafts if not change.is_drafted]

    @property
    def with_caveats(self) -> list[FileChange]:
        return [change for change in self.changes + self.drafts if change.has_caveats]

    @property
    def summary(self) -> str:
        unchanged = len(self.unchanged) + len(self.drafts) - len(self.new_drafts)
        counts = [f"{len(self.new)} new", f"{len(self.altered)} changed", f"{unchanged} unchanged"]
        if self.replacing:
            counts.append(f"{len(self.replacing)} in place of built-in")
        if self.new_drafts:
            counts.append(f"{len(self.new_drafts)} draft{pluralize(self.new_drafts)}")
        if self.edited and not self.wishes.replace_edits:
            counts.append(f"{len(self.edited)} kept as edited here")
        return ", ".join(counts)

    @property
    def digest(self) -> str:
        """Changes when the files do, or the questions that they would replace."""
        facts = [
            (each.file.slug, each.file.data, each.images, each.latest and each.latest.pk, each.is_withdrawn)
            for each in self.changes + self.drafts
        ]
        drafts = [each.draft and each.draft.revision for each in self.with_caveats]
        return hashlib.sha256(repr((facts, drafts, self.newly_kept, self.wishes)).encode()).hexdigest()


def plan_import(
    course: Course, bank: Bank, uploader: User | None = None, wishes: Wishes | None = None
) -> TransferPlan:
    """With no uploader the files are the operator's, who has no drafts."""
    wishes = wishes or Wishes()
    drafted = {draft.slug: draft for draft in course.question_drafts.filter(author=uploader)}
    own, built_in = _latest_by_id(course), _latest_by_id(None)
    changes, drafts, edited = [], [], []
    for file in bank.files:
        change = FileChange(file, own.get(file.slug), built_in.get(file.slug), drafted.get(file.slug))
        if change.undoes_an_edit(is_converted=bank.is_converted):
            edited.append(change)
            if not wishes.replace_edits:
                continue
        if change.has_caveats and not wishes.publish_drafts:
            drafts.append(change)
        else:
            changes.append(change)
    known = ids_in_bank(course) | {file.slug for file in bank.files}
    listed = {slug for slug in known if slug.strip() in bank.exams_only}
    unknown = bank.exams_only - {slug.strip() for slug in listed}
    newly_kept = sorted(listed - kept_for_exams(course))
    return TransferPlan(course, bank, uploader, wishes, changes, drafts, edited, newly_kept, sorted(unknown))


def sources_by_id(course: Course) -> dict[str, set[str]]:
    """Every text that each of its own questions has had, even as a draft."""
    versions = Version.objects.filter(question__course=course).values_list("question__slug", "source")
    sources = defaultdict(set)
    for slug, source in [*versions, *course.question_drafts.values_list("slug", "source")]:
        sources[slug].add(source)
    return dict(sources)


def carry_out(plan: TransferPlan, *, exams_only: bool = False) -> None:
    """Imports all of the files or none. The operator's are trusted."""
    course, synced = plan.course, plan.uploader is None
    imported = plan.changes if synced else plan.changes + plan.drafts
    additions = [
        (_new_version(plan, change), change.file.template)
        for change in plan.changes
        if change.latest is None or change.is_edit or (synced and change.may_have_lacked_a_sandbox)
    ]
    with transaction.atomic():
        course.lock()
        if plan_import(course, plan.bank, plan.uploader, plan.wishes).digest != plan.digest:
            raise Superseded
        for change in plan.changes:
            _record_how_it_is_saved(change, synced=synced)
        store_images(course, (image for change in imported for image in change.file.images.values()))
        add_versions(additions)
        if plan.uploader:
            _replace_drafts(plan, plan.uploader)
        keep_for_exams(course, plan.newly_kept)
        if exams_only:
            keep_for_exams(course, (change.file.slug for change in imported + plan.edited))
        fill_pools.delay_on_commit()


def _latest_by_id(course: Course | None) -> dict[str, Version | None]:
    questions = Question.objects.filter(course=course)
    return {q.slug: q.latest for q in questions.select_related("latest__question__latest", "latest__author")}


def _new_version(plan: TransferPlan, change: FileChange) -> Version:
    course, file, synced = plan.course, change.file, plan.uploader is None
    note = CONVERTED if plan.bank.is_converted else "Uploaded"
    return Version(
        question=change.latest.question
        if change.latest
        else Question(course=course, slug=file.slug, path=file.path),
        source=file.source,
        original=file.original,
        images=change.images,
        author=plan.uploader,
        note="Synced from a folder" if synced else note,
        is_synced=synced,
        trusted=synced or is_trusted(course, file.slug, file.source),
    )


def _replace_drafts(plan: TransferPlan, author: User) -> None:
    """A file with caveats takes the place of the uploader's draft, whether or not it is published."""
    course, new = plan.course, plan.new_drafts
    published = [change for change in plan.changes if change.has_caveats]
    replaced = [change.draft.pk for change in new + published if change.draft]
    Draft.objects.filter(pk__in=replaced).delete()
    drafts = []
    for change in new:
        file, base = change.file, change.latest.number if change.latest else 0
        drafts.append(Draft(course=course, slug=file.slug, author=author, source=file.source, base=base))
        offer_images(course, file.slug, change.images)
    Draft.objects.bulk_create(drafts)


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
