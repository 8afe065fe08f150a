"""The rules by which working is read: the part's own, widened by what is declared for the working alone."""

from dataclasses import dataclass, field, replace

from grading.answers import ParsedAnswer, student_answer, typed_formula
from grading.arithmetic.reals import ZERO
from grading.errors import Unreadable, blaming_author, quote
from grading.forms import Rules, rules_of
from grading.notation.relations import has_sign
from grading.parts import Form, Kind
from grading.tree import Node, apply, substitute, variables_in

KINDS = (Kind.NUMBER, Kind.INTEGER, Kind.EXPRESSION)


def takes_working(form: Form) -> bool:
    return form.kind in KINDS


@dataclass(frozen=True)
class WorkingRules:
    own: Rules
    wider: Rules  # for an expression that uses a variable of the working's
    meanings: dict[str, Node] = field(default_factory=dict)  # of the names that are declared as "= 2X"

    @classmethod
    def of(cls, form: Form) -> "WorkingRules":
        own = rules_of(replace(form, without=()))
        if not form.working_variables:
            return cls(own, own)
        declared = {**form.variables, **form.working_variables}
        shorthands = {name: text[1:] for name, text in declared.items() if text.startswith("=")}
        plain = Form(
            Kind.EXPRESSION,
            {name: domain for name, domain in declared.items() if name not in shorthands},
            independent=(*form.independent, *form.working_independent),
            up_to_constant=form.up_to_constant,
        )
        wider = replace(rules_of(plain, tuple(shorthands)), tolerance=own.tolerance, margin=ZERO)
        meanings: dict[str, Node] = {}
        for name, text in shorthands.items():
            with blaming_author(f"What {name} stands for, {quote(text)},"):
                meanings[name] = apply("group", substitute(typed_formula(text, wider), meanings))
        return cls(own, wider, meanings)

    def is_wider(self, member: ParsedAnswer) -> bool:
        return not variables_in(member.typed) <= set(self.own.form.variables)

    def read(self, text: str) -> tuple[Node, ParsedAnswer]:
        """One expression, as it was typed and as it is meant."""
        if has_sign(text):  # an answer may come as a bound, but "p ≥ 0" here is a remark
            raise Unreadable("An inequality is not checked.")
        try:
            member = student_answer(text, self.own)
            return member.typed, member
        except Unreadable:
            if self.wider is self.own:
                raise
            typed = typed_formula(text, self.wider)
            if variables_in(typed) <= set(self.own.form.variables):
                raise
        return typed, ParsedAnswer.of(substitute(typed, self.meanings), self.wider)
