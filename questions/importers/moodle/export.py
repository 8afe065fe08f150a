"""Finds the questions in a file of Moodle XML, each under the category that was last named."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from questions.importers.documents import Document
from questions.importers.model import ForeignQuestion, Item
from questions.importers.moodle.kinds import READERS
from questions.importers.moodle.languages import in_one_language
from questions.importers.moodle.source import Source
from questions.importers.numerals import number_in
from questions.importers.remarks import NOT_A_QUESTION, Unconvertible, quoted
from questions.importers.text.prose import labelled

ROOT = "quiz"
QUESTION = re.compile(rb"""<question\s+(?!type=["']category)""")
SEPARATOR = re.compile(r"(?<!/)/(?!/)")  # a slash in a name is doubled
DEFAULT_CATEGORY = (
    "(Default for|Standard für|Défaut pour|Por defecto (en|para)|Padrão para|Default per|Standaard voor)"
)
CONTEXT = re.compile(rf"\$\w+\$|top|{DEFAULT_CATEGORY} .*")
OVERALL_FEEDBACK = {
    "correctfeedback": "If you were right",
    "partiallycorrectfeedback": "If you were partly right",
    "incorrectfeedback": "If you were wrong",
    "hint": "Hint",
}
# What Moodle fills in by itself, in its commonest languages.
STOCK_FEEDBACK = re.compile(
    r"(your answer is|votre réponse est|(die|ihre) antwort ist|(la |su )?respuesta|(la )?risposta|"
    r"(a )?sua resposta|(je|jouw) antwoord is) [\w ]{0,30}[.!]?",
    re.IGNORECASE,
)


def items_in(document: Document) -> Iterator[Item]:
    category: list[str] = []
    for element, _ in document.elements({"question"}):
        if element.get("type") == "category":
            category = _steps_of(element.findtext("category/text", ""))
        else:
            name = in_one_language(element.findtext("name/text", "")).strip()
            yield Item(name, category, "/".join(category), partial(_read, element))


def _steps_of(path: str) -> list[str]:
    names = [step.replace("//", "/") for step in SEPARATOR.split(path.replace("</span>", "<//span>"))]
    steps = [in_one_language(name).strip() for name in names]
    return [step for step in steps if step and not CONTEXT.fullmatch(step)]


def _read(element: Element) -> ForeignQuestion:
    kind, source = element.get("type", ""), Source(element)
    if kind == "description":
        raise Unconvertible(NOT_A_QUESTION)
    if kind not in READERS:
        raise Unconvertible(f"Moodle's type {quoted(kind)} has no counterpart here.")
    parts = READERS[kind](source)
    prompt = source.markdown(element.find("questiontext"), holes=source.prompt_holes)
    prompt = f"{prompt}\n\n{source.old_image()}".strip()
    points = float(number_in(source.setting("defaultgrade"), default=1))
    if kind in ("cloze", "multianswer"):
        points = sum(part.weight for part in parts)
    if source.flag("hidden", default=False):
        source.remarks.caveat("It was hidden in Moodle, as a deleted question is.")
    if source.setting("synchronize") not in ("", "0"):
        source.remarks.note("In Moodle it shared its values with other questions. Here it draws its own.")
    solution = [source.markdown(element.find("generalfeedback")), *_overall_feedback(source)]
    return ForeignQuestion(
        prompt, parts, points, solution, source.prose.pictures.files, source.dataset, source.remarks
    )


def _overall_feedback(source: Source) -> Iterator[str]:
    for tag, label in OVERALL_FEEDBACK.items():
        for field in source.element.iterfind(tag):
            text = source.markdown(field)
            if text and not STOCK_FEEDBACK.fullmatch(text):
                yield labelled(label, text)
