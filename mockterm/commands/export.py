from pathlib import Path
from typing import TYPE_CHECKING

import click

from mockterm.course_option import course_option, find_course
from questions.exams_only import LIST_NAME
from questions.format.problem import Problem

if TYPE_CHECKING:
    from courses.models import Course
    from questions.models import Version


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@course_option
@click.option("--force", is_flag=True, help="Overwrite edits to the files that were never synced.")
def export(folder: Path, course_id: int | None, force: bool) -> None:
    """Write a course's own questions to a folder."""
    course = find_course(course_id)
    from questions.sync import files_to_write, write_exams_only_list, write_files

    files = files_to_write(course, folder)
    try:
        if not force:
            _refuse_to_undo_edits(course, folder, files)
        write_exams_only_list(course, folder)
        for path, version in write_files(files, folder).items():
            if path not in files:
                click.echo(f"{path} has a folder of its own, since one of its images has another's name.")
            if version.problem:
                click.echo(f"warning: {path} is the latest text, which failed a check and is not dealt.")
    except OSError as error:
        raise click.ClickException(f"Cannot write {error.filename}: {error.strerror}.") from error
    except Problem as problem:
        raise click.ClickException(f"Nothing was written. {LIST_NAME}: {problem.message}") from problem
    click.echo(f"Questions of {course} written to {folder}: {len(files)}.")


def _refuse_to_undo_edits(course: "Course", folder: Path, files: dict[Path, "Version"]) -> None:
    from questions.sync import has_unsynced_edits, listed_but_open, unsynced_images

    edited = [path for path, version in files.items() if has_unsynced_edits(path, version)]
    edited += unsynced_images(course, files)
    lines = [f"{path} has edits that the course lacks." for path in edited]
    if edited:
        lines.append(
            "To keep them, export to another folder, merge, and sync with --force. Or export with --force."
        )
    for slug in listed_but_open(course, folder):
        lines.append(f"{LIST_NAME} lists {slug}, which students may practise. Sync, or take it off the list.")
    if lines:
        raise click.ClickException("\n".join(["Nothing was written.", *lines]))
