import click

from mockterm.startup import load_django, require_site


@click.command("delete-account")
@click.argument("account")
@click.confirmation_option(prompt="Delete this account and all its work, for good?")
def delete_account(account: str) -> None:
    """Delete an account, with its attempts, answers and marks. ACCOUNT is its address or number."""
    load_django()
    require_site()
    from mockterm.accounts import deletion
    from mockterm.accounts.lookup import named_account

    try:
        deletion.delete_account(named_account(account))
    except deletion.CannotDelete as reason:
        raise click.ClickException(str(reason)) from None
    click.echo(f"Deleted {account}.")
