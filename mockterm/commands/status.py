import click

from mockterm.startup import load_django, require_site


@click.command()
@click.argument("services", nargs=-1, type=click.Choice(["marks", "bulk", "scheduler"]))
def status(services: tuple[str, ...]) -> None:
    """Show the workers and the backlog. Exit with 1 if any, or any that is named, is silent."""
    load_django()
    require_site()
    from mockterm.status.backlog import backlog
    from mockterm.status.heartbeats import service_states

    states = [state for state in service_states() if not services or state.service in services]
    for state in states:
        click.echo(f"{state.service.label}: {'running' if state.is_running else 'silent'}")
    work = backlog()
    click.echo(f"Waiting for marks: {work.waiting}, the oldest for {work.longest_wait}")
    click.echo(f"Could not be graded: {work.failed}")
    for each in work.bulk:
        wait = f", the oldest for {each.longest_wait}" if each.oldest else ""
        click.echo(f"{each.label}: {each.count}{wait}")
    if not all(state.is_running for state in states):
        raise SystemExit(1)
