import click
from django.conf import settings

from mockterm.startup import load_django, migrate


@click.command("add-instructor")
@click.argument("account")
@click.option("--name", help="By default, the first part of the address.")
@click.option("--existing", is_flag=True, help="Promote an account that you know to be this person's.")
def add_instructor(account: str, name: str | None, existing: bool) -> None:
    """Make an account that can create courses, and print a link at which its owner takes it.

    ACCOUNT is an email address, or the number of an account that is there already.
    """
    load_django()
    migrate()
    from courses.models import User
    from mockterm.accounts.links import password_link, sso_link
    from mockterm.accounts.lookup import find_account, named_account, save_account
    from mockterm.accounts.sso.identities import identity_of

    account = account.strip().lower()
    user = named_account(account) if account.isdecimal() else find_account(account)
    if user and not existing:
        raise click.ClickException(
            f"{account} has an account already, in the name of {user.name}. Anyone can sign up with any "
            "name or address, so make sure that it is theirs, and then add --existing."
        )
    if user is None:
        if not account:
            raise click.ClickException("Enter a valid email address.")
        user = User(email=account, name=name or account.partition("@")[0])
        user.set_unusable_password()
    user.may_create_courses = True
    user.is_operator |= not User.objects.filter(is_operator=True, is_sample=False).exists()
    save_account(user)
    click.echo(f"{user.name} can now create courses.")
    if not user.email or identity_of(user) or (settings.PASSWORDS and user.has_usable_password()):
        return  # they have a way in
    if settings.SSO:
        click.echo(f"They sign in with {settings.SSO.name} here, within three days:\n{sso_link(user)}")
    else:
        click.echo(f"They choose a password here, within three days:\n{password_link(user)}")
