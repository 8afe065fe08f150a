"""Converts two large made-up banks from Moodle with the command, uploads one, and checks some of it.

The upload is whole requests through all the middleware, on SQLite. The checks are the bulk worker's own.
"""

import base64
import io
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import click
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from benchmarks.site import client_of, new_course, scratch_site
from tests.support.foreign_banks import answer, category, datasets, field, moodle, quiz, tags

SECONDS_TARGET, MEGABYTES_TARGET = 30, 300
USUAL_ROWS, MOST_ROWS = 10, 100  # of a calculated question, as Moodle offers
CALCULATED = 4  # a sort of question
WORDS = "the mean of a sample lies near its expectation when the variance is small and rows are many"


def sentence(random: Random) -> str:
    words = " ".join(random.choices(WORDS.split(), k=12))
    return rf'<p dir="ltr">If <strong>{words}</strong>, then \(\frac{{x_{random.randrange(9)}}}{{2}}\).</p>'


def picture(random: Random) -> str:
    output = io.BytesIO()
    Image.frombytes("L", (100, 100), random.randbytes(10_000)).save(output, "PNG")
    return f'<img alt="Noise" src="data:image/png;base64,{base64.b64encode(output.getvalue()).decode()}">'


def question(number: int, sort: int, rows: int) -> str:
    """Of the ten sorts, four are choices and three are calculated. One has an image."""
    random, name = Random(number), f"Item {number}"
    text, solution = sentence(random) + sentence(random), field("generalfeedback", sentence(random))
    if sort < 4:
        options = [answer(sentence(random), percent, sentence(random)) for percent in (100, 0, 0, 0)]
        text += picture(random) if sort == 0 else ""
        return moodle("multichoice", text, solution, *options, name=name)
    if sort < 7:
        columns = {each: [random.randrange(10, 999) / 10 for _ in range(rows)] for each in "abc"}
        key = answer("round(sqrt({a}*{b}) + log({c}), 2)", tolerance=0.01, tolerancetype=1)
        wrong = answer("{a}*{b} + log({c})", 0, sentence(random), tolerance=0.01, tolerancetype=1)
        text += "<p>Take {a}, {b} and {={c}*2}.</p>"
        return moodle("calculated", text, solution, key, wrong, datasets(**columns), name=name)
    if sort == 7:
        blanks = "<table><tr><td>{1:NM:=0.8:0.01~%50%80#A share}</td><td>{1:MC:up~=down}</td></tr></table>"
        return moodle("cloze", text + blanks, solution, name=name)
    if sort == 8:
        pairs = [field("subquestion", sentence(random), tags(answer=tags(text=each))) for each in "abcd"]
        return moodle("matching", text, solution, *pairs, name=name)
    return moodle("shortanswer", text, solution, answer("variance"), answer("bias", 0, "No."), name=name)


def export(sorts: list[int], rows: int) -> bytes:
    count = len(sorts)
    starts = [category(f"top/Week {number // 100}") if number % 100 == 0 else "" for number in range(count)]
    return quiz(*(start + question(number, sorts[number], rows) for number, start in enumerate(starts)))


def mixed_export(questions: int) -> bytes:
    return export([number % 10 for number in range(questions)], USUAL_ROWS)


def peak_megabytes(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)


def time_the_command(what: str, data: bytes) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bank.xml").write_bytes(data)
        command = [str(Path(sys.executable).with_name("mockterm")), "convert", "bank.xml", "bank"]
        start, before = time.perf_counter(), os.times()
        result = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        seconds, after = time.perf_counter() - start, os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    megabytes = peak_megabytes(resource.RUSAGE_CHILDREN)
    click.echo(f"{what}: {len(data) / 10**6:.1f} MB of XML. {result.stderr.strip()}")
    click.echo(
        f"The command: {seconds:.1f} s (target {SECONDS_TARGET}), {used:.1f} s of "
        f"processor time, {megabytes:.0f} MB (target {MEGABYTES_TARGET})"
    )
    return seconds <= SECONDS_TARGET and megabytes <= MEGABYTES_TARGET


@contextmanager
def reported(what: str) -> Iterator[None]:
    start, used = time.perf_counter(), time.process_time()
    yield
    click.echo(
        f"{what}: {time.perf_counter() - start:.1f} s, {time.process_time() - used:.1f} s of this process's "
        f"processor time, {peak_megabytes(resource.RUSAGE_SELF):.0f} MB at its peak"
    )


def time_the_upload(data: bytes, checks: int) -> None:
    from questions.pools import fill_neediest_pool

    course, instructor = new_course()
    client, address = client_of(instructor), reverse("questions:upload", args=[course.pk])
    with reported("The empty upload page"):
        client.get(address)
    with reported("The upload's plan"):
        page = client.post(address, {"files": SimpleUploadedFile("bank.xml", data)}).text
    digest = page.partition('name="agreed" value="')[2].partition('"')[0]
    with reported("The import"):
        response = client.post(address, {"files": SimpleUploadedFile("bank.xml", data), "agreed": digest})
    assert "HX-Redirect" in response, response.text[:2000]
    with reported(f"Checking the first {checks}"):
        while course.question_set.dealable().count() < checks and fill_neediest_pool():
            pass
    assert not course.question_set.exclude(latest__problem="").exists()


@click.command()
@click.option("--questions", default=2000, show_default=True)
@click.option("--checks", default=50, show_default=True, help="How many the worker then checks.")
def main(questions: int, checks: int) -> None:
    mixed = mixed_export(questions)
    is_met = time_the_command("Mixed", mixed)  # the smaller first, since only the highest peak is known
    is_met &= time_the_command(
        f"All calculated, with {MOST_ROWS} rows", export([CALCULATED] * questions, MOST_ROWS)
    )
    with scratch_site():
        time_the_upload(mixed, checks)
    raise SystemExit(0 if is_met else 1)


if __name__ == "__main__":
    main()
