"""What must be known of a whole text before it can be split into tokens."""

import re
from collections.abc import Iterator

SUM_SIGN = re.compile("(?i:sum|prod)|[ΣΠ]")

_LETTER = r"[^\W\d_]"
_PLACE_OF_AN_INDEX = re.compile(
    rf"""_(?:\{{[^{{}}]*\}}|\([^()]*\)|[^\W_]{{1,2}})
      | (?<=[\w)\]'])\ ?\[[^\[\]]*\]
      | \^[{{(]+\s*{_LETTER}\s*\)
      | ,\s*\(?\s*{_LETTER}\s*(?=[,)])""",
    re.VERBOSE,
)
_BINDS_T = re.compile(rf"(?:{SUM_SIGN.pattern})(?:_[{{(]?\s*t|.*,\s*\(?t\s*,)")
_INDICATOR = re.compile(r"[1I]\s*_?(?=[\[({])")
_OPENERS = re.compile(r"[\[({]{1,2}")
_MARKS = re.compile(r"[()\[\]{}⟨⟩<>=≤≥,∩∪¬]|\b(?:and|or|not)\b")


def index_letters(text: str) -> set[str]:
    """The letters that stand somewhere as an index does. Any other unknown letter is a mistake."""
    return {char for place in _PLACE_OF_AN_INDEX.findall(text) for char in place if char.isalpha()}


def has_sum_over_t(text: str) -> bool:
    return bool(_BINDS_T.search(text))


def end_of_indicator_sign(text: str, start: int) -> int | None:
    """Where its bracket opens, if the text here is a 1 or an I before brackets that hold a relation."""
    found = _INDICATOR.match(text, start)
    if not found:
        return None
    inside = _OPENERS.match(text, found.end())  # 1[(z > 0)] has its relation deeper
    starts = range(inside.start() + 1, inside.end() + 1) if inside else ()
    holds = any(mark[0] != "," for start in starts for mark in _outer_marks(text, start))
    return found.end() if holds else None


def with_angle_brackets(text: str) -> str:
    """Turns <u, v> into ⟨u, v⟩, and leaves every other < and > as it is."""
    for opening in reversed([found.start() for found in re.finditer("<(?!=)", text)]):
        marks = _outer_marks(text, opening + 1)
        comma, closing = next(marks, None), next(marks, None)
        if comma and closing and comma[0] + closing[0] == ",>":
            text = f"{text[:opening]}⟨{text[opening + 1 : closing.start()]}⟩{text[closing.end() :]}"
    return text


def _outer_marks(text: str, start: int) -> Iterator[re.Match[str]]:
    """The commas, relations and words of logic in the bracket that is open, but in none inside it."""
    depth = 0
    for mark in _MARKS.finditer(text, start):
        if mark[0] in "([{⟨":
            depth += 1
        elif mark[0] in ")]}⟩":
            depth -= 1
            if depth < 0:
                return
        elif depth == 0:
            yield mark
