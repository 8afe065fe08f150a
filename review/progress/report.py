"""What the worker stores of a student's practice and of a class's, as plain data."""

from datetime import date, datetime

from msgspec import Struct

from questions.topics import area_of, name_of


class SlipMade(Struct, frozen=True):
    """One time that a student made a slip. `cause` is a `MistakeOrSlip`."""

    cause: str | tuple[str, str, str]
    item: int
    slug: str
    at: datetime


class History(Struct, frozen=True):
    weeks: dict[date, dict[str, int]] = {}  # by each Monday of work: mastery in percent, by area or topic
    slips: list[SlipMade] = []


class TopicRow(Struct, frozen=True):
    topic: str  # or an area
    students: int  # who have tried it
    percents: list[int | None]  # their mean mastery at the end of each week

    @property
    def name(self) -> str:
        return name_of(self.topic)

    @property
    def is_area(self) -> bool:
        return self.topic == area_of(self.topic)


class MasteryTable(Struct, frozen=True):
    weeks: list[date] = []
    rows: list[TopicRow] = []


class CommonSlip(Struct, frozen=True):
    label: str
    advice: str  # HTML
    students: int
    times: int
    question: str  # the id of the one in which it was made most lately


class ClassReport(Struct, frozen=True):
    mastery: MasteryTable = MasteryTable()
    slips: list[CommonSlip] = []
