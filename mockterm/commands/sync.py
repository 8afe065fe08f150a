from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import Console

from mockterm.course_option import course_option, find_course
from questions.bankfiles import BadBank, folder_entries, read_bank
from questions.exams_only import LIST_NAME

if TYPE_CHECKING:
    from questions.transfer import TransferPlan


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@course_option
@click.option("--exams-only", is_flag=True, help="Keep these questions out of students' practice.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--force", is_flag=True, help="Replace edits made in the browser. They stay in the history.")
@click.option("--wait/--no-wait", default=True, help="Run the checks now, or leave them to the worker.")
def sync(
    folder: Path, course_id: int | None, exams_only: bool, dry_run: bool, force: bool, wait: bool
) -> None:
    """Publish a folder of questions in a course.

    Its code is trusted, and runs even where there is no sandbox.
    """
    course = find_course(course_id)
    from courses.archive import ARCHIVED
    from questions.sync import undone_by_sync
    from questions.transfer import carry_out, plan_import
    from questions.versions import Superseded

    if course.is_archived:
        raise click.ClickException(ARCHIVED)
    try:
        plan = plan_import(course, read_bank(folder_entries(folder)))
        if not force and (undone := undone_by_sync(plan, folder)):
            raise BadBank(*undone, "To publish the folder's text anyway, use --force.")
        if not dry_run:
            carry_out(plan, exams_only=exams_only)
    except (BadBank, Superseded) as refusal:
        raise click.ClickException("\n".join(["Nothing was changed.", *refusal.args])) from refusal

    for word, changes in ("new", plan.new), ("changed", plan.altered):
        for change in changes:
            click.echo(f"{word:8}{change.file.path}")
    for change in plan.drafts:
        click.echo(f"{change.file.path} is not published. Read its `caveats`, and then remove that setting.")
    for change in plan.replacing:
        click.echo(f"{change.file.path} replaces a built-in question, in this course's exams too.")
    for slug in plan.newly_kept:
        click.echo(f"{slug} is now kept for exams.")
    for slug in plan.unknown_ids:
        click.echo(f"warning: {LIST_NAME} lists {slug}, which is the id of no question.")
    click.echo(f"{course}: {plan.summary}.{' This was a dry run.' if dry_run else ''}")
    if wait and not dry_run:
        _check(plan)


def _check(plan: "TransferPlan") -> None:
    from questions.sync import check_all

    with Console(stderr=True).status("Checking") as status:
        for remaining in check_all(plan.course):
            status.update(f"Checking: {remaining} to go")
    latest = {each.slug: each.latest for each in plan.course.question_set.select_related("latest")}
    failed = 0
    for change in plan.changes:
        version = latest[change.file.slug]
        if version is None:
            continue
        error = version.problem
        if not error and not version.passed:
            error = version.setback
        if error:
            failed += 1
            click.echo(f"error: {change.file.path}, {error}")
        else:
            for warning in version.warnings:
                click.echo(f"warning: {change.file.path}, {warning}")
    if failed:
        raise click.ClickException(
            f"{failed} did not pass the checks, and students do not get those versions."
        )
    click.echo("All have passed their checks.")
