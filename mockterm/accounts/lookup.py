"""How the operator's commands name an account: by its address, or by its number if it has none."""

import click

from courses.models import User


def find_account(name: str) -> User | None:
    name = name.strip().lower()
    if name.isdecimal():
        return User.objects.filter(pk=int(name)).first()
    return User.objects.filter(email=name).first()


def named_account(name: str) -> User:
    if user := find_account(name):
        return user
    raise click.ClickException(f"No account has the address or number {name}.")
