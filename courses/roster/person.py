"""One person as a file describes them, and what makes that description usable."""

import re
import unicodedata
from typing import NamedTuple

IDENTIFIERS = ("student_id", "login", "email")  # the most lasting first
LABELS = {"name": "name", "email": "email", "login": "login", "student_id": "ID", "section": "section"}
MAX_LENGTHS = {"name": 150, "email": 254, "login": 150, "student_id": 64, "section": 150}

EMAIL = re.compile(r"[\w.!#$%&'*+/=?^`{}~-]+@[\w-]+(?:\.[\w-]+)+")
SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|ph\.?d)\.?", re.IGNORECASE)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-=+@\d].*)""")  # Excel keeps ="007" and '007 as text
_SPREADSHEET_ERROR = re.compile(r"#?(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!)|#N/A")
_ID_AS_NUMBER = re.compile(r"\d[.,]\d+e[+-]?\d+|\de[+-]\d+|\d+[.,]0{1,2}|\d{1,3}(?:,\d{3})+", re.IGNORECASE)


class Person(NamedTuple):
    name: str = ""
    email: str = ""
    login: str = ""
    student_id: str = ""
    section: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email or self.login or self.student_id


def tidy(cell: str) -> str:
    """The cell's text, without invisible characters, extra spaces or Excel's wrapping."""
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).replace("’", "'").split())
    if wrapped := _KEPT_AS_TEXT.fullmatch(text):
        in_quotes, after_apostrophe = wrapped.groups("")
        return in_quotes or after_apostrophe
    return text


def given_name_first(name: str) -> str:
    """“Example, Jr., Ana” is Ana Example, Jr."""
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    return ", ".join([f"{names[1]} {names[0]}", *suffixes]) if len(names) == 2 else name


def problem_with(person: Person) -> str | None:
    for field, value in person._asdict().items():
        if len(value) > MAX_LENGTHS[field]:
            return f"the {LABELS[field]} is longer than {MAX_LENGTHS[field]} characters."
        if "\ufffd" in value:
            return f"“{value}” has lost a letter. Export the list again as “CSV UTF-8”."
        if _SPREADSHEET_ERROR.fullmatch(value):
            return f"the {LABELS[field]} is the spreadsheet error “{value}”."
    if not person.label:
        return "it has no name, email, login or ID."
    if person.email and not EMAIL.fullmatch(person.email):
        return f"“{person.email}” is not an email address."
    if _ID_AS_NUMBER.fullmatch(person.student_id):
        return f"a spreadsheet has made the ID into the number {person.student_id}. Format IDs as text."
    if person.name and not any(map(str.isalpha, person.name)):
        return f"“{person.name}” is not a name."
    return None
