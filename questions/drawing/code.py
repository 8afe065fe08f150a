"""Runs pieces of a template's Python so that any fault points at a line of the file."""

import ast
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Literal

from grading import BadKey
from questions.drawing.escapes import lost_command_problem, lost_commands
from questions.format.problem import Problem

FILENAME = "<question>"
PART_AS_NUMBER = ("cannot determine truth value", "Cannot convert expression to", "Cannot convert symbols to")
AS_MEANT = "_as_meant"  # the block's name for `Rounder.as_meant`
ROUNDING_METHODS = {"round", "around", "evalf", "n", "N", "Float"}


class Rejected(Exception):
    """This draw is no good, but another may be."""

    def __init__(self, line: int, reason: str) -> None:
        self.line = line
        self.reason = reason


@cache
def compiled(source: str, line: int, mode: Literal["exec", "eval"]) -> CodeType:
    tree = syntax_tree(source, line, mode)
    with blamed_on(line):
        code: CodeType = compile(tree, FILENAME, mode)  # type: ignore[call-overload]
    return code


def syntax_tree(source: str, line: int, mode: Literal["exec", "eval"]) -> ast.AST:
    """The code as it is run, numbered by the lines of the file."""
    try:
        tree = ast.parse(source, FILENAME, mode)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        offset = (getattr(error, "lineno", None) or 1) - 1
        advice = ' Write a string that holds LaTeX as r"...".' if "unicodeescape" in str(error) else ""
        raise Problem(line + offset, f"Bad Python: {getattr(error, 'msg', error)}.{advice}") from error
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            _check_escapes(node, source, line)
        elif isinstance(node, ast.Call) and _may_round(node.func):
            # A method cannot be replaced by a name in the block, as `round` and `N` are.
            node.func = ast.Call(ast.Name(AS_MEANT, ast.Load()), [node.func], [])
    return ast.increment_lineno(ast.fix_missing_locations(tree), line - 1)


def _may_round(function: ast.expr) -> bool:
    if isinstance(function, ast.Attribute):
        return function.attr in ROUNDING_METHODS
    return isinstance(function, ast.Name) and function.id == "Float"


def _check_escapes(constant: ast.Constant, source: str, first_line: int) -> None:
    if not isinstance(constant.value, str):
        return
    for command in lost_commands(constant.value):
        lines = source.split("\n")[constant.lineno - 1 : constant.end_lineno]
        for line, text in enumerate(lines, first_line + constant.lineno - 1):
            if command in text:
                raise lost_command_problem(line, command)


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
