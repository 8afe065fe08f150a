"""Names the slip between a right expression and the wrong one that follows it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from grading.errors import Unreadable
from grading.feedback.diagnosis import diagnose
from grading.feedback.slips import Slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.tree import Apply, Node, apply, children, is_op, ungrouped, variables_in

MOST_GUESSES = 16

Guesses = Iterator[tuple[Node, str]]  # what a student may have made of a node, and what that does


def slip_between(case: WrongAnswer, subject: str, *, is_a_step: bool, may_measure: bool) -> str:
    """Words about `subject`, such as "Line 2", or none. In a step, the case's key is the line before.

    Only if it `may_measure` do they say by how much a line is out.
    """
    guesses = _anywhere(case.key.typed, partial(_missteps, random=set(case.rules.scope.laws)))
    for guess, words in islice(guesses, MOST_GUESSES if is_a_step else 0):
        with suppress(Unreadable):
            if case.answer_is(guess):
                return f"{subject} {words}."
    slip = diagnose(case)
    if slip is None or (slip.id in ("factor", "term") and not may_measure):
        return ""
    return in_words(slip, subject)


def in_words(slip: Slip, subject: str) -> str:
    """What is said of an answer, turned to a line."""
    if not slip.message.startswith("Your answer"):
        return f"{subject} is wrong. {slip.message}"
    return slip.message.replace("Your answer", subject, 1).replace("the right one", "the right value")


def _anywhere(tree: Node, missteps: Callable[[Node], Guesses]) -> Guesses:
    yield from missteps(tree)
    if isinstance(tree, Apply):
        for place, arg in enumerate(tree.args):
            for changed, words in _anywhere(arg, missteps):
                yield apply(tree.op, *tree.args[:place], changed, *tree.args[place + 1 :]), words


def _missteps(node: Node, random: set[str]) -> Guesses:
    if not isinstance(node, Apply) or not node.args:
        return
    inner = ungrouped(node.args[0])
    parts = children(inner)
    if node.op == "Var":
        yield from _of_variance(inner, random)
    if node.op == "E" and is_op(inner, "^"):
        yield (
            apply("^", apply("E", parts[0]), parts[1]),
            "takes the power of the mean for the mean of the power",
        )
    if node.op == "E" and is_op(inner, "*"):
        yield apply("*", *(_mean_of(part) for part in parts)), "splits the expectation of a product"
    if node.op == "neg" and is_op(inner, "+"):
        yield apply("+", apply("neg", parts[0]), *parts[1:]), "applies a minus sign to only the first term"
    if node.op == "^" and is_op(inner, "+"):
        powers = (apply("^", part, node.args[1]) for part in parts)
        yield apply("+", *powers), "takes the power of each term, and loses the cross terms"
    if node.op in ("log", "sqrt", "exp") and len(node.args) == 1 and is_op(inner, "+"):
        yield apply("+", *(apply(node.op, part) for part in parts)), "splits a function over a sum"
    if node.op == "*" and is_op(last := ungrouped(node.args[-1]), "+"):
        first, *others = children(last)
        yield apply("+", apply("*", *node.args[:-1], first), *others), "multiplies only the first term"


def _of_variance(inner: Node, random: set[str]) -> Guesses:
    parts = children(inner)
    if is_op(inner, "+"):
        yield apply("+", *(apply("Var", part) for part in parts)), "drops the covariance"
        signed = (
            apply("neg", apply("Var", part)) if is_op(part, "neg") else apply("Var", part) for part in parts
        )
        yield apply("+", *signed), "subtracts a variance, though the minus sign is squared too"
        kept = (apply("Var", part) if variables_in(part) & random else part for part in parts)
        yield apply("+", *kept), "lets an added constant change a variance"
    if is_op(inner, "*"):
        varying = [part for part in parts if variables_in(part) & random]
        fixed = [part for part in parts if part not in varying]
        if varying and fixed:
            guess = apply("*", *fixed, apply("Var", apply("*", *varying)))
            yield guess, "takes a factor out of a variance without squaring it"


def _mean_of(factor: Node) -> Node:
    return apply("/", apply("E", *children(factor))) if is_op(factor, "/") else apply("E", factor)
