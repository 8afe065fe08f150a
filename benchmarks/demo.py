"""How soon the demo serves, deals and marks, and in how much memory."""

import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.support.processes import MOCKTERM, Service, answers_ok, environment, eventually, free_port
from tests.support.visitor import Visitor, part_paths

EXAMS = [path.stem for path in (Path(__file__).parents[1] / "exams/definition/built_in").glob("*.yaml")]
WATCHED_SECONDS = 60  # from the first start, while pools fill and the simulated class sits


def main():
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        demo = Service(
            [*MOCKTERM, "demo", "--port", port, "--data", folder],
            is_ready=lambda: answers_ok(f"http://127.0.0.1:{port}/demo/"),
            env=environment(),
            stdout=subprocess.DEVNULL,
        )
        started, memory = time.monotonic(), []
        with demo:
            figures = [("First page, on empty data", time.monotonic() - started, 15, "s")]
            watcher = threading.Thread(target=watch, args=[demo, memory])
            watcher.start()
            student = Visitor(port)
            student.ask("/demo/")
            student.ask("/demo/", {"role": "student"})
            for name, slugs in (("The core midterm", ["core-midterm"]), ("Every exam", EXAMS)):
                for slug in slugs:
                    student.ask(f"{start(student, slug)}submit/", {})
                figures.append((f"{name} can be started, from launch", time.monotonic() - started, 30, "s"))
            figures.append(
                ("From submitting to marks, slowest of 5", max(sit(student) for _ in range(5)), 2, "s")
            )
            figures.append(
                (
                    "From checking a drill to its mark, slowest of 5",
                    max(drill(student) for _ in range(5)),
                    1,
                    "s",
                )
            )
            watcher.join()
        figures.append(("Peak memory (summed PSS)", max(memory), 600, "MB"))
        started = time.monotonic()
        with demo:
            figures.append(("First page, on a later start", time.monotonic() - started, 4, "s"))
    for name, value, most, unit in figures:
        print(f"{name}: {value:.1f} {unit} (at most {most}){'  MISSED' * (value > most)}")
    sys.exit(any(value > most for _, value, most, _ in figures))


def watch(demo, memory):
    for _ in range(WATCHED_SECONDS):
        memory.append(demo.megabytes())
        time.sleep(1)


def start(student, slug):
    """The address of the attempt. Until its questions have variants, starting leads back to the exam."""
    while "/attempts/" not in (
        address := student.ask(f"/courses/1/exams/{slug}/start/", {}).headers["Location"]
    ):
        time.sleep(0.5)
    return address


def sit(student):
    attempt = start(student, "core-midterm")
    for path in part_paths(student.ask(attempt).text):
        student.ask(f"{attempt}{path}/save/", {"text": "0.5", "replaces": 0})
    started = time.monotonic()
    student.ask(f"{attempt}submit/", {})
    while not student.ask(f"{attempt}progress/").headers["HX-Refresh"]:
        time.sleep(0.3)  # as the page does
    assert "Worked solution" in student.ask(f"{attempt}result/").text
    return time.monotonic() - started


def drill(student):
    page = student.ask("/courses/1/practice/start/", {"question": "bayes-tpr-fpr"}).headers["Location"]
    student.ask(f"{page.replace('drills', 'attempts')}1/flagged/save/", {"text": "0.5", "replaces": 0})
    started = time.monotonic()
    student.ask(f"{page}flagged/check/", {})
    eventually(lambda: "verdict" in student.ask(f"{page}flagged/check/").json()["html"])
    return time.monotonic() - started


if __name__ == "__main__":
    main()
