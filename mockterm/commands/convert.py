from collections import Counter
from contextlib import suppress
from pathlib import Path

import click

from questions.bankfiles import BadBank, QuestionFile, file_entries
from questions.format.files import question_files, read_source
from questions.format.problem import Problem
from questions.ids import id_of
from questions.importers import conversion
from questions.importers.conversion import Outcome

EDITED = "It differs from this export, and stays as it is. To replace it, use --force."


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace files in FOLDER that differ from the export.")
def convert(file: Path, folder: Path, force: bool) -> None:
    """Write a Moodle or Canvas bank as question files.

    FILE is Moodle XML, or Canvas's QTI as a zip or as XML. Exits with 1 if no question was converted.
    """
    present = {id_of(path): path for path in question_files(folder)}
    sources = {slug: _sources_in(path) for slug, path in present.items()}
    counts = Counter[str]()
    try:
        with file.open("rb") as export:
            outcomes = conversion.convert([file_entries(file.name, export)], sources).outcomes
        for outcome in outcomes:
            if outcome.file is None:
                word, line = "left out", f"{outcome.name}: {outcome.refusal}"
            else:
                path = present.get(outcome.file.slug, folder / outcome.file.path)
                is_edited = outcome.file.source not in sources.get(outcome.file.slug, [outcome.file.source])
                word, line = _saved(outcome, outcome.file, path, is_kept=is_edited and not force)
            counts[word] += 1
            click.echo(f"{word:10}{line}")
    except BadBank as refusal:
        raise click.ClickException("\n".join(refusal.args)) from refusal
    except UnicodeEncodeError as error:
        raise click.ClickException(
            "This locale cannot write the questions' names. Use a UTF-8 one."
        ) from error
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename or folder}: {error.strerror}.") from error
    click.echo(
        f"Questions: {', '.join(f'{count} {word}' for word, count in sorted(counts.items()))}.", err=True
    )
    raise SystemExit(0 if counts.keys() - {"left out"} else 1)


def _sources_in(path: Path) -> list[str]:
    with suppress(Problem):
        return [read_source(path)]
    return []


def _saved(outcome: Outcome, file: QuestionFile, path: Path, *, is_kept: bool) -> tuple[str, str]:
    """Writes the file and its images, unless it is kept. Returns a word and a line on it."""
    where = f"{outcome.name} ({path})"
    if is_kept:
        return "kept", f"{where}: {EDITED}"
    for name, image in file.images.items():
        _write(path.parent / name, image.data)
    _write(path, file.data)
    remarks = " ".join([*file.template.caveats, *outcome.notes])
    return "draft" if file.template.caveats else "converted", f"{where}: {remarks}" if remarks else where


def _write(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
