from allauth.account.forms import ResetPasswordForm, SignupForm
from django import forms
from django.http import QueryDict

from courses.models import User
from mockterm.accounts.admission import CodeIfClosed
from mockterm.accounts.sso.identities import identity_of


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["name"]
        widgets = {"name": forms.TextInput({"autocomplete": "name"})}
        help_texts = {"name": "A course that you have joined keeps the name on its class list."}


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("This is not your password.")


class SureForm(forms.Form):
    """Takes the place of `PasswordForm` for someone who has just signed in again."""

    is_sure = forms.BooleanField(label="Delete my account and all my work")


class PasswordSignupForm(CodeIfClosed, SignupForm):  # type: ignore[misc]
    pass


class ResetByMailForm(ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        """Leaves out a linked account: whoever linked it may not own its address, yet keeps a way in."""
        email: str = super().clean_email()
        self.users = [
            user for user in self.users if not (identity_of(user) or user.campus_identities.exists())
        ]
        return email
