"""From text to something that can be evaluated. Students' answers and authors' keys take the same road."""

from collections.abc import Iterator
from dataclasses import dataclass

from flint import arb

from grading import layouts, reals
from grading.errors import Unreadable, quote
from grading.forms import GRIDS, NUMBERS, Rules
from grading.matrices import Value, entries
from grading.parts import Kind
from grading.programs import Budget, Exhausted, Point, Precision, Program, working_at
from grading.reals import Real, Undefined, Unsure
from grading.shapes import SCALAR, Shaped, resolve
from grading.tree import Apply, Node, Variable, walk

LONGEST_ANSWER = 1000
LONGEST_KEY = 4000
LARGEST_MAGNITUDE = 3400  # bits: about 10^1023
TOO_HARD = "This is too large, or too close to undefined, to judge. Simplify it."


@dataclass(frozen=True)
class Answer:
    typed: Node
    shaped: Shaped
    program: Program

    @classmethod
    def of(cls, tree: Node, rules: Rules) -> "Answer":
        return cls._of_shaped(tree, resolve(tree, rules.shapes))

    @classmethod
    def _of_shaped(cls, typed: Node, shaped: Shaped) -> "Answer":
        return cls(typed, shaped, Program(shaped.tree, shaped.matrix_work))

    def fitted_to(self, other: "Answer") -> "Answer":
        """This answer, with a lone I given the size of the other."""
        shaped = self.shaped.fitted_to(other.shaped.shape)
        return self if shaped is self.shaped else self._of_shaped(self.typed, shaped)


def student_answer(text: str, rules: Rules) -> Answer:
    answer = understand(text, rules, LONGEST_ANSWER)
    if rules.banned:
        for name in _names_used(answer):
            if name in rules.banned:
                raise Unreadable(f"Give this answer without {quote(rules.banned[name])}: work that step out.")
    if not rules.domains:
        value_of(answer.program, {})
    else:
        _check_constants(answer)
    return answer


def understand(text: str, rules: Rules, longest: int = LONGEST_KEY) -> Answer:
    if len(text) > longest:
        raise Unreadable(f"This is longer than {longest:,} characters. Shorten it.")
    answer = Answer.of(layouts.parse(text, rules.kind, rules.vocabulary), rules)
    shape = answer.shaped.shape
    one_value = rules.kind in NUMBERS or (rules.kind is Kind.EXPRESSION and not rules.domains)
    if one_value and shape != SCALAR:
        raise Unreadable("Give one number, not a list. Write decimals as 2.5 and thousands as 10000.")
    if rules.kind in GRIDS and shape.rows == 0:
        raise Unreadable("A vector needs entries, as in [1, 2].")
    return answer


def value_of(program: Program, point: Point, budget: Budget | None = None) -> Value:
    """The value to at least double precision, unless it cannot be told from zero."""
    budget = budget or Budget()
    for precision in Precision:
        with working_at(precision):
            try:
                value = program(point, precision, budget)
            except Undefined as reason:
                raise Unreadable(f"This has no real value, because {reason}.") from None
            except Unsure:
                continue
            except Exhausted:
                break
            if all(_is_known(entry, precision) for entry in entries(value)):
                return value
    raise Unreadable(TOO_HARD)


def _is_known(x: Real, precision: Precision) -> bool:
    ball = arb(x)
    if not ball.is_finite():
        return ball.is_exact() and not ball.is_nan()  # the end of an unbounded interval
    size = reals.magnitude(ball)
    vanishing = precision is Precision.DEEP and size < -precision // 2
    return size <= LARGEST_MAGNITUDE and (ball.rel_accuracy_bits() >= 64 or vanishing)


def _check_constants(answer: Answer) -> None:
    """A formula with 1/0 or sqrt(-1) in it is undefined whatever its variables are."""
    with working_at(Precision.QUICK):
        try:
            reason = answer.program.always_undefined(Budget())
        except Exhausted:
            raise Unreadable(TOO_HARD) from None
    if reason:
        raise Unreadable(f"This has no real value, because {reason}.")


def _names_used(answer: Answer) -> Iterator[str]:
    """Both as typed and as meant, so that e^x counts as exp, and A^-1 as inv."""
    for node in (*walk(answer.typed), *walk(answer.shaped.tree)):
        if isinstance(node, Variable):
            yield node.name
        elif isinstance(node, Apply):
            yield node.op
            yield from {"log2": ["log"], "log10": ["log"], "gamma": ["factorial"], "matrix ^": ["inv"]}.get(
                node.op, []
            )
