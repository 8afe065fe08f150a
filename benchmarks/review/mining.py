"""Whether a slip planted in a class is found, and whether one is found in a class that has none."""

from itertools import product

import click

from tests.support.mining_trials import (
    AT_RANDOM,
    NOISES,
    PLANTED,
    SLIPS,
    STUDENTS,
    is_the_slip,
    mined_from_a_class,
    variants_of,
)

TARGET_FOUND = 0.95
TARGET_FALSE = 0.01


def measure_mining(seeds: int, pool: int) -> list[tuple[str, bool]]:
    lines = [
        f"\nClasses of {STUDENTS}: {PLANTED} make a slip and {AT_RANDOM} are wrong at random, "
        f"or {PLANTED + AT_RANDOM} are wrong at random.",
        f"{'question and part':<37} {'slip':<30} {'found':>7} {'false findings':>15}",
    ]
    trials = list(product(NOISES, range(seeds)))
    all_found = all_false = 0
    for slip in SLIPS:
        click.echo(f"Mining {slip.formula}", err=True)
        variants = variants_of(slip.question, pool)
        found = false = 0
        for noise, seed in trials:
            right = [
                is_the_slip(each, slip, variants) for each in mined_from_a_class(slip, variants, noise, seed)
            ]
            found += any(right)
            false += (not all(right)) + bool(mined_from_a_class(slip, variants, noise, seed, planted=0))
        where = f"{slip.question} {slip.part}"
        lines.append(
            f"{where:<37} {slip.formula:<30} {found:>3}/{len(trials):<3} {false:>11}/{2 * len(trials)}"
        )
        all_found, all_false = all_found + found, all_false + false

    planted = len(SLIPS) * len(trials)
    return [
        *((line, True) for line in lines),
        (
            f"Found in {all_found} of {planted} classes (target {TARGET_FOUND:.0%}).",
            all_found >= TARGET_FOUND * planted,
        ),
        (
            f"Something else was found in {all_false} of {2 * planted} (target {TARGET_FALSE:.0%} or less).",
            all_false <= TARGET_FALSE * 2 * planted,
        ),
    ]
