"""Which account someone on a platform has here. An address never decides that: only a sign-in does."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from campus.digests import digest_of_identity
from campus.launches.message import Message
from campus.models import CourseLink, EarlierWork, Identity, Member
from courses.claims import hand_over, merge_places
from courses.enrolment import Refused
from courses.models import Course, Enrolment, LastForm, Role, User
from courses.roster.identity import Directory
from exams.models import Attempt, Exam
from review.progress.models import StudentProgress


def account_of(issuer: str, subject: str) -> User | None:
    return User.objects.filter(campus_identities__issuer=issuer, campus_identities__subject=subject).first()


def new_account(issuer: str, message: Message) -> User:
    """With no address and no password. If another tab has just made it, that one."""
    try:
        with transaction.atomic():
            user = User.objects.create_user(None, name=message.full_name)
            return Identity.objects.create(issuer=issuer, subject=message.subject, user=user).user
    except IntegrityError:
        return Identity.objects.get(issuer=issuer, subject=message.subject).user


def may_have_an_account(issuer: str, message: Message, link: CourseLink | None) -> bool:
    """Whether to ask a newcomer, before making them a second one."""
    if link is None:  # an instructor, whose course may be here already
        return True
    places = link.course.enrolments.exclude(user=None).exclude(user__campus_identities__issuer=issuer)
    if message.role != Role.STUDENT and places.exclude(role=Role.STUDENT).exists():
        return True
    return bool(Directory(places).resembling(message.person))


@transaction.atomic
def link_identity(issuer: str, subject: str, user: User) -> None:
    """For someone who has shown both sign-ins. An account that their launches had made is folded in."""
    earlier = account_of(issuer, subject)
    if earlier == user:
        return
    if user.campus_identities.filter(issuer=issuer).exists():
        raise Refused("This account is linked to someone else on that platform.")
    if earlier is None:
        Identity.objects.create(issuer=issuer, subject=subject, user=user)
    elif earlier.is_campus_only:
        _merge_accounts(user, earlier)
    else:
        raise Refused("You are linked to another account here, which has a sign-in of its own.")


@transaction.atomic
def forget_identities(user: User) -> None:
    """No platform opens the account any more, and none gets its scores."""
    exams = [exam for place in user.enrolments.all() for exam in _exams_begun(place)]
    for identity in user.campus_identities.all():
        digest = digest_of_identity(identity.issuer, identity.subject)
        EarlierWork.objects.bulk_create(EarlierWork(exam=exam, digest=digest) for exam in exams)
    Member.objects.filter(enrolment__user=user).delete()
    user.campus_identities.all().delete()


def _merge_accounts(kept: User, other: User) -> None:
    for course in Course.objects.filter(enrolments__user=other).order_by("pk"):
        course.lock()
    for place in other.enrolments.filter(course__enrolments__user=kept):
        kept_place = kept.enrolments.get(course=place.course)
        kept_place.lock()
        place.lock()
        # To join two sets of attempts at one exam would get round its limit.
        if twice := _exams_begun(place).filter(pk__in=_exams_begun(kept_place)).first():
            raise Refused(f"Both accounts have work at “{twice}”, so they stay apart. Tell your instructor.")
        StudentProgress.objects.filter(enrolment__in=[place, kept_place]).delete()  # it is summed up again
        merge_places(kept_place, place)
    LastForm.objects.filter(user=other).delete()
    hand_over(other, kept)
    kept.may_create_courses |= other.may_create_courses
    kept.save(update_fields=["may_create_courses"])
    other.delete()


def _exams_begun(place: Enrolment) -> QuerySet[Exam]:
    sat = place.attempts.filter(purpose=Attempt.Purpose.EXAM).values("exam")
    worked = place.worksheets.filter(is_preview=False).values("exam")
    return Exam.objects.filter(pk__in=sat) | Exam.objects.filter(pk__in=worked)
