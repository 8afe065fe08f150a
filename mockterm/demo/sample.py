"""The demo's course, its three accounts and its simulated class."""

from django.db import transaction

from courses.enrolment import enrol
from courses.models import Role, User
from exams.definition.catalogue import create_course
from mockterm.demo.drills import add_assignment
from mockterm.demo.simulation import enrol_simulated_class


def sample_email(role: str) -> str:
    return f"{role}@demo.invalid"


@transaction.atomic
def create_sample_course() -> None:
    if User.objects.filter(is_sample=True).exists():
        return
    users = {
        role: User.objects.create_user(sample_email(role), name=f"Sample {noun}", is_sample=True)
        for role, noun in {Role.INSTRUCTOR: "instructor", Role.TA: "TA", Role.STUDENT: "student"}.items()
    }
    User.objects.filter(pk=users[Role.INSTRUCTOR].pk).update(may_create_courses=True, is_operator=True)
    course = create_course("Mathematics of Machine Learning", users.pop(Role.INSTRUCTOR), publish=True)
    for role, user in users.items():
        enrol(user, course, role)
    add_assignment(course)
    enrol_simulated_class(course)
