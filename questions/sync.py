"""Keeps a course and an operator's folder in step, so that neither silently undoes the other's edits."""

import time
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from courses.models import Course
from questions.availability import kept_for_exams
from questions.bank_search import ids_in_bank
from questions.downloads import files_of, own_questions, without_clashing_images
from questions.exams_only import LIST_NAME, lists_in, read_list, write_list
from questions.format.files import question_files, read_source
from questions.format.problem import Problem
from questions.ids import id_of
from questions.models import Version
from questions.pools import fill_neediest_pool
from questions.transfer import TransferPlan


def undone_by_sync(plan: TransferPlan, folder: Path) -> list[str]:
    """Where a sync would undo a withdrawal, or replace a text which the folder has never held."""
    here, faults = str(folder.resolve()), []
    for change in plan.altered:
        if change.is_withdrawn:
            faults.append(f"{change.file.path} has been withdrawn in the browser. Restore it, or remove it.")
        elif change.latest and not change.latest.is_synced and change.latest.exported_to != here:
            faults.append(
                f"{change.file.path} has been edited in the browser. `mockterm export` fetches that."
            )
    return faults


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
        present.get(question.slug, folder / question.file_path): question.latest
        for question in own_questions(course)
        if question.latest
    }


def has_unsynced_edits(path: Path, version: Version) -> bool:
    """Whether the file holds a text that the question's history lacks."""
    try:
        return path.exists() and not version.question.versions.filter(source=read_source(path)).exists()
    except Problem:
        return True


def unsynced_images(course: Course, files: Mapping[Path, Version]) -> list[Path]:
    """Those that an export would overwrite, and that the course has never held."""
    held = set(course.images.values_list("digest", flat=True))
    placed = without_clashing_images(files)
    paths = {path.parent / name for path, version in placed.items() for name in version.images}
    return sorted(
        path for path in paths if path.exists() and sha256(path.read_bytes()).hexdigest() not in held
    )


def write_files(files: Mapping[Path, Version], folder: Path) -> dict[Path, Version]:
    """Returns where each went."""
    placed = without_clashing_images(files)
    for path, version in placed.items():
        for name, data in files_of(version, path.name).items():
            (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (path.parent / name).write_bytes(data)
        Version.objects.filter(pk=version.pk).update(exported_to=str(folder.resolve()))
    for moved in files.keys() - placed.keys():
        moved.unlink(missing_ok=True)
    return placed


def listed_but_open(course: Course, folder: Path) -> list[str]:
    """Questions that the folder keeps for exams, and the course does not."""
    return sorted((_listed_in(folder) & ids_in_bank(course)) - kept_for_exams(course))


def write_exams_only_list(course: Course, folder: Path) -> None:
    """An id that the course lacks stays listed, since its file may be waiting for a sync."""
    slugs = kept_for_exams(course) | (_listed_in(folder) - ids_in_bank(course))
    path = folder / LIST_NAME
    if slugs or path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_list(slugs))


def _listed_in(folder: Path) -> set[str]:
    return {slug for path in lists_in(folder) for slug in read_list(path.read_bytes())}
