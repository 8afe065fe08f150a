import click

from mockterm.startup import load_django, require_site


@click.command("delete-account")
@click.argument("email")
@click.confirmation_option(prompt="Delete this account and all its work, for good?")
def delete_account(email: str) -> None:
    """Delete an account, with its attempts, answers and marks."""
    load_django()
    require_site()
    from courses.models import User
    from mockterm.accounts import deletion

    try:
        deletion.delete_account(User.objects.get(email=email.strip().lower()))
    except User.DoesNotExist:
        raise click.ClickException(f"No account has the address {email}.") from None
    except deletion.CannotDelete as reason:
        raise click.ClickException(str(reason)) from None
    click.echo(f"Deleted {email}.")
