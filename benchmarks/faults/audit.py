"""Sets the database beside the students' ledger. Import it only once Django is loaded."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from benchmarks.faults.students import Ledger
from exams.models import Answer, Attempt, Grade, Item, with_variants
from exams.sitting.answers import latest_answers
from questions.models import Variant


def lost_saves(saves: Iterable[Sequence[object]]) -> int:
    fields = "item__attempt", "item__position", "part", "revision", "text"
    stored = {
        (str(attempt), *rest) for attempt, *rest in Answer.objects.filter(late=False).values_list(*fields)
    }
    return sum(tuple(save) not in stored for save in saves)


def lost_submissions(ledger: Ledger) -> int:
    """Those that the sweep had to close, at their deadline, count as lost."""
    closed = {str(each.pk) for each in Attempt.objects.exclude(closed_at=None) if not each.ran_out_of_time}
    return len(set(ledger.submitted) - closed)


def misgraded_parts(*, but: UUID | None = None) -> int:
    """Parts that have not exactly one grade, or whose grade is not current or not of the last answer."""
    items = Item.objects.exclude(attempt=but)
    answers, grades = latest_answers(items), defaultdict(list)
    for item, part, *grade in Grade.objects.values_list("item", "part", "is_current", "answer"):
        grades[item, part].append(grade)
    asked = with_variants(items, Variant.objects.only("data"))
    places = [(item.pk, part.name) for item in asked for part in item.variant.content.parts]
    return sum(grades[place] != [[True, answers[place].pk if place in answers else None]] for place in places)
