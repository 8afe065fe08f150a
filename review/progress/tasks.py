from celery import shared_task

from courses.models import Course
from review.progress.refresh import recently_active_courses, refresh_batch, request_refresh


@shared_task(name="review.progress.tasks.refresh")
def refresh(course_id: int, after: int) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn."""
    if last := refresh_batch(course_id, after):
        refresh.delay_on_commit(course_id, last)


@shared_task(name="review.progress.tasks.refresh_recent")
def refresh_recent() -> None:
    """So that the figures are nearly up to date before anyone looks."""
    for course in recently_active_courses():
        refresh_if_due(course)


def refresh_if_due(course: Course) -> None:
    if progress := request_refresh(course):
        refresh.delay_on_commit(course.pk, progress.done_up_to)
