"""One <item> of Canvas's QTI, and the ways to read its texts and its rules for scoring."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from questions.importers.documents import content_of
from questions.importers.formulas.dataset import Dataset
from questions.importers.numerals import number_in
from questions.importers.remarks import Remarks
from questions.importers.text.pictures import FindFile, Pictures
from questions.importers.text.prose import Holes, Prose

OVERALL_FEEDBACK = {
    "general_fb": "",
    "correct_fb": "If you were right",
    "general_incorrect_fb": "If you were wrong",
}
LISTS = {"response_lid", "response_grp"}
HOLDERS = {"material", "flow", "flow_mat", "solution", "solutionmaterial", "hint", "hintmaterial"}
COUNTS_ERRORS = re.compile("_Incorrect$", re.IGNORECASE)  # Respondus keeps this beside the score


@dataclass(frozen=True)
class Rule:
    """A <respcondition>: what an answer must be to get some score, or some feedback."""

    condition: Element
    score: float
    feedback: list[str]  # the ids of its own, besides the question's

    @property
    def asks_for_something(self) -> bool:
        """Unlike a rule for every other answer."""
        return any(each.tag not in ("other", "not", "unanswered") for each in self.condition)

    def values(self, response: str | None = None) -> list[str]:
        """Those that it asks for, of one response or of any, and not those that it rules out."""
        ruled_out = self.condition.findall(".//not//varequal")
        return [
            (each.text or "").strip()
            for each in self.condition.iter("varequal")
            if each not in ruled_out and response in (None, each.get("respident"))
        ]


class Source:
    def __init__(self, element: Element, find: FindFile, *, shuffles: bool) -> None:
        self.element, self.find, self.shuffles = element, find, shuffles
        self.remarks = Remarks("Canvas")
        self.prose = Prose(self.remarks, Pictures(self.remarks))
        self.metadata = metadata_of(element)
        self.responses = [e for e in element.iterfind("presentation//*") if e.tag in LISTS]
        solutions = {each.get("ident", "") for each in element.iterfind("itemfeedback[solution]")}
        self.rules = [_rule(each, solutions) for each in element.iterfind("resprocessing/respcondition")]
        self.dataset = Dataset()
        self.holes: Holes | None = None  # for a question with blanks or variables
        self._feedback = {each.get("ident"): each for each in element.iterfind("itemfeedback")}

    def markdown(self, holder: Element | None, holes: Holes | None = None) -> str:
        """Of the material in an element, but not in the responses that it holds."""
        paragraphs = []
        for piece in _pieces(holder):
            if piece.tag == "matimage":
                address = piece.get("uri", "").replace('"', "%22")
                paragraphs.append(self.prose.markdown(f'<img src="{address}">', "html", self.find))
            else:
                style = "html" if "html" in piece.get("texttype", "") or len(piece) else "plain"
                paragraphs.append(self.prose.markdown(content_of(piece), style, self.find, holes))
        return "\n\n".join(filter(None, paragraphs))

    def feedback(self, *ids: str) -> str:
        holes = self.holes if self.dataset.variables else None
        texts = [self.markdown(self._feedback.get(each), holes) for each in dict.fromkeys(ids)]
        return "\n\n".join(filter(None, texts))

    def feedback_for(self, value: str, response: str | None = None) -> str:
        rules = [rule for rule in self.rules if rule.values(response) == [value]]
        return self.feedback(*(each for rule in rules for each in rule.feedback))

    def other_feedback(self) -> str:
        """What a generator wrote for the whole question, under a name of its own."""
        of_answers = {each for rule in self.rules if rule.asks_for_something for each in rule.feedback}
        ids = [each for each in self._feedback if each and not each.endswith("_fb")]
        return self.feedback(*(each for each in ids if each not in of_answers))

    def scores(self, response: str | None = None) -> dict[str, float]:
        """For each value that earns anything."""
        return {value: rule.score for rule in self.rules if rule.score > 0 for value in rule.values(response)}

    def penalties(self, response: str | None = None) -> dict[str, float]:
        return {value: rule.score for rule in self.rules if rule.score < 0 for value in rule.values(response)}


def metadata_of(element: Element) -> dict[str, str]:
    fields = [*element.iterfind("qtimetadata/*"), *element.iterfind("itemmetadata/qtimetadata/*")]
    return {
        each.findtext("fieldlabel", "").strip(): each.findtext("fieldentry", "").strip() for each in fields
    }


def labels_of(response: Element) -> dict[str, Element]:
    """What it offers, by id."""
    return {label.get("ident", ""): label for label in response.iter("response_label")}


def _pieces(holder: Element | None) -> Iterator[Element]:
    for child in [] if holder is None else holder:
        if child.tag in ("mattext", "matimage"):
            yield child
        elif child.tag in HOLDERS:
            yield from _pieces(child)


def _rule(element: Element, solutions: set[str]) -> Rule:
    condition = element.find("conditionvar")
    score = float(number_in(element.findtext("setvar"), default=0))
    if element.find("setvar[@action='Subtract']") is not None:
        score = -score
    if any(COUNTS_ERRORS.search(each.get("varname", "")) for each in element.iterfind("setvar")):
        score = 0
    links = [each.get("linkrefid", "") for each in element.iterfind("displayfeedback")]
    own = [link for link in links if link not in OVERALL_FEEDBACK and link not in solutions]
    return Rule(Element("conditionvar") if condition is None else condition, score, own)
