"""One <question> of Moodle XML, and the ways to read its fields."""

import html
import re
from decimal import Decimal
from functools import cached_property
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from questions.importers.documents import content_of
from questions.importers.formulas.dataset import Dataset
from questions.importers.formulas.dialects import MOODLE
from questions.importers.formulas.parser import parse
from questions.importers.formulas.tree import Formula, call
from questions.importers.model import Answer
from questions.importers.moodle.languages import in_one_language
from questions.importers.numerals import number_in
from questions.importers.remarks import Remarks, Unconvertible
from questions.importers.text.marks import Insert
from questions.importers.text.pictures import Pictures, from_base64
from questions.importers.text.prose import Holes, Prose

STYLES = {"moodle_auto_format": "lines", "plain_text": "plain", "markdown": "markdown"}
EMBEDDED_FORMULA = r"\{=(?P<formula>(?:[^{}]|\{[^{}]++\})++)\}"
SIGNIFICANT_FIGURES = "2"  # as a <correctanswerformat>
MOST_DIGITS = 15


class Source:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.remarks = Remarks("Moodle")
        self.prose = Prose(self.remarks, Pictures(self.remarks))
        self.is_calculated = element.get("type", "").startswith("calculated")
        self.prompt_holes: Holes | None = None  # for a question with blanks
        prompt = element.find("questiontext")
        self._usual_format = "" if prompt is None else prompt.get("format", "")

    def setting(self, path: str) -> str:
        return text_of(self.element.find(path)).strip()

    def flag(self, path: str, *, default: bool) -> bool:
        setting = self.setting(path).lower()
        return setting in ("1", "true") if setting else default

    def markdown(
        self, field: Element | None, *, answer: Element | None = None, holes: Holes | None = None
    ) -> str:
        """A calculated answer says how its own formulas are rounded, and those in its feedback."""
        if field is None:
            return ""
        if self.is_calculated:
            holes = Holes(self._wildcards, lambda found: self._placeholder(found, answer))
        style = STYLES.get(field.get("format", self._usual_format), "html")
        text = self._in_one_language(text_of(field))
        return self.prose.markdown(text, style, lambda path: self._file(field, path), holes)

    def inner_markdown(self, text: str) -> str:
        """Of some HTML from within the prompt."""
        text = self._in_one_language(text)
        return self.prose.markdown(text, "html", lambda path: self._file(self.element, path))

    def old_image(self) -> str:
        """Moodle 1.9 kept one beside the text."""
        name, content = self.setting("image"), self.setting("image_base64")
        if not name:
            return ""
        tag = f'<img src="{html.escape(name)}">'
        return self.prose.markdown(tag, "html", lambda path: from_base64(content) if content else None)

    def answer(self, element: Element, text: str) -> Answer:
        return Answer(text, share=share_of(element), feedback=self.feedback(element))

    def feedback(self, answer: Element) -> str:
        return self.markdown(answer.find("feedback"), answer=answer)

    def formula(self, text: str) -> Formula:
        return parse(text, MOODLE, self.dataset.variables)

    @cached_property
    def dataset(self) -> Dataset:
        """The items with one number make a row."""
        columns = {
            text_of(definition.find("name")).strip(): {
                text_of(item.find("number")).strip(): text_of(item.find("value"))
                for item in definition.iterfind("dataset_items/dataset_item")
            }
            for definition in self.element.iterfind("dataset_definitions/dataset_definition")
        }
        if not columns:
            return Dataset()
        first, *others = columns.values()
        numbers = sorted((n for n in first if all(n in other for other in others)), key=lambda n: (len(n), n))
        if not numbers:
            raise Unconvertible("Its wildcards have no values. Add some in Moodle, and export it again.")
        return Dataset([{name: number_in(column[n]) for name, column in columns.items()} for n in numbers])

    @cached_property
    def _wildcards(self) -> re.Pattern[str]:
        """Moodle replaces {n} wherever it stands, even in \\sqrt{n}."""
        names = [re.escape(f"{{{name}}}") for name in self.dataset.variables]
        return re.compile("|".join([EMBEDDED_FORMULA, *names]))

    def _in_one_language(self, text: str) -> str:
        kept = in_one_language(text)
        if kept != text:
            self.remarks.note("It was written in several languages. English is kept, or else the first.")
        return kept

    def _placeholder(self, found: re.Match[str], answer: Element | None) -> Insert:
        formula, places = self.formula(html.unescape(found["formula"] or found[0])), None
        if found["formula"] and answer is not None and answer.findtext("correctanswerlength"):
            digits = min(abs(int(number_in(answer.findtext("correctanswerlength")))), MOST_DIGITS)
            if answer.findtext("correctanswerformat", "").strip() == SIGNIFICANT_FIGURES:
                formula = call("figures", formula, Decimal(max(digits, 1)))
            else:
                places = digits
        placeholder = self.dataset.placeholder(formula, places)
        return Insert(placeholder, placeholder)

    def _file(self, field: Element, wanted: PurePosixPath) -> bytes | None:
        for file in [*field.iterfind("file"), *self.element.iter("file")]:
            path = PurePosixPath(f"@@PLUGINFILE@@/{file.get('path', '')}/{file.get('name', '')}")
            if path == wanted:
                return from_base64(file.text or "")
        return None


def text_of(field: Element | None) -> str:
    """Most fields keep theirs in a <text>."""
    if field is None:
        return ""
    inner = field.find("text")
    return (field.text or "") if inner is None else content_of(inner)


def share_of(answer: Element) -> float:
    if share := answer.findtext("fraction"):  # before Moodle 1.9
        return float(number_in(share))
    return float(number_in(answer.get("fraction"), default=0)) / 100
