"""`mockterm lti`: connects learning systems such as Moodle and Canvas. See docs/platforms.md."""

from typing import TYPE_CHECKING

import click

from mockterm.startup import load_django, migrate

if TYPE_CHECKING:
    from campus.models import Platform


def _short(_context: click.Context, _parameter: click.Parameter, value: str) -> str:
    if len(value) > 100:
        raise click.BadParameter("It is longer than 100 characters.")
    return value.strip()


@click.group()
def lti() -> None:
    """Connect Moodle, Canvas or another learning system, by LTI 1.3."""


@lti.command()
@click.option("--name", default="", callback=_short, help="What people call it. By default, its product.")
def link(name: str) -> None:
    """Print a link with which one platform can connect itself, within a week."""
    _start()
    from campus.platforms.registration import new_registration_link

    click.echo(
        f"Give this to the platform's administrator, for dynamic registration:\n{new_registration_link(name)}"
    )


@lti.command()
@click.option("--name", required=True, callback=_short, help="What people call it, such as Moodle.")
@click.option("--issuer", required=True, help="Moodle calls it the platform ID.")
@click.option("--client-id", required=True, callback=_short)
@click.option("--deployment", "deployments", multiple=True, help="Its id. May be repeated.")
@click.option("--auth-url", required=True, help="Where it takes authentication requests.")
@click.option("--token-url", required=True, help="Where it gives access tokens.")
@click.option("--keys-url", required=True, help="Where it publishes its keys.")
@click.option("--home-url", help="Where people open it. By default, the issuer.")
def add(issuer: str, home_url: str | None, deployments: tuple[str, ...], **details: str) -> None:
    """Connect a platform by hand, or change the one with this issuer and client id."""
    _start()
    from campus.platforms.addresses import BadAddress
    from campus.platforms.client import PlatformError
    from campus.platforms.registration import CannotConnect, connect

    try:
        platform = connect(issuer=issuer, deployments=deployments, home_url=home_url or issuer, **details)
    except (BadAddress, CannotConnect) as error:
        raise click.ClickException(str(error)) from None
    except PlatformError as error:
        raise click.ClickException(f"Its keys could not be fetched. {error}") from None
    _describe(platform)


@lti.command("list")
def list_platforms() -> None:
    """Print this site's addresses, which a platform needs, and each platform that is connected."""
    _start()
    from campus.models import Platform
    from campus.platforms.addresses import own_addresses

    own = own_addresses()
    click.echo(
        f"Login:  {own.login}\nLaunch: {own.launch} (also for redirects and deep linking)\nKeys:   {own.keys}"
    )
    for platform in Platform.objects.order_by("pk"):
        click.echo()
        _describe(platform)


@lti.command()
@click.argument("platform", type=click.IntRange(1, 2**31))
@click.argument("deployment")
def allow(platform: int, deployment: str) -> None:
    """Let another DEPLOYMENT of a PLATFORM launch. `list` gives the platform's number."""
    found = _platform(platform)
    from campus.platforms import registration

    registration.allow(found, [deployment.strip()])
    _describe(found)


@lti.command()
@click.argument("platform", type=click.IntRange(1, 2**31))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(platform: int, yes: bool) -> None:
    """Disconnect a PLATFORM. Courses, accounts and work all stay."""
    found = _platform(platform)
    _describe(found)
    if not yes:
        click.confirm(
            "Its people cannot sign in until it is connected and linked again. Remove it?", abort=True
        )
    found.delete()
    click.echo(f"{found} is no longer connected.")


@lti.command()
@click.argument("account")
def unlink(account: str) -> None:
    """Let no platform open an ACCOUNT, which is named by its address or number, and sign it out."""
    _start()
    from campus.launches import identities
    from mockterm.accounts.lookup import named_account

    user = named_account(account)
    identities.unlink(user)
    click.echo(f"No platform opens the account of {user.name} now.")


@lti.command("rotate-key")
def rotate_key() -> None:
    """Sign with a new key from now on. Platforms fetch it by themselves."""
    _start()
    from campus.platforms import signing_keys

    signing_keys.rotate_key()
    click.echo(
        f"A new key is in use. The old one is withdrawn in {signing_keys.OVERLAP.seconds // 60} minutes."
    )


def _start() -> None:
    load_django()
    migrate()


def _platform(number: int) -> "Platform":
    _start()
    from campus.models import Platform

    found = Platform.objects.filter(pk=number).first()
    if found is None:
        raise click.ClickException(f"There is no platform {number}. `mockterm lti list` shows them.")
    return found


def _describe(platform: "Platform") -> None:
    click.echo(f"Platform {platform.pk}: {platform}")
    click.echo(f"  Issuer:      {platform.issuer}\n  Client id:   {platform.client_id}")
    click.echo(f"  Deployments: {', '.join(platform.deployments) or 'none yet: see `mockterm lti allow`'}")
    click.echo(f"  Courses:     {platform.links.count()}")
    for problem in filter(None, [platform.problem, platform.move_advice]):
        click.echo(f"  {problem}")
