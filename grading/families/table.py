"""A table to fill in. An answer is the text of each box, in reading order, with semicolons between."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grading.answers import TOO_HARD
from grading.arithmetic.effort import Allowance, Budget, TooMuchWork, allowing
from grading.earlier import Earlier, EarlierAnswer, EarlierTable
from grading.errors import BadKey, Unreadable
from grading.families import maths
from grading.parts import Form, Key, Kind, Mark, Mistake, Reading, Verdict
from grading.reading import precision_asked

KINDS: tuple[Kind, ...] = (Kind.TABLE,)
IS_TYPED = True

OWN_TABLE = "this_table"  # the name by which a box uses the others
SEPARATOR = ";"
INSIDE_A_BOX = "\N{FULLWIDTH SEMICOLON}"  # stands for a semicolon that was typed in a box
PLAIN_NUMBER = re.compile(r"\s*-?\d+(\.\d+)?\s*")
MOST_DIAGNOSES = 3
WORK, LEAST_WORK = 8 * Budget.WHOLE, Budget.WHOLE // 16


def read(text: str, form: Form) -> Reading:
    """Shows only the boxes that hold more than a plain number."""
    lines = []
    for number, (typed, box) in enumerate(zip(_boxes(text, form), form.boxes, strict=True), 1):
        if not typed.strip():
            continue
        try:
            reading = maths.read(typed, box)
        except Unreadable as error:
            raise Unreadable(f"Box {number}: {error}") from error
        if not PLAIN_NUMBER.fullmatch(typed):
            lines.append(rf"\text{{Box {number}:}} & {reading.latex}")
    rows = r" \\ ".join(lines)
    return Reading(rows and rf"\begin{{array}}{{ll}} {rows} \end{{array}}")


def hint(form: Form) -> str:
    return f"Each box earns its share. {by_box(_demand, form)}".strip()


def _demand(box: Form) -> str:
    """What it asks for besides a number."""
    return precision_asked(box) if box.kind == Kind.NUMBER and not box.without else maths.hint(box)


def by_box(words_for: Callable[[Form], str], form: Form) -> str:
    """The words for each box, said once. Those that hold for only some boxes name them."""
    asked_by: dict[str, list[int]] = {}
    for number, box in enumerate(form.boxes, 1):
        if demand := words_for(box):
            asked_by.setdefault(demand, []).append(number)
    return " ".join(
        demand if len(numbers) == len(form.boxes) else f"{_named(numbers)}: {demand}"
        for demand, numbers in asked_by.items()
    )


def mark(text: str, key: Key, earlier: Mapping[str, Earlier]) -> tuple[Mark, EarlierTable]:
    try:
        texts = _boxes(text, key.form)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), mark("", key, earlier)[1]
    work = Allowance(WORK)
    results = [_mark_box(typed, box, earlier, work) for typed, box in zip(texts, key.boxes, strict=True)]

    def carry(shows_method: bool) -> None:
        for place, box in enumerate(key.boxes):
            if OWN_TABLE in box.uses and results[place][0].verdict is Verdict.INCORRECT:
                own = replace(_as_earlier(results), shows_method=shows_method)
                results[place] = _mark_box(texts[place], box, {**earlier, OWN_TABLE: own}, work)

    carry(shows_method=False)
    if _shows_method([each for each, _ in results]):
        carry(shows_method=True)
    return _combined([each for each, _ in results], texts, key, work), _as_earlier(results)


def _shows_method(marks: Sequence[Mark]) -> bool:
    """Whether half of the boxes have earned their share, or one has earned follow-through."""
    earned = [each for each in marks if each.verdict is Verdict.CORRECT]
    return 2 * len(earned) >= len(marks) or any(each.carried for each in earned)


def _mark_box(
    text: str, key: Key, earlier: Mapping[str, Earlier], work: Allowance
) -> tuple[Mark, EarlierAnswer]:
    """A table is marked in one go, so its boxes share the work. Each is left enough for a usual answer."""
    work.left = max(work.left, LEAST_WORK)
    try:
        with allowing(work):
            return maths.mark(text, key, earlier)
    except TooMuchWork:
        return Mark(Verdict.INVALID, message=TOO_HARD), maths.mark("", key, earlier)[1]


def _as_earlier(results: Sequence[tuple[Mark, EarlierAnswer]]) -> EarlierTable:
    return EarlierTable(tuple(box for _, box in results))


def as_text(texts: Iterable[str]) -> str:
    """The answer that has these texts in its boxes."""
    return f"{SEPARATOR} ".join(text.replace(SEPARATOR, INSIDE_A_BOX) for text in texts)


def texts_in(answer: str, count: int) -> list[str]:
    """The text of each of `count` boxes, and of any further ones that the answer has."""
    pieces = answer.replace(f"{SEPARATOR} ", SEPARATOR).split(SEPARATOR)
    return [piece.replace(INSIDE_A_BOX, SEPARATOR) for piece in pieces] + [""] * (count - len(pieces))


def _boxes(text: str, form: Form) -> list[str]:
    count = len(form.boxes)
    if not count:
        raise BadKey("A table needs to know its boxes.")
    texts = texts_in(text, count)
    if len(texts) > count:
        raise Unreadable(f"This has {len(texts)} entries, but the table has {count} boxes.")
    return texts


def _combined(marks: Sequence[Mark], texts: Sequence[str], key: Key, work: Allowance) -> Mark:
    verdicts = {each.verdict for each in marks}
    if verdicts == {Verdict.BLANK}:
        return Mark(Verdict.BLANK)
    met = tuple(place for place, each in enumerate(marks) if each.verdict == Verdict.CORRECT)
    result = replace(Mark.for_share(Fraction(len(met), len(marks)), met), message=_account(marks))
    if result.verdict == Verdict.CORRECT:
        return replace(result, carried=any(each.carried for each in marks))
    if verdicts <= {Verdict.BLANK, Verdict.INVALID}:
        return replace(result, verdict=Verdict.INVALID)
    for mistake in key.mistakes:
        if _is_made(mistake, marks, texts, key, work):
            return replace(result, message=mistake.explanation, mistake=mistake.name)
    return replace(result, slip=next((each.slip for each in marks if each.slip), None))


def _is_made(
    mistake: Mistake, marks: Sequence[Mark], texts: Sequence[str], key: Key, work: Allowance
) -> bool:
    """A mistake fills one box or all of them. It is made if those match, and one of them lost its mark."""
    filled = {place: text for place, text in enumerate(_boxes(mistake.reference, key.form)) if text}
    if all(marks[place].verdict != Verdict.INCORRECT for place in filled):
        return False
    return all(
        _mark_box(texts[place], Key(key.boxes[place].form, text), {}, work)[0].verdict == Verdict.CORRECT
        for place, text in filled.items()
    )


def _account(marks: Sequence[Mark]) -> str:
    """Which boxes lost their marks, and what is known of the first few."""
    numbered = list(enumerate(marks, 1))
    sentences = []
    for verdict, label in (Verdict.INCORRECT, "wrong"), (Verdict.BLANK, "empty"):
        if numbers := [number for number, each in numbered if each.verdict == verdict]:
            sentences.append(f"{_named(numbers)} {'are' if len(numbers) > 1 else 'is'} {label}.")
    said = [f"Box {number}: {each.message}" for number, each in numbered if each.message]
    return " ".join(sentences + said[:MOST_DIAGNOSES])


def _named(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"Boxes {', '.join(others)} and {last}" if others else f"Box {last}"
