"""How often the forecast's 80% range holds simulated students' scores, and how fast the home page opens."""

import random
import statistics
import sys
import time
from collections import defaultdict
from datetime import timedelta

import click
from django.utils import timezone

from benchmarks.site import add_built_in_questions, client_of, new_course, scratch_site

EXAM_DAYS = (3, 10, 20, 30, 41)
PAST_ANSWERS = 5000
LONGEST_SECONDS = 0.2
ABOUT_80 = (0.75, 0.85)


@click.command()
@click.option("--students", default=400, show_default=True)
@click.option("--seed", default=3, show_default=True)
def main(students, seed):
    with scratch_site():
        from questions.format.files import BUILT_IN_BANK, question_files

        add_built_in_questions([path.stem for path in question_files(BUILT_IN_BANK)], variants=2)
        course, _ = new_course()
        coverage = report(simulate(course, students, random.Random(seed)))
        seconds = time_home_page(course, random.Random(seed))
    print(f"Coverage of the 80% range, in simulation: {coverage:.1%}")
    print(f"Home page with {PAST_ANSWERS:,} past answers: {seconds * 1000:.0f} ms, the median of 20")
    sys.exit(not (ABOUT_80[0] <= coverage <= ABOUT_80[1] and seconds <= LONGEST_SECONDS))


def simulate(course, students, rng):
    """Yields a habit, a forecast and the score that followed it, for each exam that is sat."""
    from benchmarks.practice.learners import HABITS, Learner, Task
    from practice.progress.advice import advise
    from practice.progress.history import FirstTry
    from practice.progress.mastery import Mastery
    from practice.progress.readiness import forecast
    from practice.progress.reviews import schedule_reviews
    from questions.models import Question

    bank = [
        Task(each.slug, each.topic, len(each.current.variants.first().content.parts), rng.gauss(0, 0.7))
        for each in Question.objects.order_by("slug")
    ]
    specs, start = [exam.spec for exam in course.exams.order_by("slug")], timezone.now()
    for number in range(students):
        habit, learner, tries = list(HABITS)[number % len(HABITS)], Learner(rng), []
        takes_advice = rng.random() < 0.5
        for day in range(EXAM_DAYS[-1] + 1):
            learner.wake()
            now, done = start + timedelta(days=day), []
            for _ in range(HABITS[habit](day, rng)):
                task = rng.choice(bank)
                if takes_advice:
                    reviews = schedule_reviews(tries, course)
                    task = advise(bank, Mastery(tries, now), reviews, done[::-1], now).question
                tries.append(FirstTry(task.slug, task.topic, now, {"all": learner.answer(task, day)}))
                learner.study(task, tries[-1].score, day)
                done.append(task.slug)
            if day in EXAM_DAYS:
                spec = rng.choice(specs)
                expected = forecast(spec, bank, Mastery(tries, now))
                paper = [
                    (task, points, learner.answer(task, day))
                    for task, points in learner.draw_paper(spec, bank)
                ]
                yield habit, expected, 100 * sum(points * score for _, points, score in paper) / spec.points
                for task, _, score in paper:
                    tries.append(FirstTry(task.slug, task.topic, now, {"all": score}))
                    learner.study(task, score, day)


def report(sittings):
    groups = defaultdict(list)
    for habit, *sitting in sittings:
        groups[habit].append(sitting)
    groups["all"] = [sitting for group in groups.values() for sitting in group]
    print(f"{'habit':<9}{'exams':>7}{'too early':>11}{'below':>8}{'inside':>8}{'above':>8}{'width':>7}")
    for habit, group in groups.items():
        told = [(each, round(score)) for each, score in group if each]
        below = statistics.fmean(score < each.low for each, score in told)
        above = statistics.fmean(score > each.high for each, score in told)
        width, inside = statistics.fmean(each.width for each, _ in told), 1 - below - above
        early = 1 - len(told) / len(group)
        print(f"{habit:<9}{len(group):>7}{early:>11.0%}{below:>8.1%}{inside:>8.1%}{above:>8.1%}{width:>7.0f}")
    return inside


def time_home_page(course, rng):
    """Half of the answers are from exams and half from drills, marked by the real grader, over 90 days."""
    from courses.enrolment import enrol
    from courses.models import User
    from exams.models import Answer, Attempt
    from exams.sitting.attempts import start_attempt
    from practice.drills.new_drill import start_drill
    from questions.models import Question

    student = enrol(User.objects.create_user("student@bench.invalid", name="Student"), course)
    exams, slugs = list(course.exams.all()), list(Question.objects.values_list("slug", flat=True))
    while (count := Answer.objects.count()) < PAST_ANSWERS:
        if Answer.objects.filter(item__attempt__exam=None).count() < count / 2:
            attempt = start_drill(student, [rng.choice(slugs)]).attempt
        else:
            attempt = start_attempt(student, rng.choice(exams))
        work_through(attempt, rng)
        then = timezone.now() - timedelta(days=90 * (1 - count / PAST_ANSWERS))
        Attempt.objects.filter(pk=attempt.pk).update(started_at=then, closed_at=attempt.exam and then)

    client, times = client_of(student), []
    for _ in range(20):
        started = time.perf_counter()
        page = client.get(student.get_absolute_url())
        times.append(time.perf_counter() - started)
        assert "Each result" in page.text
    return statistics.median(times)


def work_through(attempt, rng):
    from exams.grades.marking import grade_attempt
    from exams.sitting.answers import save_answer
    from exams.sitting.attempts import close_attempt
    from practice.drills.checks import request_check
    from practice.drills.marking import mark_check

    for item in attempt.items.select_related("variant"):
        for name, key in item.variant.content.keys.items():
            texts = [key.reference] * 4 + [mistake.reference for mistake in key.mistakes]
            answer = save_answer(item, name, rng.choice(texts), replaces=0)
            if not attempt.exam:
                mark_check(request_check(attempt.drill, answer).pk)
    if attempt.exam:
        close_attempt(attempt.pk)
        grade_attempt(attempt.pk)


if __name__ == "__main__":
    main()
