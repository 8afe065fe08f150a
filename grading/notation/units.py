"""Removes units and currencies, which say what a value counts and leave it as it is.

Only the words listed here are dropped. Any other might change the value, as "dozen" or "squared" does.
"""

import re

from grading.errors import Unreadable, quote
from grading.notation.decorations import unframed
from grading.notation.tokens import tokenize
from grading.notation.vocabulary import AllowedNames

_SINGULARS = """
    bit nat byte shannon symbol
    second sec minute min hour hr day week month year yr millisecond
    metre meter centimetre centimeter millimetre millimeter kilometre kilometer mile inch gram kilogram
    litre liter radian rad unit pound dollar euro
    sample observation measurement reading example point datapoint instance item element case record row
    column trial draw flip toss roll throw head tail success failure outcome event experiment run test time
    epoch iteration step update pass batch round fold operation multiplication flop
    parameter weight feature dimension variable component class cluster model layer neuron node term
    pixel channel filter number
    leaf split tree neighbour neighbor
    set subset way combination value solution error mistake
    person student patient customer user respondent participant voter visitor player
    ticket game coin card ball page word token image email message review call request click visit arrival
"""
_OTHERS = "people hypotheses queries entries leaves dice feet cm mm km kg ms gbp usd eur"
_UNITS = {word + ending: word for word in _SINGULARS.split() for ending in ("", "s", "es")}
_UNITS |= {word: word for word in _OTHERS.split()}

_END_OF_VALUE = r"(?=\ *+(?:$|[,;\n)\]}±<>≤≥]|(?:to|and|or)\b))"
_WORD = re.compile("[a-z]{2,}")
_PERCENT = re.compile(r"(?<![A-Za-z_])(?:per ?cent|pct)\b", re.IGNORECASE)
# The last words of a value: "bits", "bits per symbol", "bits/symbol" or "per hour".
_LAST_WORDS = re.compile(
    rf"""(?<=[\w)\]}}⟧⌋⌉|‖!%$.])(?P<gap>\ ++|(?<![^\W\d]))
    (?:(?:per|data|training|test|coin|gradient|independent)\ )?
    (?P<unit>[A-Za-z]++)(?:(?:\ per\ |/)(?P<per>[A-Za-z]++))?{_END_OF_VALUE}""",
    re.VERBOSE,
)
_CURRENCY_SIGN = re.compile("[£$€¥]")
_CURRENCY = re.compile(
    rf"(?<![\w.)\]}}$])[£$€¥] ?(?=[-+]?(?:[\d.(]|\\frac))|(?<=[\d)}}]) ?[£$€¥]{_END_OF_VALUE}"
)


def without_units(text: str, vocabulary: AllowedNames) -> str:
    words = set(_WORD.findall(text.lower()))  # a quick look, since few answers have a unit
    if not words.isdisjoint(("percent", "cent", "pct")):
        text = _PERCENT.sub(lambda word: word[0] if _is_maths(word[0], vocabulary) else "%", text)
    if not _UNITS.keys().isdisjoint(words):
        text = _without_words(text, vocabulary)
    if signs := set(_CURRENCY_SIGN.findall(text)):
        _refuse_mixed(signs - {"$"} if text.count("$") % 2 == 0 else signs, text)  # a pair may enclose maths
        text = _CURRENCY.sub("", text)
    return text


def _without_words(text: str, vocabulary: AllowedNames) -> str:
    found = [words for words in _LAST_WORDS.finditer(text) if _is_unit(words, vocabulary)]
    if not found:
        return text
    _refuse_mixed({(_singular(words["unit"]), words["per"]) for words in found}, text)
    for words in reversed(found):
        text = text[: words.start()] + text[words.end() :]
    return unframed(text)


def _singular(word: str) -> str:
    """Empty if it is no unit. The case of an abbreviation counts: MM may be a million."""
    return _UNITS.get(word.lower() if len(word) > 2 else word, "")


def _is_unit(words: re.Match[str], vocabulary: AllowedNames) -> bool:
    if not all(_singular(word) for word in words.group("unit", "per") if word):
        return False
    if not vocabulary.variables:
        return True
    return bool(words["gap"]) and not any(_is_maths(w, vocabulary) for w in re.findall(r"\w+", words[0]))


def _is_maths(word: str, vocabulary: AllowedNames) -> bool:
    """With variables m and s, "ms" is a product."""
    try:
        tokenize(word, vocabulary)
    except Unreadable:
        return False
    return True


def _refuse_mixed(units: set[str] | set[tuple[str, str]], text: str) -> None:
    if len(units) > 1:
        raise Unreadable(f"{quote(text)} mixes units. Give every value in the unit that the question uses.")
