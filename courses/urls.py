from django.urls import path

from courses.views import home

app_name = "courses"
urlpatterns = [
    path("courses/", home.course_list, name="list"),
]
