"""Which learning system made a gradebook, and which of its columns that system would take a score in."""

import re
from collections.abc import Collection
from enum import StrEnum


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    BRIGHTSPACE = "Brightspace"


# Each pattern is searched for in a title that is in lower case.
ITEM_TITLES = {
    System.CANVAS: re.compile(r"\(\d+\)$"),  # Quiz (4101)
    System.MOODLE: re.compile(r"\([^()]+\)$"),  # Assignment: Quiz (Real)
    System.BLACKBOARD: re.compile(r"\|\s*\d+$"),  # Quiz [Total Pts: 20 Score] |410123
    System.BRIGHTSPACE: re.compile(r"points.?grade\b"),  # Quiz Points Grade <Numeric MaxPoints:20>
}
_NO_POINTS = {
    System.CANVAS: r"((current|final)\ (score|points|grade) | override\ (score|grade|status))(?!.*\(\d+\)$)",
    System.MOODLE: r"""(\btotal|gesamt|totaal)\ \([^()]+\)$ | ^summe\ für
        | \((percentage|prozent\w*|pourcentage|porcentaje|letter|noten?|lettre|letra)\)$
        | \((feedback|rétroaction|retroalimentación|comentarios?)\)$
        | ^(last\ downloaded|institution$|department$)""",
    System.BLACKBOARD: r"""\[[^\]:]*:\s*[^\d\s\]][^\]]*\]\s*(\|\s*\d+)?$  # "up to 100", in any language
        | \b(percentage|letter|text|incomplete)\] | ^(last\ access|availability$)""",
    System.BRIGHTSPACE: r"""(weighted\ grade|text\ grade|(scheme|grade)\ symbol|numerator|denominator)\s*(<|$)
        | <(calculated|formula|passfail|selectbox)\b | ^end-of-line""",
}
_TOTAL = re.compile(r"^(weighted |course |grand )?(total|totaal|gesamt|summe)$|\(read.only\)")
_TOTAL_IN_FRONT = re.compile(r"^totale? ")  # Total du cours (Brut), Total Tareas (Real)
_IGNORED_BY_CANVAS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def system_of(titles: Collection[str], last_cell: str, *, has_points_row: bool) -> System | None:
    """In any language, Moodle ends each row with the time of the export, in seconds."""

    def any_has(pattern: str | re.Pattern[str]) -> bool:
        return any(re.search(pattern, title) for title in titles)

    if has_points_row:
        return System.CANVAS
    if any_has(ITEM_TITLES[System.BLACKBOARD]):
        return System.BLACKBOARD
    if any_has(ITEM_TITLES[System.BRIGHTSPACE]) or any_has("^end-of-line"):
        return System.BRIGHTSPACE
    if any_has(r"\((real|punkte|brut)\)$|^last downloaded"):
        return System.MOODLE
    if re.fullmatch(r"[12]\d{9}", last_cell) and any_has(ITEM_TITLES[System.MOODLE]):
        return System.MOODLE
    return None


def takes_points(title: str, system: System | None, *, is_translated: bool) -> bool:
    """Totals, weighted grades, letters and the like take none."""
    if _TOTAL.search(title):
        return False
    if system == System.MOODLE and is_translated and _TOTAL_IN_FRONT.search(title):
        return False
    patterns = [_NO_POINTS[system]] if system else _NO_POINTS.values()
    return not any(re.search(pattern, title, re.VERBOSE) for pattern in patterns)


def words_ignored_by_canvas(title: str) -> str:
    """Canvas takes a column for one of its own totals if its title has these, with these capitals."""
    found = _IGNORED_BY_CANVAS.search(title)
    return found[0] if found else ""
