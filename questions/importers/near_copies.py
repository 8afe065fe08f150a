"""Finds a question that a generator wrote many times over, and gives its copies a topic to be drawn from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

from questions.bankfiles import QuestionFile
from questions.format.template import read_template
from questions.importers.names import topic_for

FEWEST = 4
REPLICATION = re.compile(r"R\d+ (Q\d+.*)")  # as R/exams names them. Their words may differ too.
IMAGE = re.compile(r"\]\(images/[^)]*\)")
NUMBERS = re.compile(r"[\d\W_]+")
WORD = re.compile(r"[^\W\d_]{2,}")


class Reported(Protocol):
    file: QuestionFile | None  # with its folder for a path
    notes: list[str]


def gather_near_copies(outcomes: Sequence[Reported]) -> None:
    families = defaultdict[tuple[str, ...], list[tuple[Reported, QuestionFile]]](list)
    for outcome in outcomes:
        if outcome.file:
            families[outcome.file.path, *_outline(outcome.file)].append((outcome, outcome.file))
    topics = [outcome.file.path for outcome in outcomes if outcome.file]
    for (topic, *_), family in families.items():
        if len(family) < FEWEST:
            continue
        if not topic or sum(f"{each}/".startswith(f"{topic}/") for each in topics) > len(family):
            names = _topics_under(topic, [file.template.title for _, file in family])
            topic = next(name for name in names if not any(f"{t}/".startswith(f"{name}/") for t in topics))
            topics.append(topic)
        for outcome, file in family:
            outcome.file = _moved(file, topic)
            outcome.notes.append(
                f"It is one of {len(family)} near-copies, which have the topic “{topic}” to themselves. "
                "For an exam to deal only one, let a section pick 1 from that topic."
            )


def _outline(file: QuestionFile) -> list[str]:
    """What is left of a question without its numbers, signs and images."""
    if replication := REPLICATION.fullmatch(file.template.title):
        return [replication[1]]
    items = [item.text.text for section in file.template.sections.values() for item in section.all_items]
    return [_words_of(file.template.prompt.text), *sorted(set(map(_words_of, items)))]


def _words_of(text: str) -> str:
    return NUMBERS.sub("", IMAGE.sub("", text))


def _topics_under(topic: str, titles: list[str]) -> Iterator[str]:
    """Named by the words that all the titles have."""
    first, *others = (WORD.findall(title) for title in titles)
    name = topic_for([" ".join(word for word in first if all(word in other for other in others))])
    subtopic = f"{topic}/{name or 'copies'}".lstrip("/")
    yield subtopic
    yield from (f"{subtopic}-{number}" for number in count(2))


def _moved(file: QuestionFile, topic: str) -> QuestionFile:
    if topic == file.path:
        return file
    opening, title, rest = file.source.split("\n", 2)
    source = "\n".join([opening, title, f"topic: {topic}", re.sub(r"\Atopic: .*\n", "", rest)])
    # Rows of values are slow to read, so a file is read again only if its lines have moved.
    template = replace(file.template, topic=topic) if file.path else read_template(source)
    return replace(file, path=topic, data=source.encode(), source=source, template=template)
