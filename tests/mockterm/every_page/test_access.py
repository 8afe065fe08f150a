from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.support.audiences import ANYONE, AUDIENCES
from tests.support.database import rows_changed


def gets_in(client, address):
    """Whether a GET or a POST reaches the view. Neither may crash it, and both are undone afterwards."""
    responses = []
    for send in (client.get, client.post):
        with transaction.atomic():
            cookies = client.cookies.copy()
            responses.append(send(address))
            client.cookies = type(client.cookies)(cookies)
            transaction.set_rollback(True)
    sign_in = f"{reverse('account_login')}?next="
    return any(
        each.status_code not in (403, 404, 405) and not each.get("Location", "").startswith(sign_in)
        for each in responses
    )


def test_each_url_admits_its_audience_and_nobody_else(
    site, student, ta, instructor, outsider, member, client_of
):
    assert site.parameters.keys() == AUDIENCES.keys(), (
        "Say in tests/support/audiences.py who may open each URL"
    )
    people = {"student": student, "classmate": member("classmate"), "ta": ta, "instructor": instructor}
    clients = {role: client_of(each) for role, each in (people | {"outsider": outsider}).items()}
    clients["stranger"] = Client()
    admitted = {
        name: {role for role in ANYONE if gets_in(clients[role], site.address(name))} for name in AUDIENCES
    }
    assert {name: roles for name, roles in admitted.items() if roles != set(AUDIENCES[name])} == {}


def test_another_courses_instructor_reaches_nothing_of_ours_through_their_own_course(
    site, outsider, client_of
):
    client, reached = client_of(outsider), []
    for name, parameters in site.parameters.items():
        if "course_id" in parameters and any(
            each.endswith("_id") for each in set(parameters) - {"course_id"}
        ):
            address = site.address(name, course_id=outsider.course_id)
            with rows_changed() as changed:
                statuses = client.get(address).status_code, client.post(address).status_code
            if 200 in statuses or sum(changed):
                reached.append(name)
    assert reached == []
