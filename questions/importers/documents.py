"""Reads untrusted XML a question at a time, so that a large bank needs little memory."""

import io
import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, tostring

from defusedxml import DefusedXmlException, ElementTree

from courses.encodings import decode
from questions.bankfiles import BadBank

MAX_DEPTH = 100
MAX_ELEMENTS = 200_000  # in one question, with all that lies outside the questions
DECLARATION = re.compile(rb"\A\s*<\?xml[^>]*>")
CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))  # which come with text from Word, and XML forbids
FIRST_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<(?:\w+:)?(\w+)", re.DOTALL)


class Document:
    def __init__(self, path: PurePosixPath, data: bytes) -> None:
        self.path = path
        # An editor that saves in another encoding leaves the declaration as it was.
        self.data = DECLARATION.sub(_line_breaks, decode(data).encode()).translate(None, CONTROLS)
        self.root = next((tag[1].decode() for tag in FIRST_TAG.finditer(self.data) if tag[1]), "")

    def elements(self, tags: Collection[str]) -> Iterator[tuple[Element, list[Element]]]:
        """Each with one of these tags, and those around it. It is emptied when the next is asked for."""
        try:
            yield from self._elements(tags)
        except DefusedXmlException as error:
            raise BadBank(f"{self.path} declares XML entities, which no export needs.") from error
        except ElementTree.ParseError as error:
            raise BadBank(f"{self.path} is damaged or cut short: {error}. Export it again.") from error

    def _elements(self, tags: Collection[str]) -> Iterator[tuple[Element, list[Element]]]:
        around: list[Element] = []
        held = 0
        for event, element in ElementTree.iterparse(io.BytesIO(self.data), ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]  # generators differ in their namespaces
                around.append(element)
                held += 1
                if len(around) > MAX_DEPTH:
                    raise BadBank(f"{self.path} nests its XML more than the limit of {MAX_DEPTH} deep.")
                if held > MAX_ELEMENTS:
                    raise BadBank(f"{self.path} has over {MAX_ELEMENTS:,} XML elements in one question.")
                continue
            around.pop()
            if element.tag in tags:
                yield element, around
                held -= len(element.findall(".//*"))
                element.clear()


def content_of(element: Element) -> str:
    """With any HTML that a generator left outside CDATA."""
    return (element.text or "") + "".join(tostring(child, "unicode") for child in element)


def _line_breaks(declaration: re.Match[bytes]) -> bytes:
    """So that an error names the right line."""
    return b"\n" * declaration[0].count(b"\n")
