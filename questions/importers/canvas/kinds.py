"""Reads the parts of each type of Canvas question."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from questions.importers.canvas.numbers import calculated, numerical
from questions.importers.canvas.source import Source, labels_of
from questions.importers.model import Answer, Choices, Essay, Pair, Pairs, Part, Phrase, Steps
from questions.importers.remarks import Unconvertible, quoted
from questions.importers.text.marks import Insert
from questions.importers.text.prose import Holes, blank, plain

LOOSE_MATCHES = {
    "TextContainsAnswer": "any answer that contains",
    "TextCloseEnough": "near misses of",
    "TextRegex": "any answer that fits the pattern",
}


def multiple_choice(source: Source) -> list[Part]:
    return [_choices(source, _only_response(source))]


def true_or_false(source: Source) -> list[Part]:
    return [Choices(_choices(source, _only_response(source)).options, shuffle=False)]


def multiple_answers(source: Source) -> list[Part]:
    """The right ticks share the marks, and each wrong tick cancels a right one."""
    part = _choices(source, _only_response(source))
    tick = 1 / (sum(option.share > 0 for option in part.options) or 1)
    options = [
        Answer(o.text, share=tick if o.share > 0 else -tick, feedback=o.feedback) for o in part.options
    ]
    return [Choices(options, part.shuffle, several=True)]


def ticks_with_scores(source: Source) -> list[Part]:
    """Each tick adds a score of its own, as in Respondus."""
    part = _choices(source, _only_response(source))
    total = sum(option.share for option in part.options if option.share > 0) or 1
    return [Choices([replace(o, share=o.share / total) for o in part.options], part.shuffle, several=True)]


def short_answer(source: Source) -> list[Part]:
    scores = source.scores()
    best = max(scores.values(), default=1)
    texts = dict.fromkeys(value for rule in source.rules for value in rule.values())
    answers = [
        Answer(plain(t), share=scores.get(t, 0) / best, feedback=source.feedback_for(t)) for t in texts
    ]
    match_case = source.metadata.get("case_sensitive") == "true"
    return [Phrase(answers, match_case or source.element.find(".//varequal[@case='Yes']") is not None)]


def blanks(source: Source, *, are_typed: bool) -> list[Part]:
    """The parts are filled in as the prompt is read, so they come in its order."""
    responses = {_name_of_blank(source, each): each for each in source.responses}
    if not responses:
        raise Unconvertible("It has no blanks.")
    parts: list[Part] = []
    numbers: dict[str, int] = {}

    def fill(found: re.Match[str]) -> Insert:
        if found[1] not in numbers:
            response = responses[found[1]]
            kinds = {label.get("answer_type", "openEntry") for label in labels_of(response).values()}
            is_typed = are_typed and kinds == {"openEntry"}  # New Quizzes mix in lists
            parts.append(_typed_blank(source, response) if is_typed else _choices(source, response))
            numbers[found[1]] = len(parts)
        return blank(numbers[found[1]])

    source.holes = Holes(re.compile(rf"\[({'|'.join(map(re.escape, responses))})\]"), fill)
    return parts


def matching(source: Source) -> list[Part]:
    part, options = Pairs([], []), dict[str, str]()
    for response in source.responses:
        name, labels = response.get("ident", ""), labels_of(response)
        options |= {each: source.markdown(labels[each]) for each in labels if each not in options}
        for right in source.scores(name) or [""]:
            feedback = source.feedback(f"{name.removeprefix('response_')}_fb")
            part.pairs.append(Pair(source.markdown(response), options.get(right, ""), feedback))
    part.spare = list(filter(None, options.values()))
    return [part]


def categorization(source: Source) -> list[Part]:
    source.remarks.caveat(
        "In Canvas each category had to be wholly right. Here each item earns its share, and any item "
        "that belonged nowhere is left out."
    )
    part = Pairs([], [])
    for response in source.responses:
        category, labels = source.markdown(response), labels_of(response)
        members = [labels[each] for each in source.scores(response.get("ident")) if each in labels]
        part.pairs += [Pair(source.markdown(member), category) for member in members]
        part.spare.append(category)
    return [part]


def ordering(source: Source) -> list[Part]:
    response = _only_response(source)
    labels = labels_of(response)
    ends = [source.markdown(end) for end in response.iterfind("render_extension/material")]
    prompt = f"First: {ends[0]}\n\nLast: {ends[1]}" if len(ends) == 2 and all(ends) else ""
    return [
        Steps([source.markdown(labels[each]) for each in source.scores() if each in labels], prompt=prompt)
    ]


def essay(source: Source) -> list[Part]:
    return [Essay()]


def _only_response(source: Source) -> Element:
    if len(source.responses) != 1:
        raise Unconvertible("It has no list to choose from, or several.")
    return source.responses[0]


def _choices(source: Source, response: Element) -> Choices:
    name = response.get("ident") if len(source.responses) > 1 else None
    scores = source.penalties(name) | source.scores(name)
    best = max([0, *scores.values()]) or 1
    options = [
        Answer(
            source.markdown(label), share=scores.get(each, 0) / best, feedback=source.feedback_for(each, name)
        )
        for each, label in labels_of(response).items()
    ]
    is_fixed = response.find("render_choice[@shuffle='No']") is not None
    return Choices(options, shuffle=source.shuffles and not is_fixed)


def _name_of_blank(source: Source, response: Element) -> str:
    """Canvas puts it in the id. A generator may number its ids, and give the name as the text."""
    name = response.get("ident", "").removeprefix("response_")
    texts = source.element.iterfind("presentation//mattext")
    if any(f"[{name}]" in (each.text or "") for each in texts):
        return name
    return response.findtext("material/mattext", "").strip() or name


def _typed_blank(source: Source, response: Element) -> Phrase:
    """All that it lists are accepted, though its rules name only the first."""
    part = Phrase([], source.metadata.get("case_sensitive") == "true")
    for each, label in labels_of(response).items():
        text = label.findtext(".//mattext", "")
        if label.find(".//mattext[@texttype='text/html']") is not None:
            text = html.unescape(text)
        if what := LOOSE_MATCHES.get(label.get("scoring_algorithm", "")):
            source.remarks.caveat(f"Canvas took {what} {quoted(text)}. Here only that very text is right.")
        part.answers.append(Answer(plain(text), share=1, feedback=source.feedback_for(each)))
    return part


READERS: dict[str, Callable[[Source], list[Part]]] = {
    "multiple_choice_question": multiple_choice,
    "true_false_question": true_or_false,
    "multiple_answers_question": multiple_answers,
    "short_answer_question": short_answer,
    "fill_in_multiple_blanks_question": partial(blanks, are_typed=True),
    "multiple_dropdowns_question": partial(blanks, are_typed=False),
    "matching_question": matching,
    "categorization_question": categorization,
    "ordering_question": ordering,
    "numerical_question": numerical,
    "calculated_question": calculated,
    "essay_question": essay,
    "ticks_with_scores": ticks_with_scores,
    # The names in a Common Cartridge.
    "cc.multiple_choice.v0p1": multiple_choice,
    "cc.true_false.v0p1": true_or_false,
    "cc.multiple_response.v0p1": multiple_answers,
    "cc.fib.v0p1": short_answer,
    "cc.essay.v0p1": essay,
}
