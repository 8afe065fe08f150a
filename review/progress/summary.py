"""Puts students' histories together."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

from django.utils import timezone

from practice.progress.slips import REMEMBERED, DeclaredMistake, habit_of
from questions.topics import teaching_order
from review.progress.report import CommonSlip, History, MasteryTable, SlipMade, TopicRow
from review.progress.student import MOST_WEEKS

MOST_SLIPS = 10


def mastery_table(histories: Sequence[History]) -> MasteryTable:
    """Up to the last week of work. A student who rests for a week keeps the mastery that they had."""
    worked = {week for history in histories for week in history.weeks}
    if not worked:
        return MasteryTable()
    count = min((max(worked) - min(worked)).days // 7 + 1, MOST_WEEKS)
    weeks = [max(worked) - timedelta(weeks=ago) for ago in reversed(range(count))]
    percents: dict[str, list[list[int]]] = defaultdict(lambda: [[] for _ in weeks])
    for history in histories:
        for column, week in enumerate(weeks):
            if latest := max((each for each in history.weeks if each <= week), default=None):
                for topic, percent in history.weeks[latest].items():
                    percents[topic][column].append(percent)
    rows = []
    for topic in sorted(percents, key=teaching_order):
        means = [round(fmean(each)) if each else None for each in percents[topic]]
        rows.append(TopicRow(topic, students=len(percents[topic][-1]), percents=means))
    return MasteryTable(weeks, rows)


def common_slips(histories: Sequence[History]) -> list[CommonSlip]:
    """Those that most students have made lately come first, however often any one of them did."""
    since = timezone.now() - REMEMBERED
    made: dict[object, list[SlipMade]] = defaultdict(list)
    students: dict[object, set[int]] = defaultdict(set)
    for student, history in enumerate(histories):
        for slip in history.slips:
            if slip.at > since:
                made[slip.cause].append(slip)
                students[slip.cause].add(student)
    commonest = sorted(made, key=lambda cause: (-len(students[cause]), -len(made[cause])))
    return [_described(made[cause], len(students[cause])) for cause in commonest[:MOST_SLIPS]]


def _described(slips: Sequence[SlipMade], students: int) -> CommonSlip:
    latest = max(slips, key=lambda slip: slip.item)
    cause = latest.cause if isinstance(latest.cause, str) else DeclaredMistake(*latest.cause)
    habit = habit_of(cause, {latest.item: latest.slug})
    return CommonSlip(habit.label, habit.advice, students, len(slips), latest.slug)
