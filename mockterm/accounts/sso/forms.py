from typing import Any

from allauth.account.forms import LoginForm
from django import forms
from django.conf import settings

from mockterm.accounts.admission import CodeIfClosed


class NewAccountForm(CodeIfClosed):
    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )


class OldAccountForm(LoginForm):  # type: ignore[misc]
    """Checks a password as signing in does, under the same rate limits."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Your Mockterm account’s email"
        self.fields["password"].label = "Its password"
        if not settings.PASSWORDS:
            self.fields["password"].help_text = "Forgotten it? The site's operator can give you a link."
