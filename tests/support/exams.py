"""Exams with terms. Times are given in minutes from now."""

import re
from datetime import timedelta

from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from tests.support.bank import QUIZ


def from_now(minutes):
    return timezone.now().replace(microsecond=0) + timedelta(minutes=minutes)


def quiz_with(**settings):
    for name in {"opens", "closes"} & settings.keys():
        if not isinstance(settings[name], str):
            settings[name] = from_now(settings[name]).isoformat()
    return QUIZ + "".join(f"{name}: {value}\n" for name, value in settings.items())


def set_terms(exam, **settings):
    exam.source = quiz_with(**settings)
    exam.save()


def hidden_fields(response):
    fields = BeautifulSoup(response.text, "html.parser").select("main input[type=hidden]")
    return {field["name"]: field.get("value", "") for field in fields}


def post_confirmed(client, url, data=None):
    """Sends a form, and agrees to any effects that it is shown to have."""
    response = client.post(url, data, follow=True)
    if shown := re.search(r'name="confirmed" value="(\w+)"', response.text):
        return client.post(url, {**(data or {}), "confirmed": shown[1]}, follow=True)
    return response


def url_of(name, exam):
    return reverse(f"exams:{name}", args=[exam.course_id, exam.slug])
