"""A list without a header, as people paste it: each thing on a line is told by its shape."""

import re
from collections.abc import Iterator

from courses.roster.person import SUFFIX, Person, given_name_first, tidy
from courses.sheets.sheet import BadFile

MAX_LINE = 1_000
ADD_A_HEADER = "Start the list with a row of titles, from: Name, Email, Login, Student ID, Section."

_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_ADDRESS = re.compile(r"""(?<![^\s<(",;|:])[^\s<>()",;|:@]*@[^\s<>()",;|]*""")
_ID = re.compile(r"(?<![^\s,;|(\"])#?([A-Za-z]{0,3}\d{4,}[A-Za-z]?)(?![^\s,;|)\"])")
_LOGIN = re.compile(r"[a-z][a-z\d._-]*")
_NAME = re.compile(r"[^\d:=<>{}\[\]/\\ ]+(?: [^\d:=<>{}\[\]/\\ ]+){0,7}")


def split_people(line: str) -> Iterator[str]:
    """A mail program puts many people on one line, each ending in an address."""
    if line.startswith("```"):
        return
    ends = [address.end() for address in _ADDRESS.finditer(line)][:-1]
    for start, end in zip([0, *ends], [*ends, len(line)], strict=True):
        if (entry := line[start:end]).strip(" \t\r\n,;|>"):
            yield entry


def person_in(entry: str) -> Person:
    if len(entry) > MAX_LINE:
        raise BadFile(f"it is longer than {MAX_LINE:,} characters.")
    rest = _BULLET.sub("", entry).replace("mailto:", "")
    emails, rest = _ADDRESS.findall(rest), _ADDRESS.sub("\t", rest)
    ids, rest = _ID.findall(rest), _ID.sub("\t", rest)
    # A comma with a space after it is taken as part of a name.
    cells = [tidy(cell).strip(' ,"<>()') for cell in re.split(r"[\t;|]|,(?! )", rest)]
    cells = [cell for cell in cells if cell]
    logins = [cell for cell in cells if _LOGIN.fullmatch(cell)]
    names = [cell for cell in cells if cell not in logins]
    pieces = [piece for name in names for piece in name.split(", ") if not SUFFIX.fullmatch(piece)]
    if len(ids) > 1 or len(logins) > 1 or len(pieces) > 2 or not all(map(_NAME.fullmatch, names)):
        raise BadFile(f"it is not clear what is what in “{tidy(entry)[:80]}”. {ADD_A_HEADER}")
    name = given_name_first(names[0]) if len(names) == 1 else " ".join(names)
    return Person(name, tidy("".join(emails)).lower(), "".join(logins), "".join(ids))
