"""Follow-through: credit for a part that is right given the student's own earlier answers."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from grading.answers import ParsedAnswer, author_answer
from grading.arithmetic.effort import Budget
from grading.arithmetic.reals import ZERO
from grading.differences import matches
from grading.earlier import Earlier, EarlierTable, Entries
from grading.equivalence.comparison import matches as is_equal
from grading.errors import Unreadable, blaming_author, quote
from grading.forms import Rules, rules_of
from grading.parts import Key, Kind
from grading.tree import Node, apply, number, substitute, variables_in

MOST_COMBINATIONS = 16

Values = dict[str, Node]  # for each name in a carried key


def carried_rules(key: Key) -> Rules:
    """By which `Key.carried` is read."""
    shaped = {source.name: source.domain for source in key.sources if source.domain}
    names = dict.fromkeys([*key.uses, *(source.name for source in key.sources)])
    form = replace(key.form, variables={**key.form.variables, **shaped})
    return rules_of(form, tuple(name for name in names if name not in shaped))


def carried_formula(key: Key) -> ParsedAnswer | None:
    if key.carried is None:
        return None
    with blaming_author(f"The follow-through key {quote(key.carried)}"):
        return author_answer(key.carried, carried_rules(key))


def follow_through(
    answer: ParsedAnswer,
    formula: ParsedAnswer,
    key: Key,
    earlier: Mapping[str, Earlier],
    rules: Rules,
    budget: Budget,
) -> Iterator[ParsedAnswer]:
    """The carried keys that the answer matches, and that took some work to reach."""

    def fits(values: Values) -> bool:
        return matches(answer, formula.with_values(values, rules), rules, budget)

    with suppress(Unreadable):  # a value too large to carry
        if earlier.keys() >= set(key.uses) and not _is_trivial(answer, key, earlier, rules, budget):
            for values in fitting_values(key, earlier, fits, budget):
                yield formula.with_values(values, rules)


def fitting_values(
    key: Key, earlier: Mapping[str, Earlier], fits: Callable[[Values], bool], budget: Budget
) -> Iterator[Values]:
    """Those of the student's own values on which the carried key `fits` their answer, and not by chance."""
    if not earlier.keys() >= set(key.uses):
        return

    def fit(choice: Mapping[str, Entries]) -> bool:
        values = _values(key, earlier, choice)
        left_over = {name for used in _needed(key, values) for name in variables_in(values[used])}
        with suppress(Unreadable):  # an earlier answer of the wrong size
            return left_over <= set(key.form.variables) and fits(values)
        return False

    if _is_worked(key, earlier):
        yield from (_values(key, earlier, choice) for choice in _choices(key, earlier, budget) if fit(choice))
        return
    wrong = [name for name in key.uses if earlier[name].is_wrong]
    with suppress(Unreadable):  # a value too large to carry
        if _collapses(key, earlier, budget):
            return
        for choice in _choices(key, earlier, budget):
            # An absurd earlier answer can swamp the formula, so that any such number would do.
            if fit(choice) and not (wrong and all(map(fit, _moved(choice, wrong)))) and budget.left >= 0:
                yield _values(key, earlier, choice)


def combinations(key: Key, earlier: Mapping[str, Earlier], budget: Budget) -> Iterator[Values]:
    """Each set of earlier values that a student may have used: as typed, or unrounded in the calculator."""
    return (_values(key, earlier, choice) for choice in _choices(key, earlier, budget))


def _choices(key: Key, earlier: Mapping[str, Earlier], budget: Budget) -> Iterator[dict[str, Entries]]:
    versions = [earlier[name].versions(budget) for name in key.uses]
    for entries in islice(product(*versions), MOST_COMBINATIONS):
        choice = dict(zip(key.uses, entries, strict=True))
        # After a regrade, an earlier part may have fewer entries than this key was written for.
        if all((source.entry or 0) < len(choice[source.part]) for source in key.sources):
            yield choice


def _values(key: Key, earlier: Mapping[str, Earlier], choice: Mapping[str, Entries]) -> Values:
    values = {name: earlier[name].as_one(entries) for name, entries in choice.items()}
    for source in key.sources:
        tree = values[source.part] if source.entry is None else choice[source.part][source.entry]
        point = {name: substitute(_place(text, key), values) for name, text in source.at.items()}
        values[source.name] = substitute(tree, point)
    return values


def _place(text: str, key: Key) -> Node:
    """The value that a carried key gives to one variable of an earlier formula."""
    rules = replace(carried_rules(key), kind=Kind.MATRIX if text.startswith("[") else Kind.EXPRESSION)
    with blaming_author(f"The follow-through value {quote(text)}"):
        return author_answer(text, rules).typed


def _needed(key: Key, values: Values) -> set[str]:
    """The names that stand in the carried key. A formula that is taken at a point does not itself."""
    return set(values) - {source.part for source in key.sources}


def _moved(choice: Mapping[str, Entries], wrong: list[str]) -> Iterator[dict[str, Entries]]:
    """With one entry of a wrong answer doubled or halved. A formula is shifted too, which moves its roots."""
    for name in wrong:
        entries = choice[name]
        for place, entry in enumerate(entries):
            changes = [apply("*", number(2), entry), apply("*", number(1, 2), entry)]
            if variables_in(entry):
                changes.append(apply("+", number(1), entry))
            for changed in changes:
                yield {**choice, name: (*entries[:place], changed, *entries[place + 1 :])}


def _is_worked(key: Key, earlier: Mapping[str, Earlier]) -> bool:
    """Whether the key uses only a table that shows the method, so that guesses need not be kept out."""
    parts = [earlier[name] for name in key.uses]
    return bool(parts) and all(isinstance(part, EarlierTable) and part.shows_method for part in parts)


def _collapses(key: Key, earlier: Mapping[str, Earlier], budget: Budget) -> bool:
    """Whether the earlier answers are only zeros or ones, which fit many formulas and show no method."""
    parts = [earlier[name] for name in key.uses if earlier[name].is_given]
    wrong = [part for part in parts if part.is_wrong]
    if not wrong:
        return not parts
    return any(part.is_all(0, budget) for part in wrong) or all(part.is_all(1, budget) for part in parts)


def _is_trivial(
    answer: ParsedAnswer, key: Key, earlier: Mapping[str, Earlier], rules: Rules, budget: Budget
) -> bool:
    """Whether the answer is 0, 1, or a copy of an earlier one when some of those are wrong."""
    if _is_worked(key, earlier):
        return False
    candidates: list[Node] = [number(0), number(1)]
    if any(earlier[name].is_wrong for name in key.uses):
        for name in key.uses:
            candidates += earlier[name].copies([each.entry for each in key.sources if each.part == name])
    kind = Kind.MATRIX if rules.kind is Kind.DIRECTION else rules.kind
    exactly = replace(rules, kind=kind, tolerance=ZERO)
    for tree in candidates:
        if variables_in(tree) <= set(key.form.variables):
            with suppress(Unreadable):
                if is_equal(answer, ParsedAnswer.of(tree, exactly), exactly, budget):
                    return True
    return False
