"""Whether one expression of the working equals the key."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from flint import arb

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.reals import ONE, absolute, whole
from grading.chains import most_exact
from grading.differences import difference, matches
from grading.earlier import Earlier, EarlierAnswer
from grading.equivalence.draws import side_at
from grading.equivalence.samples import ordinary_points
from grading.errors import Unreadable
from grading.fairness import Scrutiny
from grading.forms import Rules
from grading.parts import Key, Kind
from grading.working.rules import WorkingRules


@dataclass(frozen=True)
class Judge:
    key: Key
    marked: EarlierAnswer  # the part's own answer, and what it was marked against
    earlier: Mapping[str, Earlier]
    rules: WorkingRules

    @property
    def target(self) -> ParsedAnswer:
        """The carried key if that earned the mark, and otherwise the true one."""
        return self.marked.earned_by or self.marked.truth

    def rules_for(self, *members: ParsedAnswer) -> Rules:
        return self.rules.wider if any(map(self.rules.is_wider, members)) else self.rules.own

    def is_right(self, member: ParsedAnswer) -> bool | None:
        """None if that cannot be told."""
        with suppress(Exhausted, Unreadable):
            return (
                self._with_wider_rules(member) if self.rules.is_wider(member) else self._as_an_answer(member)
            )
        return None

    def is_the_answer(self, member: ParsedAnswer) -> bool:
        return self.marked.typed is not None and self._are_equal(member, self.marked.typed)

    def agree(self, members: Sequence[ParsedAnswer]) -> bool:
        """Whether each equals the next, or all are roundings of one."""
        if all(self._are_equal(before, after) for before, after in pairwise(members)):
            return True
        with suppress(Unreadable):
            most_exact([member.typed for member in members], self.rules_for(*members))
            return True
        return False

    def _are_equal(self, one: ParsedAnswer, other: ParsedAnswer) -> bool:
        rules = self.rules_for(one, other)
        return matches(
            ParsedAnswer.of(one.typed, rules), ParsedAnswer.of(other.typed, rules), rules, Budget()
        )

    def _as_an_answer(self, member: ParsedAnswer) -> bool:
        rules = self.rules.own
        if difference(member, self.target, rules, Budget()):
            return rules.kind is Kind.INTEGER and not rules.domains and self._is_yet_to_be_rounded(member)
        return not Scrutiny(member, self.marked.truth, self.key, rules, self.earlier).objection(self.target)

    def _is_yet_to_be_rounded(self, member: ParsedAnswer) -> bool:
        """As 184.4 is, on the way to 185."""
        (given,), (wanted,) = (entries(value_of(each.program, {})) for each in (member, self.target))
        with working_at(Precision.QUICK):
            return whole(given) is None and bool(absolute(given - wanted) < ONE)

    def _with_wider_rules(self, member: ParsedAnswer) -> bool | None:
        """The random variables have their true moments, so with them the true key is right too."""
        rules = self.rules.wider
        for target in {id(each): each for each in (self.target, self.marked.truth)}.values():
            if not difference(member, ParsedAnswer.of(target.typed, rules), rules, Budget()):
                return True
        return False if self._is_determined(member) else None

    def _is_determined(self, member: ParsedAnswer) -> bool:
        """A question may say more than a domain can, such as E[X^3]. What rests on that is not judged."""
        rules = self.rules.wider
        extra = rules.scope.laws.keys() - self.rules.own.form.variables.keys()
        first, *others = ordinary_points(rules.domains)
        # A sample of one has no pairs, so the point with the largest sizes is the one to vary.
        base = max((first, *others), key=lambda point: sum(side_at(point, n) for n in rules.scope.sizes))
        points = [{**base, **{name: point[name] for name in extra}} for point in (first, *others[:3])]
        with working_at(Precision.QUICK):
            values = [arb(entries(value_of(member.program, point))[0]) for point in points]
            return all(value.overlaps(values[0]) for value in values)
