"""A seeded random walk through everything that touches a score or a deadline, mixed in any order.
Each step goes through the site's own pages. Only the workers and the clock are run directly.

`WALKS=100 pytest tests/walk` takes more. A failure prints the steps that led to it.
"""

import os
import random

import pytest

from tests.walk.steps import exams, markers, regrades, students
from tests.walk.world import NothingToDo, World

WALKS = int(os.environ.get("WALKS", 2))
LENGTH = 90
STEPS = students.STEPS | markers.STEPS | exams.STEPS | regrades.STEPS


@pytest.mark.parametrize("seed", range(WALKS))
def test_no_action_undoes_another_and_every_view_agrees(seed, course, member):
    random.seed(seed)  # which deals the variants
    world, taken = World(course, member, seed), 0
    while taken < LENGTH:
        [step] = world.random.choices(list(STEPS), list(STEPS.values()))
        try:
            changed = world.take(step)
        except NothingToDo:
            continue
        taken += 1
        print(taken, step.__name__, sorted((str(place.attempt)[:4], place.part) for place in changed))
        touched = [each for each in world.attempts if each.pk in {place.attempt for place in changed}]
        if touched and world.random.random() < 0.4:
            world.check_pages(world.pick(touched))
    for attempt in world.attempts:
        world.check_pages(attempt)
