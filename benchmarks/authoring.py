"""Times an instructor's slowest steps: a preview, the page of a large bank, and a large roster.

Each is whole requests through all the middleware, on SQLite. The network and the browser are left out.
"""

import re
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from statistics import median
from typing import TYPE_CHECKING, Any

import click
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from benchmarks.site import client_of, new_course, scratch_site
from questions.bankfiles import as_zip
from questions.format.files import BUILT_IN_BANK, question_files, read_source

if TYPE_CHECKING:
    from courses.models import Course

PREVIEW_TARGET, BANK_TARGET, ROSTER_TARGET = 0.5, 0.3, 10.0  # seconds
SOURCES = {path.stem: read_source(path) for path in question_files(BUILT_IN_BANK)}

Figure = tuple[str, float, float | None]  # what was timed, its seconds, and its target


def timed(request: Callable[[], Any], showing: str, repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        response = request()
        times.append(time.perf_counter() - start)
        assert showing in response.text, response.text[:2000]
    return median(times)


def time_previews(client: Client, course: "Course", count: int) -> list[Figure]:
    """From the last keystroke: the editor's pause, then a variant that is drawn, verified and rendered."""
    editor = client.post(
        reverse("questions:new", args=[course.pk]), {"title": "Draft", "starter": "number"}, follow=True
    )
    pause = int(re.findall(r"edited from:body delay:(\d+)ms", editor.text)[0]) / 1000
    address = reverse("questions:preview_draft", args=[course.pk, "draft"])

    def preview(source: str, repeats: int) -> float:
        return timed(partial(client.post, address, {"source": source}), 'id="variant"', repeats)

    first = preview(next(iter(SOURCES.values())), 1)
    times = {slug: pause + preview(source, 3) for slug, source in islice(SOURCES.items(), count)}
    slowest = max(times, key=times.__getitem__)
    return [
        ("A web process's first preview, which starts the sandbox", first, None),
        (f"Preview with its {pause} s pause, median of {len(times)} questions", median(times.values()), None),
        (f"Preview of the slowest, {slowest}", times[slowest], PREVIEW_TARGET),
    ]


def time_bank(client: Client, course: "Course", count: int) -> list[Figure]:
    from django.db.models import F

    from questions.models import Version

    copies = enumerate(islice(cycle(SOURCES.items()), count))
    bank = as_zip({f"{slug}-{number}.md": source.encode() for number, (slug, source) in copies})

    def upload(**fields: str) -> Any:
        files = SimpleUploadedFile("bank.zip", bank)
        return client.post(reverse("questions:upload", args=[course.pk]), {"files": files, **fields})

    digest = re.findall(r'name="agreed" value="(\w+)"', upload().text)[0]
    importing = timed(partial(upload, agreed=digest), "")
    # The page reads no variants, so the questions are marked as passed without drawing any.
    assert Version.objects.update(passed=True, pool_size=200) == count
    course.question_set.update(current=F("latest"))

    page = partial(client.get, reverse("questions:list", args=[course.pk]))
    return [
        (f"Import of a zip of {count:,} questions, before their checks", importing, None),
        (f"Bank page with {count:,} questions", timed(page, f"{count} questions", 5), BANK_TARGET),
        ("Search of their text", timed(partial(page, {"words": "the"}), "200 variants", 5), BANK_TARGET),
    ]


def time_roster(client: Client, course: "Course", count: int) -> list[Figure]:
    rows = (f"Simulated student {n},student{n}@bench.invalid,{n:07},Section {n % 20}" for n in range(count))
    roster = SimpleUploadedFile("roster.csv", "\n".join(["Name,Email,Student ID,Section", *rows]).encode())

    def upload_preview_and_import() -> Any:
        address = client.post(reverse("courses:roster", args=[course.pk]), {"file": roster})["Location"]
        previewed = re.findall(r'name="previewed" value="(\w+)"', client.get(address).text)[0]
        return client.post(address, {"previewed": previewed}, follow=True)

    seconds = timed(upload_preview_and_import, f"{count:,} added")
    assert course.enrolments.count() == count + 1
    return [(f"Upload, preview and import of {count:,} students", seconds, ROSTER_TARGET)]


@click.command(help=__doc__)
@click.option("--previews", default=len(SOURCES), show_default=True, help="How many built-in questions.")
@click.option("--questions", default=2000, show_default=True)
@click.option("--students", default=5000, show_default=True)
def main(previews: int, questions: int, students: int) -> None:
    with scratch_site():
        course, instructor = new_course()
        client = client_of(instructor)
        figures = [
            *time_previews(client, course, previews),
            *time_bank(client, course, questions),
            *time_roster(client, course, students),
        ]
    for what, seconds, target in figures:
        verdict = "" if target is None else f"  {'within' if seconds <= target else 'MISSES'} {target:g} s"
        click.echo(f"{what:64}{seconds:7.3f} s{verdict}")
    raise SystemExit(any(target and seconds > target for _, seconds, target in figures))


if __name__ == "__main__":
    main()
