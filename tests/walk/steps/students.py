"""What students do."""

from django.urls import reverse

from exams.models import Item
from review.marking.models import Query
from tests.walk.marks import marks_of, stored_marks
from tests.walk.steps.helpers import some_open_attempt, some_ticks
from tests.walk.world import WRITTEN, NothingToDo


def start(world):
    sitting = [world.owner(attempt) for attempt in world.attempts if attempt.is_open]
    student = world.pick(each for each in world.students if each not in sitting)
    form = student.form(world.exam.get_absolute_url(), "form[action$='/start/']")
    if form is None:
        raise NothingToDo
    form.submit()


def answer_some(world):
    for place in marks_of(some_open_attempt(world), world.marks):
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
    attempt = some_open_attempt(world)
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
    form.submit(met=some_ticks(world))
    assert stored_marks()[place].earned == 0
    return [place]


def ask(world):
    place = world.pick(place for place in world.places("graded") if place.part in ("area", "why"))
    form = world.owner(world.attempt_at(place)).form(reverse("review:ask", args=place))
    form.submit(kind=world.pick(Query.Kind.values), text=world.new_words())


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


STEPS = {  # and how often each is chosen
    start: 6,
    answer_some: 8,
    save_from_a_stale_tab: 1,
    save_too_late: 1,
    reload_the_exam: 1,
    hand_in: 4,
    mark_own_answer: 2,
    ask: 3,
}
