from courses.models import Course, Enrolment, Role, User


def enrol(user: User, course: Course, role: Role = Role.STUDENT) -> Enrolment:
    """Someone who is enrolled already keeps the place and the role that they have."""
    defaults = {"role": role, "name": user.name, "email": user.email}
    return Enrolment.objects.get_or_create(course=course, user=user, defaults=defaults)[0]
