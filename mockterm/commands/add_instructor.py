import click
from django.core.exceptions import ValidationError

from mockterm.startup import load_django, migrate


@click.command("add-instructor")
@click.argument("email")
@click.option("--name", help="By default, the first part of the address.")
@click.option("--existing", is_flag=True, help="Promote an account that you know to be this person's.")
def add_instructor(email: str, name: str | None, existing: bool) -> None:
    """Make an account that can create courses, and print a link at which to choose its password."""
    load_django()
    migrate()
    from courses.models import User
    from mockterm.accounts.links import password_link

    email = email.strip().lower()
    user = User.objects.filter(email=email).first()
    if user and not existing:
        raise click.ClickException(
            f"{email} has an account already, in the name of {user.name}. Anyone can sign up with any "
            "address, so make sure that it is theirs, and then add --existing."
        )
    if user is None:
        user = User(email=email, name=name or email.partition("@")[0])
        user.set_unusable_password()
    user.may_create_courses = True
    user.is_operator |= not User.objects.filter(is_operator=True, is_sample=False).exists()
    try:
        user.full_clean()
    except ValidationError as error:
        raise click.ClickException(" ".join(error.messages)) from None
    user.save()
    click.echo(f"{user.name} can now create courses.")
    if not user.has_usable_password():
        click.echo(f"They choose a password here, within three days:\n{password_link(user)}")
