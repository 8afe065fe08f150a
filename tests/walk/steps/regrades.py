"""A regrade, and its undoing."""

from review.regrades.batches import run_until_idle
from review.regrades.models import Regrade
from tests.support.bank import add_question
from tests.walk.marks import marks_of, stored_marks
from tests.walk.steps.helpers import check_staff_marks_stand
from tests.walk.world import EDITIONS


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
    check_staff_marks_stand(not_credited, marks)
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
        check_staff_marks_stand(changed_since, marks)
    return [place for place in after if place.position == 1]


STEPS = {  # and how often each is chosen
    regrade: 3,
    undo_the_last_regrade: 2,
}
