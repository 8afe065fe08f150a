"""Parses text into something that can be evaluated. Students' answers and authors' keys are parsed alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from flint import arb

from grading.arithmetic import reals
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.expectations import Distribution, Outcome
from grading.arithmetic.matrices import Value, entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import Real, Undefined, Unsure
from grading.arithmetic.scope import Scope
from grading.arithmetic.shaped import Shaped
from grading.arithmetic.shapes import resolve
from grading.arithmetic.sizes import SCALAR
from grading.chains import most_exact
from grading.errors import Unreadable, quote
from grading.forms import NUMBERS, Rules
from grading.notation import extras, layouts
from grading.parts import Kind
from grading.tree import Apply, Node, Number, children, is_op, substitute, ungrouped, variables_in, walk

LONGEST_ANSWER = 1000
LONGEST_KEY = 4000
LARGEST_MAGNITUDE = 3400  # bits: about 10^1023
_RELATED = {
    **dict.fromkeys(("log2", "log10", "log1p"), "log"),
    "gamma": "factorial",
    "matrix ^": "inv",
    "eye": "I",
    "absolute": "abs",
    "norm1": "norm",
    "inner": "dot",
    **{f"{name} of entries": name for name in ("sum", "prod", "min", "max")},
}
TOO_HARD = "This is too large, or too close to undefined, to judge. Simplify it."


class NoValue(Unreadable):
    def __init__(self, reason: Undefined) -> None:
        super().__init__(f"This has no real value, because {reason}.")


@dataclass(frozen=True)
class ParsedAnswer:
    typed: Node
    shaped: Shaped
    program: Program
    open_ends: tuple[bool, bool] | None = None  # of an interval whose brackets count

    @classmethod
    def of(cls, tree: Node, rules: Rules) -> "ParsedAnswer":
        return cls.of_shaped(tree, resolve(tree, rules.scope))

    @classmethod
    def of_shaped(cls, typed: Node, shaped: Shaped) -> "ParsedAnswer":
        return cls(typed, shaped, Program(shaped.tree, shaped.matrix_work))

    def with_values(self, values: Mapping[str, Node], rules: Rules) -> "ParsedAnswer":
        return replace(self.of(substitute(self.typed, values), rules), open_ends=self.open_ends)

    def fitted_to(self, other: "ParsedAnswer") -> "ParsedAnswer":
        """This answer, with a lone I given the size of the other."""
        shaped = self.shaped.fitted_to(other.shaped.shape)
        return self if shaped is self.shaped else self.of_shaped(self.typed, shaped)


def student_answer(text: str, rules: Rules) -> ParsedAnswer:
    members = [ParsedAnswer.of_shaped(*trees) for trees in _trees(text, rules, LONGEST_ANSWER)]
    for member in members:
        _check(member, rules)
    return _marked(members, text, rules)


def _check(answer: ParsedAnswer, rules: Rules) -> None:
    if rules.banned:
        for name in _names_used(answer):
            if name in rules.banned:
                raise Unreadable(f"Give this answer without {quote(rules.banned[name])}: work that step out.")
    if not rules.domains:
        value_of(answer.program, {})
    else:
        _check_constants(answer)


def _marked(members: list[ParsedAnswer], text: str, rules: Rules) -> ParsedAnswer:
    marked = members[0]
    if len(members) > 1:
        marked = members[most_exact([member.typed for member in members], rules)]
    if rules.form.brackets_count:
        return replace(marked, open_ends=extras.open_ends(text, marked.typed))
    return marked


def author_answer(text: str, rules: Rules) -> ParsedAnswer:
    """Parses a key or a declared mistake. Their trees are cached, since a class meets each many times."""
    members = [ParsedAnswer.of_shaped(*trees) for trees in kept_trees(text, rules, LONGEST_KEY)]
    return _marked(members, text, rules)


def typed_formula(text: str, rules: Rules) -> Node:
    """Its tree alone, for a formula in which some names are still to be replaced."""
    refuse_if_longer(text, LONGEST_ANSWER)
    return layouts.parse(text, Kind.EXPRESSION, rules.vocabulary)[0]


def refuse_if_longer(text: str, longest: int) -> None:
    if len(text) > longest:
        raise Unreadable(f"This is longer than {longest:,} characters. Shorten it.")


def _trees(text: str, rules: Rules, longest: int) -> list[tuple[Node, Shaped]]:
    """Each member of the chain, as typed and as meant. Most answers are a chain of one."""
    refuse_if_longer(text, longest)
    form = rules.form
    if form.may_be_infinite and (infinity := extras.infinity_in(text)):
        return [(infinity, Shaped(infinity))]
    if form.up_to_constant:
        text = extras.without_constant(text, rules.vocabulary)
    if form.positive_multiples:
        extras.refuse_either_sign(text)
    return [(typed, _shaped(typed, rules)) for typed in layouts.parse(text, rules.kind, rules.vocabulary)]


def _shaped(typed: Node, rules: Rules) -> Shaped:
    shaped = resolve(typed, rules.scope)
    one_value = rules.kind in NUMBERS or (rules.kind is Kind.EXPRESSION and not rules.domains)
    if one_value and shaped.shape != SCALAR:
        raise Unreadable("Give one number, not a list. Write decimals as 2.5 and thousands as 10000.")
    if shaped.shape.is_vector and is_op(ungrouped(typed), "^") and _may_be_a_squared_length(typed, rules):
        raise Unreadable("A vector squared is unclear. For its squared length write v^T v, or else v .* v.")
    return shaped


def _may_be_a_squared_length(power: Node, rules: Rules) -> bool:
    """As (Xw - y)^2 may, in a question whose sizes are fixed."""
    base, exponent = children(ungrouped(power))
    is_square = isinstance(exponent := ungrouped(exponent), Number) and exponent.value == 2
    return is_square and is_op(ungrouped(base), "+") and not rules.scope.sizes


kept_trees = lru_cache(maxsize=8192)(_trees)


def value_of(program: Program, point: Point, budget: Budget | None = None) -> Value:
    """The value to at least double precision, unless it cannot be told from zero."""
    budget = budget or Budget(Budget.WHOLE // 2)
    for precision in Precision:
        with working_at(precision):
            try:
                value = program(point, precision, budget)
            except Undefined as reason:
                raise NoValue(reason) from None
            except Unsure:
                continue
            except Exhausted:
                break
            if all(_is_known(entry, precision) for entry in entries(value)):
                return value
    raise Unreadable(TOO_HARD)


def outcomes_at(point: Point, scope: Scope, names: set[str]) -> list[Outcome]:
    """The joint distribution that these random variables have at a point."""
    laws = list(scope.laws.values())
    with working_at(Precision.QUICK):
        return Distribution(laws, names, lambda tree: partial(value_of, Program(tree))).outcomes(point)


def _is_known(x: Real, precision: Precision) -> bool:
    ball = arb(x)
    if not ball.is_finite():
        return reals.is_infinite(ball)
    size = reals.magnitude(ball)
    vanishing = precision is Precision.DEEP and size < -precision // 2
    return size <= LARGEST_MAGNITUDE and (ball.rel_accuracy_bits() >= 64 or vanishing)


def _check_constants(answer: ParsedAnswer) -> None:
    """Refuses a formula with 1/0 or sqrt(-1) in it, which is undefined whatever its variables are."""
    with working_at(Precision.QUICK):
        try:
            reason = answer.program.constant_fault(Budget())
        except Exhausted:
            raise Unreadable(TOO_HARD) from None
    if reason:
        raise NoValue(reason)


def _names_used(answer: ParsedAnswer) -> Iterator[str]:
    """The variables and operations in an answer. e^x also counts as exp, and A^-1 as inv."""
    yield from variables_in(answer.typed)
    for node in (*walk(answer.typed), *walk(answer.shaped.tree)):
        if isinstance(node, Apply):
            op = node.op.removeprefix("each ")
            yield op
            yield _RELATED.get(op, op)
