from django.urls import include, path

from courses.views.home import home
from mockterm import manual

urlpatterns = [
    path("", include("exams.urls")),  # first, since most requests are saves and previews
    path("", home, name="home"),
    path("accounts/", include("mockterm.accounts.urls")),
    path("help/", manual.page, name="help"),
    path("help/<slug:page>/", manual.page, name="manual"),
    path("", include("mockterm.status.urls")),
    path("", include("courses.urls")),
    path("", include("questions.urls")),
    path("", include("practice.urls")),
    path("", include("review.urls")),
    path("", include("campus.urls")),
    path("courses/<int:course_id>/settings/", include("mockterm.next_term.urls")),
]
handler400 = "mockterm.bad_requests.bad_request"
