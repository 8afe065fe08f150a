from django.urls import include, path

from mockterm.demo import views

urlpatterns = [
    path("demo/", views.choose_role, name="demo"),
    path("", include("mockterm.urls")),
]
handler400 = "mockterm.bad_requests.bad_request"
