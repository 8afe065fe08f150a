"""`mockterm grade`: marks the rows of a JSON Lines file."""

import io
import json
from collections.abc import Mapping
from typing import Any

import click

from grading import BadKey, Form, Key, Verdict, mark, trace_working

_PRINTED = {Verdict.PARTIAL: "incorrect", Verdict.BLANK: "invalid"}


@click.command()
@click.argument("file", type=click.File("rb"))
def grade(file: io.BufferedReader | io.FileIO) -> None:
    """Mark each row of FILE, a JSON Lines file ("-" for standard input).

    A row has an id, kind, reference and answer, and may have the options that docs/marking.md lists.
    One line is printed for each, with its id, verdict and message, and the first wrong line of any working.
    """
    source = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)
    lines = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")
    for number, line in enumerate(lines, 1):
        if line.strip():
            click.echo(json.dumps(_result(line, number)))


def _result(line: str, number: int) -> dict[str, Any]:
    row: dict[str, Any] = {}
    try:
        row = _row(line)
        answer, key = _text(row, "answer"), _key(row)
        result, traced = mark(answer, key), _traced(row, answer, key)
    except Exception as error:  # whatever is wrong with this row, the others go on
        reason = str(error) if isinstance(error, BadKey) else f"The grader failed: {error!r}"
        return {"id": row.get("id"), "verdict": "error", "message": f"Line {number}: {reason}"}
    message = "The answer is blank." if result.verdict is Verdict.BLANK else result.message
    verdict = _PRINTED.get(result.verdict, result.verdict)
    return {"id": row.get("id"), "verdict": verdict, "message": message, **traced}


def _traced(row: Mapping[str, Any], answer: str, key: Key) -> dict[str, Any]:
    if row.get("working") is None:
        return {}
    text = "\n".join(line.replace("\n", " ") for line in _texts(row, "working"))
    trace = trace_working(text, "part", {"part": key}, {"part": answer})
    return {"wrong_line": trace.wrong_line, "working_message": trace.message}


def _row(line: str) -> dict[str, Any]:
    try:
        # Decimals stay as written, so that a key of 0.1 is one tenth.
        row = json.loads(line.lstrip("\ufeff"), parse_float=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise BadKey(f"This is not JSON: {getattr(error, 'msg', error)}. Put each row on one line.") from None
    if not isinstance(row, dict):
        raise BadKey("This is not a JSON object. Put one row on each line, with no list around them.")
    return row


def _key(row: Mapping[str, Any]) -> Key:
    variables = _field(row, "variables", dict, {})
    if not all(isinstance(domain, str) for domain in variables.values()):
        raise BadKey('Each entry of "variables" must be text.')
    form = Form(
        kind=row.get("kind", ""),
        variables=variables,
        tolerance=_optional_text(row, "tolerance"),
        exact=_field(row, "exact", bool, False),
        without=_texts(row, "without"),
        options=_field(row, "options", int, 0),
        independent=_texts(row, "independent"),
        absolute_tolerance=_optional_text(row, "absolute_tolerance"),
        may_be_infinite=_field(row, "may_be_infinite", bool, False),
        up_to_constant=_texts(row, "up_to_constant"),
        positive_multiples=_field(row, "positive_multiples", bool, False),
        brackets_count=_field(row, "brackets_count", bool, False),
        names=_texts(row, "names"),
    )
    return Key(form, _text(row, "reference"), conditions=_texts(row, "conditions"))


def _texts(row: Mapping[str, Any], name: str) -> tuple[str, ...]:
    texts = tuple(_field(row, name, list, []))
    if not all(isinstance(text, str) for text in texts):
        raise BadKey(f'Each entry of "{name}" must be text.')
    return texts


def _optional_text(row: Mapping[str, Any], name: str) -> str | None:
    return None if row.get(name) is None else _text(row, name)


def _text(row: Mapping[str, Any], name: str) -> str:
    value = row.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadKey(f'"{name}" is missing, or is not text.')
    return str(value)


def _field(row: Mapping[str, Any], name: str, kind: type, default: Any) -> Any:
    value = row.get(name)
    if value is not None and not isinstance(value, kind):
        raise BadKey(f'"{name}" should be a value like {json.dumps(default)}.')
    return default if value is None else value
