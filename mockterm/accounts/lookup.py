"""For the operator's commands, which name an account by its address or by its number."""

import click
from django.core.exceptions import ValidationError

from courses.models import User


def find_account(name: str) -> User | None:
    """Never one of the demo's."""
    name, accounts = name.strip().lower(), User.objects.filter(is_sample=False)
    if name.isdecimal():
        return accounts.filter(pk=int(name)).first()
    return accounts.filter(email=name).first()


def named_account(name: str) -> User:
    if user := find_account(name):
        return user
    raise click.ClickException(f"No account has the address or number {name}.")


def save_account(user: User) -> None:
    try:
        user.full_clean()
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from None
    user.save()
