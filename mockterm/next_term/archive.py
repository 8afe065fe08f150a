"""What archiving a course does to its students. `courses.archive` then keeps it read-only."""

from collections.abc import Callable

from courses.confirmation import Effect
from courses.models import Course, Role
from exams.models import Attempt


def watch_archiving(instance: Course, **_: object) -> Callable[[], list[Effect]]:
    archived = Course.objects.filter(pk=instance.pk, is_archived=True)
    was_archived = archived.exists()

    def compare() -> list[Effect]:
        if was_archived or not archived.exists():
            return []
        students = instance.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("name", "pk")
        papers = Attempt.objects.filter(state=Attempt.State.OPEN).exclude(purpose=Attempt.Purpose.DRILL)
        affected = {
            "They can only read their work: no more exams, assignments, practice or queries.": students,
            "They have an attempt open, and can finish it.": students.filter(attempts__in=papers).distinct(),
        }
        return [Effect(str(instance), text, list(those)) for text, those in affected.items() if those]

    return compare
