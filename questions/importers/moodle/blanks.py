"""Questions with blanks in their text: embedded answers (Cloze), and missing words to select or drag."""

import html
import re
from dataclasses import replace

from questions.importers.model import Answer, Choices, Numeric, NumericAnswer, Part
from questions.importers.moodle.answers import ANYTHING, add_catch_all, phrase
from questions.importers.moodle.source import Source, text_of
from questions.importers.numerals import number_in
from questions.importers.remarks import Unconvertible, quoted
from questions.importers.text.marks import Insert
from questions.importers.text.prose import Holes, blank, plain

EMBEDDED = re.compile(
    r"\{(?P<weight>\d{0,9}):(?:(?P<numerical>NUMERICAL|NM)|(?:SHORTANSWER|SA|MW)(?P<case>_?C)?"
    r"|(?P<list>MULTICHOICE|MC|MULTIRESPONSE|MR)_?[VH]?(?P<shuffled>S)?):"
    r"(?P<answers>(?:\\\}|[^}])*+)(?:\}|\Z)"
)
LIKE_A_BLANK = re.compile(r"\{[\d.]{0,9}:[A-Za-z_]{2,20}:")
BETWEEN_ANSWERS = re.compile(r"(?<!\\)~")
BEFORE_FEEDBACK = re.compile(r"(?<![\\&])(?<!&amp;)#")
CREDIT = re.compile(r"=|%(-?\d+(?:[.,]\d*)?)%|")
ESCAPED = re.compile(r"\\([}#~])")
MISSING_WORD = re.compile(r"\[\[(\d{1,4})\]\]")


def embedded_answers(source: Source) -> list[Part]:
    """The parts are filled in as the prompt is read."""
    parts: list[Part] = []

    def fill(found: re.Match[str]) -> Insert:
        parts.append(replace(_embedded_part(source, found), weight=int(found["weight"] or 1)))
        return blank(len(parts))

    if unknown := LIKE_A_BLANK.search(EMBEDDED.sub("", source.setting("questiontext"))):
        source.remarks.caveat(
            f"The blank {quoted(unknown[0])} is of no known type, so its answers show as text."
        )
    source.prompt_holes = Holes(EMBEDDED, fill)
    return parts


def missing_words(source: Source) -> list[Part]:
    """Each blank offers the words of one group, and [[2]] wants the second word of all."""
    words = [*source.element.iterfind("selectoption"), *source.element.iterfind("dragbox")]
    texts = [source.inner_markdown(text_of(word)) for word in words]
    groups = [word.findtext("group", "").strip() for word in words]
    parts: list[Part] = []

    def fill(found: re.Match[str]) -> Insert:
        right = int(found[1]) - 1
        if not 0 <= right < len(words):
            raise Unconvertible(f"Its blank {found[0]} has no word.")
        offered = [place for place, group in enumerate(groups) if group == groups[right]]
        options = [Answer(texts[place], share=place == right) for place in offered]
        parts.append(Choices(options, shuffle=source.flag("shuffleanswers", default=True)))
        return blank(len(parts))

    source.prompt_holes = Holes(MISSING_WORD, fill)
    return parts


def _embedded_part(source: Source, found: re.Match[str]) -> Part:
    alternatives = [text for text in BETWEEN_ANSWERS.split(found["answers"]) if text.strip()]
    answers = [_answer(source, text) for text in alternatives]
    if found["list"]:
        options = [replace(answer, text=source.inner_markdown(answer.text)) for answer in answers]
        several = found["list"] in ("MULTIRESPONSE", "MR")
        if several:
            options = _adding_up(options, has_percentages=any(t.startswith("%") for t in alternatives))
        return Choices(options, shuffle=bool(found["shuffled"]), several=several)
    typed = [replace(answer, text=plain(html.unescape(answer.text))) for answer in answers]
    if found["numerical"]:
        return _numeric(source, typed)
    return phrase(typed, source.remarks, match_case=bool(found["case"]))


def _answer(source: Source, alternative: str) -> Answer:
    """Reads `%50%80#Not a percentage`. The text is still HTML."""
    credit = CREDIT.match(alternative)
    assert credit  # it may be empty
    text, *feedback = BEFORE_FEEDBACK.split(alternative[credit.end() :], maxsplit=1)
    share = 1 if credit[0] == "=" else float(number_in(credit[1], default=0)) / 100
    comment = source.inner_markdown(ESCAPED.sub(r"\1", "".join(feedback)))
    return Answer(ESCAPED.sub(r"\1", text), share=share, feedback=comment)


def _adding_up(options: list[Answer], *, has_percentages: bool) -> list[Answer]:
    """The right ticks share the marks. Unless it has a percentage, each wrong tick cancels a right one."""
    total = sum(option.share for option in options if option.share > 0) or 1
    shared = []
    for option in options:
        if option.share > 0:
            shared.append(replace(option, share=option.share / total))
        else:
            shared.append(option if has_percentages else replace(option, share=-1 / total))
    return shared


def _numeric(source: Source, answers: list[Answer]) -> Numeric:
    part = Numeric([])
    for answer in answers:
        value, _, tolerance = answer.text.partition(":")
        if value.strip() == ANYTHING:
            add_catch_all(part, answer, source.remarks)
            break
        margin = abs(number_in(tolerance, default=0))
        part.answers.append(
            NumericAnswer(number_in(value), margin, share=answer.share, feedback=answer.feedback)
        )
    return part
