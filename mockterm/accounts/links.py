from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from courses.models import User
from mockterm.accounts.sso.identities import LinkTokens


def password_link(user: User) -> str:
    """The link that a reset mail would carry. It works once, within three days."""
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return str(get_adapter().get_reset_password_from_key_url(key))


def sso_link(user: User) -> str:
    """Stands for the account's own sign-in, when linking it. It works once, within three days."""
    return settings.SITE_URL + reverse("sso:operators_link", args=[user.pk, LinkTokens().make_token(user)])
