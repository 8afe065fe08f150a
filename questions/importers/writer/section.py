"""One part as a question file has it."""

import re
from dataclasses import dataclass, field

from questions.importers.formulas.tree import Formula
from questions.importers.model import Credited
from questions.importers.remarks import Remarks, percent, quoted
from questions.importers.text.markdown import JOINER

INDENTED_OR_QUOTED = re.compile(r"^(?=[ \t>])", re.MULTILINE)


@dataclass
class Section:
    function: str  # that declares it
    arguments: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    model_answer: str = ""
    if_right: list[str] = field(default_factory=list)  # feedback that only the solution has room for
    if_wrong: list[str] = field(default_factory=list)
    formulas: list[Formula] = field(default_factory=list)  # that its arguments use
    is_a_fact: bool = False
    is_inferred: bool = False  # its list says what it is, so it needs no Python


def item(box: str, text: str, reason: str = "") -> str:
    """A file drops the indent of an item's lines, and takes > for the start of the reason."""
    first, *more = _protected(text).split("\n")
    lines = [f"- [{box}] {first}", *(f"  {line}" for line in more)]
    if reason:
        lines += [f"  > {line}" for line in _protected(reason).split("\n")]
    return "\n".join(line.rstrip() for line in lines)


def report_other_credit(answer: Credited, text: str, remarks: Remarks) -> None:
    """Here an answer is either right or wrong."""
    if answer.share and not answer.is_right:
        verb = "earned" if answer.share > 0 else "cost"
        remarks.caveat(f"In {remarks.home} {quoted(text)} {verb} {percent(answer.share)}. Here it scores 0.")


def _protected(text: str) -> str:
    return INDENTED_OR_QUOTED.sub(JOINER, text)
