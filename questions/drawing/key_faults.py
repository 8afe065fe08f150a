"""Tells an author why a key or a mistake cannot be typed. The grader's own words are meant for students."""

from dataclasses import replace
from typing import Any

import sympy

from grading import Form, Kind, Unreadable, read
from grading.answers import LONGEST_ANSWER
from questions.drawing.notation import write_answer


def why_untypable(answer: Any, text: str, form: Form) -> str:
    """`text` is `answer` as a student would type it. Empty if they can."""
    try:
        read(text, form)
    except Unreadable as refusal:
        return _cause(answer, text, form) or f"Marking would refuse it, and tell a student: {refusal}"
    return ""


def _cause(answer: Any, text: str, form: Form) -> str:
    if not isinstance(answer, sympy.Basic):
        return ""
    if isinstance(answer, sympy.logic.boolalg.BooleanAtom):
        return "It is true or false. Ask that with choice()."
    names = {symbol.name for symbol in answer.free_symbols if not isinstance(symbol, sympy.Indexed)}
    if strangers := sorted(names - set(form.variables)):
        if any(
            str(index) == strangers[0] for entry in answer.atoms(sympy.Indexed) for index in entry.indices
        ):
            return f'`{strangers[0]}` is outside its Sum. If it is free, declare it as "index n".'
        if form.kind in (Kind.EXPRESSION, Kind.RELATION):
            return f"Declare `{strangers[0]}` with variable() above this part, and list it in any `using`."
        return f"It holds the symbol `{strangers[0]}`. Give that a value, or declare an expression()."
    if answer.has(sympy.nan, sympy.zoo):
        return "It is undefined, as after a division by zero. `require` can rule out such a draw."
    if answer.has(sympy.oo, -sympy.oo) and form.kind != Kind.INTERVAL:
        return "It is infinite. `require` can rule out such a draw, or say may_be_infinite=True."
    if form.kind == Kind.INTERVAL and len(answer) != 2:
        return "Give interval() a list of its two ends."
    if len(text) > LONGEST_ANSWER:
        return f"Written out, it is longer than the {LONGEST_ANSWER:,} characters that a student may type."
    if form.without and _is_readable(text, replace(form, without=())):
        return "It uses something that `without` forbids."
    for call in sorted(answer.atoms(sympy.Function), key=sympy.count_ops):
        if not _is_readable(
            write_answer(Kind.NUMBER, call, {}), Form(Kind.EXPRESSION, variables=form.variables)
        ):
            return f"Marking cannot work out `{call}`. Its function is unknown, or its value too large."
    return ""


def _is_readable(text: str, form: Form) -> bool:
    try:
        read(text, form)
    except Unreadable:
        return False
    return True
