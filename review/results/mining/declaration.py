"""Writes a mined slip into a question's text as a declared mistake. The code is parsed, and never run."""

import ast
import json

from django.db import transaction

from courses.models import Course, User
from questions.drafts import open_draft, save_draft
from questions.format.problem import Problem
from questions.format.template import read_template
from review.results.mining.expressions import OWN_KEY

DECLARATIONS = ("number", "integer", "expression")


class CannotDeclare(Exception):
    """The message tells the instructor why."""


@transaction.atomic
def draft_mistake(course: Course, slug: str, author: User, part: str, slip: str, explanation: str) -> None:
    """Adds it to the author's draft, which is begun from the latest version if they have none."""
    course.lock()
    draft = open_draft(course, slug, author)
    if draft is None:
        raise CannotDeclare("This question is no longer in the bank.")
    source = with_mistake(draft.source, part, slip, explanation)
    save_draft(course, slug, author, source, base=draft.base, replaces=draft.revision)


def with_mistake(source: str, part: str, slip: str, explanation: str) -> str:
    """The question's text, with the mistake after the part's others so that theirs keep their numbers."""
    try:
        code = read_template(source).code
        tree = ast.parse(code.text)
    except (Problem, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise CannotDeclare("The question's text has an error in it. Mend that first.") from error
    call = _declaration(tree, part)
    key = ast.get_source_segment(code.text, call.args[0])
    is_plain = slip == OWN_KEY or isinstance(call.args[0], ast.Name | ast.Call)
    slip = slip.replace(OWN_KEY, f"{key}" if is_plain else f"({key})")
    if ast.dump(ast.parse(f"({slip})", mode="eval").body) in _declared_slips(call):
        raise CannotDeclare(
            "This mistake is declared already. Publish and regrade, and past answers will show it."
        )

    # JSON's quoting is Python's too, and gives the double quotes that question files use.
    mistake = f"mistake({slip}, {json.dumps(' '.join(explanation.split()), ensure_ascii=False)})"
    return _after_the_arguments(source, code.line, call, mistake)


def _declaration(tree: ast.Module, part: str) -> ast.Call:
    values = [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and any(ast.unparse(target) == part for target in node.targets)
    ]
    match values:
        case [ast.Call(func=ast.Name(id=name), args=[key, *_]) as call] if (
            name in DECLARATIONS and not isinstance(key, ast.Starred)
        ):
            return call
    raise CannotDeclare(
        f"The question does not declare `{part}` in one plain line, so add the mistake by hand."
    )


def _declared_slips(call: ast.Call) -> list[str]:
    calls = (node for node in ast.walk(call) if isinstance(node, ast.Call) and node.args)
    return [ast.dump(each.args[0]) for each in calls if ast.unparse(each.func) == "mistake"]


def _after_the_arguments(source: str, first_line: int, call: ast.Call, argument: str) -> str:
    """Goes before the first keyword, or else before the closing bracket, in the layout that the call has."""
    lines = source.split("\n")

    def offset(line: int, column: int) -> int:  # ast counts columns in bytes
        row = first_line + line - 2
        return sum(len(each) + 1 for each in lines[:row]) + len(lines[row].encode()[:column].decode())

    last = call.args[-1]
    after_last = offset(last.end_lineno or 1, last.end_col_offset or 0)
    end = offset(call.end_lineno or 1, call.end_col_offset or 0) - 1
    if call.keywords:
        end = offset(call.keywords[0].lineno, call.keywords[0].col_offset)
    has_comma = any("," in line.partition("#")[0] for line in source[after_last:end].split("\n"))
    before, after = source[:end], source[end:]
    if not has_comma:
        return f"{before}, {argument}{after}"
    indent = before[before.rfind("\n") + 1 :]
    starts_its_line = not indent.strip()
    if starts_its_line:
        further_in = "" if call.keywords else "    "  # than the closing bracket
        return f"{before}{further_in}{argument},\n{indent}{after}"
    if call.keywords:
        return f"{before}{argument}, {after}"
    return f"{before.rstrip()} {argument}{after}"
