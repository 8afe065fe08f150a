import click
from django.conf import settings

from mockterm.startup import load_django, require_site


@click.command("link-account")
@click.argument("account")
def link_account(account: str) -> None:
    """Print a link at which someone ties an account to single sign-on. ACCOUNT is its address or number."""
    load_django()
    require_site()
    from mockterm.accounts.links import sso_link
    from mockterm.accounts.lookup import named_account

    if not settings.SSO:
        raise click.ClickException("This site has no single sign-on. Set MOCKTERM_SSO_ISSUER as `serve` has.")
    user = named_account(account)
    click.echo(
        f"Give this link to {user.name} alone: whoever signs in through it gets the account. "
        f"It works once, within three days:\n{sso_link(user)}"
    )
