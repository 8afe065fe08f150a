"""A short word or phrase, from a list of accepted ones. A near miss earns nothing: L1 is near L2."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from fractions import Fraction

from grading.errors import Unreadable
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict

KINDS: tuple[Kind, ...] = (Kind.PHRASE,)
IS_TYPED = True

LONGEST = 200
NEARLY = 0.85
PLAIN_SIGNS = str.maketrans("‐‑‒–—−‘’“”", "------''\"\"")
# On a lone letter, as in ŷ and s', an accent or a prime makes another symbol.
ACCENT = re.compile(r"(?<=\w\w)[\u0300-\u0327]|[\u0300-\u0327](?=\w)")
POSSESSIVE = re.compile(r"(?<=\ws)'(s\b)?|(?<=\w)'(?=s\b)")
INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
QUOTED = re.compile(r"""^(["'])(.+)\1$""")
ARTICLE = re.compile(r"^(?:[Aa]n?|[Tt]he) (?=\w\w)")
# Between digits, or in front of one, a space or a hyphen is no mere spelling.
JOINT = re.compile(r"(?<=[^\W\d])[ -]+(?=\w)|(?<=\d)[ -]+(?=[^\W\d])")
SPACED_SIGN = re.compile(r" (?=\W)|(?<=\W) ")
AMERICAN = re.compile(r"(?<=\w{3}[iy])z(?=e|at|ing)")


def read(text: str, form: Form) -> Reading:
    if len(text) > LONGEST:
        raise Unreadable(f"This is longer than {LONGEST} characters. Give only a word or a short phrase.")
    return Reading("")


def hint(form: Form) -> str:
    return "A word or a short phrase. Capital letters count." if form.exact else "A word or a short phrase."


def mark(text: str, key: Key, earlier: Mapping[str, object]) -> tuple[Mark, None]:
    if not text.strip():
        return Mark(Verdict.BLANK), None
    try:
        read(text, key.form)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None
    given = essence_of(text, key.form)
    accepted = [essence_of(phrase, key.form) for phrase in (key.reference, *key.alternatives)]
    if given in accepted:
        return Mark(Verdict.CORRECT, Fraction(1)), None
    for mistake in key.mistakes:
        if given == essence_of(mistake.reference, key.form):
            return Mark(Verdict.INCORRECT, message=mistake.explanation, mistake=mistake.name), None
    if get_close_matches(given, accepted, cutoff=NEARLY):
        return Mark(
            Verdict.INCORRECT, message="This is close to an accepted answer. Check each letter."
        ), None
    return Mark(Verdict.INCORRECT), None


def essence_of(phrase: str, form: Form) -> str:
    """The same for "The naïve Bayes' rule." and "naive-bayes rule". An exact form keeps its capitals."""
    text = unicodedata.normalize("NFKD", INVISIBLE.sub("", phrase)).translate(PLAIN_SIGNS)
    text = " ".join(ACCENT.sub("", text).split())
    if not form.exact:
        text = text.casefold()
    text = QUOTED.sub(r"\2", text.rstrip(" .,;")).rstrip(" .,;") or text
    text = ARTICLE.sub("", text)
    text = AMERICAN.sub("s", POSSESSIVE.sub("", text)).replace("eighbor", "eighbour")
    return SPACED_SIGN.sub("", JOINT.sub("", text))
