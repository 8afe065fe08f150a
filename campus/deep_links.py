"""Tells a platform what an instructor has chosen to place in their course there."""

import secrets
from collections.abc import Sequence
from typing import Any

from campus.launches.activities import parameters_for
from campus.launches.message import Message
from campus.models import Platform
from campus.platforms.addresses import own_addresses
from campus.platforms.signing_keys import signed
from campus.vocabulary import CORE, DEEP_LINKING, VERSION
from exams.definition.terms import terms_of
from exams.models import Exam

MOST_POINTS_IN_MOODLE = 100  # by default. A score is sent with its own maximum, and is scaled there.

Item = dict[str, Any]


def home_item() -> Item:
    return _item("Practice", "Drills, reviews and practice exams, with your progress by topic.")


def exam_item(platform_family: str | None, exam: Exam) -> Item:
    """It gets no last day there, since students come back for their marks, and some have extra time."""
    spec, terms = exam.spec, terms_of(exam)
    points = min(spec.points, MOST_POINTS_IN_MOODLE) if platform_family == "moodle" else spec.points
    item = _item(spec.title, spec.description)
    item["custom"] = parameters_for(exam)
    item["lineItem"] = {"scoreMaximum": points, "label": spec.title, "resourceId": exam.slug}
    if terms.opens:
        item["available"] = {"startDateTime": terms.opens.isoformat()}
    if terms.closes:
        item["submission"] = {"endDateTime": terms.closes.isoformat()}
    return item


def _item(title: str, text: str) -> Item:
    return {
        "type": "ltiResourceLink",
        "title": title,
        "text": text,
        "url": own_addresses().launch,
        "window": {"targetName": "_blank"},
    }


def response_token(platform: Platform, message: Message, items: Sequence[Item]) -> str:
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "nonce": secrets.token_hex(16),
        f"{CORE}message_type": "LtiDeepLinkingResponse",
        f"{CORE}version": VERSION,
        f"{CORE}deployment_id": message.deployment,
        f"{DEEP_LINKING}content_items": items,
    }
    if message.deep_linking and message.deep_linking.data is not None:
        claims[f"{DEEP_LINKING}data"] = message.deep_linking.data
    return signed(claims)
