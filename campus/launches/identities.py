"""Which account someone on a platform has here. An address never decides that: only a sign-in does."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campus.digests import digest_of_identity
from campus.launches.message import Message
from campus.models import CourseLink, EarlierWork, Identity, Member
from campus.people import is_name_in_private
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
        EarlierWork.objects.bulk_create(EarlierWork(exam=exam, digest=digest, user=user) for exam in exams)
    Member.objects.filter(enrolment__user=user).delete()
    user.campus_identities.all().delete()


def unlink(user: User, *, kept_session: str | None = None) -> None:
    """Also signs the account out everywhere else, since the link may have let the wrong person in."""
    if not user.campus_identities.exists():
        return
    forget_identities(user)
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=kept_session)
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def _merge_accounts(kept: User, other: User) -> None:
    for course in Course.objects.filter(enrolments__user=other).order_by("pk"):
        course.lock()
    for place in other.enrolments.filter(course__enrolments__user=kept):
        _join_places(kept.enrolments.get(course=place.course), place)
    LastForm.objects.filter(user=other).delete()
    hand_over(other, kept)
    kept.may_create_courses |= other.may_create_courses
    kept.is_operator |= other.is_operator
    kept.save(update_fields=["may_create_courses", "is_operator"])
    other.delete()


def _join_places(kept: Enrolment, other: Enrolment) -> None:
    kept.lock()
    other.lock()
    # To join two sets of attempts at one exam would get round its limit.
    if twice := _exams_begun(other).filter(pk__in=_exams_begun(kept)).first():
        raise Refused(f"Both accounts have work at “{twice}”, so they stay apart. Tell your instructor.")
    _drop_clashing_previews(other, kept)
    _drop_clashing_previews(kept, other)
    StudentProgress.objects.filter(enrolment__in=[kept, other]).delete()  # it is summed up again
    if is_name_in_private(other.name):
        other.name = kept.name
    merge_places(kept, other)


def _drop_clashing_previews(place: Enrolment, rival: Enrolment) -> None:
    """A place has one open attempt at an exam, and one preview of an assignment."""
    being_sat = rival.attempts.filter(state=Attempt.State.OPEN).values("exam")
    previews = place.attempts.filter(state=Attempt.State.OPEN, purpose=Attempt.Purpose.PREVIEW)
    previews.filter(exam__in=being_sat).delete()
    previewed = rival.worksheets.filter(is_preview=True).values("exam")
    place.worksheets.filter(is_preview=True, exam__in=previewed).delete()


def _exams_begun(place: Enrolment) -> QuerySet[Exam]:
    sat = place.attempts.filter(purpose=Attempt.Purpose.EXAM).values("exam")
    worked = place.worksheets.filter(is_preview=False).values("exam")
    return Exam.objects.filter(pk__in=sat) | Exam.objects.filter(pk__in=worked)
