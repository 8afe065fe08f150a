"""Fetches a course's people from its platform."""

import threading
import time
from collections import Counter
from io import BytesIO

import msgspec

from campus.models import CourseLink, Platform
from campus.people import described, name_in_private
from campus.platforms.addresses import origin_of
from campus.platforms.client import PlatformError
from campus.platforms.services import call
from campus.vocabulary import READ_ROSTER, TEST_USER, role_among
from courses.models import Role
from courses.roster.identity import identifiers
from courses.roster.person import Person
from courses.sheets.sheet import MAX_ROWS
from courses.sheets.writer import write_csv

ACCEPT = {"Accept": "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"}
SECONDS_FOR_ALL_PAGES = 45
TITLES = ["Name", "Email", "Login", "Student ID", "Section"]

# A slow platform must leave a web process some threads for saves.
_fetching = threading.BoundedSemaphore(2)


class Listed(msgspec.Struct):
    user_id: str | int
    roles: list[str]
    status: str | None = None
    name: str | None = None
    email: str | None = None
    lis_person_sourcedid: str | None = None
    ext_user_username: str | None = None

    @property
    def person(self) -> Person:
        person = described(
            name=self.name,
            email=self.email,
            login=self.ext_user_username,
            student_id=self.lis_person_sourcedid,
        )
        return person if person.label else Person(name_in_private(str(self.user_id)))


class Page(msgspec.Struct):
    members: list[Listed]


def fetch_members(platform: Platform, url: str) -> dict[str, Listed]:
    """Those who are active, by their subject. Raises `PlatformError` unless every page arrives."""
    if not _fetching.acquire(blocking=False):
        raise PlatformError("Other rosters are being fetched. Try again in a moment.")
    try:
        members = _fetch_pages(platform, url)
    finally:
        _fetching.release()
    return {subject: each for subject, each in members.items() if each.status in (None, "Active")}


def _fetch_pages(platform: Platform, url: str) -> dict[str, Listed]:
    origin, deadline = origin_of(url), time.monotonic() + SECONDS_FOR_ALL_PAGES
    members: dict[str, Listed] = {}
    fetched = set()
    while url:
        if origin_of(url) != origin or url in fetched:
            raise PlatformError("Its list’s next page is on another site, or is one that it gave before.")
        if time.monotonic() > deadline:
            raise PlatformError(f"Its list took more than {SECONDS_FOR_ALL_PAGES} seconds to arrive.")
        reply = call(platform, READ_ROSTER, "GET", url, headers=ACCEPT)
        members |= {str(each.user_id): each for each in reply.read_as(Page).members}
        if len(members) > MAX_ROWS:
            raise PlatformError(f"Its list has more than {MAX_ROWS:,} people.")
        fetched.add(url)
        url = reply.next_page
    return members


def roster_file(link: CourseLink) -> bytes:
    """The course's students as a CSV file, which is then previewed like any other. Raises `PlatformError`."""
    # Moodle lists a non-editing teacher as a learner.
    staff = set(link.members.exclude(role=Role.STUDENT).values_list("subject", flat=True))
    students = [
        each.person
        for subject, each in fetch_members(link.platform, link.roster_url).items()
        if role_among(each.roles) == Role.STUDENT and TEST_USER not in each.roles and subject not in staff
    ]
    if not students:
        raise PlatformError("It lists no students in this course yet.")
    write_csv(file := BytesIO(), TITLES, _without_shared_identifiers(students))
    return file.getvalue()


def _without_shared_identifiers(people: list[Person]) -> list[Person]:
    """Moodle lets two people have one ID number, which would have the whole list refused."""
    owners = Counter(identifier for person in people for identifier in identifiers(person).items())
    return [
        person._replace(
            **{field: "" for field, value in identifiers(person).items() if owners[field, value] > 1}
        )
        for person in people
    ]
