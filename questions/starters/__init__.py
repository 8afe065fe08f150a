"""A small working question for each kind of answer, to start from."""

import re
from pathlib import Path

import yaml

from questions.format.files import read_source

STARTERS = {
    "number": ("Number", "0.35, 7/20 or √2"),
    "integer": ("Whole number", "A count, marked exactly"),
    "formula": ("Formula", "2aw + b, in any form"),
    "sums": ("Sum over data", "Σ (w·xᵢ − yᵢ) xᵢ, at any size"),
    "vector": ("Vector", "(3, −1)"),
    "matrix": ("Matrix", "Rows of numbers"),
    "direction": ("Direction", "A vector of any length"),
    "set": ("Set", "{2, 5}, in any order"),
    "interval": ("Interval", "[0.2, 0.6]"),
    "relation": ("Equation or inequality", "2x + 3y = 6, in any form"),
    "example": ("Any valid example", "Values that meet some conditions"),
    "choice": ("One choice", "With a reason for each"),
    "all-that-apply": ("All that apply", "Statements to tick"),
    "table": ("Table", "Boxes, each with its credit"),
    "ordering": ("Steps to order", "A proof or an algorithm"),
    "matching": ("Pairs to match", "Words, formulas or plots"),
    "verdict": ("Verdict and reason", "Both must be right"),
    "phrase": ("Word or phrase", "From a list of accepted ones"),
    "written": ("Written answer", "Marked by a rubric"),
}
TITLE_SETTING = re.compile(r"^title *:.*(\n[ \t]+.*)*\n", re.MULTILINE | re.IGNORECASE)


def starter(name: str) -> str:
    return read_source(Path(__file__).parent / f"{name}.md")


def retitled(source: str, title: str) -> str:
    setting = yaml.safe_dump({"title": title}, allow_unicode=True, width=10_000)
    return TITLE_SETTING.sub(lambda _: setting, source, count=1)
