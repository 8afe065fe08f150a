"""Leaves out the tests whose programs are missing, and says what to install. --no-skips fails them."""

import os
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

DEBIAN_POSTGRESQL = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def need(package, *programs):
    """The path of the first of the programs that is installed."""
    search = os.pathsep.join([*map(str, DEBIAN_POSTGRESQL), os.environ["PATH"]])
    for program in programs:
        if path := shutil.which(program, path=search):
            return path
    return pytest.skip(f"install {package} (on Debian: apt install {package})")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    left_out = defaultdict(list)
    for report in terminalreporter.stats.get("skipped", []):
        left_out[report.longrepr[2].removeprefix("Skipped: ")].append(report.nodeid)
    for remedy, tests in left_out.items():
        terminalreporter.section(f"{len(tests)} tests left out: {remedy}")
        terminalreporter.line("\n".join(sorted(tests)))
