"""Follow-through: credit for a part that is right given the student's own earlier answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from flint import arb, fmpq

from grading.answers import ParsedAnswer, author_answer, value_of
from grading.arithmetic.effort import Budget, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.reals import ZERO, Real, magnitude
from grading.equivalence.comparison import matches
from grading.errors import Unreadable, blaming_author, quote
from grading.forms import Rules, rules_of
from grading.parts import Key
from grading.tree import Node, Number, apply, number, substitute, variables_in, walk

MOST_COMBINATIONS = 16
LARGEST_CARRIED_TREE = 40


@dataclass(frozen=True)
class Earlier:
    """The answer to an earlier part, which a later part may have been worked from."""

    typed: ParsedAnswer | None  # None if it was blank or unreadable
    unrounded: ParsedAnswer | None = (
        None  # the value that it earned its mark against; the key, if it was blank
    )
    right: bool = False  # it matched the true key


def carried_formula(key: Key) -> Node | None:
    if key.carried is None:
        return None
    with blaming_author(f"The follow-through key {quote(key.carried)}"):
        return author_answer(key.carried, rules_of(key.form, key.uses)).typed


def follow_through(
    answer: ParsedAnswer, formula: Node, earlier: Mapping[str, Earlier], rules: Rules, budget: Budget
) -> Iterator[ParsedAnswer]:
    """The carried keys that the answer matches, and that took some work to reach."""
    names = sorted(variables_in(formula) - {name for name, _ in rules.domains})
    if not all(name in earlier for name in names):
        return
    used = {name: earlier[name] for name in names}
    with suppress(Unreadable):  # a value too large to carry
        if _is_trivial(answer, used, rules, budget):
            return
        for values in combinations(used, budget):
            target = ParsedAnswer.of(substitute(formula, values), rules)
            if matches(answer, target, rules, budget) and _errors_matter(
                answer, formula, values, used, rules, budget
            ):
                yield target


def combinations(used: Mapping[str, Earlier], budget: Budget) -> Iterator[dict[str, Node]]:
    """Each set of earlier values that a student may have used: as typed, or unrounded in the calculator."""
    choices = [
        [_compact(source, budget) for source in (part.typed, part.unrounded) if source]
        for part in used.values()
    ]
    for values in islice(product(*choices), MOST_COMBINATIONS):
        yield dict(zip(used, values, strict=True))


def _compact(source: ParsedAnswer, budget: Budget) -> Node:
    """A small tree of the same value, so that a chain of parts cannot grow without bound."""
    value = _number(source, budget)
    if isinstance(value, fmpq):
        return Number(value)
    if sum(1 for _ in walk(source.typed)) <= LARGEST_CARRIED_TREE:
        return source.typed
    with working_at(Precision.QUICK):
        return Number(value.mid().fmpq() if abs(magnitude(value)) < Precision.DEEP else ZERO)


def _is_trivial(answer: ParsedAnswer, used: Mapping[str, Earlier], rules: Rules, budget: Budget) -> bool:
    """Whether the working is only zeros, ones or copies, which fit many formulas and show no method."""
    typed = [part.typed for part in used.values() if part.typed]
    wrong = [_number(part.typed, budget) for part in used.values() if part.typed and not part.right]
    exactly = replace(rules, tolerance=ZERO)

    def answer_is(*candidates: Node) -> bool:
        return any(matches(answer, ParsedAnswer.of(x, rules), exactly, budget) for x in candidates)

    if not typed or answer_is(number(0), number(1)):
        return True
    return bool(wrong) and (
        any(arb(value).contains(0) for value in wrong)
        or all(arb(_number(source, budget)).contains(1) for source in typed)
        or answer_is(*(source.typed for source in typed))
    )


def _errors_matter(
    answer: ParsedAnswer,
    formula: Node,
    values: Mapping[str, Node],
    used: Mapping[str, Earlier],
    rules: Rules,
    budget: Budget,
) -> bool:
    """False when an absurd earlier answer has swamped the formula, so that any such number would do."""
    wrong = [name for name, part in used.items() if part.typed and not part.right]
    for name in wrong:
        for factor in (number(2), number(1, 2)):
            moved = substitute(formula, {**values, name: apply("*", factor, values[name])})
            if not matches(answer, ParsedAnswer.of(moved, rules), rules, budget):
                return budget.left >= 0
    return not wrong


def _number(source: ParsedAnswer, budget: Budget) -> Real:
    return entries(value_of(source.program, {}, budget))[0]
