"""Tells the type of a question that does not name it, as those from Respondus and publishers do not."""

from questions.importers.canvas.source import Source, labels_of
from questions.importers.remarks import NOT_A_QUESTION, Unconvertible

UNKNOWN = "It names no type, and has the shape of none that Mockterm knows."


def kind_by_shape(source: Source) -> str:
    boxes = source.element.findall("presentation//render_fib")
    if source.element.find(".//itemproc_extension/*") is not None or len(boxes) > 1:
        raise Unconvertible(UNKNOWN)
    if boxes and not source.responses:
        if not any(rule.score > 0 and rule.asks_for_something for rule in source.rules):
            return "essay_question"
        has_a_range = any(rule.condition.find(".//vargte") is not None for rule in source.rules)
        is_a_number = has_a_range or boxes[0].get("fibtype", "String") != "String"
        return "numerical_question" if is_a_number else "short_answer_question"
    if not source.responses:
        raise Unconvertible(NOT_A_QUESTION if not source.rules else UNKNOWN)
    if boxes or source.element.find("presentation//render_hotspot") is not None:
        raise Unconvertible(UNKNOWN)
    return _kind_of_list(source)


def _kind_of_list(source: Source) -> str:
    first, *others = source.responses
    offers = [
        ["".join(label.itertext()).strip() for label in labels_of(each).values()] for each in source.responses
    ]
    if others and first.find("material") is not None and all(each == offers[0] for each in offers):
        return "matching_question"
    cardinality = first.get("rcardinality", "Single")
    if others or cardinality == "Ordered":
        raise Unconvertible(UNKNOWN)
    if cardinality == "Single":
        return "multiple_choice_question"
    if all(len(rule.values()) == 1 for rule in source.rules if rule.score):
        return "ticks_with_scores"
    source.remarks.caveat(
        "It does not name its type, so ticks that are partly right may have earned otherwise."
    )
    return "multiple_answers_question"
