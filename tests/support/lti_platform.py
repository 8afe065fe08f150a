"""A learning system whose LTI is another party's: `lti1p3platform`, in a Flask app on loopback.

The library builds and signs every message, and checks the tool's signatures, tokens and scopes. This file
holds one course's data and draws its page. The library has no dynamic registration.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread

from flask import Flask, jsonify, redirect, render_template_string, request
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService
from werkzeug.serving import make_server

CLIENT_ID, DEPLOYMENT_ID = "mockterm-client", "whole-campus"
COURSE = Context(id="ml-101", label="ML101", title="Machine Learning")
ROLES = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
CHOOSER = "chooser"  # the message hint of a deep-linking launch. Any other is an activity's number.

COURSE_PAGE = """<!doctype html><title>Campus</title><meta name="viewport" content="width=device-width">
<a href="/start/{{ person }}/{{ chooser }}" target="tool">Add an activity</a>
{% for activity in activities %}
  <p><a href="/start/{{ person }}/{{ loop.index0 }}" target="tool">{{ activity.title }} in a frame</a>
  <a href="/start/{{ person }}/{{ loop.index0 }}" target="_blank">{{ activity.title }} in a window</a>
{% endfor %}
<iframe name="tool" title="Tool" style="width: 100%; height: 85vh; box-sizing: border-box"></iframe>
"""
LAUNCH_PAGE = """<!doctype html><form method="post" action="{{ launch_url }}">
<input type="hidden" name="id_token" value="{{ id_token }}">
<input type="hidden" name="state" value="{{ state }}">
</form><script>document.forms[0].submit()</script>
"""


@dataclass
class Campus:
    tool_url: str
    url: str = ""  # which is also its issuer
    members: dict[str, dict] = field(default_factory=dict)  # by subject
    activities: list[dict] = field(default_factory=list)  # the content items that the tool has returned
    scores: list[tuple[int, dict]] = field(default_factory=list)  # each with its activity's number
    key: JWK = field(default_factory=lambda: JWK.generate(kty="RSA", size=2048))

    def enrol(self, subject, name, role):
        email = f"{subject}@campus.example"
        self.members[subject] = {"user_id": subject, "name": name, "email": email, "roles": [ROLES + role]}

    def course_page(self, subject):
        return f"{self.url}/course/{subject}"

    def line_item_url(self, number):
        return f"{self.url}/line-items/{number}"


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, campus):
        self.campus = campus
        self.get_registration()

    def get_registration_by_params(self):
        campus = self.campus
        return (
            Registration()
            .set_iss(campus.url)
            .set_client_id(CLIENT_ID)
            .set_deployment_id(DEPLOYMENT_ID)
            .set_oidc_login_url(f"{campus.tool_url}/lti/login/")
            .set_launch_url(f"{campus.tool_url}/lti/launch/")
            .set_deeplink_launch_url(f"{campus.tool_url}/lti/launch/")
            .set_tool_key_set_url(f"{campus.tool_url}/lti/keys/")
            .set_platform_public_key(campus.key.export_to_pem().decode())
            .set_platform_private_key(campus.key.export_to_pem(private_key=True, password=None).decode())
        )


class FlaskRequest(Request):
    def build_metadata(self, request):
        return {
            "method": request.method,
            "headers": request.headers,
            "get_data": request.args.to_dict(),
            "form_data": request.form.to_dict(),
            "json": request.get_json(silent=True),
        }


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self.hint = hint

    def get_lti_message_hint(self):
        return self.hint

    def get_redirect(self, url):
        return redirect(url)


class Launch(LTIAdvantageMessageLaunchAbstract):
    def __init__(self, campus):
        super().__init__(FlaskRequest(request), Configuration(campus=campus))
        self.campus = campus

    def prepare_launch(self, preflight_response):
        campus, hint = self.campus, preflight_response["lti_message_hint"]
        member = campus.members[preflight_response["login_hint"]]
        self.set_user_data(member["user_id"], member["roles"], member["name"], member["email"])
        self.set_launch_context_claim(COURSE.id, context_title=COURSE.title, context_label=COURSE.label)
        self.set_nrps(f"{campus.url}/members")
        if hint == CHOOSER:
            self.set_ags(f"{campus.url}/line-items", allow_creating_lineitems=False)
            self.set_dl(f"{campus.url}/chosen")
            return
        activity = campus.activities[int(hint)]
        line_item = campus.line_item_url(hint) if "lineItem" in activity else None
        self.set_ags(f"{campus.url}/line-items", line_item, allow_creating_lineitems=False)
        self.set_resource_link_claim(f"link-{hint}", title=activity["title"])
        self.set_custom_parameters_claim(activity.get("custom", {}))
        self.set_launch_url(activity.get("url"))

    def render_launch_form(self, launch_data):
        return render_template_string(LAUNCH_PAGE, **launch_data)


class Gradebook(AssignmentsGradesService):
    create_lineitem = update_lineitem = delete_lineitem = find_lineitem = get_results = None  # not served

    def __init__(self, campus):
        urls = f"{campus.url}/line-items", None
        super().__init__(FlaskRequest(request), Configuration(campus=campus), *urls, False)
        self.campus = campus

    def find_lineitems(self, resource_id=None, **_):
        line_items = [
            {**activity["lineItem"], "id": self.campus.line_item_url(n), "resourceLinkId": f"link-{n}"}
            for n, activity in enumerate(self.campus.activities)
            if "lineItem" in activity and resource_id in (None, activity["lineItem"].get("resourceId"))
        ]
        return {"content": line_items, "has_next": False}

    def update_score(self, line_item_id, score):
        self.campus.scores.append((line_item_id, score))
        return UpdateScoreStatus.SUCCESS


class Roster(NamesRoleProvisioningService):
    def __init__(self, campus):
        super().__init__(FlaskRequest(request), Configuration(campus=campus), f"{campus.url}/members")
        self.campus = campus

    def get_context_by_id(self):
        return COURSE

    def get_member_data_page(self, **_):
        return {"content": list(self.campus.members.values()), "has_next": False}


def app_of(campus):
    app = Flask(__name__)

    @app.get("/course/<person>")
    def course(person):
        shown = {"person": person, "chooser": CHOOSER, "activities": campus.activities}
        return render_template_string(COURSE_PAGE, **shown)

    @app.get("/start/<person>/<hint>")
    def start(person, hint):
        login = Login(request, Configuration(campus=campus))
        login.set_lti_message_hint(hint)
        return login.initiate_login(person)

    @app.route("/authorize", methods=["GET", "POST"])
    def authorize():
        return Launch(campus).lti_launch()

    @app.get("/keys")
    def keys():
        return Configuration(campus=campus).get_jwks()

    @app.post("/token")
    def token():
        return Configuration(campus=campus).get_access_token(request.form)

    @app.post("/chosen")
    def chosen():
        campus.activities += Configuration(campus=campus).validate_deeplinking_resp(request.form)
        return "Added to the course."

    @app.get("/line-items")
    def line_items():
        gradebook = Gradebook(campus)
        return _reply(gradebook.handle_resp(gradebook.handle_get_lineitems))

    @app.post("/line-items/<int:number>/scores")
    def scores(number):
        gradebook = Gradebook(campus)
        return _reply(gradebook.handle_resp(gradebook.handle_update_score, line_item_id=number))

    @app.get("/members")
    def members():
        roster = Roster(campus)
        return _reply(roster.handle_resp(roster.handle_get_members))

    return app


def _reply(response):
    """The library wraps a list in a page, which its own adapter for Django also takes off."""
    result = response.result or {}
    return jsonify(result.get("content", result)), response.code, {"Content-Type": response.media_type}


@contextmanager
def running_campus(tool_url):
    """It is at 127.0.0.1, which to a browser is another site than localhost."""
    campus = Campus(tool_url)
    server = make_server("127.0.0.1", 0, app_of(campus), threaded=True)
    campus.url = f"http://127.0.0.1:{server.port}"
    thread = Thread(target=server.serve_forever)
    thread.start()
    try:
        yield campus
    finally:
        server.shutdown()
        thread.join()
