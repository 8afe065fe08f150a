"""The names that LTI 1.3 gives to claims, scopes and roles."""

from collections.abc import Collection

from courses.models import Role

VERSION = "1.3.0"

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADEBOOK = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
CANVAS = "https://canvas.instructure.com/lti/"

SEND_SCORES = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
READ_SCORES = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
READ_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
ADMINISTRATOR = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
ASSISTANTS = ("TeachingAssistant", "Instructor#TeachingAssistant", "Instructor#Grader")


def role_among(roles: Collection[str]) -> Role | None:
    """Someone's role in the course. One in the institution, such as teaching any course, is not that."""
    short = {role.removeprefix(f"{MEMBERSHIP}#").removeprefix(f"{MEMBERSHIP}/") for role in roles}
    if any(role.startswith(ASSISTANTS) for role in short):  # first, since Canvas calls them instructors too
        return Role.TA
    if "Instructor" in short:
        return Role.INSTRUCTOR
    if "Learner" in short:
        return Role.STUDENT
    return None
