from django.urls import include, path

from practice.views import assignments, drills, home, start, syllabus

app_name = "practice"
urlpatterns = [
    path("courses/<int:course_id>/home/", home.home, name="home"),
    path("courses/<int:course_id>/practice/", start.topics, name="topics"),
    path("courses/<int:course_id>/syllabus/", syllabus.syllabus, name="syllabus"),
    path("courses/<int:course_id>/practice/start/", start.drill, name="start"),
    path("courses/<int:course_id>/practice/midterm/", start.midterm, name="midterm"),
    path(
        "courses/<int:course_id>/assignments/<slug:slug>/",
        include(
            [
                path("", assignments.assignment, name="assignment"),
                path("start/", assignments.start, name="start_assignment"),
                path("<int:position>/try/", assignments.new_try, name="new_try"),
            ]
        ),
    ),
    path("attempts/<uuid:attempt_id>/practise-missed/", start.missed, name="missed"),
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
