import click

from mockterm.startup import load_django, require_site


@click.command("reset-password")
@click.argument("email")
def reset_password(email: str) -> None:
    """Print a link at which someone chooses a new password, for a site without mail."""
    load_django()
    require_site()
    from courses.models import User
    from mockterm.accounts.links import password_link

    user = User.objects.filter(email=email.strip().lower(), is_sample=False).first()
    if user is None:
        raise click.ClickException(f"No account has the address {email}.")
    click.echo(f"Give this link to {user.name}. It works once, within three days:\n{password_link(user)}")
