"""Runs pieces of a template's Python so that any fault points at a line of the file."""

import ast
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Literal

from grading import BadKey
from questions.format.problem import Problem

FILENAME = "<question>"
PART_AS_NUMBER = ("cannot determine truth value", "Cannot convert expression to", "Cannot convert symbols to")


class Rejected(Exception):
    """This draw is no good, but another may be."""

    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


@cache
def compiled(source: str, line: int, mode: Literal["exec", "eval"]) -> CodeType:
    try:
        tree = ast.increment_lineno(ast.parse(source, FILENAME, mode), line - 1)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        offset = (getattr(error, "lineno", None) or 1) - 1
        raise Problem(line + offset, f"Bad Python: {getattr(error, 'msg', error)}.") from error
    with blamed_on(line):
        code: CodeType = compile(tree, FILENAME, mode)  # type: ignore[call-overload]
    return code


def line_in_template(frame: FrameType | None) -> int:
    """The template's line that is running, at or above `frame`."""
    while frame and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return (frame and frame.f_lineno) or 1


@contextmanager
def blamed_on(line: int) -> Iterator[None]:
    """Turns any exception into a Problem on the template's innermost line, or else on `line`."""
    try:
        yield
    except (Problem, Rejected):
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [number for frame, number in frames if frame.f_code.co_filename == FILENAME]
        raise Problem(lines[-1] if lines else line, _describe(error)) from error


def _describe(error: BaseException) -> str:
    if isinstance(error, NameError) and error.name:
        return f"Unknown name `{error.name}`. It is not a parameter, and the Python block does not set it."
    if isinstance(error, BadKey):
        return str(error)
    if isinstance(error, MemoryError):
        return "The code ran out of memory."
    if isinstance(error, PermissionError):
        return "Question code may not use files, the network or other processes."
    description = f"{type(error).__name__}: {str(error).strip()[:500]}"
    if any(words in description for words in PART_AS_NUMBER):
        return f"{description}. A part is a symbol: write value(part) for its number."
    return description
