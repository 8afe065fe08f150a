from review.progress.models import ClassProgress
from review.progress.refresh import refresh_batch, request_refresh


def refresh_progress(course):
    """Does the worker's part, however fresh the figures are."""
    ClassProgress.objects.filter(course=course).update(made_at=None, touched_at=None)
    after = request_refresh(course).done_up_to
    while after is not None:
        after = refresh_batch(course.pk, after)
    return ClassProgress.objects.get(course=course)
