import click
from django.conf import settings

from mockterm.startup import load_django, require_site


@click.command("reset-password")
@click.argument("account")
@click.option("--email", help="The address to sign in with, for an account that has none.")
def reset_password(account: str, email: str | None) -> None:
    """Print a link at which someone chooses a new password. ACCOUNT is its address or number."""
    load_django()
    require_site()
    from mockterm.accounts.links import password_link
    from mockterm.accounts.lookup import named_account, save_account

    if not settings.PASSWORDS:
        raise click.ClickException("This site has turned passwords off. Use `mockterm link-account`.")
    user = named_account(account)
    if user.email and email:
        raise click.ClickException(f"{user.name} signs in as {user.email} already. Leave out --email.")
    if email:
        user.email = email.strip().lower()
        save_account(user)
    if not user.email:
        raise click.ClickException(f"{user.name} has no address to sign in with. Give one with --email.")
    click.echo(f"Give this link to {user.name}. It works once, within three days:\n{password_link(user)}")
