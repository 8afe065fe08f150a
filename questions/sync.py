"""Keeps a course and an operator's folder in step, so that neither silently undoes the other's edits."""

import time
from collections.abc import Iterator
from pathlib import Path

from courses.models import Course
from questions.format.files import question_files, read_source
from questions.format.problem import Problem
from questions.ids import id_of
from questions.models import Version
from questions.pools import fill_neediest_pool
from questions.transfer import FileChange, TransferPlan, latest_versions


def browser_edits_undone_by(plan: TransferPlan, folder: Path) -> list[FileChange]:
    """Changes that would replace a text which the folder has never held."""
    here = str(folder.resolve())
    return [
        change
        for change in plan.altered
        if change.latest and not change.latest.is_synced and change.latest.exported_to != here
    ]


def check_all(course: Course) -> Iterator[int]:
    """Shares the work with any worker, and yields how many questions remain. A setback is not waited out."""
    unchecked = course.question_set.filter(
        is_withdrawn=False, latest__passed=False, latest__problem="", latest__retry_at=None
    )
    while remaining := unchecked.count():
        yield remaining
        if not fill_neediest_pool():
            time.sleep(0.5)


def files_to_write(course: Course, folder: Path) -> dict[Path, Version]:
    """A question that the folder already has stays where it is."""
    present = {id_of(path): path for path in question_files(folder)}
    return {
        present.get(version.question.slug, folder / path): version
        for path, version in latest_versions(course).items()
    }


def has_unsynced_edits(path: Path, version: Version) -> bool:
    """Whether the file holds a text that the question's history lacks."""
    try:
        return path.exists() and not version.question.versions.filter(source=read_source(path)).exists()
    except Problem:
        return True


def write_file(path: Path, version: Version, folder: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(version.file)
    Version.objects.filter(pk=version.pk).update(exported_to=str(folder.resolve()))
