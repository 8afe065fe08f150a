"""Runs the fault drill on the production set-up and on the embedded one."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import click

from benchmarks.faults.drill import drill


@click.command()
@click.option("--short", is_flag=True, help="For CI: brief faults in a row, on both sites at once.")
@click.option("--only", type=click.Choice(["production", "embedded"]))
@click.option("--nuisance", metavar="NAME", help="Only the nuisances with this in their name, as in 'one'.")
@click.option("--scores", is_flag=True, help="Only the scores that go to a failing platform.")
def main(short: bool, only: str | None, nuisance: str | None, scores: bool) -> None:
    sites = [only] if only else ["production", "embedded"]
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2 if short else 1, spawn, max_tasks_per_child=1) as pool:
        results = list(pool.map(partial(drill, short=short, nuisance=nuisance, scores=scores), sites))
    missed = False
    for site, figures in zip(sites, results, strict=True):
        print(f"\n{site.title()}")
        for name, value, most in figures:
            target = "" if most is None else f" (at most {most:,.0f}){'  MISSED' * (value > most)}"
            print(f"  {name}: {round(value, 1):,}{target}")
            missed |= most is not None and value > most
    sys.exit(missed)


if __name__ == "__main__":
    main()
