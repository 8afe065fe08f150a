"""Writes a numerical part. Its tolerance is always stated, which turns off our rules for slips."""

from decimal import Decimal
from math import isnan

from questions.importers.formulas.dataset import Dataset
from questions.importers.formulas.python import as_key
from questions.importers.model import Numeric, NumericAnswer, Scale
from questions.importers.numerals import written
from questions.importers.remarks import Remarks, Unconvertible, percent, quoted
from questions.importers.writer.lists import NO_RIGHT_ANSWER
from questions.importers.writer.section import Section, report_other_credit

WIDEST = Decimal("0.99")  # of our relative tolerances
NOISE = 1e-12
MOST_ANSWERS = 50  # each is compared with every other, row by row


class Accepted:
    """The numbers that an answer matched at home, row by row."""

    def __init__(self, answer: NumericAnswer, dataset: Dataset) -> None:
        self.answer, self.text = answer, as_key(answer.formula)
        self.values = list(map(float, dataset.values_of(answer.formula)))
        self.spans = [_span(value, answer) for value in self.values]

    @property
    def description(self) -> str:
        formula, tolerance = self.answer.formula, self.answer.tolerance
        value = written(formula) if isinstance(formula, Decimal) else self.text
        margin = written(tolerance) if self.answer.scale is Scale.ABSOLUTE else percent(float(tolerance))
        return f"{value} ± {margin}" if tolerance else value

    def covers(self, other: "Accepted") -> bool:
        rows = zip(self.spans, other.spans, strict=True)
        return all(_lies_in(low, span) and _lies_in(high, span) for span, (low, high) in rows)

    def meets(self, other: "Accepted") -> bool:
        rows = zip(self.spans, other.spans, strict=True)
        return any(low <= other_high and other_low <= high for (low, high), (other_low, other_high) in rows)


def number(part: Numeric, dataset: Dataset, remarks: Remarks) -> Section:
    if len(part.answers) > MOST_ANSWERS:
        raise Unconvertible(f"It has more than the limit of {MOST_ANSWERS} answers for one number.")
    answers = _reachable([Accepted(answer, dataset) for answer in part.answers])
    right = [each for each in answers if each.answer.is_right]
    if not right:
        raise Unconvertible(NO_RIGHT_ANSWER)
    key = max(right, key=lambda each: sum(map(each.covers, right)))
    section = Section("number", [key.text], formulas=[key.answer.formula], is_a_fact=not part.stored_in)
    section.if_right.append(key.answer.feedback)
    wrong = []
    for other in answers:
        if other is key:
            continue
        if other.answer.is_right and key.covers(other):
            section.if_right.append(other.answer.feedback)
        elif other.answer.is_right:
            remarks.caveat(
                f"In {remarks.home} {quoted(other.description)} was right too. "
                f"Here only {quoted(key.description)} is."
            )
        else:
            if answers.index(other) < answers.index(key) and other.meets(key):
                remarks.caveat(
                    f"In {remarks.home} {quoted(other.description)} was not right, even within the "
                    "key's tolerance. Here it is."
                )
            report_other_credit(other.answer, other.description, remarks)
            wrong.append(other)
    _add_mistakes(section, wrong, key, remarks)
    section.arguments.append(_tolerance(key.answer, remarks))
    return section


def _reachable(answers: list[Accepted]) -> list[Accepted]:
    """The first that matches counts, so one within an earlier one never did."""
    kept: list[Accepted] = []
    for each in answers:
        if not any(earlier.covers(each) for earlier in kept):
            kept.append(each)
    return kept


def _add_mistakes(section: Section, wrong: list[Accepted], key: Accepted, remarks: Remarks) -> None:
    """No row is dealt in which a mistake earns the mark. So not one that would leave none, or fail a draw."""
    dealt = list(range(len(key.spans)))
    for each in wrong:
        feedback = each.answer.feedback
        left = [row for row in dealt if not _lies_in(each.values[row], key.spans[row])]
        if not feedback or not left or any(map(isnan, each.values)):
            section.if_wrong.append(feedback)
            continue
        dealt = left
        section.arguments.append(f"mistake({each.text}, {_string(feedback)})")
        section.formulas.append(each.answer.formula)
    if len(dealt) < len(key.spans):
        remarks.note("Sets of values for which a wrong answer would earn the mark are not dealt.")


def _tolerance(key: NumericAnswer, remarks: Remarks) -> str:
    size = key.tolerance
    if not size:
        return "exact=True"
    if key.scale is Scale.ABSOLUTE:
        return f"absolute_tolerance={written(size)}"
    if size > WIDEST:
        remarks.caveat(f"Its tolerance was {percent(float(size))}. Here it is {percent(float(WIDEST))}.")
    elif key.scale is Scale.GEOMETRIC:
        remarks.caveat(
            f"Its geometric tolerance reached {percent(float(size / (1 + size)))} below the key. "
            f"Here it is {percent(float(size))} on both sides."
        )
    return f"tolerance={written(min(size, WIDEST))}"


def _span(value: float, answer: NumericAnswer) -> tuple[float, float]:
    """A geometric tolerance is taken as the relative one that it becomes."""
    margin = float(answer.tolerance) * (1 if answer.scale is Scale.ABSOLUTE else abs(value))
    return value - margin, value + margin


def _lies_in(value: float, span: tuple[float, float]) -> bool:
    low, high = span
    return low - abs(low) * NOISE <= value <= high + abs(high) * NOISE


def _string(text: str) -> str:
    """A Python literal on one line, and raw where that spares the LaTeX its doubled backslashes."""
    if '"' in text or not text.isprintable() or text.endswith("\\"):
        return repr(text)
    return f'r"{text}"' if "\\" in text else f'"{text}"'
