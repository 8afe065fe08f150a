"""Results for a large class: how fast its pages, a regrade and an export are, and how sure the mining is."""

import sys

import click

from benchmarks.site import scratch_site


@click.command()
@click.option("--students", type=click.IntRange(60), default=1000, show_default=True)
@click.option("--attempts", type=click.IntRange(1), default=5, show_default=True, help="Of each student.")
@click.option("--drills", type=click.IntRange(0), default=200, show_default=True, help="Of each student.")
@click.option(
    "--tenfold", is_flag=True, help="Ten times the students. Times are shown, and held to no target."
)
@click.option("--variants", type=click.IntRange(20), default=200, show_default=True, help="Of each question.")
@click.option(
    "--seeds", type=click.IntRange(0), default=6, show_default=True, help="For each slip and noise."
)
def main(students: int, attempts: int, drills: int, tenfold: bool, variants: int, seeds: int) -> None:
    with scratch_site():
        from benchmarks.review.mining import measure_mining
        from benchmarks.review.speed import measure_speed

        figures = measure_speed(
            students * (10 if tenfold else 1), attempts, drills, variants, is_held=not tenfold
        )
        figures += measure_mining(seeds, variants) if seeds else []
    click.echo()
    for line, is_met in figures:
        click.echo(line if is_met else f"{line}   MISSED")
    sys.exit(0 if all(is_met for _, is_met in figures) else 1)


if __name__ == "__main__":
    main()
