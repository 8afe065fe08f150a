"""With open sign-up off, a new account needs a join code, a personal code or an invitation, and spends it."""

from typing import Any
from urllib.parse import parse_qs

from django import forms
from django.conf import settings

from courses.claims import claim
from courses.enrolment import join
from courses.forms import holder_of_code
from courses.invitations import accept, open_invitations
from courses.models import Course, Enrolment, Invitation, User


def code_in(link: str) -> str:
    """The code that a join link or an invitation carries."""
    path, _, query = link.partition("?")
    if "/invitations/" in path:
        return path.rstrip("/").rpartition("/")[2]
    return parse_qs(query).get("code", [""])[0]


class CodeIfClosed(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.OPEN_SIGN_UP:
            self.fields["code"] = forms.CharField(
                label="Join code or invitation",
                max_length=300,
                help_text="This site is only for its courses. Your instructor has a code or a link for you.",
                widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
            )

    def clean_code(self) -> Course | Enrolment | Invitation:
        code = code_in(self.cleaned_data["code"]) or self.cleaned_data["code"]
        return open_invitations().filter(token=code).first() or holder_of_code(code)

    def admit(self, user: User) -> Enrolment | None:
        """Gives the account the place that the code is for. May raise `Refused`."""
        match self.cleaned_data.get("code"):
            case Course() as course:
                return join(user, course)
            case Enrolment() as row:
                return claim(row, user)
            case Invitation() as invitation:
                accept(invitation, user)
                return user.enrolments.get()
        return None
