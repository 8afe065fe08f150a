"""Reads the answers that a page makes from what was picked: places from 0, with commas between."""

import re

from grading.errors import BadKey, Unreadable, quote
from grading.parts import Form


def place_in(text: str, options: int) -> int:
    if not re.fullmatch("[0-9]{1,4}", text.strip()) or int(text) >= options:
        raise Unreadable(f"{quote(text)} is not among the options. Choose from the list.")
    return int(text)


def picks_in(text: str, form: Form) -> list[int | None]:
    """The option picked for each of the form's boxes, or None where there is none."""
    if not form.boxes:
        raise BadKey(f"A {form.kind} needs to know the options of each of its boxes.")
    pieces = text.split(",")
    if len(pieces) > len(form.boxes):
        raise Unreadable(f"This has {len(pieces)} choices, but only {len(form.boxes)} are asked for.")
    pieces += [""] * (len(form.boxes) - len(pieces))
    return [
        place_in(piece, box.options) if piece.strip() else None
        for piece, box in zip(pieces, form.boxes, strict=True)
    ]
