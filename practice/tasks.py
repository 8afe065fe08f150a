from celery import shared_task

from practice.drills.marking import mark_check
from practice.drills.turns import first_in_line


@shared_task(name="practice.tasks.mark", soft_time_limit=20, time_limit=28)
def mark(check_id: int) -> None:
    """A check that is not first in its student's line is sent again by the one before it."""
    if first_in_line(check_id) != check_id:
        return
    mark_check(check_id)
    following = first_in_line(check_id)
    if following and following != check_id:
        mark.delay_on_commit(following)
