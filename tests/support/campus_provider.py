"""Someone who uses oidc-provider-mock, an OpenID provider that is not ours."""

from urllib.parse import parse_qsl, urlsplit

import requests
from django.test import Client
from django.urls import reverse

from mockterm.accounts.sso.configuration import single_sign_on


def configuration(issuer, **variables):
    given = {"ISSUER": issuer, "CLIENT_ID": "mockterm", "CLIENT_SECRET": "hush", "NAME": "Campus ID"}
    return single_sign_on({f"MOCKTERM_SSO_{name}": value for name, value in (given | variables).items()})


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


class Person(Client):
    """A browser whose user has an account at the provider."""

    def __init__(self, subject="ana", **claims):
        super().__init__()
        self.subject = subject
        self.claims = {"name": subject.title(), "email": f"{subject}@example.edu"} | claims

    def authorise(self, address, **form):
        """Signs in at the provider, and returns where it sends them back to."""
        origin = "http://" + urlsplit(address).netloc
        requests.put(f"{origin}/users/{self.subject}", json=self.claims).raise_for_status()
        return requests.post(address, {"sub": self.subject} | form, allow_redirects=False).headers["Location"]

    def travel(self, start=None, **query):
        """The page at the end of a trip to the provider."""
        self.asked = self.get(start or reverse("sso:start"), query).url
        return self.get(self.authorise(self.asked), follow=True)

    def register(self, **fields):
        self.travel()
        return self.post(reverse("sso:welcome"), {"name": self.subject.title()} | fields, follow=True)

    def link(self, address, password="correct horse"):
        self.travel(reverse("sso:start_link"))
        return self.post(reverse("sso:link"), {"login": address, "password": password}, follow=True)

    @property
    def user(self):
        user = self.get(reverse("account")).wsgi_request.user
        return user if user.is_authenticated else None
