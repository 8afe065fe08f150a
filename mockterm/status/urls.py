from django.urls import path

from mockterm.status import views

urlpatterns = [
    path("health/", views.health, name="health"),
    path("ready/", views.ready, name="ready"),
    path("status/", views.status, name="status"),
]
