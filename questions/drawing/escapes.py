"""Finds LaTeX that lost its backslash to an escape, as "\\frac" does in a plain string."""

import re
from collections.abc import Iterator

from questions.format.problem import Problem
from questions.format.template import Passage
from questions.latex import is_command

# Python's escapes, and then those that only YAML has.
LETTERS = dict(zip("\a\b\f\n\r\t\v" + "\x1b\x85\u2028\u2029", "abfnrtv" + "eNLP", strict=True))
ESCAPED_WORD = re.compile(rf"([{''.join(LETTERS)}])([A-Za-z]+)")
LINE_BREAK = re.compile(r"(?<=[^ ${(_^])\n")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def lost_commands(text: str) -> Iterator[str]:
    for control, letters in ESCAPED_WORD.findall(text):
        command = f"\\{LETTERS[control]}{letters}"
        if control not in "\n\t" or is_command(command):
            yield command


def lost_command_problem(line: int, command: str) -> Problem:
    return Problem(
        line,
        f"`{command}` became a control character, because `{command[:2]}` is an escape in this string. "
        f'Write r"..." in Python, or single quotes in the settings.',
    )


def check_characters(passage: Passage) -> None:
    """In the file's prose every line break is meant. In text that code made, one that ends a line is."""
    text = passage.text.replace("\n", " ") if passage.numbers else LINE_BREAK.sub(" ", passage.text)
    for found in ESCAPED_WORD.finditer(text):
        for command in lost_commands(found[0]):
            raise lost_command_problem(passage.line_at(found.start()), command)
    if control := CONTROL_CHARACTER.search(text):
        message = f"This text holds the control character {control[0]!r}, which no page can show."
        raise Problem(passage.line_at(control.start()), message)
