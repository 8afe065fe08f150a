from pathlib import Path

import click

from mockterm.course_option import course_option, find_course


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@course_option
@click.option("--force", is_flag=True, help="Overwrite edits to the files that were never synced.")
def export(folder: Path, course_id: int | None, force: bool) -> None:
    """Write a course's own questions to a folder."""
    course = find_course(course_id)
    from questions.sync import files_to_write, has_unsynced_edits, write_file

    files = files_to_write(course, folder)
    edited = [] if force else [path for path, version in files.items() if has_unsynced_edits(path, version)]
    if edited:
        lines = [f"{path} has edits that the course lacks." for path in edited]
        advice = (
            "To keep them, export to another folder, merge, and sync with --force. Or export with --force."
        )
        raise click.ClickException("\n".join(["Nothing was written.", *lines, advice]))
    for path, version in files.items():
        try:
            write_file(path, version, folder)
        except OSError as error:
            raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error
    click.echo(f"Questions of {course} written to {folder}: {len(files)}.")
