"""Where one student stands today. Each part is worked out only if a page asks for it."""

from functools import cached_property

from django.utils import timezone

from courses.models import Enrolment
from exams.models import Exam
from practice.availability import withheld_questions
from practice.progress.advice import Advice, advise
from practice.progress.history import first_tries, recently_drilled
from practice.progress.mastery import Mastery
from practice.progress.readiness import Forecast, forecast
from practice.progress.reviews import Review, schedule_reviews
from practice.progress.topics import TopicMastery, mastery_by_area
from practice.syllabus.openings import closed_topics
from questions.models import Question
from questions.topics import area_of


class Overview:
    def __init__(self, enrolment: Enrolment) -> None:
        self.enrolment, self.now = enrolment, timezone.now()
        self.tries = first_tries(enrolment)
        self.mastery = Mastery(self.tries, self.now)
        self.bank = list(Question.objects.of_course(enrolment.course).dealable().order_by("pk"))
        withheld = withheld_questions(enrolment)
        self.open_questions = [question for question in self.bank if question.slug not in withheld]

    @cached_property
    def reviews(self) -> dict[str, Review]:
        """The review of each question that is open for practice, by the question's id."""
        reviews = schedule_reviews(self.tries, self.enrolment.course)
        return {each.slug: reviews[each.slug] for each in self.open_questions if each.slug in reviews}

    @cached_property
    def due(self) -> list[str]:
        """Ids of the questions whose review is due, the longest overdue first."""
        due = [slug for slug, review in self.reviews.items() if review.due <= self.now]
        return sorted(due, key=lambda slug: self.reviews[slug].due)

    @property
    def next_review(self) -> Review | None:
        return min(self.reviews.values(), key=lambda review: review.due, default=None)

    def advice(self, topic: str = "") -> Advice[Question] | None:
        """The most useful question of an area or a topic, or of them all."""
        questions = [each for each in self.open_questions if topic in ("", each.topic, area_of(each.topic))]
        return advise(questions, self.mastery, self.reviews, recently_drilled(self.enrolment), self.now)

    def areas(self) -> list[tuple[TopicMastery, list[TopicMastery]]]:
        closed = set(closed_topics(self.enrolment.course))
        taught = [question for question in self.bank if question.topic not in closed]
        return mastery_by_area(taught, self.open_questions, self.mastery)

    def forecasts(self) -> list[tuple[Exam, Forecast | None]]:
        published = self.enrolment.course.exams.filter(published=True).order_by("pk")
        exams = [exam for exam in published if not exam.spec.is_assignment]
        return [(exam, forecast(exam.spec, self.bank, self.mastery)) for exam in exams]
