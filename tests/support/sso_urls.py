"""The site's URLs as they are with single sign-on."""

from django.urls import include, path

urlpatterns = [
    path("accounts/sso/", include("mockterm.accounts.sso.urls")),
    path("", include("mockterm.urls")),
]
