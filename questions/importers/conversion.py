"""An export in; question files, and a line on each question, out."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from questions.bankfiles import MAX_QUESTIONS, TOO_MANY, BadBank, Bank, Entry, QuestionFile
from questions.format.files import MAX_FILE_BYTES
from questions.format.images import image_names
from questions.format.problem import Problem
from questions.importers.canvas import export as canvas
from questions.importers.documents import Document
from questions.importers.model import Item
from questions.importers.moodle import export as moodle
from questions.importers.names import Claim, KnownSources, ids_for, title_for, topic_for
from questions.importers.near_copies import gather_near_copies
from questions.importers.package import Allowance, Package
from questions.importers.remarks import Unconvertible, one_line
from questions.importers.writer.file import write

logger = logging.getLogger(__name__)

MAX_TAGS = 4_000_000
QUESTION_TAGS = {moodle.ROOT: moodle.QUESTION, canvas.ROOT: canvas.QUESTION}
NOTHING_FOUND = (
    "There are no questions in it. Export them from Moodle as Moodle XML, or from Canvas as QTI 1.2."
)


@dataclass
class Outcome:
    """What became of one question. Its caveats are in its file."""

    name: str
    file: QuestionFile | None = None
    refusal: str = ""  # why there is no file
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Conversion:
    outcomes: list[Outcome]  # in the order of the export

    @property
    def bank(self) -> Bank:
        return Bank([each.file for each in self.outcomes if each.file], set(), is_converted=True)

    @property
    def left_out(self) -> list[Outcome]:
        return [each for each in self.outcomes if not each.file]

    @property
    def titles_by_note(self) -> dict[str, list[str]]:
        titles: dict[str, list[str]] = {}
        for outcome in self.outcomes:
            for note in outcome.notes:
                titles.setdefault(note, []).append(outcome.name)
        return titles


Reading = list[tuple[Outcome, Claim | None]]  # the questions of an export, whose files have no ids yet


def convert(exports: Iterable[Iterable[Entry]], known: KnownSources) -> Conversion:
    """Raises `BadBank` if an export as a whole cannot be read."""
    return with_ids(read_exports(exports), known)


def read_exports(exports: Iterable[Iterable[Entry]]) -> Reading:
    """The slow step, which depends on the exports alone."""
    reading: Reading = []
    seen = set()
    for place, item in enumerate(_items(exports), 1):
        outcome, claim = _attempt(item, place)
        if claim and claim.essence in seen:
            outcome, claim = Outcome(outcome.name, refusal="It is a copy of an earlier question."), None
        elif claim:
            seen.add(claim.essence)
        reading.append((outcome, claim))
    if not reading:
        raise BadBank(NOTHING_FOUND)
    gather_near_copies([outcome for outcome, _ in reading])
    return reading


def with_ids(reading: Reading, known: KnownSources) -> Conversion:
    originals = {claim: outcome for outcome, claim in reading if claim}
    for outcome, slug in zip(originals.values(), ids_for(list(originals), known), strict=True):
        assert outcome.file
        path = PurePosixPath(outcome.file.path, f"{slug}.md")
        outcome.file = replace(outcome.file, slug=slug, path=str(path))
    return Conversion([outcome for outcome, _ in reading])


def _items(exports: Iterable[Iterable[Entry]]) -> Iterator[Item]:
    allowance = Allowance()
    packages = [Package(entries, allowance) for entries in exports]
    documents = {document: package for package in packages for document in package.documents()}
    _check_size([document for document in documents if document.root in QUESTION_TAGS])
    for document, package in documents.items():
        if document.root == moodle.ROOT:
            yield from moodle.items_in(document)
        elif document.root == canvas.ROOT:
            yield from canvas.items_in(document, package)


def _check_size(documents: list[Document]) -> None:
    """By a quick count, before any is parsed."""
    if sum(len(QUESTION_TAGS[each.root].findall(each.data)) for each in documents) > MAX_QUESTIONS:
        raise BadBank(TOO_MANY)
    if sum(each.data.count(b"<") for each in documents) > MAX_TAGS:
        raise BadBank(f"The export has more than the limit of {MAX_TAGS:,} tags. Export less at a time.")


def _attempt(item: Item, place: int) -> tuple[Outcome, Claim | None]:
    """One bad question never stops the rest."""
    name = f"{one_line(item.name)[:200]} (number {place} in the export)".strip()
    try:
        return _converted(item)
    except BadBank:
        raise
    except Unconvertible as refusal:
        reason = str(refusal)
    except Problem as problem:
        reason = f"It makes no valid question file. {problem.message}"
    except RecursionError:
        reason = "Its text or its formula nests too deeply."
    except Exception:
        logger.exception("Could not convert %r", name)
        reason = "It is written in a way that Mockterm does not understand."
    return Outcome(name, refusal=reason), None


def _converted(item: Item) -> tuple[Outcome, Claim]:
    """The file has its folder for a path, until it has an id."""
    question, topic = item.read(), topic_for(item.category)
    title = title_for(item.name, question.prompt)
    source, template = write(question, title, topic)
    data = source.encode()
    if len(data) > MAX_FILE_BYTES:
        raise Unconvertible(f"Its file would be larger than the limit of {MAX_FILE_BYTES // 1000} kB.")
    images = {name: question.images[name] for name in image_names(source) if name in question.images}
    file = QuestionFile("", topic, data, source, template, images)
    return Outcome(title, file, notes=question.remarks.notes), Claim(
        item.name, item.identity, question.prompt, source
    )
