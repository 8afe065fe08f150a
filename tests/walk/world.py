"""A small class at one exam, what the walk remembers of it, and what must hold after every step."""

from collections import defaultdict
from random import Random

from courses.models import Role
from exams.models import Answer, Attempt
from tests.support.bank import QUESTIONS, add_question
from tests.support.regrades import FAULTY
from tests.walk.marks import Place, check_judgement, marks_of, stored_marks, totals
from tests.walk.scores import check_paper, check_score, to_the_cent
from tests.walk.visitor import Visitor

WRITTEN = {"why": "square", "remedy": "overfitting"}  # each written part, and its question
SQUARE = FAULTY.replace("shape = choice()", "shape = choice()\nwhy = written()").replace(
    "## Solution",
    "## why\nWhy is it so?\n\n- [1] Counts.\n- [2] Explains.\n\n### Model answer\nCount.\n\n## Solution",
)
FIXED = SQUARE.replace("side * 2", "side ** 2")
EDITIONS = [
    SQUARE,
    FIXED,
    FIXED.replace("What is its area?", "How large is it?"),
    SQUARE.replace("Why is it so?", "How do you know?"),
]


def exam_file(minutes=60, points=10, counted_attempt="best", closes=None):
    return (
        f"title: Quiz\nminutes: {minutes}\nattempts: 3\ncounted_attempt: {counted_attempt}\n"
        "show_marks: at once\nshow_solutions: at once\n"
        f"sections: [{{questions: [square, overfitting], points: {points}}}]\n"
    ) + (f"closes: {closes.isoformat()}\n" if closes else "")


class World:
    def __init__(self, course, member, seed):
        self.random = Random(seed)
        add_question("overfitting", QUESTIONS["overfitting"], variants=2)
        add_question("square", SQUARE, course, variants=2)
        self.exam = course.exams.create(slug="quiz", source=exam_file())
        self.students = [Visitor(member(name)) for name in ("Ada", "Bo")]
        course.enrolments.filter(name="Ada").update(section="Evening")
        self.instructor = Visitor(member("Ines", Role.INSTRUCTOR))
        self.staff = [self.instructor, Visitor(member("Tom", Role.TA))]

        self.attempts, self.marks = [], {}  # as they were before this step
        self.saves = defaultdict(list)  # by place, each text that the site said it had kept
        self.answers = {}  # by place, the text that counts
        self.before_desk = {}  # by place, its judgement before the desk's
        self.regrades = []  # of each one in force: itself, and the marks before and after it
        self.stale_forms = []  # of pages that were left open, each with its place
        self.edition, self.steps_taken = SQUARE, 0

    def pick(self, options):
        """Raises `NothingToDo` if there is none."""
        options = list(options)
        if not options:
            raise NothingToDo
        return self.random.choice(options)

    def attempt_at(self, place):
        return next(attempt for attempt in self.attempts if attempt.pk == place.attempt)

    def owner(self, attempt):
        return next(each for each in self.students if each.enrolment.pk == attempt.enrolment_id)

    def places(self, *states):
        return [place for place in self.marks if self.attempt_at(place).state in states]

    def new_words(self):
        """Unlike any others in the walk, so that a page shows whose they are."""
        return f"Words of step {self.steps_taken}."

    def take(self, step):
        """A step returns the places whose marks it may change. None may bring a deadline closer."""
        self.steps_taken += 1
        reach = set(step(self) or ())
        attempts, marks = list(Attempt.objects.order_by("started_at")), stored_marks()
        changed = {place for place, mark in self.marks.items() if marks[place] != mark}
        assert changed <= reach
        for old, new in zip(self.attempts, attempts, strict=False):
            assert new.deadline >= old.deadline
        self.attempts, self.marks = attempts, marks
        self.exam.refresh_from_db()
        self._check_answers()
        self._check_totals()
        return changed

    def check_pages(self, attempt):
        student, staff = self.owner(attempt), self.pick(self.staff)
        if attempt.is_graded:
            marks = marks_of(attempt, self.marks)
            check_paper(student.open(attempt.get_absolute_url()), marks)
            check_paper(staff.open(staff.url("review:attempt", attempt.pk)), marks)
        theirs = [each for each in self.attempts if each.enrolment_id == attempt.enrolment_id]
        check_score(student, staff, self.exam, theirs, self.marks)

    def _check_answers(self):
        stored, marked = defaultdict(list), {}
        rows = Answer.objects.order_by("revision")
        for *place, text, late in rows.values_list("item__attempt", "item__position", "part", "text", "late"):
            stored[Place(*place)].append(text)
            if not late:
                marked[Place(*place)] = text
        assert stored == {place: texts for place, texts in self.saves.items() if texts}
        assert marked == self.answers

    def _check_totals(self):
        for attempt in self.attempts:
            marks = marks_of(attempt, self.marks)
            assert float(attempt.points) == to_the_cent(totals(marks)[1])
            if attempt.is_graded:
                stored = attempt.earned, attempt.points, attempt.unconfirmed
                assert tuple(map(float, stored)) == to_the_cent(totals(marks))
                for place, mark in marks.items():
                    check_judgement(mark, self.answers.get(place, ""))


class NothingToDo(Exception):
    """The step does not apply just now."""
