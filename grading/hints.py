"""The notation that a formula's variables call for, and no more."""

from grading.arithmetic.scope import Scope
from grading.forms import Rules

_OF_RANDOM_VARIABLES = {"E": "E[…]", "Var": "Var(…)", "Cov": "Cov(…, …)"}


def usable_names(rules: Rules) -> list[str]:
    """A random variable is of no use if every operator that could hold it is forbidden."""
    scope = rules.scope
    names = [name for name in rules.vocabulary.variables if name not in rules.banned]
    useless = set()
    for name in scope.laws:
        operators = ["P"] if scope.is_event(name) else _OF_RANDOM_VARIABLES
        if all(op in rules.banned for op in operators):
            useless.add(name)
    return [name for name in names if name not in useless]


def notation_for(rules: Rules) -> str:
    scope, names = rules.scope, usable_names(rules)
    arrays = [name for name in names if scope.sides_of(name)]
    has_matrices = any(name not in scope.laws for name in arrays)
    sentences = []
    if has_matrices and not _are_lists_to_sum(rules, arrays):
        sentences.append("Use A^T, A^-1 and I; order matters.")
    if arrays and scope.sizes:
        sentences.append(_of_data(rules, arrays))
    if has_matrices and scope.sizes and "⊙" not in rules.banned:
        sentences.append("u .* v multiplies entry by entry.")
    if any(name in scope.laws and not scope.is_event(name) for name in names):
        operators = [typed for op, typed in _OF_RANDOM_VARIABLES.items() if op not in rules.banned]
        sentences.append(f"You may use {', '.join(operators)}.")
    if any(map(scope.is_event, names)):
        sentences.append("In P(…), you may use and, or, not and | for “given”.")
    return " ".join(sentences) or "Use ^ for powers, and brackets as in a/(2b)."


def _are_lists_to_sum(rules: Rules, arrays: list[str]) -> bool:
    """Whether they are all vectors with an entry for each of n cases, which need no matrix algebra."""
    sides = {rules.scope.sides_of(name) for name in arrays}
    return "sum" not in rules.banned and any(sides == {(size,)} for size in rules.scope.sizes)


def _of_data(rules: Rules, arrays: list[str]) -> str:
    scope = rules.scope
    first, second = free_letters(rules)
    vectors = [name for name in arrays if len(scope.sides_of(name)) == 1]
    entry = f"{vectors[0]}_{first}" if vectors else f"{arrays[0]}_{first}{second}"
    a_sum = "" if "sum" in rules.banned else f", and a sum as sum_{first} (…)"
    return f"Write an entry as {entry}{a_sum}.{_of_rows(scope, arrays, first)}"


def _of_rows(scope: Scope, arrays: list[str], index: str) -> str:
    rows = (name for name in arrays if name in scope.rows)
    return "".join(f" {name}_{index} is row {index} of {scope.rows[name]}, as a column." for name in rows)


def free_letters(rules: Rules) -> list[str]:
    """Two letters that can be indices."""
    return [letter for letter in "ijklmtpqrsabhuvz" if letter not in rules.vocabulary.variables][:2]
