"""What people do, each through the site's own pages. Only the workers and the clock are run directly."""

from datetime import timedelta
from decimal import Decimal
from math import ceil

from django.db.models import F
from django.urls import resolve, reverse

from exams.grades.marking import grade_attempt
from exams.models import Answer, Attempt, Item
from exams.sitting.attempts import close_expired_attempts
from questions.models import Question
from review.marking.models import Query
from review.regrades.batches import run_until_idle
from review.regrades.models import Regrade
from tests.support.bank import add_question
from tests.support.exams import from_now, url_of
from tests.walk.marks import Place, marks_of, stored_marks
from tests.walk.scores import to_the_cent
from tests.walk.visitor import Form, words
from tests.walk.world import EDITIONS, WRITTEN, NothingToDo, exam_file

# Students


def start(world):
    sitting = [world.owner(attempt) for attempt in world.attempts if attempt.is_open]
    student = world.pick(each for each in world.students if each not in sitting)
    form = student.form(world.exam.get_absolute_url(), "form[action$='/start/']")
    if form is None:
        raise NothingToDo
    form.submit()


def answer_some(world):
    for place in marks_of(_open_attempt(world), world.marks):
        if world.random.random() < 0.7:
            assert _save(world, place, replaces=len(world.saves[place])).status_code == 200


def save_from_a_stale_tab(world):
    place = world.pick(place for place in world.places("open") if world.saves[place])
    reply = _save(world, place, replaces=len(world.saves[place]) - 1)
    if reply.status_code == 409:
        assert reply.json()["conflict"]["text"] == world.saves[place][-1]
    else:
        assert reply.json()["revision"] == len(world.saves[place])


def save_too_late(world):
    place = world.pick(world.places("waiting", "graded"))
    assert _save(world, place, replaces=len(world.saves[place])).status_code == 200


def reload_the_exam(world):
    attempt = _open_attempt(world)
    page = world.owner(attempt).open(attempt.get_absolute_url())
    for place in marks_of(attempt, world.marks):
        assert page.find(id=f"q{place.position}-{place.part}")["data-saved"] == world.answers.get(place, "")


def hand_in(world):
    attempt = world.attempt_at(world.pick(place for place in world.places("open") if place in world.answers))
    reply = world.owner(attempt).client.post(reverse("exams:submit", args=[attempt.pk]))
    assert not reply.json()["clock"]["open"]


def mark_own_answer(world):
    place = world.pick(place for place in world.places("graded") if world.marks[place].is_at_desk)
    attempt = world.attempt_at(place)
    form = world.owner(attempt).form(attempt.get_absolute_url(), f"form[action*='/{place.part}/self-mark/']")
    form.submit(met=_ticks(world))
    assert stored_marks()[place].earned == 0
    return [place]


def ask(world):
    place = world.pick(place for place in world.places("graded") if place.part in ("area", "why"))
    form = world.owner(world.attempt_at(place)).form(reverse("review:ask", args=place))
    form.submit(kind=world.pick(Query.Kind.values), text=world.new_words())


def _open_attempt(world):
    return world.pick(attempt for attempt in world.attempts if attempt.is_open)


def _save(world, place, replaces):
    attempt, text = world.attempt_at(place), _some_answer(world, place)
    address = reverse("exams:save", args=place)
    reply = world.owner(attempt).client.post(address, {"text": text, "replaces": replaces})
    if reply.status_code == 200 and world.saves[place][-1:] != [text]:
        assert reply.json()["late"] != attempt.is_open
        world.saves[place].append(text)
        if attempt.is_open:
            assert replaces == len(world.saves[place]) - 1, "a stale tab overwrote newer work"
            world.answers[place] = text
    return reply


def _some_answer(world, place):
    if place.part in WRITTEN:
        return world.pick([world.new_words()] * 4 + [""])
    if place.part == "area":  # right by one edition's key, and wrong by another's
        item = Item.objects.get(attempt=place.attempt, position=place.position)
        side = item.variant.content.parameters["side"]
        return str(world.pick([side * 2, side**2]))
    return world.pick([world.marks[place].key] * 2 + ["1", ""])


def _ticks(world):
    return [line for line in (0, 1) if world.random.random() < 0.6]


# Markers


def mark_at_the_desk(world):
    part = world.pick(place.part for place in world.places("graded") if world.marks[place].is_at_desk)
    marker, ticks = world.pick(world.staff), _ticks(world)
    form = marker.form(marker.url("review:written", WRITTEN[part], part), "#rubric")
    if form is None:  # a colleague holds the only one
        raise NothingToDo
    place = _place_of(Answer.objects.get(pk=resolve(form.action).kwargs["answer_id"]))
    form.submit(met=ticks, comment=world.new_words())
    mark = stored_marks()[place]
    assert world.marks[place].is_at_desk
    assert mark.earned == mark.worth * (sum(line + 1 for line in ticks) / 3)
    assert mark.judgement.message == world.new_words()
    world.before_desk[place] = world.marks[place]
    world.stale_forms.append((place, form))
    return [place]


def undo_at_the_desk(world):
    part = world.pick(place.part for place, mark in world.marks.items() if mark.is_marked_at_desk)
    marker = world.pick(world.staff)
    form = marker.form(marker.url("review:written", WRITTEN[part], part), "form[action*='/undo/']")
    if form is None:
        raise NothingToDo
    form.submit()
    marks = stored_marks()
    [place] = [place for place, mark in marks.items() if mark != world.marks[place]]
    _check_desk_mark_is_gone(world, place, marks[place])
    world.stale_forms.append((place, form))
    return [place]


def adjust(world):
    place = world.pick(place for place in world.places("waiting", "graded") if world.marks[place].worth)
    form, points = _mark_form(world, place, "form:has([name=reason])"), _some_points(world, place)
    form.submit(points=points, reason=world.new_words())
    _check_adjusted(world, place, points)
    world.stale_forms.append((place, form))
    return [place]


def take_back(world):
    """The adjustment if there is one, and else the desk's mark."""
    by_staff = [place for place, mark in world.marks.items() if mark.adjustment or mark.is_marked_at_desk]
    place = world.pick(
        each for each in world.places("graded") if each in by_staff and world.marks[each].worth
    )
    form, old = _mark_form(world, place, "form.aside"), world.marks[place]
    form.submit()
    if old.adjustment:
        assert stored_marks()[place] == old._replace(adjustment=None)
    else:
        _check_desk_mark_is_gone(world, place, stored_marks()[place])
    world.stale_forms.append((place, form))
    return [place]


def reply(world):
    """If there are other reports of the same part, to them all."""
    waiting = list(Query.objects.filter(replied_at=None).order_by("pk"))
    query, marker = world.pick(waiting), world.pick(world.staff)
    place = _place_of(query)
    gives_points = world.marks[place].worth and world.random.random() < 0.7
    points = _some_points(world, place) if gives_points else ""
    form = marker.form(marker.url("review:query", query.pk))
    form.submit(reply=world.new_words(), points=points, to_all="on")
    attempt = world.attempt_at(place)
    if attempt.is_graded:  # else the reply waits for the marks
        assert world.new_words() in words(world.owner(attempt).open(attempt.get_absolute_url()))
    if not gives_points:
        return []
    _check_adjusted(world, place, points)
    marks, share = stored_marks(), float(points) / world.marks[place].worth
    answered = {_place_of(each) for each in Query.objects.filter(reply=world.new_words())}
    for other in answered - {place}:
        old = world.marks[other]
        assert marks[other].earned == to_the_cent(max(old.earned, share * old.worth))
    return answered


def close_for_the_student(world):
    attempt, marker = _open_attempt(world), world.pick(world.staff)
    marker.form(marker.url("review:close_attempt", attempt.pk)).submit()
    assert not Attempt.objects.get(pk=attempt.pk).is_open


def accept_late_text(world):
    late = (each for each in Answer.objects.filter(late=True).order_by("pk"))
    answer = world.pick(each for each in late if each.revision == len(world.saves[_place_of(each)]))
    place, marker = _place_of(answer), world.pick(world.staff)
    marker.form(marker.url("review:late_text", answer.pk)).submit(accept="")
    world.saves[place].append(answer.text)
    world.answers[place] = answer.text
    return [place]


def send_a_stale_form(world):
    """From a tab that was left open. It may mark what has no mark by staff, but never undo another's."""
    place, form = world.pick(world.stale_forms)
    old = world.marks[place]
    token = form.visitor.form(reverse("account")).fields[
        "csrfmiddlewaretoken"
    ]  # so that it is no double click
    response = Form(form.visitor, form.action, dict(form.fields)).send(csrfmiddlewaretoken=token)
    assert response.status_code in (200, 302, 404)
    new = stored_marks()[place]
    assert old.adjustment in (None, new.adjustment)
    assert new.judgement == old.judgement or not old.is_marked_at_desk
    if new.is_marked_at_desk and not old.is_marked_at_desk:
        world.before_desk[place] = old
    return [place]


def _place_of(row):
    return Place(row.item.attempt_id, row.item.position, row.part)


def _mark_form(world, place, selector):
    marker = world.pick(world.staff)
    return marker.form(marker.url("review:adjust", *place), selector)


def _some_points(world, place):
    return world.pick([Decimal(0), Decimal("0.75"), Decimal(int(world.marks[place].worth))])


def _check_adjusted(world, place, points):
    old, new = world.marks[place], stored_marks()[place]
    assert round(new.earned, 6) == float(points)
    assert new.judgement == old.judgement or old.judgement is None


def _check_desk_mark_is_gone(world, place, mark):
    assert world.marks[place].adjustment is None, "the desk's undo reached under a later mark"
    assert mark.judgement == world.before_desk[place].judgement or mark.waiver


# Exams and time


def edit_the_exam(world):
    source = exam_file(
        minutes=world.pick([30, 60, 90]),
        points=world.pick([7, 10]),
        counted_attempt=world.pick(["first", "best", "last"]),
        closes=world.pick([None, None, from_now(20), from_now(100)]),
    )
    world.instructor.form(url_of("file", world.exam), "#editor").submit(source=source)
    world.exam.refresh_from_db()
    assert world.exam.source == source


def give_more(world):
    """More minutes or attempts than the student has been given so far."""
    student, giver = world.pick(world.students).enrolment, world.pick(world.staff)
    given = student.accommodations.values("extra_minutes", "extra_attempts").first()
    given = given or {"extra_minutes": 0, "extra_attempts": 0}
    minutes, attempts = world.pick([(10, 0), (0, 1), (5, 1)])
    student.refresh_from_db()
    if minutes and not given["extra_minutes"]:  # they take the place of the multiplier's
        given["extra_minutes"] = student.extra_minutes_on(world.exam.spec.minutes)
    form = giver.form(f"{url_of('accommodations', world.exam)}?student={student.pk}", "#grant")
    form.submit(
        extra_minutes=given["extra_minutes"] + minutes, extra_attempts=given["extra_attempts"] + attempts
    )
    for attempt in world.attempts:
        deadline = Attempt.objects.get(pk=attempt.pk).deadline
        if attempt.is_open and attempt.enrolment_id == student.pk:
            assert deadline >= attempt.deadline + timedelta(minutes=minutes)
        else:
            assert deadline == attempt.deadline


def raise_a_multiplier(world):
    student, giver = world.pick(world.students).enrolment, world.pick(world.staff)
    student.refresh_from_db()
    multiplier = min(student.time_multiplier + Decimal("0.25"), 5)
    gained = ceil(world.exam.spec.minutes * (multiplier - 1)) - student.extra_minutes_on(
        world.exam.spec.minutes
    )
    if student.accommodations.filter(extra_minutes__gt=0).exists():
        gained = 0
    giver.form(giver.url("exams:multipliers"), "#grant").submit(people=student.email, multiplier=multiplier)
    for attempt in world.attempts:
        deadline = Attempt.objects.get(pk=attempt.pk).deadline
        if attempt.is_open and attempt.enrolment_id == student.pk and gained:
            assert deadline >= attempt.deadline + timedelta(minutes=gained)
        else:
            assert deadline == attempt.deadline


def give_a_section_longer(world):
    """A window that closes after any that it has had, and after any attempt could end."""
    form = world.pick(world.staff).form(url_of("accommodations", world.exam), "#window")
    opens, closes = (f"{from_now(each):%Y-%m-%dT%H:%M}" for each in (-5, 10_000 + world.steps_taken))
    form.submit(**{"window-section": "Evening", "window-opens": opens, "window-closes": closes})


def change_the_syllabus(world):
    """It is about practice, so it moves no mark and no deadline."""
    topic = world.pick(Question.objects.order_by("pk").values_list("topic", flat=True))
    form = world.instructor.form(world.instructor.url("practice:syllabus"), "form:has([value=paste])")
    form.submit(**{"paste-schedule": f"{topic}, {world.pick(['open', 'closed', '2199-01-01'])}"})


def archive_for_a_moment(world):
    """An open attempt saves all the while."""
    page, form = world.instructor.url("courses:settings"), "form[action$='/archive/']"
    _open_attempt(world)
    world.instructor.form(page, form).submit(archived="")
    answer_some(world)
    world.instructor.form(page, form).submit()


def let_time_pass(world):
    passed = timedelta(minutes=23, seconds=17)  # so that no deadline falls within seconds of now
    Attempt.objects.update(started_at=F("started_at") - passed, deadline=F("deadline") - passed)
    for attempt in world.attempts:
        attempt.deadline -= passed
    close_expired_attempts()


def run_the_grader(world):
    attempt = world.attempt_at(world.pick(world.places("waiting")))
    grade_attempt(attempt.pk)
    places = marks_of(attempt, world.marks)
    _check_staff_marks_stand(places, stored_marks())
    return places


# Regrades


def regrade(world):
    world.pick(world.attempts)
    instructor, course = world.instructor, world.exam.course
    world.edition = world.pick(each for each in EDITIONS if each != world.edition)
    add_question("square", world.edition, course, variants=2)
    address = instructor.form(instructor.url("review:regrade", "square")).submit().url
    run = Regrade.objects.latest("pk")
    run_until_idle(run)
    if run.state == Regrade.State.UNDECIDED:
        offered = {}
        for choice in instructor.open(address).select("input[type=radio]"):
            offered.setdefault(choice["name"], []).append(choice["value"])
        decisions = {name: world.pick(values) for name, values in offered.items()}
        instructor.form(address, "form:has([type=radio])").submit(**decisions)
        run_until_idle(run)
    assert stored_marks() == world.marks, "a dry run changed a mark"
    promised = {(each.item.attempt_id, each.item.position): each.after for each in run.effects.all()}
    instructor.form(address, "#steer").submit(action="approve")
    run_until_idle(run)
    assert run.state == Regrade.State.DONE

    marks = stored_marks()
    for attempt in world.attempts:
        if attempt.is_graded and (attempt.pk, 1) in promised:
            earned = sum(
                mark.earned for place, mark in marks_of(attempt, marks).items() if place.position == 1
            )
            assert abs(earned - float(promised[attempt.pk, 1])) < 0.0051
    not_credited = {place: mark for place, mark in world.marks.items() if marks[place].waiver != "credited"}
    _check_staff_marks_stand(not_credited, marks)
    for place in world.places("graded"):
        if marks[place].waiver == "credited" != world.marks[place].waiver:
            assert marks[place].earned == marks[place].worth
    world.regrades.append((run, world.marks, marks))
    return [place for place in marks if place.position == 1]


def undo_the_last_regrade(world):
    """A paper is as it was before, unless something has changed it since. Later work by staff stays."""
    world.pick(world.regrades)
    (run, before, after), instructor = world.regrades.pop(), world.instructor
    instructor.form(instructor.url("review:undo_regrade", run.pk), "#steer").submit(action="undo")
    run_until_idle(run)
    assert run.state == Regrade.State.UNDONE
    marks = stored_marks()
    for attempt in world.attempts:
        left = {place: mark for place, mark in marks_of(attempt, after).items() if place.position == 1}
        changed_since = {place: world.marks[place] for place in left if world.marks[place] != left[place]}
        if not changed_since:
            assert {place: marks[place] for place in left} == {place: before[place] for place in left}
        _check_staff_marks_stand(changed_since, marks)
    return [place for place in after if place.position == 1]


def _check_staff_marks_stand(before, after):
    for place, mark in before.items():
        assert after[place].adjustment == mark.adjustment
        assert after[place].judgement == mark.judgement or not mark.is_marked_at_desk


STEPS = {  # and how often each is chosen
    start: 6,
    answer_some: 8,
    save_from_a_stale_tab: 1,
    save_too_late: 1,
    reload_the_exam: 1,
    hand_in: 4,
    mark_own_answer: 2,
    ask: 3,
    mark_at_the_desk: 5,
    undo_at_the_desk: 3,
    adjust: 3,
    take_back: 3,
    reply: 2,
    close_for_the_student: 1,
    accept_late_text: 2,
    send_a_stale_form: 2,
    edit_the_exam: 2,
    give_more: 2,
    raise_a_multiplier: 1,
    give_a_section_longer: 1,
    change_the_syllabus: 1,
    archive_for_a_moment: 1,
    let_time_pass: 1,
    run_the_grader: 8,
    regrade: 3,
    undo_the_last_regrade: 2,
}
