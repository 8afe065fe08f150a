"""Loaded only on a site that has single sign-on."""

from django.urls import path

from mockterm.accounts.sso import views

app_name = "sso"
urlpatterns = [
    path("", views.start, name="start"),
    path("callback/", views.callback, name="callback"),
    path("welcome/", views.welcome, name="welcome"),
    path("confirm/", views.start_confirmation, name="start_confirmation"),
    path("link/", views.link, name="link"),
    path("link/start/", views.start_link, name="start_link"),
    path("link/<int:user_id>/<slug:token>/", views.start_operators_link, name="operators_link"),
    path("unlink/", views.unlink, name="unlink"),
]
