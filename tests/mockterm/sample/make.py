"""Writes site.sql, a small site as today's code stores it: `python -m tests.mockterm.sample.make`.

Run it only if the migrations are replaced. The sample's worth is that it grows old.
"""

from pathlib import Path

from django.db import connection

from benchmarks.site import scratch_site

with scratch_site():
    from courses.enrolment import enrol
    from courses.models import Course, Role, User
    from exams.attempts import start_attempt
    from tests.support.bank import QUESTIONS, QUIZ, add_question, answer, keys_of, sit

    course = Course.objects.create(title="Machine Learning")
    enrol(User.objects.create_user("instructor@example.edu", name="Instructor"), course, Role.INSTRUCTOR)
    student = enrol(User.objects.create_user("student@example.edu", name="Student"), course)
    for slug, source in QUESTIONS.items():
        add_question(slug, source, course, variants=1)
    exam = course.exams.create(slug="quiz", source=QUIZ.replace("minutes: 10\n", ""))

    graded = start_attempt(student, exam)
    sit(graded, faulty=keys_of(graded)["faulty"], from_a="θ")
    answer(start_attempt(student, exam), faulty=keys_of(graded)["faulty"])

    lines = connection.connection.iterdump()
    Path(__file__).with_name("site.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")
