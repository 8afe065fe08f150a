"""Students take turns with the grader, so that one student's costly work delays only their own.

Each student has a line of papers, and only the first is graded. A paper that outlasts its turn keeps what was
marked, and goes to the back of the queue. A drill's checks have a line of their own.
"""

from uuid import UUID

from django.db.models import Exists, OuterRef

from exams.models import Attempt

TURN_SECONDS = 0.3  # of the processor: many times what an ordinary paper needs

# A paper on which the grader has failed steps out of line until its next try.
_IN_LINE = Attempt.objects.filter(state__in=[Attempt.State.WAITING, Attempt.State.GRADING], error="")
IS_FIRST_IN_LINE = ~Exists(
    _IN_LINE.filter(enrolment=OuterRef("enrolment"), closed_at__lt=OuterRef("closed_at"))
)


def next_in_line(attempt_id: UUID) -> UUID | None:
    """The paper of the same student that is now first, which may be this one still."""
    line = _IN_LINE.filter(enrolment__attempts=attempt_id).order_by("closed_at")
    return line.values_list("pk", flat=True).first()
