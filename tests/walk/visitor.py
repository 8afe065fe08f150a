"""Someone who opens pages and sends the forms on them, as a browser would."""

from dataclasses import dataclass

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse


@dataclass
class Form:
    visitor: "Visitor"
    action: str
    fields: dict

    def send(self, **fields):
        """Returns the response, with no redirect followed. If asked to confirm, it does."""
        self.fields |= fields
        response = self.visitor.client.post(self.action, self.fields)
        if response.status_code == 200 and (question := parse(response).select_one("[name=confirmed]")):
            return self.send(confirmed=question["value"])
        return response

    def submit(self, **fields):
        """Sends a form that must be accepted."""
        response = self.send(**fields)
        assert response.status_code == 302, words(parse(response).main)
        return response


class Visitor:
    def __init__(self, enrolment):
        self.enrolment, self.client = enrolment, Client()
        self.client.force_login(enrolment.user)

    def __repr__(self):
        return self.enrolment.name

    def url(self, name, *args):
        return reverse(name, args=[self.enrolment.course_id, *args])

    def open(self, address):
        response = self.client.get(address, follow=True)
        assert response.status_code == 200, address
        return parse(response)

    def form(self, address, selector="form"):
        """The page's first such form, with its hidden fields. None if it offers none."""
        form = self.open(address).main.select_one(f"{selector}[method=post]")
        if form is None:
            return None
        hidden = {field["name"]: field.get("value", "") for field in form.select("input[type=hidden]")}
        return Form(self, form.get("action", address), hidden)


def parse(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())
