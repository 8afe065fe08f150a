"""Hands each answer to its family, to be read or marked."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

from grading.answers import student_answer
from grading.arithmetic.effort import Allowance, TooMuchWork, allowing
from grading.earlier import Earlier, EarlierAnswer
from grading.errors import BadKey, Unreadable, quote
from grading.families import choice, example, matching, maths, ordering, phrase, relation, table, verdict
from grading.forms import kind_of, rules_of
from grading.parts import Form, Key, Kind, Mark, Reading
from grading.working.judgement import Judge
from grading.working.rules import WorkingRules, takes_working
from grading.working.trace import Trace, trace_of, working_allowance


class Family(Protocol):
    """What a module of `grading.families` offers."""

    KINDS: tuple[Kind, ...]
    IS_TYPED: bool

    def read(self, text: str, form: Form) -> Reading: ...

    def hint(self, form: Form) -> str: ...

    def mark(self, text: str, key: Key, earlier: Mapping[str, Earlier]) -> tuple[Mark, Earlier | None]:
        """The mark, and what later parts may follow on from."""


FAMILIES: tuple[Family, ...] = (maths, relation, example, choice, table, ordering, matching, verdict, phrase)
_BY_KIND = {kind: family for family in FAMILIES for kind in family.KINDS}


def read(text: str, form: Form) -> Reading:
    """How the text is understood. Raises Unreadable, with a message for the student."""
    return _family_of(form).read(text, form)


def hint(form: Form) -> str:
    """One line to show with the input."""
    return _family_of(form).hint(form)


def is_typed(form: Form) -> bool:
    """False if an answer is a code that the page makes, which a student is never shown."""
    return _family_of(form).IS_TYPED


def mark(text: str, key: Key, earlier: Mapping[str, str] | None = None) -> Mark:
    """Mark one part. `earlier` holds the text typed for the number parts named in `key.uses`.

    Prefer `mark_question`, which also knows whether those parts were right.
    """
    known, rules = {}, rules_of(Form(Kind.NUMBER))
    for name, typed in (earlier or {}).items():
        with suppress(Unreadable):
            answer = student_answer(typed, rules)
            known[name] = EarlierAnswer(rules, answer, answer)
    return _family_of(key.form).mark(text, key, known)[0]


def mark_question(keys: Mapping[str, Key], answers: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each part in order, with follow-through. A part that is not in `answers` is blank."""
    return _marked(keys, answers)[0]


def trace_working(
    text: str,
    name: str,
    keys: Mapping[str, Key],
    answers: Mapping[str, str],
    allowance: Allowance | None = None,
) -> Trace:
    """Checks the working of one part of a question. `keys` needs that part, and those that it uses."""
    key = keys[name]
    if not takes_working(key.form):
        raise BadKey("Only a number or a formula can have working.")
    try:
        with allowing(allowance or working_allowance()):
            _, earlier = _marked(keys, answers)
            marked = earlier[name]
            assert isinstance(marked, EarlierAnswer)
            return trace_of(text, Judge(key, marked, earlier, WorkingRules.of(key.form)))
    except TooMuchWork:
        return Trace(message="The working is too much to check in full.")


def _marked(
    keys: Mapping[str, Key], answers: Mapping[str, str]
) -> tuple[dict[str, Mark], dict[str, Earlier]]:
    marks: dict[str, Mark] = {}
    earlier: dict[str, Earlier] = {}
    for name, key in keys.items():
        for used in key.uses:
            if used not in earlier:
                raise BadKey(f"Part {name} uses {quote(used)}, which is not an earlier part that carries.")
        marks[name], source = _family_of(key.form).mark(answers.get(name, ""), key, earlier)
        if source:
            earlier[name] = source
    return marks, earlier


def _family_of(form: Form) -> Family:
    return _BY_KIND[kind_of(form)]
