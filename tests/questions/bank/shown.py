"""Reads a variant's data back from the text that a student sees."""

import re

import numpy as np

from grading import evaluate


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def rows_in(text):
    """The numbers in each row of a table. Rows with none, and subscripts, are left out."""
    lines = [re.sub(r"_\d", "", line) for line in text.splitlines() if line.startswith("|")]
    return [row for row in map(numbers_in, lines) if row]


def key_of(variant, part):
    key = variant.keys[part]
    return np.squeeze(evaluate(key.reference, key.form))


def boxes_of(variant, part):
    """The keys of a table of numbers, row by row."""
    key = variant.keys[part]
    return [evaluate(text, box) for text, box in zip(key.reference.split(";"), key.form.boxes, strict=True)]
