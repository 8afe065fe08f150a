import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from questions.checking.costs import costs_of
from questions.checking.report import DEFAULT_VARIANTS, Report, check_question
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.images import images_beside
from questions.format.problem import Problem


@click.command()
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=BUILT_IN_BANK)
@click.option(
    "--variants",
    type=click.IntRange(1, 10_000),
    default=DEFAULT_VARIANTS,
    show_default=True,
    help="How many variants to draw from each question.",
)
def check(path: Path, variants: int) -> None:
    """Check a question file or a bank.

    Without PATH, checks the built-in bank.
    """
    files = question_files(path) if path.is_dir() else [path]
    if not files:
        raise click.ClickException(f"There are no question files (*.md) in {path}.")
    ids = Counter(file.stem for file in files)

    def check_file(file: Path) -> Report:
        try:
            if ids[file.stem] > 1:
                raise Problem(1, f"Another file in this bank has the id `{file.stem}`.")
            source = read_source(file)
            return check_question(source, variants, trusted=True, images=images_beside(file, source))
        except Problem as problem:
            return Report(errors=[problem])

    console = Console(soft_wrap=True, highlight=False)
    failed = warnings = 0
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            reports = progress.track(pool.map(check_file, files), len(files), description="Checking")
            for report, file in zip(reports, files, strict=True):
                console.print(_describe(file, report))
                failed += bool(report.errors)
                warnings += len(report.warnings)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    console.print(f"Questions: {len(files) - failed} good, {failed} failed. Warnings: {warnings}.")
    raise SystemExit(1 if failed else 0)


def _describe(file: Path, report: Report) -> Text:
    if report.errors:
        text = Text.assemble(("FAIL ", "bold red"), file.stem)
    else:
        text = Text.assemble(("ok   ", "green"), file.stem, (f" ({len(report.variants)} variants)", "dim"))
        for cost in costs_of(report.variants):
            text.append(f"\n     {cost}", "dim")
    for label, style, problems in ("error", "red", report.errors), ("warning", "yellow", report.warnings):
        for problem in problems:
            text += Text.assemble(f"\n     {file}:{problem.line}: ", (label, style), f": {problem.message}")
    return text
