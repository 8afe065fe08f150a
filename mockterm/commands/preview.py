import json
import re
import secrets
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from grading import BadKey, mark_question
from questions.content import Content, Part
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.parameters import read_pin
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.sandbox.jobs import DrawOne
from questions.sandbox.runner import run


@click.command()
@click.argument("question", metavar="ID_OR_FILE")
@click.option("--seed", type=click.IntRange(min=0), help="The same seed gives the same variant.")
@click.option("--set", "pins", multiple=True, metavar="NAME=VALUE", help="Pin a parameter. May be repeated.")
@click.option(
    "--answer",
    "typed",
    multiple=True,
    metavar="PART=TEXT",
    help="Mark an answer as the site would. May be repeated. Choices are numbered from 0.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the parameters and keys as JSON.")
@click.option("--blind", is_flag=True, help="Print only what a student would see.")
def preview(
    question: str, seed: int | None, pins: tuple[str, ...], typed: tuple[str, ...], as_json: bool, blind: bool
) -> None:
    """Print one variant of a question, and mark any answers to it."""
    path = _find(question)
    try:
        source = read_source(path)
        template = read_template(source)
        pinned = dict(_read_pin(pin, template) for pin in pins)
        job = DrawOne(source, secrets.randbelow(10_000) if seed is None else seed, pinned)
        content = run(job, trusted=True)[0].content
    except Problem as problem:
        raise click.ClickException(f"{path}:{problem.line}: {problem.message}") from problem
    marks = _marks(content, _read_answers(typed, content))
    if as_json:
        parts = {part.name: _part_as_json(part) | marks.get(part.name, {}) for part in content.parts}
        click.echo(json.dumps({"id": path.stem, "parameters": content.parameters, "parts": parts}, indent=2))
    else:
        paragraphs = [
            f"# {template.title} (seed {content.seed})",
            *_paragraphs(content, blind),
            _mark_lines(marks),
        ]
        text = "\n\n".join(filter(None, paragraphs))
        click.echo(re.sub(r"\(data:image/[^)]*\)", "(figure)", text))


def _find(question: str) -> Path:
    if Path(question).is_file():
        return Path(question)
    built_in = {path.stem: path for path in question_files(BUILT_IN_BANK)}
    if question not in built_in:
        advice = "".join(f" Did you mean {close}?" for close in get_close_matches(question, built_in, n=1))
        raise click.ClickException(f"{question} is neither a file nor a built-in question.{advice}")
    return built_in[question]


def _read_pin(pin: str, template: Template) -> tuple[str, Any]:
    name, _, value = pin.partition("=")
    try:
        return name.strip(), read_pin(value, template.parameters.get(name.strip()))
    except Problem as problem:
        fault = f"cannot be read. {problem.message}" if value.strip() else "is not of the form name=value."
        raise click.BadParameter(f"{pin} {fault}", param_hint="--set") from problem


def _read_answers(typed: tuple[str, ...], content: Content) -> dict[str, str]:
    names = [part.name for part in content.parts]
    answers: dict[str, str] = {}
    for each in typed:
        name, equals, text = each.partition("=")
        name = name.strip()
        if not equals or name not in names:
            message = f"{each} is not of the form part=text. The parts are: {', '.join(names)}."
            raise click.BadParameter(message, param_hint="--answer")
        if name in answers:
            raise click.BadParameter(f"{name} is answered twice.", param_hint="--answer")
        answers[name] = text
    return answers


def _marks(content: Content, answers: dict[str, str]) -> dict[str, dict[str, Any]]:
    """The verdict, score and message of each answered part."""
    try:
        marks = mark_question(content.keys, answers)
    except BadKey as error:
        raise click.ClickException(str(error)) from error
    results: dict[str, dict[str, Any]] = {}
    for name in answers:
        if mark := marks.get(name):
            results[name] = {"verdict": mark.verdict, "score": float(mark.score), "message": mark.message}
        else:
            results[name] = {"verdict": "unmarked", "score": 0.0, "message": "A person marks this part."}
    return results


def _mark_lines(marks: dict[str, dict[str, Any]]) -> str:
    lines = [f"{name}: {mark['verdict']}. {mark['message']}".strip() for name, mark in marks.items()]
    return "\n".join(["## Marks", *lines]) if lines else ""


def _part_as_json(part: Part) -> dict[str, Any]:
    return {"kind": part.kind, "reference": part.reference, "value": part.value}


def _paragraphs(content: Content, blind: bool) -> list[str]:
    paragraphs = [content.prompt]
    for part in content.parts:
        paragraphs.append(f"## {part.name} ({part.kind})\n{part.prompt}")
        paragraphs.append("\n".join(part.input_lines()))
        if not blind:
            paragraphs.append("\n".join(part.key_lines()))
    return paragraphs if blind else [*paragraphs, f"## Solution\n{content.solution}"]
