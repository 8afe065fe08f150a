"""Reads the parts of each type of Moodle question."""

import re
from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

from questions.importers.model import (
    Answer,
    Choices,
    Essay,
    Numeric,
    NumericAnswer,
    Pair,
    Pairs,
    Part,
    Scale,
    Steps,
)
from questions.importers.moodle.answers import ANYTHING, add_catch_all, phrase
from questions.importers.moodle.blanks import embedded_answers, missing_words
from questions.importers.moodle.source import Source, share_of, text_of
from questions.importers.numerals import number_in
from questions.importers.remarks import quoted
from questions.importers.text.lists import lettered
from questions.importers.text.prose import plain

SCALES = {"1": Scale.RELATIVE, "2": Scale.ABSOLUTE, "3": Scale.GEOMETRIC}
LETTERS = {"abc": ascii_lowercase, "ABCD": ascii_uppercase}
LETTERED_LIST = re.compile(r"""<ol[^<>]*type\s*=\s*["']a""", re.IGNORECASE)
NAMES_CHOICES = re.compile(
    r"(?<![^\s(])[a-f]\)? (and|or|nor|&|und|oder|et|ou|y|e|en) \(?[a-f](?![^\s).,])", re.IGNORECASE
)


def multiple_choice(source: Source) -> list[Part]:
    options = _options(source)
    shuffle, is_single = source.flag("shuffleanswers", default=False), source.flag("single", default=True)
    if not shuffle:
        options = _lettered_if_need_be(source, options)
    return [Choices(options, shuffle, several=not is_single)]


def ticks_of_a_plug_in(source: Source) -> list[Part]:
    """Its fractions say only which choices are right."""
    source.remarks.caveat(
        "Moodle marked its ticks by the rule of a plug-in. Here the right ticks share the marks, and the "
        "wrong ticks together cancel them."
    )
    options = _options(source)
    right = sum(option.share > 0 for option in options)
    shared = [replace(o, share=1 / right if o.share > 0 else -1 / (len(options) - right)) for o in options]
    return [Choices(shared, source.flag("shuffleanswers", default=False), several=True)]


def true_or_false(source: Source) -> list[Part]:
    options = []
    for answer, usual in zip(source.element.iterfind("answer"), ("true", "false"), strict=False):
        word = text_of(answer).strip() or usual  # which may be in another language, and come in either order
        options.append(source.answer(answer, source.inner_markdown(word).capitalize()))
    if len(options) == 1 and options[0].text in ("True", "False"):  # a generator may give only the right one
        other = "False" if options[0].text == "True" else "True"
        options.append(replace(options[0], text=other, share=1 - options[0].share, feedback=""))
    return [Choices(sorted(options, key=lambda option: option.text == "False"), shuffle=False)]


def short_answer(source: Source) -> list[Part]:
    answers = [source.answer(answer, plain(text_of(answer))) for answer in source.element.iterfind("answer")]
    return [phrase(answers, source.remarks, match_case=source.flag("usecase", default=False))]


def numerical(source: Source) -> list[Part]:
    part = Numeric([], prompt=_units(source))
    for answer in source.element.iterfind("answer"):
        text = text_of(answer).strip()
        if text == ANYTHING:
            add_catch_all(part, source.answer(answer, text), source.remarks)
            break
        if not text:
            continue
        formula, scale = None, Scale.ABSOLUTE
        if source.is_calculated:
            formula = source.formula(text)
            scale = SCALES.get(answer.findtext("tolerancetype", "").strip(), Scale.RELATIVE)
        tolerance = abs(number_in(answer.findtext("tolerance"), default=0))
        part.answers.append(
            NumericAnswer(
                number_in(text) if formula is None else formula,
                tolerance,
                scale,
                share=share_of(answer),
                feedback=source.feedback(answer),
            )
        )
    return [part]


def matching(source: Source) -> list[Part]:
    part = Pairs([], [])
    for pair in source.element.iterfind("subquestion"):
        item, match = source.markdown(pair), source.inner_markdown(text_of(pair.find("answer")))
        if item:
            part.pairs.append(Pair(item, match))
        elif match:
            part.spare.append(match)
    return [part]


def ordering(source: Source) -> list[Part]:
    steps = [source.markdown(answer) for answer in source.element.iterfind("answer")]
    count = int(number_in(source.setting("selectcount"), default=0))
    is_a_subset = source.setting("selecttype").upper() not in ("", "ALL", "0") and 2 <= count < len(steps)
    return [Steps(steps, count if is_a_subset else None)]


def essay(source: Source) -> list[Part]:
    if number_in(source.setting("attachmentsrequired"), default=0) > 0:
        source.remarks.caveat("In Moodle students attached a file. Here they can only type.")
    start = source.markdown(source.element.find("responsetemplate"))
    return [Essay(source.markdown(source.element.find("graderinfo")), prompt=start)]


def _options(source: Source) -> list[Answer]:
    answers = source.element.iterfind("answer")
    return [source.answer(answer, source.markdown(answer, answer=answer)) for answer in answers]


def _lettered_if_need_be(source: Source, options: list[Answer]) -> list[Answer]:
    """Choices have no letters here, so they get Moodle's if a choice or the solution goes by them."""
    letters = LETTERS.get(source.setting("answernumbering") or "abc", "")
    is_by_letter = LETTERED_LIST.search(source.setting("generalfeedback")) or any(
        NAMES_CHOICES.search(option.text) for option in options
    )
    if not is_by_letter or len(options) > len(letters) or not all(option.text for option in options):
        return options
    return [replace(o, text=lettered(letter, o.text)) for o, letter in zip(options, letters, strict=False)]


def _units(source: Source) -> str:
    """The line that asks for the key's own unit."""
    units = [plain(unit.findtext("unit_name", "")) for unit in source.element.iterfind("units/unit")]
    if not any(units):
        return ""
    source.remarks.caveat(
        f"Moodle took a unit with the number ({', '.join(units[:10])}). Here only the number is marked, "
        f"and it must be in {quoted(units[0])}."
    )
    return source.inner_markdown(f"Give the number alone, in {units[0]}.")


READERS: dict[str, Callable[[Source], list[Part]]] = {
    "multichoice": multiple_choice,
    "calculatedmulti": multiple_choice,
    "multichoiceset": ticks_of_a_plug_in,
    "oumultiresponse": ticks_of_a_plug_in,
    "truefalse": true_or_false,
    "shortanswer": short_answer,
    "numerical": numerical,
    "calculated": numerical,
    "calculatedsimple": numerical,
    "matching": matching,
    "match": matching,
    "ddmatch": matching,
    "ordering": ordering,
    "essay": essay,
    "cloze": embedded_answers,
    "multianswer": embedded_answers,
    "gapselect": missing_words,
    "ddwtos": missing_words,
}
