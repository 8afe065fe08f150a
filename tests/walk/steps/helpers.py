"""What steps of more than one sort need."""


def some_open_attempt(world):
    return world.pick(attempt for attempt in world.attempts if attempt.is_open)


def some_ticks(world):
    return [line for line in (0, 1) if world.random.random() < 0.6]


def check_staff_marks_stand(before, after):
    for place, mark in before.items():
        assert after[place].adjustment == mark.adjustment
        assert after[place].judgement == mark.judgement or not mark.is_marked_at_desk
