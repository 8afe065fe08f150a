from allauth.account import views as account
from django.urls import include, path

from courses.views.home import home
from mockterm import views

urlpatterns = [
    path("", home, name="home"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/signup/", account.signup, name="account_signup"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/", account.password_change, name="account_change_password"),
    path("accounts/password/set/", account.password_set, name="account_set_password"),
    path("help/<slug:page>/", views.manual, name="manual"),
    path("health/", views.health, name="health"),
    path("", include("courses.urls")),
    path("", include("questions.urls")),
    path("", include("exams.urls")),
    path("", include("practice.urls")),
    path("", include("review.urls")),
]
