"""An identity is a row of allauth's `SocialAccount`, whose `provider` is the issuer and `uid` the subject."""

from contextlib import suppress

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from courses.models import User
from mockterm.accounts.sso.claims import Failure, Visitor
from mockterm.accounts.sso.configuration import current_sso


class LinkTokens(PasswordResetTokenGenerator):
    """For the operator's links. Each dies when its account next signs in, as linking makes it do."""

    key_salt = __name__


def identity_of(user: User) -> SocialAccount | None:
    """At today's issuer. One at an earlier issuer opens nothing."""
    return _held_by(user).first() if settings.SSO else None


def owner_of(visitor: Visitor) -> User | None:
    identity = _rows_of(visitor).select_related("user").first()
    return identity.user if identity else None


def refresh_details(visitor: Visitor) -> None:
    _rows_of(visitor).update(extra_data=_details(visitor))


@transaction.atomic
def create_account(visitor: Visitor, name: str) -> User:
    """It has their address only if no other account has, so nobody can keep them out by taking it."""
    user = User.objects.create_user(None, name=name)
    _attach(visitor, user)
    with suppress(IntegrityError), transaction.atomic():
        User.objects.filter(pk=user.pk).update(email=visitor.email or None)
    user.refresh_from_db()
    return user


@transaction.atomic
def link(visitor: Visitor, user: User, *, replace: bool) -> None:
    """The caller has proof that both are one person's. With `replace`, the account's earlier link goes."""
    owner = owner_of(visitor)
    if owner == user:
        return
    both = [each.pk for each in (user, owner) if each]
    list(User.objects.filter(pk__in=both).order_by("pk").select_for_update())
    if identity_of(user) and not replace:
        raise Failure("That account is linked to another sign-in already. The site's operator can change it.")
    if owner and not _is_empty(owner):
        raise Failure(
            f"This sign-in has an account here already, number {owner.pk}, and two accounts cannot be "
            "merged. Sign in to that one and unlink or delete it first."
        )
    if owner:
        owner.delete()
    unlink(user)
    _attach(visitor, user)


def unlink(user: User) -> None:
    _held_by(user).delete()


def stamp(user: User) -> str:
    """Names an account until it next signs in."""
    return f"{user.pk} {user.last_login}"


def account_with(account_stamp: str) -> User:
    user = User.objects.filter(pk=account_stamp.partition(" ")[0]).first()
    if user is None or stamp(user) != account_stamp:
        raise Failure("That account has been used or deleted in the meantime.")
    return user


def _attach(visitor: Visitor, user: User) -> None:
    try:
        with transaction.atomic():
            SocialAccount.objects.create(
                user=user, provider=visitor.issuer, uid=visitor.subject, extra_data=_details(visitor)
            )
    except IntegrityError:
        raise Failure("This sign-in has just been given an account. Sign in again to open it.") from None


def _is_empty(user: User) -> bool:
    """Made by mistake: it is in no course, has no rights, and opens in no other way."""
    has_rights = user.may_create_courses or user.is_operator
    has_other_key = user.has_usable_password() or SocialAccount.objects.filter(user=user).count() > 1
    has_other_key |= user.campus_identities.exists()
    return user.is_active and not (user.enrolments.exists() or has_rights or has_other_key)


def _held_by(user: User) -> QuerySet[SocialAccount]:
    rows: QuerySet[SocialAccount] = SocialAccount.objects.filter(provider=current_sso().issuer, user=user)
    return rows


def _rows_of(visitor: Visitor) -> QuerySet[SocialAccount]:
    rows: QuerySet[SocialAccount] = SocialAccount.objects.filter(provider=visitor.issuer, uid=visitor.subject)
    return rows


def _details(visitor: Visitor) -> dict[str, str]:
    return {"name": visitor.name, "email": visitor.email}
