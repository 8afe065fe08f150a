"""What a reply to one report does for the other reports of its part."""

from collections.abc import Sequence
from fractions import Fraction

from courses.models import User
from exams.grades.adjustments import adjust, can_be_adjusted
from exams.models import Item, current_grades
from review.marking.models import Query

REASON = "See the reply to your query."


def give_share(reports: Sequence[Query], share: Fraction, author: User) -> list[Query]:
    """Raises each report's part to this share of its points. Takes reports whose attempts are locked.

    Returns those that now have at least that. A drill or an open attempt has no mark to raise.
    """
    settled = []
    for report in reports:
        item = Item.objects.get(pk=report.item_id)
        part = item.variant.content.part(report.part)
        grade = current_grades([item]).get((item.pk, part.name))
        if grade is None or not can_be_adjusted(item, part):
            continue
        if grade.awaits_staff and share < 1:
            continue  # it may deserve more, and an adjustment would take it off the desk
        if grade.share < share or grade.awaits_staff:
            adjust(item, part, item.points_for(part) * share, REASON, author)
        settled.append(report)
    return settled
