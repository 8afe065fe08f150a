"""Marks formulas beside math-verify and plain sympy, then the heaviest answers, then a long file."""

import argparse
import json
import logging
import multiprocessing
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles

import math_verify  # type: ignore[import-untyped, unused-ignore]
import sympy  # type: ignore[import-untyped, unused-ignore]
from sympy.parsing import sympy_parser  # type: ignore[import-untyped, unused-ignore]

from grading import Form, Key, Kind, mark, read
from grading.answers import kept_trees
from tests.grading.case_tables import FOLDER, Case, all_cases
from tests.grading.heavy_answers import HEAVY

TARGET_MS = 1.0
TARGET_MS_OF_DATA = 10.0  # for sums and random variables
TARGET_RATIO = 10
TARGET_WORST_SECONDS = 1.0
TARGET_WORST_MB = 200
PATIENCE = 3.0  # seconds, after which a grader is stopped and the case counts as unread

MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
"""

Grader = Callable[[str, Key], str]


def ours(answer: str, key: Key) -> str:
    kept_trees.cache_clear()  # the others read each key anew too
    return mark(answer, key).verdict.value


def with_math_verify(answer: str, key: Key) -> str:
    wanted, given = (
        math_verify.parse(f"${text}$", fallback_mode="no_fallback") for text in (key.reference, answer)
    )
    if not wanted or not given:
        return "invalid"
    return "correct" if math_verify.verify(wanted, given) else "incorrect"


def with_sympy(answer: str, key: Key) -> str:
    """At its best: told the domains, and reading ^, e, ln and implicit products."""
    names = {"e": sympy.E, "ln": sympy.log, "ceil": sympy.ceiling}
    for name, domain in key.form.variables.items():
        facts = {"positive": "positive" in domain or domain.startswith("(0,"), "integer": "integer" in domain}
        symbol = sympy.Symbol(name, real=True, **{fact: True for fact, holds in facts.items() if holds})
        names[name.replace("lambda", "lam")] = symbol
    steps = (*sympy_parser.standard_transformations, sympy_parser.convert_xor)
    steps += (sympy_parser.implicit_multiplication_application, sympy_parser.rationalize)
    wanted, given = (
        sympy.parse_expr(text.replace("lambda", "lam"), names, steps) for text in (key.reference, answer)
    )
    return "correct" if sympy.simplify(wanted - given) == 0 else "incorrect"


@dataclass(frozen=True)
class Result:
    verdict: str
    ms: float


def work(grader: Grader, cases: list[Case], results: Connection) -> None:
    logging.disable()
    warnings.simplefilter("ignore")
    grader("2*(q+1)", Key(Form(Kind.EXPRESSION, {"q": "real"}), "2*q+2"))  # loads whatever is loaded lazily
    results.send(None)
    for case in cases:
        start = time.process_time()
        try:
            verdict = grader(case.answer, case.key)
        except Exception:
            verdict = "invalid"
        results.send(Result(verdict, (time.process_time() - start) * 1000))


def run(grader: Grader, cases: list[Case]) -> list[Result]:
    """In a child process, because some cases never come back from sympy."""
    results: list[Result] = []
    while len(results) < len(cases):
        receiver, sender = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.Process(target=work, args=(grader, cases[len(results) :], sender))
        child.start()
        receiver.recv()
        while len(results) < len(cases):
            if not receiver.poll(PATIENCE):
                results.append(Result("invalid", PATIENCE * 1000))
                break
            results.append(receiver.recv())
        child.kill()
        child.join()
    return results


def with_latex_key(case: Case) -> Case:
    """math-verify expects its key in LaTeX. The conversion is not timed."""
    latex = read(case.key.reference, case.key.form).latex.replace(r"\mathrm{e}", "e")
    return replace(case, key=replace(case.key, reference=latex))


def in_scalars(case: Case) -> bool:
    return not any("matrix" in domain or "vector" in domain for domain in case.key.form.variables.values())


def is_of_data(case: Case) -> bool:
    """Whether it is about sums, entrywise functions or chance, which the other graders do not read."""
    return case.id.startswith(("data:", "chance:", "lectures:"))


def data_and_chance() -> bool:
    cases = [case for case in all_cases() if is_of_data(case) and "invalid" not in case.verdicts]
    results = run(ours, cases)
    agreed = sum(result.verdict in case.verdicts for case, result in zip(cases, results, strict=True))
    times = [result.ms for result in results]
    print(
        f"Of {len(cases)} cases about data and chance, {agreed} agree. Median {median(times):.2f} ms "
        f"(target {TARGET_MS_OF_DATA:g} or less), p95 {quantiles(times, n=20)[-1]:.0f} ms."
    )
    return agreed == len(cases) and median(times) <= TARGET_MS_OF_DATA


def beside_the_others(most: int | None) -> bool:
    formulas = (case for case in all_cases() if case.key.form.kind is Kind.EXPRESSION and in_scalars(case))
    cases = [case for case in formulas if "invalid" not in case.verdicts and not is_of_data(case)][:most]
    results = {
        "grading": run(ours, cases),
        "math-verify": run(with_math_verify, list(map(with_latex_key, cases))),
        "sympy": run(with_sympy, cases),
    }
    # Failing to read is quick, so speeds are compared only where every grader gave a verdict.
    common = [i for i in range(len(cases)) if all(each[i].verdict != "invalid" for each in results.values())]
    medians = {name: median(each[i].ms for i in common) for name, each in results.items()}

    print(f"{len(cases)} model-labelled formula cases, {len(common)} of them read by all. CPU time in ms.\n")
    print("grader       agrees  accepts wrong  rejects right  unread  median (read by all)  median   p95")
    for name, each in results.items():
        pairs = [(case.verdicts[0], result.verdict) for case, result in zip(cases, each, strict=True)]
        agreement = sum(label == verdict for label, verdict in pairs) / len(pairs)
        lenient, harsh = pairs.count(("incorrect", "correct")), pairs.count(("correct", "incorrect"))
        unread, times = sum(verdict == "invalid" for _, verdict in pairs), [result.ms for result in each]
        print(
            f"{name:<11} {agreement:>7.1%} {lenient:>14} {harsh:>14} {unread:>7} {medians[name]:>21.2f}"
            f" {median(times):>7.2f} {quantiles(times, n=20)[-1]:>5.0f}"
        )

    our_median = median(result.ms for result in results["grading"])
    ratio = min(medians["math-verify"], medians["sympy"]) / medians["grading"]
    faultless = all(r.verdict in case.verdicts for case, r in zip(cases, results["grading"], strict=True))
    print(f"\nMedian {our_median:.2f} ms (target {TARGET_MS:g} or less).")
    print(f"{ratio:.1f} times the faster of the others (target {TARGET_RATIO} or more).")
    return faultless and our_median <= TARGET_MS and ratio >= TARGET_RATIO


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def graded_alone(rows: bytes) -> Usage:
    """What `mockterm grade` uses for these rows, its start included."""
    # A child's peak memory starts from its parent's, so a small process stands in between.
    with tempfile.NamedTemporaryFile() as file:
        file.write(rows)
        file.flush()
        command = [Path(sys.executable).with_name("mockterm"), "grade", file.name]
        report = subprocess.run([sys.executable, "-c", MEASURE, *command], check=True, capture_output=True)
    seconds, peak = map(float, report.stdout.split())
    return Usage(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def heaviest_answers() -> bool:
    usages = {}
    for name, (answer, key) in HEAVY.items():
        row = {"kind": key.form.kind, "variables": key.form.variables, "reference": key.reference}
        usages[name] = graded_alone(json.dumps(row | {"answer": answer}).encode())
    slowest = max(usages, key=lambda name: usages[name].seconds)
    seconds, megabytes = usages[slowest].seconds, max(usage.megabytes for usage in usages.values())
    print(
        f"The slowest of {len(HEAVY)} heavy answers ({slowest}) takes {seconds:.2f} s in a fresh process "
        f"(target {TARGET_WORST_SECONDS:g} or less), and the largest {megabytes:.0f} MB "
        f"(target {TARGET_WORST_MB} or less)."
    )
    return seconds <= TARGET_WORST_SECONDS and megabytes <= TARGET_WORST_MB


def long_file() -> bool:
    rows = (FOLDER / "samples.jsonl").read_bytes() * 10
    short, long = graded_alone(rows), graded_alone(rows * 10)
    for usage, count in ((short, len(rows.splitlines())), (long, 10 * len(rows.splitlines()))):
        print(f"mockterm grade: {count:,} rows take {usage.seconds:.1f} s and {usage.megabytes:.0f} MB.")
    return long.seconds <= 12 * short.seconds and long.megabytes <= 1.1 * short.megabytes


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--cases", type=int, metavar="N", help="use only the first N formula cases")
    met = [beside_the_others(options.parse_args().cases), data_and_chance(), heaviest_answers(), long_file()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
