"""Writes the parts that are lists: choices, phrases, pairs, steps and rubrics."""

import re
from dataclasses import replace
from functools import cache
from math import isclose
from string import ascii_uppercase

from grading import Form, Kind
from grading.families.phrase import LONGEST, essence_of
from questions.families.choice_values import meaning_of
from questions.families.options import are_distinct
from questions.importers.formulas.dataset import Dataset
from questions.importers.model import NEAR, Answer, Choices, Essay, Pair, Pairs, Phrase, Steps
from questions.importers.remarks import Remarks, Unconvertible, percent, quoted
from questions.importers.writer.section import Section, item, report_other_credit

NO_RIGHT_ANSWER = "It has no answer that earns full marks."
NOT_PLAIN_TEXT = re.compile(r"[$\\`]|<<|!\[")
NAMES_A_PLACE = re.compile(r"\b(above|below|both|neither|previous)\b", re.IGNORECASE)
LETTER = r"\(?[a-f]\)?"
NAMES_LETTERS = re.compile(
    rf"((both|either|neither|only) )?{LETTER}(, {LETTER})*,? (and|or|nor|&) {LETTER}( only| are \w+)?\.?",
    re.IGNORECASE,
)
NONE_OF_THEM = re.compile(r"none( of (these|them|the above|the other)\b.*)?\.?", re.IGNORECASE)
SUBTRACTION = re.compile(r"(?<![^\W\d])[a-z] ?- ?(\d|[a-z]\b)|\d ?- ?[a-z]\b")  # and no hyphen
ARROW = re.compile(r"(?<!\S)\\?->(?!\S)")


def choices(part: Choices, dataset: Dataset, remarks: Remarks) -> Section:
    options = _distinct([each for each in part.options if each.text or each.share > 0], dataset, remarks)
    if len(options) < 2 or not all(option.text for option in options):
        raise Unconvertible("It has fewer than two choices, or a right one that is empty.")
    if part.several:
        _compare_ticks(options, remarks)
    else:
        for option in options:
            report_other_credit(option, option.text, remarks)
    right = [option.share > 0 if part.several else option.is_right for option in options]
    if not any(right):
        raise Unconvertible(NO_RIGHT_ANSWER)

    section = Section("all_that_apply" if part.several else "choice")
    if not part.several and sum(right) > 1:
        if all(right):
            raise Unconvertible("Every choice earns full marks.")
        section.arguments.append(f"show={right.count(False) + 1}")
        remarks.note("Several choices are right, so each variant shows one of them.")
    if _names_other_choices(options, remarks) or not part.shuffle:
        section.arguments.append("shuffle=False")
    section.items = [item("x" if r else " ", o.text, o.feedback) for o, r in zip(options, right, strict=True)]
    section.is_inferred = not section.arguments and part.several == (sum(right) > 1)
    return section


def phrase(part: Phrase, remarks: Remarks) -> Section:
    form = Form(Kind.PHRASE, exact=part.match_case)
    section = Section("phrase", ["match_case=True"] if part.match_case else [])
    answers = [answer for answer in part.answers if answer.text and _is_typeable(answer, remarks)]
    accepted = {essence_of(answer.text, form): answer for answer in reversed(answers) if answer.is_right}
    if not accepted:
        raise Unconvertible("It has no answer that earns full marks and can be written as a phrase.")
    for answer in answers:
        twin = accepted.get(essence_of(answer.text, form))
        if answer.is_right:
            if SUBTRACTION.search(answer.text):
                remarks.caveat(f"{quoted(answer.text)} is also right here without its minus sign.")
            section.if_right.append(answer.feedback)
            section.items += [item("x", answer.text)] if twin is answer else []
        elif twin:
            remarks.caveat(f"{quoted(answer.text)} is now right, since it is so like {quoted(twin.text)}.")
        else:
            report_other_credit(answer, answer.text, remarks)
            section.items += [item(" ", answer.text, answer.feedback)] if answer.feedback else []
    remarks.note("A typed phrase is also right with other accents, hyphens or spaces, or after “the”.")
    return section


def pairs(part: Pairs, remarks: Remarks) -> Section:
    by_item: dict[str, Pair] = {}
    for pair in part.pairs:
        if pair.item and pair.match and by_item.setdefault(pair.item, pair).match != pair.match:
            raise Unconvertible(f"It has {quoted(pair.item)} twice, with different matches.")
    if len(by_item) < len(part.pairs):
        remarks.caveat("Pairs that were empty or repeated are left out, so each other pair earns more.")
    matches = list(dict.fromkeys(pair.match for pair in by_item.values()))
    spare = [text for text in dict.fromkeys(part.spare) if text not in matches]
    if len(by_item) < 2 or not 2 <= len(matches + spare) <= len(ascii_uppercase):
        raise Unconvertible(f"It needs two pairs or more, and from 2 to {len(ascii_uppercase)} options.")
    if not are_distinct(list(by_item)) or not are_distinct(matches + spare):
        raise Unconvertible(
            "Two of its items, or two of its options, have the same value or the same alt text."
        )
    items = [item("x", f"{_side(p.item)} -> {_side(p.match)}", p.feedback) for p in by_item.values()]
    return Section("matching", items=items + [item(" ", _side(text)) for text in spare])


def steps(part: Steps, remarks: Remarks) -> Section:
    if len(part.steps) < 2 or not all(part.steps) or not are_distinct(part.steps):
        raise Unconvertible("It needs two steps or more, which all differ.")
    remarks.caveat(
        "The right order is the same, but a wrong one earns a share for each step before its first slip, "
        f"which is not how {remarks.home} marked it."
    )
    items = [item(str(number), text) for number, text in enumerate(part.steps, 1)]
    return Section("ordering", [f"show={part.show}"] if part.show else [], items, is_inferred=not part.show)


def essay(part: Essay, remarks: Remarks) -> Section:
    remarks.caveat(
        "Students mark their own essay first, by a rubric and a model answer. Write the rubric, and "
        + ("check the model answer: it was the note for graders." if part.guidance else "the model answer.")
    )
    rubric = [item("1", "Answers the question fully and correctly.")]
    model_answer = part.guidance or "No model answer has been written."
    return Section("written", items=rubric, model_answer=model_answer, is_inferred=True)


def _distinct(options: list[Answer], dataset: Dataset, remarks: Remarks) -> list[Answer]:
    """No variant is dealt in which two choices have the same value, so they must differ in some row."""
    meaning_once = cache(meaning_of)  # a choice with no placeholder is the same in every row
    rows = []
    for row in range(len(dataset.rows)):
        meanings = [meaning_once(dataset.filled(option.text, row)) for option in options]
        if len(set(meanings)) == len(options):
            return options
        rows.append(meanings)

    kept: dict[tuple[str, ...], Answer] = {}
    for option, meaning in zip(options, zip(*rows, strict=True), strict=True):
        first = kept.setdefault(meaning, option)
        if first is option:
            continue
        if (first.share > 0) != (option.share > 0):
            raise Unconvertible(
                f"{quoted(first.text)} and {quoted(option.text)} are alike, but one is wrong."
            )
        remarks.note(f"The choice {quoted(option.text)} is left out, since another says the same.")
        kept[meaning] = replace(first, feedback=first.feedback or option.feedback)
    if all(len(set(meanings)) < len(kept) for meanings in zip(*kept, strict=True)):
        raise Unconvertible("For each set of its values, two of its choices are the same.")
    return list(kept.values())


def _names_other_choices(options: list[Answer], remarks: Remarks) -> bool:
    """Such choices keep their order. At home the quiz could see to that, which an export does not say."""
    if by_letter := [option.text for option in options if NAMES_LETTERS.fullmatch(option.text)]:
        remarks.note(
            f"Choices have no letters here. If {quoted(by_letter[0])} means other choices, reword it."
        )
    return bool(by_letter) or any(NAMES_A_PLACE.search(option.text) for option in options)


def _compare_ticks(options: list[Answer], remarks: Remarks) -> None:
    """Here the right ticks share the marks equally, and so do the wrong ticks what they cancel."""
    for option in options:
        if option.share > 0 and NONE_OF_THEM.fullmatch(option.text):
            remarks.caveat(
                f"{quoted(option.text)} is right, but Mockterm adds a “None of these” that is wrong."
            )
    right = [option.share for option in options if option.share > 0]
    wrong = [-option.share for option in options if option.share <= 0]
    for shares, tick, then, now in (right, "right", "earned", "earns"), (wrong, "wrong", "cost", "costs"):
        if not all(isclose(share, 1 / len(shares), abs_tol=NEAR) for share in shares):
            amounts = " or ".join(dict.fromkeys(percent(share) for share in sorted(shares)))
            remarks.caveat(
                f"In {remarks.home} a {tick} tick {then} {amounts}. Here it {now} {percent(1 / len(shares))}."
            )


def _is_typeable(answer: Answer, remarks: Remarks) -> bool:
    if len(answer.text) <= LONGEST and not NOT_PLAIN_TEXT.search(answer.text):
        return True
    if answer.share > 0:
        remarks.caveat(
            f"The answer {quoted(answer.text)} is left out, since a phrase must be short and plain."
        )
    return False


def _side(text: str) -> str:
    return ARROW.sub("→", text)
