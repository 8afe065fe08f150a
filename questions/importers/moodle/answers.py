"""What Moodle's typed answers mean, in a question of their own or in a blank."""

import re
from collections.abc import Iterable
from dataclasses import replace

from questions.importers.model import Answer, Part, Phrase
from questions.importers.remarks import Remarks, percent, quoted

ANYTHING = "*"
WILDCARD = re.compile(r"(?<!\\)\*")
PRODUCT = re.compile(r"(?:(?<=[\d)])|(?<=\b\w))\*(?=[\w(])")


def phrase(answers: Iterable[Answer], remarks: Remarks, *, match_case: bool) -> Phrase:
    part = Phrase([], match_case)
    for answer in answers:
        words = _without_wildcards(answer.text)
        if answer.text and not words:
            add_catch_all(part, answer, remarks)
            break
        if WILDCARD.search(answer.text) and answer.share > 0:
            remarks.caveat(
                f"Moodle took anything for the * in {quoted(answer.text)}. Here that accepts only "
                f"{quoted(words)}, so list the other answers."
            )
        if words and all(words != earlier.text for earlier in part.answers):
            part.answers.append(replace(answer, text=words))
    return part


def _without_wildcards(text: str) -> str:
    """The star in 2*x was meant as a product, and matched one too."""
    pieces = PRODUCT.split(text)
    return " ".join("*".join(WILDCARD.sub(" ", piece) for piece in pieces).replace(r"\*", "*").split())


def add_catch_all(part: Part, answer: Answer, remarks: Remarks) -> None:
    """For the answer *, which matches whatever those before it did not."""
    if answer.share > 0:
        remarks.caveat(f"In Moodle any other answer earned {percent(answer.share)}. Here it earns nothing.")
    part.if_wrong = answer.feedback
