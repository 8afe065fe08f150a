"""A counterexample for a formula about data or chance: a small case that can be worked by hand."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, cycle, islice
from random import Random

from flint import fmpq

from grading.answers import outcomes_at
from grading.arithmetic.distributions import SIMPLEST_SEEDS
from grading.arithmetic.expectations import Outcome, drawn_name
from grading.arithmetic.matrices import Matrix, Value, entries, on_each
from grading.arithmetic.numerals import readable
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import Real, absolute
from grading.arithmetic.sizes import SCALAR
from grading.declarations import Domains
from grading.domains import Role
from grading.equivalence.draws import array, side_at, sizes_at
from grading.equivalence.matches import equal
from grading.equivalence.samples import simple_values
from grading.errors import Unreadable
from grading.feedback.wrong_answer import WrongAnswer
from grading.notation.typography import GREEK
from grading.tree import variables_in

MOST_NUMBERS = 20  # beyond which nobody would work the case
_HAIR, _JUMP = fmpq(1, 10**20), fmpq(1, 10**9)
_TURNS = (0, 6, 0, 6, 1, 0, 6, 1, 0, 6)  # of the sizes: two and three, for the most part


@lru_cache(maxsize=128)
def small_points(domains: Domains) -> tuple[Point, ...]:
    random = Random(6)
    return tuple(_small_point(domains, attempt, random) for attempt in range(len(_TURNS)))


def _small_point(domains: Domains, attempt: int, random: Random) -> Point:
    point: dict[str, Value] = dict(sizes_at(domains, _TURNS[attempt]))
    starts = count()  # so that no two variables are alike
    for name, domain in domains:
        if domain.role is Role.INDEX:
            point[name] = fmpq(random.randrange(side_at(point, domain.of)) + 1)
        elif domain.role in (Role.RANDOM, Role.EVENT):
            point[name] = fmpq(random.randrange(SIMPLEST_SEEDS))
        elif domain.role is Role.VALUE:
            values = sorted(simple_values(domain)[: 4 + attempt], key=lambda x: (x < 0, x.q, abs(x)))
            if attempt:
                random.shuffle(values)
            entry = partial(next, islice(cycle(values), next(starts), None))
            point[name] = entry() if domain.shape == SCALAR else array(domain, point, random, entry)
    return point


def is_on_a_boundary(case: WrongAnswer, point: Point) -> bool:
    """Whether an indicator jumps here. With vectors that does not count, so it is no counterexample."""
    if not case.rules.shapes:
        return False
    for side in (1, -1):
        moved, steps = dict(point), (side * _HAIR / (place + 1) for place in count())
        for name, domain in case.rules.domains:
            if not domain.integer:
                moved[name] = on_each(partial(_stepped, steps), point[name])
        for value in (case.given, case.wanted):
            with suppress(Unreadable):  # past the end of a domain
                if any(absolute(x - y) > _JUMP for x, y in zip(value(point), value(moved), strict=True)):
                    return True
    return False


def _stepped(steps: Iterator[fmpq], x: Real) -> Real:
    return x + next(steps)


def in_words(case: WrongAnswer, point: Point) -> str:
    """The case, to follow "With". Empty if it is too long."""
    scope = case.rules.scope
    typed = variables_in(case.answer.typed) | variables_in(case.key.typed)
    names = {scope.rows.get(name, name) for name in typed}
    random = names & scope.laws.keys()
    names |= {name for each in random for name in variables_in(scope.laws[each])}
    names |= {side for name in names for side in scope.shapes.get(name, ()) if isinstance(side, str)}
    fixed = sorted(names - random, key=lambda name: (name not in scope.sizes, name.lower()))
    if sum(len(entries(point[name])) for name in fixed) > MOST_NUMBERS:
        return ""
    facts = [", ".join(f"{GREEK.get(name, name)} = {written(point[name])}" for name in fixed)]
    if random and _distribution_matters(case, point):
        facts.append(_distribution(case, point, sorted(random)))
        return " and ".join(filter(None, facts)) if facts[-1] else ""
    return facts[0]


def written(value: Value, digits: int = 4) -> str:
    if not isinstance(value, Matrix):
        return readable(value, digits)
    rows = [", ".join(readable(x, digits) for x in row) for row in value.rows]
    return f"({', '.join(rows)})" if value.shape[1] == 1 else f"[{'; '.join(rows)}]"


def _distribution_matters(case: WrongAnswer, point: Point) -> bool:
    """It does not if the means and variances decide both formulas."""
    other = {**point, **dict.fromkeys(case.rules.scope.laws, fmpq(10**4))}
    return not all(all(map(equal, value(point), value(other))) for value in (case.given, case.wanted))


def _distribution(case: WrongAnswer, point: Point, names: list[str]) -> str:
    outcomes = outcomes_at(point, case.rules.scope, set(names))
    if len(outcomes) > 8:
        return ""
    return ", ".join(_chance(case, outcome, names) for outcome in outcomes)


def _chance(case: WrongAnswer, outcome: Outcome, names: list[str]) -> str:
    chance, values = outcome
    facts = []
    for name in names:
        shown, value = GREEK.get(name, name), values[drawn_name(name)]
        if case.rules.scope.is_event(name):
            facts.append(shown if value else f"not {shown}")
        else:
            facts.append(f"{shown} = {written(value)}")
    return f"P({', '.join(facts)}) = {readable(chance)}"
