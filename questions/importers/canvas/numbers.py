"""Canvas's numerical and formula questions."""

import re
from collections.abc import Sequence
from decimal import Decimal
from operator import or_
from xml.etree.ElementTree import Element

from questions.importers.canvas.source import Rule, Source
from questions.importers.formulas.dataset import Dataset
from questions.importers.formulas.dialects import CANVAS
from questions.importers.formulas.parser import parse
from questions.importers.formulas.tree import Call, Formula, Name, call
from questions.importers.formulas.values import agree
from questions.importers.model import Numeric, NumericAnswer, Part, Scale
from questions.importers.numerals import number_in, written
from questions.importers.remarks import Unconvertible, quoted
from questions.importers.text.marks import Insert
from questions.importers.text.prose import Holes

STORED = "stored answer"  # no variable of Canvas has a space
ASSIGNMENT = re.compile(r"\s*(?:([A-Za-z][\w.]*)\s*=)?(.*)", re.DOTALL)
MAX_STEPS = 50
MOST_PLACES = 15
JUST_BELOW_ONE = Decimal("0.9999999999999")


def numerical(source: Source) -> list[Part]:
    rules = [rule for rule in source.rules if rule.asks_for_something]
    best = max((rule.score for rule in rules), default=0) or 1
    return [Numeric([_range(source, rule, rule.score / best) for rule in rules])]


def calculated(source: Source) -> list[Part]:
    """Canvas marks against the answers that it has stored, so the formula must give those."""
    details = source.element.find(".//calculated")
    if details is None or details.find("var_sets/var_set") is None:
        raise Unconvertible("It has no generated solutions. Generate some in Canvas, and export it again.")
    source.dataset = dataset = Dataset(_rows(details))
    stored = dataset.variables.pop(STORED)
    if dataset.variables:
        names = "|".join(map(re.escape, dataset.variables))
        pattern = re.compile(rf"\[({names})\]|`({names})`")  # New Quizzes use backticks
        source.holes = Holes(pattern, lambda found: _placeholder(dataset, found[1] or found[2]))

    formulas = details.find("formulas")
    settings = {} if formulas is None else formulas.attrib
    places = min(abs(int(number_in(settings.get("decimal_places"), default=0))), MOST_PLACES)
    in_figures = settings.get("scientific_notation") == "true"
    if in_figures:
        rounding, request = ("figures", places + 1), f"Round to {_count(places + 1, 'significant figure')}."
    else:
        rounding = "round", places
        request = f"Round to {_count(places, 'decimal place') if places else 'a whole number'}."
    key = _key(source, [each.text or "" for each in details.iterfind("formulas/formula")], stored, rounding)

    margin = details.find("answer_tolerance")
    text = "" if margin is None else (margin.text or "").strip()
    if "%" in text or (margin is not None and margin.get("margin_type") == "percent"):
        answer = NumericAnswer(key, abs(number_in(text.strip("%"), default=0)) / 100, Scale.RELATIVE, share=1)
    else:
        answer = NumericAnswer(key, abs(number_in(text, default=0)), share=1)
    if key == stored:
        return [Numeric([answer], prompt=request)]
    is_rounded = isinstance(key, Call) and key.operation == rounding[0]
    return [Numeric([answer], stored.python, prompt=request if is_rounded else "")]


def _range(source: Source, rule: Rule, share: float) -> NumericAnswer:
    """Each way to give a margin comes with the two ends that it leads to."""
    low, high = (
        rule.condition.findtext(f".//{tag}e") or rule.condition.findtext(f".//{tag}")
        for tag in ("vargt", "varlt")
    )
    if low is None and high is None:
        low = high = rule.condition.findtext(".//varequal")
    if low is None or high is None:
        raise Unconvertible("It accepts a range of numbers that has only one end.")
    start, end = sorted([_without_noise(number_in(low)), _without_noise(number_in(high))])
    middle, margin = (start + end) / 2, (end - start) / 2
    stated = rule.condition.findtext(".//varequal")
    if rule.score and stated and not start <= _without_noise(number_in(stated)) <= end:
        source.remarks.caveat(
            f"Its answer {quoted(stated)} lies outside its own range, which is the key here."
        )
    if rule.score and rule.condition.find(".//vargt") is not None:
        source.remarks.caveat(
            f"Canvas compared the digits of an answer with {written(middle)}. "
            f"Here it must be within ±{written(margin)}."
        )
    return NumericAnswer(middle, margin, share=share, feedback=source.feedback(*rule.feedback))


def _without_noise(number: Decimal) -> Decimal:
    """An end was worked out in floats, and may be 0.30000000000000004."""
    return Decimal(f"{number:.15g}") if len(number.as_tuple().digits) > MOST_PLACES else number


def _rows(details: Element) -> list[dict[str, Decimal]]:
    rows = [
        {each.get("name", ""): number_in(each.text) for each in row.iterfind("var")}
        | {STORED: number_in(row.findtext("answer"))}
        for row in details.iterfind("var_sets/var_set")
    ]
    if any(row.keys() != rows[0].keys() for row in rows):
        raise Unconvertible("Its generated solutions do not all have the same variables.")
    return rows


def _placeholder(dataset: Dataset, name: str) -> Insert:
    placeholder = dataset.placeholder(dataset.variables[name])
    return Insert(placeholder, placeholder)


def _key(source: Source, lines: Sequence[str], stored: Name, rounding: tuple[str, int]) -> Formula:
    """The formula, rounded if the stored answers are. Or, failing that, those answers themselves."""
    dataset, (operation, digits) = source.dataset, rounding
    try:
        formula = _in_steps(dataset, lines)
    except Unconvertible as fault:
        source.remarks.note(f"{fault} The key is the answer that Canvas stored for each set of values.")
        return stored
    answers = dataset.values_of(stored)
    if all(map(agree, dataset.values_of(formula), answers)):
        return formula

    rounded = call(operation, formula, Decimal(digits))
    is_right = list(map(agree, dataset.values_of(rounded), answers))
    # In floats, a value that ends in a half may round the other way.
    nudged = call(operation, call("*", formula, JUST_BELOW_ONE), Decimal(digits))
    is_near = list(map(or_, is_right, map(agree, dataset.values_of(nudged), answers)))
    if not all(is_near):
        source.remarks.caveat(
            f"Its formula does not give the answer that Canvas stored, in {is_near.count(False)} of "
            f"{len(answers)} sets of values. The key is the stored answer, as it was in Canvas: check it."
        )
    if not all(is_near) or not any(is_right):
        return stored
    if dropped := dataset.keep(is_right):
        source.remarks.note(
            f"Canvas rounded a half down in {_count(dropped, 'set')} of values, now left out."
        )
    return rounded


def _in_steps(dataset: Dataset, lines: Sequence[str]) -> Formula:
    """The last line gives the answer, and those before it may name what they find."""
    if not 0 < len(lines) <= MAX_STEPS:
        raise Unconvertible(f"It has no formula, or more than {MAX_STEPS}.")
    known: dict[str, Formula] = dict(dataset.variables)
    *steps, (_, last) = [ASSIGNMENT.findall(line)[0] for line in lines]
    for name, text in steps:
        if name:
            known[name] = dataset.add_step(name, parse(text, CANVAS, known))
    return parse(last, CANVAS, known)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
