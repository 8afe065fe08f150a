from allauth.account import views as allauth
from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path, re_path

from mockterm.accounts import passwords, views
from mockterm.accounts.passwords import needs_passwords

urlpatterns: list[URLPattern | URLResolver] = [
    path("", views.account, name="account"),
    path("data/", views.download, name="account_data"),
    path("delete/", views.delete, name="account_delete"),
    path("login/", passwords.sign_in, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", needs_passwords(passwords.SignUp.as_view()), name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/", needs_passwords(allauth.password_change), name="account_change_password"),
    path("password/set/", needs_passwords(passwords.set_password), name="account_set_password"),
    path("password/reset/", needs_passwords(passwords.reset_password), name="account_reset_password"),
    path("password/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        needs_passwords(allauth.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
]
if settings.SSO:  # other sites are spared the memory of its libraries
    urlpatterns.append(path("sso/", include("mockterm.accounts.sso.urls")))
