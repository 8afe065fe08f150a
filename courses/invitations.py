from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.enrolment import Refused, change_role, enrol, require_open_doors, restore
from courses.models import Invitation, Role, User


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Gives the user the invited role. An instructor who tries the link is refused, and it stays valid."""
    invitation.course.lock()
    require_open_doors(invitation.course)
    held = user.enrolments.filter(course=invitation.course, is_active=True).first()
    if held and held.used_code == invitation.token:  # a moment ago, in another tab
        return
    if held and held.role in (invitation.role, Role.INSTRUCTOR):
        raise Refused("You are on this course's staff already. The link still works for someone else.")
    deleted, _ = open_invitations().filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refused("This link has just been used or withdrawn. Ask the instructor for a new one.")
    enrolment = enrol(user, invitation.course)
    change_role(enrolment, Role(invitation.role))
    restore(enrolment)
    enrolment.used_code = invitation.token
    enrolment.save(update_fields=["used_code"])
