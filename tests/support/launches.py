"""Clicks on a stand-in platform, with claims in the shape that Moodle 4.5 sends."""

import time
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup
from django.conf import settings
from django.test import Client
from django.urls import reverse

from campus.launches.activities import parameters_for
from campus.models import EarlierWork, Platform, ScoreChange
from tests.support.stand_in_lms import SCOPES

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}#Instructor"
CANVAS_TA = [INSTRUCTOR, f"{MEMBERSHIP}/Instructor#TeachingAssistant"]


def claims_of(lms, login, *, roles=(LEARNER,), exam=None, context="2", column="1", student_id="", **changes):
    """A person's subject is their login backwards. A change to None leaves the claim out."""
    now = int(time.time())
    claims = {
        "iss": lms.issuer,
        "aud": lms.client_id,
        "iat": now,
        "exp": now + 60,
        "sub": login[::-1],
        "name": f"{login.title()} Example",
        "email": f"{login}@example.edu",
        f"{CORE}version": "1.3.0",
        f"{CORE}message_type": "LtiResourceLinkRequest",
        f"{CORE}deployment_id": "1",
        f"{CORE}roles": list(roles),
        f"{CORE}lis": {"person_sourcedid": student_id},
        f"{CORE}context": {"id": context, "title": "ML 101"},
        f"{CORE}resource_link": {"id": column, "title": "Mock midterm"},
        f"{CORE}custom": {"login": login, **(parameters_for(exam) if exam else {})},
        f"{CORE}tool_platform": {"product_family_code": lms.product},
        f"{CORE}launch_presentation": {"document_target": "window", "return_url": f"{lms.url}/return"},
        ROSTER: {"context_memberships_url": f"{lms.url}/memberships"},
        "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {
            "scope": [SCOPES["scores"], SCOPES["results"]],
            "lineitem": lms.column_url(column),
        },
    }
    return {name: value for name, value in (claims | changes).items() if value is not None}


def deep_linking(lms):
    """Changes that make a launch a request to choose content."""
    return {
        f"{CORE}message_type": "LtiDeepLinkingRequest",
        f"{CORE}resource_link": None,
        f"{DEEP_LINKING}deep_linking_settings": {
            "deep_link_return_url": f"{lms.url}/chosen?course=2",
            "accept_multiple": True,
            "data": "opaque",
        },
    }


def listed(login, role="Learner", **details):
    """As Moodle's roster has someone."""
    usual = {"name": f"{login.title()} Example", "email": f"{login}@example.edu", "ext_user_username": login}
    return {"user_id": login[::-1], "roles": [role], "status": "Active", **usual, **details}


def log_in(lms, client):
    """What the tool asks of the platform."""
    form = {"iss": lms.issuer, "client_id": lms.client_id, "login_hint": "5", "lti_message_hint": '{"a": 1}'}
    return dict(parse_qsl(urlsplit(client.post(reverse("campus:login"), form).url).query))


def launch(lms, login, client=None, *, is_framed=False, **changes):
    """Follows a click as far as it leads. The response has the browser as its `client`."""
    client = client or Client()
    asked = log_in(lms, Client() if is_framed else client)  # a frame loses its cookies
    token = lms.sign(claims_of(lms, login, **{"nonce": asked["nonce"], **changes}))
    form = {"id_token": token, "state": asked["state"]}
    headers = {"Sec-Fetch-Dest": "iframe" if is_framed else "document"}
    return client.post(reverse("campus:launch"), form, headers=headers, follow=True)


def press(response, label, client=None, **fields):
    """Sends the form that has this button."""
    page = BeautifulSoup(response.text, "html.parser")
    [button] = [each for each in page.select("main button") if each.text.strip() == label]
    form = button.find_parent("form")
    data = {each["name"]: each["value"] for each in form.select("input[type=hidden]")}
    if button.get("name"):
        data[button["name"]] = button.get("value", "")
    address = form.get("action") or response.request["PATH_INFO"]
    headers = {"Origin": settings.SITE_URL}
    return (client or response.client).post(address, data | fields, headers=headers, follow=True)


def link_to_a_campus(attempt):
    """A row in each table, for a platform that is never asked anything. Returns a refused delivery."""
    student = attempt.enrolment
    platform = Platform.objects.create(name="Moodle", issuer="campus", site_url=settings.SITE_URL)
    student.user.campus_identities.create(issuer="campus", subject="5")
    link = platform.links.create(course=student.course, title="ML 101", roster_url="no address")
    member = link.members.create(subject="5", enrolment=student, role=student.role)
    EarlierWork.objects.create(exam=attempt.exam, digest="0" * 64)
    ScoreChange.objects.create(member=member)
    return link.columns.create(exam=attempt.exam, title="Mock midterm").deliveries.create(
        member=member, earned=1, points=3, handed_in_at=attempt.started_at, state="refused", problem="No."
    )


def path_of(response):
    return response.request["PATH_INFO"]


def user_of(response):
    return response.client.get(reverse("account")).wsgi_request.user


def words_of(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").main.text.split())


def arrive_as_new(lms, login, **changes):
    """If they are asked, they have no other account."""
    response = launch(lms, login, **changes)
    return press(response, "Continue") if "first visit" in response.text else response


def arrive_as_staff(lms, login, roles=(INSTRUCTOR,), **changes):
    return arrive_as_new(lms, login, roles=roles, **changes)


def place_of(response):
    return user_of(response).enrolments.get()
