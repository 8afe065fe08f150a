"""Gives each question a title, a topic, and an id that the next export of its bank will give it too."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from textwrap import shorten
from typing import NamedTuple

from django.utils.text import slugify

from questions.format.template import MAX_TITLE
from questions.importers.remarks import one_line

NUMBERED = re.compile(r"[^\W\d]{0,12}[\W\d_]*\d[a-z]?", re.IGNORECASE)  # as Q3 and Exercise 2.1 are
MEANINGLESS = re.compile(
    r"(default )?(question|frage|pregunta|questão|domanda|pergunta|vraag|q)?( title)? ?\d*", re.IGNORECASE
)
NOT_WORDS = re.compile(r"!\[[^\]]*\]\([^)]*\)|\$\$.*?\$\$|\$.*?\$|\\\(.*?\\\)|<<.*?>>|\[blank \d+\]")
PLAIN_MATHS = re.compile(r"\$((?:[^\W_]|[ ()+=<>.,/-]){1,20})\$")
MARKUP = re.compile(r"&#?\w+;|[\\*#`|]")
NOT_SHOWN = re.compile(r"\A---\n.*?\n---\n(```python\n.*?\n```\n)?|\n## \w+", re.DOTALL)
TOPIC = re.compile(r"^topic: .*\n", re.MULTILINE)
LEAST_LIKENESS = 0.6  # of a correction to what it corrects
STEP_BYTES, MOST_STEPS = 40, 3

KnownSources = Mapping[str, Collection[str]]  # the texts that each id has had, where the questions are going


class Claim(NamedTuple):
    """What a question's id is made of."""

    name: str
    identity: str
    prompt: str
    source: str

    @property
    def essence(self) -> str:
        """The same for a question and its copy under another topic, as in a bank and a quiz of Canvas."""
        return self.id("source", _without_topic(self.source), digits=64)

    def id(self, *facts: str, digits: int = 6) -> str:
        texts = [one_line(unicodedata.normalize("NFC", each)) for each in (self.identity, self.name, *facts)]
        digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()
        return f"{_slug(self.name) or 'question'}-{digest[:digits]}"


def title_for(name: str, prompt: str) -> str:
    """A name such as "Question 3" gives way to the first words of the prompt."""
    name = one_line(name)[:MAX_TITLE].strip()
    if not MEANINGLESS.fullmatch(name):
        return name
    words = one_line(MARKUP.sub("", NOT_WORDS.sub(_stand_in, prompt.partition("\n")[0])))
    opening = shorten(words, 60, placeholder="…")
    return opening if re.search(r"[^\W\d]{2}", opening) else name or "Question"


def topic_for(category: Sequence[str]) -> str:
    """A deep category keeps its widest steps and its last."""
    steps = list(filter(None, map(_slug, category)))
    return "/".join(steps[: MOST_STEPS - 1] + steps[MOST_STEPS - 1 :][-1:])


def ids_for(claims: Sequence[Claim], known: KnownSources) -> list[str]:
    """An id rests on the name. Namesakes add their prompts and then, if need be, their whole texts.

    One that has been imported keeps its id when a namesake comes or goes, in this export or another.
    """
    candidates = {claim: _candidates(claim) for claim in claims}
    uses = Counter(each for ids in candidates.values() for each in ids)
    texts = {each: set(map(_without_topic, known[each])) for each in uses if each in known}
    chosen = {
        claim: each
        for claim, ids in candidates.items()
        for each in ids
        if _without_topic(claim.source) in texts.get(each, ())
    }
    for claim, ids in candidates.items():
        if claim not in chosen:
            own = [each for each in ids if uses[each] == 1]
            own = [each for each in own if not _is_another(claim, known.get(each, ()))] or ids[-1:]
            in_use = [each for each in own if each in known]
            chosen[claim] = in_use[-1] if in_use else own[0]
    return [chosen[claim] for claim in claims]


def _is_another(claim: Claim, sources: Collection[str]) -> bool:
    """Each week's export may have a "Question 1", and one must not be taken for a correction of the last."""
    if not sources or not (MEANINGLESS.fullmatch(claim.name) or NUMBERED.fullmatch(claim.name)):
        return False
    matchers = (SequenceMatcher(None, _words(claim.source), _words(source)) for source in sources)
    return all(matcher.quick_ratio() < LEAST_LIKENESS for matcher in matchers)


def _words(source: str) -> list[str]:
    """Those that students read."""
    return re.findall(r"\w+", NOT_SHOWN.sub("", source))


def _candidates(claim: Claim) -> list[str]:
    return [claim.id(), claim.id("prompt", claim.prompt), claim.id("source", claim.source, digits=12)]


def _stand_in(found: re.Match[str]) -> str:
    """A title is plain text, in which only the simplest formula can be read."""
    plain = PLAIN_MATHS.fullmatch(found[0])
    return plain[1] if plain and "<<" not in plain[1] else "…"


def _without_topic(source: str) -> str:
    return TOPIC.sub("", source, count=1)


def _slug(text: str) -> str:
    slug = slugify(text[:200].replace("/", " "), allow_unicode=True)
    return slug.encode()[:STEP_BYTES].decode(errors="ignore").strip("-_")
