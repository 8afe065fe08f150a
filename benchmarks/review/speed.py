"""Times the pages of results, and the jobs that go through a whole class."""

import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby, islice
from statistics import median
from tempfile import TemporaryFile

import click
import psutil
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from benchmarks.review.large_class import grow_class
from benchmarks.review.long_term import ASSIGNMENTS, begin_term, share_practice
from benchmarks.site import add_built_in_questions, client_of, new_course
from courses.models import Course
from exams.definition.catalogue import core_questions
from exams.models import Exam, Worksheet
from mockterm.services import release_database
from questions.format.files import BUILT_IN_BANK, question_files
from questions.pools import store_variants
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from questions.versions import publish
from review.exports.tables import Format, Layout, write_export
from review.progress.models import ClassProgress
from review.progress.participation import write_participation
from review.progress.refresh import refresh_batch
from review.regrades.actions import approve, start_regrade, version_in_use
from review.regrades.batches import run_until_idle
from review.regrades.models import Regrade
from review.results.refresh import refresh_analysis

PAGE_SECONDS = 0.5
JOB_SECONDS = 60
JOB_MEGABYTES = 300
SMALL_CLASS = 60
DRILLED_VARIANTS = 10
QUESTION = "bayes-tpr-fpr"


def measure_speed(
    students: int, attempts: int, drills: int, variants: int, *, is_held: bool
) -> list[tuple[str, bool]]:
    """Lines of figures, each with whether it meets its target. Only times can be let off theirs."""
    click.echo(f"Making a class of {students:,} with {attempts} attempts each", err=True)
    course, instructor = new_course()
    exam, client = course.exams.get(slug="core-midterm"), client_of(instructor)
    _apart(partial(add_built_in_questions, core_questions(), variants))
    _apart(partial(grow_class, exam, SMALL_CLASS, attempts))
    _apart(partial(refresh_analysis, exam))
    few = {name: _open(client, url)[1] for name, url in _pages(exam).items()}
    _apart(partial(grow_class, exam, students, attempts))

    jobs = {"analysis": _apart(partial(refresh_analysis, exam))}
    figures = [
        (f"{students:,} students, {exam.attempts.count():,} attempts, on {connection.vendor}.\n", True)
    ]
    figures += _page_figures(client, _pages(exam), few, is_held=is_held)

    for layout in Layout:
        for kind in Format:
            jobs[f"export of {layout.value}, {kind.value}"] = _apart(partial(_export, exam, layout, kind))
    _apart(partial(_widen_a_tolerance, exam))
    jobs["regrade, with its dry run"] = _apart(partial(_regrade, exam))

    if drills:
        click.echo(f"Giving each student {drills} drills", err=True)
        _apart(partial(add_built_in_questions, _other_questions(), DRILLED_VARIANTS))
        _apart(partial(begin_term, course, drills))
        _apart(partial(share_practice, course, SMALL_CLASS))
        _apart(partial(_refresh_progress, course))
        few = {name: _open(client, url)[1] for name, url in _practice_pages(course).items()}
        _apart(partial(share_practice, course, students))
        whole, _ = _apart(partial(_refresh_progress, course))
        jobs["progress, with nothing new"] = _apart(partial(_refresh_progress, course))
        jobs["export of participation"] = _apart(partial(_export_participation, course))
        heading = f"\nWith {drills} drills each, and {ASSIGNMENTS} assignments."
        figures.append((f"{heading} Summing up every student afresh took {whole:.0f} s.\n", True))
        figures += _page_figures(client, _practice_pages(course), few, is_held=is_held)

    figures.append((f"\n{'job':<28} {'seconds':>8} {'peak MB':>8}", True))
    for name, (seconds, megabytes) in jobs.items():
        is_met = megabytes <= JOB_MEGABYTES and (seconds <= JOB_SECONDS or not is_held)
        figures.append((f"{name:<28} {seconds:>8.1f} {megabytes:>8.0f}", is_met))
    targets = (
        f"Targets, at 1,000 students: {PAGE_SECONDS} s a page; {JOB_SECONDS} s and {JOB_MEGABYTES} MB a job."
    )
    return [*figures, (targets, True)]


def _page_figures(
    client: Client, pages: dict[str, str], few: dict[str, int], *, is_held: bool
) -> list[tuple[str, bool]]:
    """`few` has the queries that each page made for a small class."""
    small = f"with {SMALL_CLASS} students"
    figures = [(f"{'page':<28} {'seconds':>8} {'of CPU':>8} {'queries':>8} {small:>18}", True)]
    for name, url in pages.items():
        seconds, queries, cpu = _open(client, url)
        is_met = queries <= few[name] and (seconds <= PAGE_SECONDS or not is_held)
        figures.append((f"{name:<28} {seconds:>8.3f} {cpu:>8.3f} {queries:>8} {few[name]:>18}", is_met))
    return figures


def _practice_pages(course: Course) -> dict[str, str]:
    here, worksheet = [course.pk], Worksheet.objects.earliest("enrolment", "started_at")
    return {
        "all exams and assignments": reverse("review:list", args=here),
        "one assignment": reverse("review:exam", args=[*here, worksheet.exam.slug]),
        "its students": reverse("review:students", args=[*here, worksheet.exam.slug]),
        "one worksheet": reverse("review:worksheet", args=[*here, worksheet.pk]),
        "mastery and slips": reverse("review:mastery", args=here),
        "who needs help": reverse("review:needs_help", args=here, query={"show": "everyone"}),
        "one student": reverse("review:student", args=[*here, worksheet.enrolment_id]),
        "marking": reverse("review:marking", args=here),
    }


def _other_questions() -> list[str]:
    """Two of each area, so that drills range over the course."""
    by_area = groupby(sorted(question_files(BUILT_IN_BANK)), key=lambda path: path.parent)
    slugs = [path.stem for _, paths in by_area for path in islice(paths, 2)]
    return [slug for slug in slugs if slug not in core_questions()]


def _refresh_progress(course: Course) -> None:
    ClassProgress.objects.update_or_create(course=course, defaults={"touched_at": timezone.now()})
    after = 0
    while after is not None:
        after = refresh_batch(course.pk, after)


def _export_participation(course: Course) -> None:
    with TemporaryFile() as file:
        write_participation(file, course, Format.XLSX)


def _pages(exam: Exam) -> dict[str, str]:
    course, here = [exam.course_id], [exam.course_id, exam.slug]
    students = reverse("review:students", args=here)
    return {
        "all exams": reverse("review:list", args=course),
        "one exam": reverse("review:exam", args=here),
        "students": students,
        "students, by best score": f"{students}?sort=-best&page=2",
        "students, searched": f"{students}?q=student+7",
        "one question": reverse("review:question", args=[*here, QUESTION]),
        "one attempt": reverse("review:attempt", args=[*course, exam.attempts.earliest("started_at").pk]),
        "marking": reverse("review:marking", args=course),
        "export": reverse("review:export", args=here),
    }


def _open(client: Client, url: str) -> tuple[float, int, float]:
    """The median seconds of five visits, the queries of the last, and their mean seconds of CPU."""
    times, cpu = [], time.process_time()
    for _ in range(5):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            response = client.get(url)
            times.append(time.perf_counter() - start)
        if response.status_code != 200:
            raise click.ClickException(f"{url} answered {response.status_code}.")
    return median(times), len(queries), (time.process_time() - cpu) / len(times)


def _apart(job: Callable[[], None]) -> tuple[float, float]:
    """Runs a job in a process of its own. Gives its seconds, and its peak megabytes with any sandbox's."""
    release_database()
    start, peak = time.perf_counter(), 0
    child = multiprocessing.get_context("fork").Process(target=job)
    child.start()
    process = psutil.Process(child.pid)
    while child.is_alive():
        with suppress(psutil.Error):
            sandbox = sum(each.memory_full_info().uss for each in process.children(recursive=True))
            peak = max(peak, process.memory_info().rss + sandbox)
        child.join(0.1)
    if child.exitcode:
        raise click.ClickException("A job failed.")
    return time.perf_counter() - start, peak / 1e6


def _export(exam: Exam, layout: Layout, kind: Format) -> None:
    with TemporaryFile() as file:
        write_export(file, exam, layout, kind)


def _widen_a_tolerance(exam: Exam) -> None:
    source = version_in_use(exam.course, QUESTION).source.replace(
        "\n)\nprecision", "\n    tolerance=0.1,\n)\nprecision"
    )
    version = publish(exam.course, QUESTION, source, trusted=True)
    store_variants(version, run(DrawMany(source, 3), trusted=True), exhausted=True)


def _regrade(exam: Exam) -> None:
    before = list(exam.attempts.order_by("pk").values_list("earned"))
    regrade = start_regrade(exam.course, QUESTION)
    run_until_idle(regrade)
    approve(regrade)
    run_until_idle(regrade)
    if regrade.state != Regrade.State.DONE or before == list(
        exam.attempts.order_by("pk").values_list("earned")
    ):
        raise click.ClickException("The regrade changed no mark.")
