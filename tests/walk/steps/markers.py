"""What markers do."""

from decimal import Decimal

from django.urls import resolve, reverse

from exams.models import Answer, Attempt
from review.marking.models import Query
from tests.walk.marks import Place, stored_marks
from tests.walk.scores import to_the_cent
from tests.walk.steps.helpers import some_open_attempt, some_ticks
from tests.walk.visitor import Form, words
from tests.walk.world import WRITTEN, NothingToDo


def mark_at_the_desk(world):
    part = world.pick(place.part for place in world.places("graded") if world.marks[place].is_at_desk)
    marker, ticks = world.pick(world.staff), some_ticks(world)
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
    attempt, marker = some_open_attempt(world), world.pick(world.staff)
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


STEPS = {  # and how often each is chosen
    mark_at_the_desk: 5,
    undo_at_the_desk: 3,
    adjust: 3,
    take_back: 3,
    reply: 2,
    close_for_the_student: 1,
    accept_late_text: 2,
    send_a_stale_form: 2,
}
