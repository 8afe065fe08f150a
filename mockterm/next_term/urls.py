from django.urls import path

from mockterm.next_term import views

app_name = "next_term"
urlpatterns = [
    path("copy/", views.copy, name="copy"),
    path("archive/", views.archive, name="archive"),
    path("delete/", views.delete, name="delete"),
    path("leave/", views.leave, name="leave"),
]
