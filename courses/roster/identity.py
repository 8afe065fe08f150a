"""Whether two descriptions are of one person. An identifier settles it; a resemblance only suggests it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

from courses.roster.person import IDENTIFIERS, Person

if TYPE_CHECKING:
    from courses.models import Enrolment

Described: TypeAlias = "Person | Enrolment"
T = TypeVar("T", bound=Described)


def identifiers(someone: Described) -> dict[str, str]:
    return {field: value.casefold() for field in IDENTIFIERS if (value := getattr(someone, field))}


def agree(one: Described, other: Described) -> bool | None:
    """Whether they are one person, by the most lasting identifier that both have. None if they share none."""
    ours, theirs = identifiers(one), identifiers(other)
    return next((value == theirs[field] for field, value in ours.items() if field in theirs), None)


def only_zeros_differ(one: Described, other: Described) -> bool:
    """Whether the IDs differ only in leading zeros, which a spreadsheet drops from numbers."""
    ours, theirs = (identifiers(someone).get("student_id", "") for someone in (one, other))
    return bool(ours and theirs) and ours != theirs and ours.lstrip("0") == theirs.lstrip("0")


def name_words(someone: Described) -> frozenset[str]:
    """Without order, case or accents. A place that goes by an identifier for want of a name has none."""
    name = someone.name.casefold()
    if name in identifiers(someone).values():
        return frozenset()
    return frozenset(
        re.findall(r"\w+", re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name)))
    )


def are_named_differently(one: Described, other: Described) -> bool:
    """Both have names, with no word in common."""
    ours, theirs = name_words(one), name_words(other)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _hints(someone: Described) -> list[object]:
    """The strongest first. A login is often the start of an email address."""
    known = identifiers(someone)
    handles = [known.get(field, "").partition("@")[0].lstrip("0") for field in IDENTIFIERS]
    return [hint for hint in (known.get("email"), *handles, name_words(someone)) if hint]


class Directory(Generic[T]):
    """Looks people up without comparing each with all."""

    def __init__(self, people: Iterable[T]) -> None:
        self._by_identifier: dict[tuple[str, str], list[T]] = defaultdict(list)
        self._by_hint: dict[object, list[T]] = defaultdict(list)
        for someone in people:
            for identifier in identifiers(someone).items():
                self._by_identifier[identifier].append(someone)
            for hint in set(_hints(someone)):
                self._by_hint[hint].append(someone)

    def identified(self, someone: Described) -> list[T]:
        """Those who share an identifier."""
        found = (self._by_identifier.get(identifier, []) for identifier in identifiers(someone).items())
        return list(dict.fromkeys(other for others in found for other in others))

    def namesakes(self, someone: Described) -> list[T]:
        return self._by_hint.get(name_words(someone), [])

    def resembling(self, someone: Described) -> list[T]:
        """Those who share the strongest hint that anyone does."""
        return next((self._by_hint[hint] for hint in _hints(someone) if hint in self._by_hint), [])
