"""The slips behind a wrong formula about data of any size, or about random variables."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from grading.answers import ParsedAnswer
from grading.arithmetic.expectations import as_independent
from grading.equivalence.comparison import matches
from grading.errors import Unreadable
from grading.feedback.slips import Slip, slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.tree import SERIES, Apply, Node, Variable, apply, children, is_op, number, variables_in, walk

MOST_MENDS = 12


def slips_of_data(case: WrongAnswer) -> Iterator[Slip]:
    yield from _of_chance(case)
    if case.answer.shaped.shape == case.key.shaped.shape:
        yield from _of_sizes(case)
        yield from _of_indices(case)


def _of_sizes(case: WrongAnswer) -> Iterator[Slip]:
    key, sizes = case.key.typed, sorted(case.rules.scope.sizes)
    for name in sizes:
        size = Variable(name)
        if case.answer_is(apply("*", key, size)):
            yield slip("missing_size", name)
        if case.answer_is(apply("frac", key, size)):
            yield slip("extra_size", name)
        for other, words in _near_sizes(name, sizes):
            if case.answer_is(_scaled(key, size, other)) and _has(case, other, given=True):
                yield slip("wrong_size", words, name)
            if case.answer_is(_scaled(key, other, size)) and _has(case, other, given=False):
                yield slip("wrong_size", name, words)
            for mended in _with_one_replaced(case.answer.typed, size, other):
                if _mends(case, mended):
                    yield slip("wrong_size", name, words)
            for marred in _with_one_replaced(key, size, other):
                with suppress(Unreadable):
                    if case.answer_is(marred):
                        yield slip("wrong_size", words, name)


def _near_sizes(name: str, sizes: list[str]) -> Iterator[tuple[Node, str]]:
    yield apply("+", Variable(name), number(-1)), f"{name} − 1"
    yield from ((Variable(other), other) for other in sizes if other != name)


def _scaled(tree: Node, top: Node, bottom: Node) -> Node:
    return apply("*", tree, apply("frac", top, bottom))


def _has(case: WrongAnswer, size: Node, *, given: bool) -> bool:
    """Whether the answer, or else the key, divides by this size. That tells n for n - 1 from the reverse."""
    tree = case.answer.typed if given else case.key.typed
    divisors = [children(node)[-1] for node in walk(tree) if is_op(node, "/", "frac")]
    is_sum = is_op(size, "+")
    return any(
        variables_in(node) == variables_in(size) and is_op(node, "+") == is_sum
        for divisor in divisors
        for node in walk(divisor)
    )


def _of_indices(case: WrongAnswer) -> Iterator[Slip]:
    answer = case.answer.typed
    picks = list(dict.fromkeys(node for node in walk(answer) if is_op(node, "entry")))
    letters = {children(node)[1] for node in walk(answer) if is_op(node, *SERIES)}
    letters |= set(map(Variable, case.rules.scope.indices))
    tried = 0
    for pick in picks:
        for other in _other_entries(pick, sorted(letters, key=repr)):
            for mended in _with_one_replaced(answer, pick, other):
                tried += 1
                if tried <= MOST_MENDS and _mends(case, mended):
                    yield slip("wrong_index", _entry_in_words(pick), _entry_in_words(other))


def _other_entries(pick: Node, letters: list[Node]) -> Iterator[Node]:
    base, *places = children(pick)
    if not all(isinstance(part, Variable) for part in (base, *places)):
        return
    if len(set(places)) == 2:
        yield apply("entry", base, *reversed(places))
    for position, place in enumerate(places):
        for letter in letters:
            if letter != place:
                yield apply("entry", base, *places[:position], letter, *places[position + 1 :])


def _entry_in_words(pick: Node) -> str:
    base, *places = (node.name for node in children(pick) if isinstance(node, Variable))
    return f"{base}_{''.join(places)}"


def _with_one_replaced(tree: Node, old: Node, new: Node) -> Iterator[Node]:
    if tree == old:
        yield new
    elif isinstance(tree, Apply):
        for position, arg in enumerate(tree.args):
            for changed in _with_one_replaced(arg, old, new):
                yield apply(tree.op, *tree.args[:position], changed, *tree.args[position + 1 :])


def _mends(case: WrongAnswer, mended: Node) -> bool:
    """A guess may well put an index outside its sum, or give it the wrong range."""
    scope = case.rules.scope
    if variables_in(mended) - dict(case.rules.domains).keys() - scope.rows.keys():
        return False
    with suppress(Unreadable):
        return case.key_is(mended)
    return False


def _of_chance(case: WrongAnswer) -> Iterator[Slip]:
    scope = case.rules.scope
    names = sorted((variables_in(case.answer.typed) | variables_in(case.key.typed)) & scope.laws.keys())
    if len(names) < 2:
        return
    laws = {name: as_independent(law) for name, law in scope.laws.items()}
    rules = replace(case.rules, scope=replace(scope, laws=laws))
    answer, key = (ParsedAnswer.of(each.typed, rules) for each in (case.answer, case.key))
    if laws != scope.laws and matches(answer, key, rules, case.budget):
        listed = f"{', '.join(names[:-1])} and {names[-1]}"
        has_variance = any(is_op(node, "Var", "Cov") for node in walk(case.key.typed))
        yield slip("dropped_covariance" if has_variance else "assumed_independence", listed)
    if len(names) == 2 and all(map(scope.is_event, names)):
        both = apply("P", apply("and", *map(Variable, names)))
        if case.answer_is(apply("+", case.key.typed, both)):
            yield slip("counted_twice", " and ".join(names))
