"""Reveals a drill's worked solution, one step at a time."""

import re

from bs4 import BeautifulSoup
from django.db import transaction

from exams.grades.marking import WAIVERS, record_grades
from exams.models import Attempt, Grade, Item
from practice.drills.checks import latest_checks
from practice.models import Drill

NEW_SENTENCE = re.compile(r"(?:(?<=\.)|(?<=\.</span>))\n(?=[A-Z])")


def steps_of(solution: str) -> list[str]:
    """A paragraph, or a sentence on a new line, begins a step. An equation or a list stays with its words."""
    steps: list[str] = []
    for block in BeautifulSoup(solution, "html.parser").find_all(recursive=False):
        if block.name == "p":
            steps += [f"<p>{lines}</p>" for lines in NEW_SENTENCE.split(block.decode_contents())]
        else:
            steps[-1:] = ["".join(steps[-1:]) + str(block)]
    return steps


@transaction.atomic
def reveal_steps(drill: Drill, count: int) -> None:
    """Shows the first `count` steps. A part that has not been checked by then counts as missed."""
    attempt = Attempt.objects.locked(drill.pk)
    drill.refresh_from_db(fields=["steps_shown"])
    if count <= drill.steps_shown:
        return
    if not drill.steps_shown:
        item, checked = drill.item, latest_checks(drill)
        unchecked = [part.name for part in item.variant.content.parts if part.name not in checked]
        record_grades(attempt, [item], [_given_up(item, name) for name in unchecked])
    drill.steps_shown = count
    drill.save(update_fields=["steps_shown"])


def _given_up(item: Item, part: str) -> Grade:
    verdict = item.waived.get(part, Grade.Verdict.BLANK)
    score, message = WAIVERS.get(verdict, (0, ""))
    return Grade(item=item, part=part, variant=item.variant, verdict=verdict, score=score, message=message)
