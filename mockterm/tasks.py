from celery import shared_task
from django.core.management import call_command

from campus.launches.handshake import forget_old_launches
from campus.tasks import send_owed_scores
from courses.uploads import forget_old_uploads
from exams.sitting.attempts import close_expired_attempts, resend_overdue_attempts
from mockterm.next_term.deletion import claim_stalled_deletions, delete_batch
from mockterm.status.heartbeats import forget_old_heartbeats
from practice.drills.checks import resend_overdue_checks
from questions.tasks import resume_stalled_pools
from review.regrades.actions import resume_stalled_regrades


@shared_task(name="mockterm.tasks.sweep")
def sweep() -> None:
    """Picks up whatever a shut browser, a lost message or a dead worker left undone."""
    close_expired_attempts()
    resend_overdue_attempts()
    resend_overdue_checks()
    resume_stalled_regrades()
    resume_stalled_pools()
    send_owed_scores()
    for course_id in claim_stalled_deletions():
        delete_course.delay_on_commit(course_id)


@shared_task(name="mockterm.tasks.delete_course")
def delete_course(course_id: int) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn."""
    if delete_batch(course_id):
        delete_course.delay_on_commit(course_id)


@shared_task(name="mockterm.tasks.ping")
def ping() -> None:
    """Gives an idle bulk worker a task, which is how a worker shows that it is alive."""


@shared_task(name="mockterm.tasks.tidy")
def tidy() -> None:
    call_command("clearsessions")
    forget_old_heartbeats()
    forget_old_launches()
    forget_old_uploads()
