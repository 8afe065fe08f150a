"""Keeps one language of a text that Moodle showed in each reader's own."""

import re
from functools import partial

OPENS_A_SPAN = r"""<span(?=[^<>]*\bclass=["']multilang["'])[^<>]*?\blang=["'](?P<code>[\w-]+)["'][^<>]*>"""
# Of Moodle's own filter, and of the common plug-in. Each stops at another opening.
VERSIONS = (
    re.compile(rf"{OPENS_A_SPAN}(?P<text>(?:(?!</span>|<span[^<>]*multilang).)*+)</span>", re.DOTALL),
    re.compile(r"\{mlang\s+(?P<code>[\w, -]+)\}(?P<text>(?:(?!\{mlang).)*+)\{mlang\}", re.DOTALL),
)
BETWEEN_VERSIONS = re.compile(r"(?:\s|&nbsp;|</?(?:p|br)\b[^<>]*>)*")
ENGLISH = re.compile(r"\b(en(?![a-z])|other)", re.IGNORECASE)


def in_one_language(text: str) -> str:
    """English, as the site is, or else the first."""
    for version in VERSIONS:
        kept = {_preferred(run).start() for run in _runs(list(version.finditer(text)))}
        text = version.sub(partial(_if_kept, kept), text)
    return text


def _runs(versions: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """Each is one passage, in all its languages."""
    runs: list[list[re.Match[str]]] = []
    for each in versions:
        follows_on = runs and BETWEEN_VERSIONS.fullmatch(each.string, runs[-1][-1].end(), each.start())
        if follows_on and each["code"] != runs[-1][0]["code"]:
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _preferred(run: list[re.Match[str]]) -> re.Match[str]:
    return next((each for each in run if ENGLISH.search(each["code"])), run[0])


def _if_kept(starts: set[int], version: re.Match[str]) -> str:
    return version["text"] if version.start() in starts else ""
