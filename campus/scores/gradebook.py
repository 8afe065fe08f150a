"""The two requests that we make of a platform's gradebook. Each raises `PlatformError`."""

import msgspec

from campus.models import Delivery, Platform
from campus.platforms.addresses import extended
from campus.platforms.services import call
from campus.vocabulary import CANVAS, READ_SCORES, SEND_SCORES


class Cell(msgspec.Struct, rename="camel"):
    user_id: str
    result_score: float | None = None
    result_maximum: float | None = None


def post_score(platform: Platform, delivery: Delivery, timestamp: str, *, is_first: bool) -> None:
    """Always as fully graded: both Moodle and Canvas erase a grade for a score that is pending."""
    handed_in = delivery.handed_in_at.isoformat(timespec="milliseconds")
    score = {
        "userId": delivery.member.subject,
        "scoreGiven": float(delivery.earned),
        "scoreMaximum": float(delivery.points),
        "activityProgress": "Completed",
        "gradingProgress": "FullyGraded",
        "timestamp": timestamp,
        f"{CANVAS}submission": {
            "new_submission": delivery.sent_at is None,
            "submitted_at": handed_in,  # else marks that are released after the due date count as late
            "prioritize_non_tool_grade": is_first and not delivery.is_approved,  # it keeps even our own
        },
    }
    headers = {"Content-Type": "application/vnd.ims.lis.v1.score+json"}
    call(platform, SEND_SCORES, "POST", extended(delivery.column.url, "scores"), json=score, headers=headers)


def share_held(platform: Platform, delivery: Delivery) -> float | None:
    """What the cell holds now, out of 1."""
    url = extended(delivery.column.url, "results", user_id=delivery.member.subject)
    headers = {"Accept": "application/vnd.ims.lis.v2.resultcontainer+json"}
    for cell in call(platform, READ_SCORES, "GET", url, headers=headers).read_as(list[Cell]):
        if cell.user_id == delivery.member.subject and cell.result_score is not None and cell.result_maximum:
            return cell.result_score / cell.result_maximum
    return None
