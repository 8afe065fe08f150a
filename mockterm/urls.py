from django.urls import include, path

from courses.views.home import home
from mockterm import views

urlpatterns = [
    path("", home, name="home"),
    path("accounts/", include("mockterm.accounts.urls")),
    path("help/<slug:page>/", views.manual, name="manual"),
    path("", include("mockterm.status.urls")),
    path("", include("courses.urls")),
    path("", include("questions.urls")),
    path("", include("exams.urls")),
    path("", include("practice.urls")),
    path("", include("review.urls")),
]
