"""A class sits one exam, with Locust, against the site's real processes. `--help` lists the sizes."""

import gzip
import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from statistics import fmean, median
from timeit import timeit
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import click
import psutil

from benchmarks.faults.neighbour import analysis_seconds
from benchmarks.load.crashes import crash_one_of_each
from benchmarks.load.graders import papers_a_second
from benchmarks.stack import EXAM, Stack, running_stack, sample_answers
from tests.support.processes import Service
from tests.support.visitor import Visitor

SAVE_MS, MARKED_PAPER_SECONDS, MEMORY_MB, PAGE_KB = 200, 60, 1500, 400
VIEWS = {  # by Locust's name for a request
    "exam's front page": "exams:detail",
    "start": "exams:start",
    "exam page": "exams:attempt",
    "preview": "exams:preview",
    "save": "exams:save",
    "submit": "exams:submit",
    "clock": "exams:clock",
    "progress": "exams:progress",
    "result page": "exams:result",
}


@click.command()
@click.option("--students", default=1000, show_default=True)
@click.option("--ramp", default=180, show_default=True, help="Seconds within which all start.")
@click.option("--hold", default=120, show_default=True, help="Seconds from then to the deadline.")
@click.option("--embedded", is_flag=True, help="SQLite and the embedded broker, not PostgreSQL and Redis.")
@click.option("--workers", default=2, show_default=True, help="Processes that grade.")
@click.option("--variants", default=200, show_default=True, help="Of each question.")
@click.option(
    "--cluster",
    is_flag=True,
    help="Two web servers and two workers, behind nginx and PgBouncer. One of each is killed midway.",
)
def main(
    students: int, ramp: int, hold: int, embedded: bool, workers: int, variants: int, cluster: bool
) -> None:
    if cluster and embedded:
        raise click.UsageError("The embedded set-up runs on one machine: leave out --cluster or --embedded.")
    sizes = {"students": students + 1, "variants": variants, "graders": workers}
    with running_stack(embedded=embedded, cluster=cluster, **sizes) as stack:
        from benchmarks.faults import audit
        from exams.models import Attempt

        page_kb = weigh_exam_page(stack)
        Attempt.objects.all().delete()
        stack.log.write_text("")
        cpu_before = {name: cpu_seconds(service) for name, service in stack.services.items()}
        deadline = set_closing_time(seconds=ramp + hold)
        with ThreadPoolExecutor() as pool:
            crashes = pool.submit(crash_one_of_each, stack, deadline, hold) if cluster else None
            memory, yardstick = sit_exam(stack, deadline, rate=students / ramp, crashes=cluster)
        if crashes:
            crashes.result()
        survivors = {name: each for name, each in stack.services.items() if each.process.poll() is None}
        cpu = {name: cpu_seconds(service) - cpu_before[name] for name, service in survivors.items()}
        figures = json.loads((stack.folder / "figures.json").read_text())
        graded = Attempt.objects.filter(state=Attempt.State.GRADED).values_list("state_since", flat=True)
        last_mark = max((at.timestamp() - deadline for at in graded), default=inf)

        parts = "SQLite and the embedded broker" if embedded else "PostgreSQL and Redis"
        if cluster:
            parts += " behind PgBouncer and nginx, with one of two web servers and workers killed"
        print(
            f"\n{students} students, {parts}, {workers} grading, {variants} variants, {os.cpu_count()} cores"
        )
        print_requests(figures["requests"], cpu_by_view(stack.log))
        print("CPU seconds in all:", ", ".join(f"{name} {seconds:.1f}" for name, seconds in cpu.items()))
        print(
            f"Yardstick, ms: median {median(yardstick):.1f}, from {yardstick[0]:.1f} to {yardstick[-1]:.1f}"
        )
        print(f"From the deadline to the last mark, s: {last_mark:.0f}")
        if waits := figures["seconds_to_marks"]:
            print(
                f"From the deadline to the marked paper, s: median {median(waits):.0f}, last {max(waits):.0f}"
            )
        for failure, count in figures["failures"].items():
            print(f"Failed {count} times: {failure}")
        print(f"Saves acknowledged: {len(figures['saves'])}. Requests sent again: {figures['sent_again']}")
        checks = [
            ("Failed requests", sum(figures["failures"].values()), 0),
            ("Saves lost", audit.lost_saves(figures["saves"]), 0),
            ("Attempts not graded", students - len(graded), 0),
            ("Parts without exactly one grade, of their last answer", audit.misgraded_parts(), 0),
            ("Students who did not see their marked paper", students - len(waits), 0),
        ]
        costs = [
            ("Save at p95, ms", figures["requests"]["save"][2], SAVE_MS),
            ("From the deadline to the last marked paper, s", max(waits, default=inf), MARKED_PAPER_SECONDS),
            ("Peak memory (summed PSS), MB", memory, MEMORY_MB),
            ("Exam page with its assets, gzipped, kB", page_kb, PAGE_KB),
        ]
        if cluster:  # the targets are for one machine that stays up
            for name, value, _ in costs:
                print(f"{name}: {value:.0f}")
            checks.append(("The class's analysis, through the pooler, s", analysis_seconds(stack), 60))
        else:
            checks += costs
            one, two = papers_a_second(stack).values()
            print(
                f"Papers a second: {one:.0f} by one grading process, {two:.0f} by two ({two / one:.2f} times)"
            )
    for name, value, most in checks:
        print(f"{name}: {value:.0f} (at most {most}){'' if value <= most else '  MISSED'}")
    sys.exit(any(value > most for _, value, most in checks))


def set_closing_time(seconds: int) -> float:
    from exams.models import Exam

    closes = datetime.fromtimestamp(int(time.time()) + seconds, UTC)
    Exam.objects.filter(slug="load").update(source=f"{EXAM}closes: {closes}\n")
    return closes.timestamp()


def sit_exam(stack: Stack, deadline: float, rate: float, *, crashes: bool) -> tuple[float, list[float]]:
    """Runs Locust until every student has their marks. Returns the peak MB, and the yardstick's times."""
    plan = {"host": f"http://127.0.0.1:{stack.port}", "start": stack.start_path, "students": stack.students}
    plan |= {"answers": sample_answers(), "deadline": deadline, "figures": str(stack.folder / "figures.json")}
    plan |= {"crashes": crashes}
    (stack.folder / "plan.json").write_text(json.dumps(plan))
    command = [sys.executable, "-P", "-m", "locust", "-f", Path(__file__).with_name("students.py")]
    command += ["--headless", "--only-summary", "--loglevel=ERROR", f"--users={len(stack.students)}"]
    command += [f"--spawn-rate={rate}", f"--run-time={deadline - time.time() + 150:.0f}s"]
    variables = os.environ | {"LOAD_PLAN": str(stack.folder / "plan.json")}
    peak, yardstick = 0.0, []
    with Service(command, env=variables, stdout=subprocess.DEVNULL) as locust:
        while locust.process.poll() is None:
            peak = max(peak, sum(service.megabytes() for service in stack.services.values()))
            yardstick.append(yardstick_ms())
            time.sleep(5)
    return peak, sorted(yardstick)


def yardstick_ms() -> float:
    """The CPU time of a fixed loop. A shared machine's speed varies, and every other figure with it."""
    return 1000 * timeit("sum(n * n for n in range(100_000))", timer=time.thread_time, number=1)


def weigh_exam_page(stack: Stack) -> float:
    """In kB: the page and all that it loads, the maths font included. Uses up one student."""
    student = Visitor(stack.port, stack.students.pop())
    sizes, wanted = {}, [student.ask(stack.start_path, {}).headers["Location"]]
    while wanted:
        path = wanted.pop()
        if path.endswith(".woff2"):  # not text, and compressed already
            with urlopen(f"http://127.0.0.1:{stack.port}{path}") as font:
                sizes[path] = len(font.read())
        elif path not in sizes:
            reply = student.ask(path)
            assert reply.status == 200, path
            sizes[path] = len(gzip.compress(reply.text.encode()))
            links = re.findall(
                r'(?:<link[^>]* href=| src=|^import .*?|url\()"(?!data:)([^"]+)"', reply.text, re.M
            )
            assert not any(urlsplit(link).netloc for link in links), f"{path} asks another host"
            wanted += [urljoin(path, link) for link in links]
    return sum(sizes.values()) / 1000


def cpu_by_view(log: Path) -> dict[str, list[float]]:
    """A student's last result page is the marked paper. Any before it only say to wait, and are cheap."""
    times, papers = defaultdict(list), {}
    for line in log.read_text().splitlines():
        if '"cpu_ms"' in line:
            request = json.loads(line)
            times[request["view"]].append(request["cpu_ms"])
            if request["view"] == "exams:result":
                papers[request["user"]] = request["cpu_ms"]
    times["exams:result"] = list(papers.values())
    return times


def print_requests(requests: dict[str, list[int]], cpu: dict[str, list[float]]) -> None:
    print(f"{'request':18} {'count':>7} {'median ms':>10} {'p95 ms':>8} {'Django CPU ms':>14}")
    for name, view in VIEWS.items():
        if name in requests and cpu[view]:
            count, middle, p95 = requests[name]
            mean = fmean(cpu[view])
            print(f"{name:18} {count:7} {middle:10.0f} {p95:8.0f} {mean:14.1f}")


def cpu_seconds(service: Service) -> float:
    total = 0.0
    for process in service.family():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])  # its own, and that of its children that have ended
    return total


if __name__ == "__main__":
    main()
