from django.urls import include, path

from practice.views import drills, home, starting

app_name = "practice"
urlpatterns = [
    path("courses/<int:course_id>/home/", home.home, name="home"),
    path("courses/<int:course_id>/practice/", starting.topics, name="topics"),
    path("courses/<int:course_id>/practice/start/", starting.drill, name="start"),
    path("courses/<int:course_id>/practice/midterm/", starting.midterm, name="midterm"),
    path("attempts/<uuid:attempt_id>/practise-missed/", starting.missed, name="missed"),
    path(
        "drills/<uuid:attempt_id>/",
        include(
            [
                path("", drills.drill_page, name="drill"),
                path("solution/", drills.solution, name="solution"),
                path("<str:name>/check/", drills.check, name="check"),
                path("<str:name>/self-mark/", drills.self_mark, name="self_mark"),
            ]
        ),
    ),
]
