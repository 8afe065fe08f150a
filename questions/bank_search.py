"""Lists and searches a course's questions for its staff."""

from django.db.models import Exists, OuterRef, Q

from courses.models import Course
from courses.search import Search
from questions.models import Question, QuestionQuerySet, Reservation
from questions.topics import area_of, teaching_order

FAILED = Q(current__problem__gt="") | Q(latest__problem__gt="") | Q(current__recheck_problem__gt="")
UNCHECKED = Q(latest__passed=False, latest__problem="")
GONE = Q(is_withdrawn=True) | Q(is_retired=True) | Q(is_excluded=True)

# What the bank page can be narrowed to. Only "withdrawn" shows those that are gone.
SELECTIONS = {
    "": ("All questions", Q()),
    "own": ("This course's own", Q(course__isnull=False)),
    "built-in": ("Built in", Q(course=None)),
    "exams-only": ("Kept for exams", Q(is_reserved=True)),
    "failed": ("Failed a check", FAILED),
    "warnings": ("With warnings", Q(current__warnings__0__isnull=False)),
    "unchecked": ("Being checked", UNCHECKED),
    "withdrawn": ("Withdrawn, retired or not taken", GONE),
}


def bank_of(course: Course) -> QuestionQuerySet:
    """All that staff may look at, which is more than `of_course`.

    It has the course's own question from the moment that it is published, and those that are never dealt.
    """
    own = Question.objects.filter(course=course, slug=OuterRef("slug"), is_withdrawn=False)
    built_in = Question.objects.built_into(course).dealable().filter(slug=OuterRef("slug"))
    return (
        Question.objects.filter(Q(course=course) | Q(~Exists(own), course=None))
        .annotate(built_in_stands_in=Q(Exists(built_in), course__isnull=False, current=None))
        .annotate(is_reserved=Exists(Reservation.objects.filter(course=course, slug=OuterRef("slug"))))
        .annotate(is_excluded=Exists(course.exclusions.filter(question=OuterRef("pk"))))
        .select_related("current", "latest")
    )


def ids_in_bank(course: Course) -> set[str]:
    return set(bank_of(course).values_list("slug", flat=True))


def find_question(course: Course, slug: str) -> Question | None:
    return bank_of(course).filter(slug=slug).order_by("is_withdrawn").first()


def own_question(course: Course, slug: str) -> Question | None:
    """The course's own question, even if it is withdrawn."""
    return course.question_set.filter(slug=slug).select_related("current", "latest").first()


def built_in_question(slug: str) -> Question | None:
    return Question.objects.filter(course=None, slug=slug).select_related("current", "latest").first()


def search(course: Course, words: str = "", topic: str = "", selection: str = "") -> QuestionQuerySet:
    """Questions whose id or text has each of the words, within an area or a topic."""
    questions = bank_of(course).filter(SELECTIONS[selection][1])
    if selection != "withdrawn":
        questions = questions.exclude(GONE)
    if (wanted := Search(words)).words:
        texts = questions.values_list("pk", "slug", "latest__source")
        found = [pk for pk, slug, source in texts if wanted.finds(slug, source or "")]
        questions = questions.filter(pk__in=found)
    if topic:
        questions = questions.filter(Q(topic=topic) | Q(topic__startswith=f"{topic}/"))
    bulky = [f"{version}__{field}" for version in ("current", "latest") for field in ("source", "original")]
    return questions.defer(*bulky).order_by("topic", "title", "pk")


def topics_of(course: Course) -> list[str]:
    """Each area, followed by its topics."""
    topics = set(bank_of(course).values_list("topic", flat=True))
    return sorted(topics | set(map(area_of, topics)), key=teaching_order)
