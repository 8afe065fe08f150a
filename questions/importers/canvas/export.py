"""Finds the questions in a file of Canvas's QTI, each under its quiz or its bank."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from xml.etree.ElementTree import Element

from questions.importers.canvas.kinds import READERS
from questions.importers.canvas.shapes import kind_by_shape
from questions.importers.canvas.source import OVERALL_FEEDBACK, Source, metadata_of
from questions.importers.documents import Document
from questions.importers.model import ForeignQuestion, Item
from questions.importers.numerals import number_in
from questions.importers.package import Package
from questions.importers.remarks import NOT_A_QUESTION, Unconvertible, quoted
from questions.importers.text.prose import labelled

ROOT = "questestinterop"
QUESTION = re.compile(rb"<(?:\w+:)?item\s")
SHORTEST_UNIQUE_ID = 32  # a generator may number its questions afresh each time
KEEPS_ORDER = re.compile(rb"<shuffle_answers>\s*false")


def items_in(document: Document, package: Package) -> Iterator[Item]:
    shuffles = not KEEPS_ORDER.search(package.beside(document, "assessment_meta.xml"))
    passages: dict[str, Element | None] = {}
    groups: dict[Element, str] = {}
    for element, around in document.elements({"item", "sourcebank_ref", "bankentry_item"}):
        category = _category(around)
        if element.tag != "item":
            bank = element.get("sourcebank_ref") or (element.text or "").strip()
            if not package.has_file_named(bank):
                yield Item("Questions from a bank", category, bank, _refuse_a_bank)
            continue
        metadata, ident = metadata_of(element), element.get("ident", "")
        if metadata.get("question_type") == "text_only_question":
            passages[ident] = deepcopy(element.find("presentation"))
        # A quiz's copy of a question names the one in the bank.
        identity = metadata.get("assessment_question_identifierref") or ident
        if len(identity) < SHORTEST_UNIQUE_ID:
            identity = "/".join(category)
        passage = passages.get(metadata.get("parent_stimulus_item_ident", ""))
        drawn = around[-1].findtext("selection_ordering/selection/selection_number", "") if around else ""
        if drawn:
            category = [*category, _name_of_group(around[-1], groups)]
        read = partial(_read, element, passage, package, shuffles=shuffles, drawn=drawn)
        yield Item(element.get("title", "").strip(), category, identity, read)


def _category(around: list[Element]) -> list[str]:
    for element in around:
        if element.tag in ("assessment", "objectbank"):
            return [element.get("title") or metadata_of(element).get("bank_title", "")]
    return []


def _name_of_group(section: Element, names: dict[Element, str]) -> str:
    """The groups of a quiz often have one title."""
    if section not in names:
        title = section.get("title") or "Group"
        names[section] = f"{len(names) + 1} {title}" if title in names.values() else title
    return names[section]


def _refuse_a_bank() -> ForeignQuestion:
    raise Unconvertible("The quiz draws on a bank that is not in this export. Export the whole course.")


def _points(source: Source) -> float:
    points = source.metadata.get("points_possible") or source.metadata.get("cc_weighting")
    score = source.element.find("resprocessing/outcomes/decvar[@varname='que_score']")  # of Respondus
    if not points and score is not None:
        points = score.get("maxvalue")
    return float(number_in(points, default=1))


def _read(
    element: Element, passage: Element | None, package: Package, *, shuffles: bool, drawn: str
) -> ForeignQuestion:
    source = Source(element, package.image, shuffles=shuffles)
    kind = source.metadata.get("question_type") or source.metadata.get("cc_profile")
    if kind == "text_only_question":
        raise Unconvertible(NOT_A_QUESTION)
    if not kind:
        kind = kind_by_shape(source)
    if kind not in READERS:
        raise Unconvertible(f"Canvas's type {quoted(kind)} has no counterpart here.")
    parts = READERS[kind](source)
    prompt = [source.markdown(passage), source.markdown(element.find("presentation"), source.holes)]
    if source.holes and len(parts) < len(source.responses):
        source.remarks.caveat("A blank that Canvas counted is not in the text, and is left out.")
    if drawn.isdecimal():
        source.remarks.note(f"Its quiz drew {drawn} from its group, which is now a topic to pick from.")
    solution = [source.other_feedback()]
    for name, label in OVERALL_FEEDBACK.items():
        if text := source.feedback(name):
            solution.append(labelled(label, text) if label else text)
    return ForeignQuestion(
        "\n\n".join(filter(None, prompt)),
        parts,
        _points(source),
        solution,
        source.prose.pictures.files,
        source.dataset,
        source.remarks,
    )
