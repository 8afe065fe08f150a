"""From a file's bytes to its people. One bad row refuses the whole file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from courses.roster import lists
from courses.roster.identity import identifiers
from courses.roster.person import LABELS, MAX_LENGTHS, Person, problem_with
from courses.roster.table import find_table
from courses.sheets.reader import possible_sheets, within_limit
from courses.sheets.sheet import BadFile, Sheet
from courses.sheets.text import TextSheet


class RosterEntry(NamedTuple):
    line: int
    person: Person


def read_roster(data: bytes) -> list[RosterEntry]:
    """Raises `BadFile`, which names each bad line."""
    sheets = possible_sheets(data)
    table = find_table(sheets)
    if table is None:
        entries = _read_list(sheets)
    elif len(table.header.cells) == 1 and any("@" in row.cell(0) for row in table.rows):
        entries = _read_list([table.sheet], below=table.header.line)  # "Students", say, is only a heading
    else:
        entries = [RosterEntry(row.line, person) for row, person in table.people() if not table.is_staff(row)]
    if not entries:
        raise BadFile("There is nobody in this list who could be a student.")
    entries = [RosterEntry(line, _in_sections(person, person.section)) for line, person in entries]
    _refuse((line, problem_with(person)) for line, person in entries)
    return _without_repeats(entries)


def _read_list(sheets: Sequence[Sheet], below: int = 0) -> list[RosterEntry]:
    lines: Iterable[tuple[int, str]]
    if sheets and isinstance(sheets[0], TextSheet):
        lines = enumerate(sheets[0].file.lines(), start=1)
    else:
        lines = ((row.line, "\t".join(row.cells)) for sheet in sheets for row in sheet.rows())
    entries, problems = [], []
    pieces = ((line, piece) for line, text in lines if line > below for piece in lists.split_people(text))
    for line, text in within_limit(pieces):
        try:
            entries.append(RosterEntry(line, lists.person_in(text)))
        except BadFile as error:
            problems.append((line, str(error)))
    _refuse(problems)
    bare = [not identifiers(person) for _, person in entries]
    if len(bare) > 1 and bare[0] and not any(bare[1:]):
        _refuse([(entries[0].line, f"this looks like a header, but no title is known. {lists.ADD_A_HEADER}")])
    return entries


def _without_repeats(entries: list[RosterEntry]) -> list[RosterEntry]:
    """Someone may be listed again, as for a second section, but two people never share an identifier."""
    kept: dict[Person, RosterEntry] = {}
    owners: dict[tuple[str, str], int] = {}
    problems = []
    for line, person in entries:
        key = person._replace(section="")
        if earlier := kept.get(key):
            if not identifiers(person):
                problems.append((line, f"{person.name} is on line {earlier.line} too. Add an email or ID."))
            sections = dict.fromkeys(filter(None, [*earlier.person.section.split(", "), person.section]))
            kept[key] = RosterEntry(earlier.line, _in_sections(person, ", ".join(sections)))
            continue
        kept[key] = RosterEntry(line, person)
        for field, value in identifiers(person).items():
            if (field, value) in owners:
                shared = f"the {LABELS[field]} {getattr(person, field)}"
                problems.append(
                    (line, f"{shared} is on line {owners[field, value]} too, with other details.")
                )
            owners.setdefault((field, value), line)
    _refuse(problems)
    return list(kept.values())


def _in_sections(person: Person, sections: str) -> Person:
    """A list that is too long to keep is cut short, since it only describes someone."""
    room = MAX_LENGTHS["section"]
    if len(sections) > room:
        sections = sections[: room - 1] + "…"
    return person._replace(section=sections)


def _refuse(problems: Iterable[tuple[int, str | None]]) -> None:
    if messages := [f"Line {line}: {problem}" for line, problem in problems if problem]:
        raise BadFile(*messages)
