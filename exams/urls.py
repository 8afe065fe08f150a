from django.urls import include, path

from exams.views import results, sitting, starting

app_name = "exams"
urlpatterns = [
    path("courses/<int:course_id>/", starting.exam_list, name="list"),
    path("courses/<int:course_id>/exams/<slug:slug>/", starting.exam_detail, name="detail"),
    path("courses/<int:course_id>/exams/<slug:slug>/start/", starting.start, name="start"),
    path(
        "attempts/<uuid:attempt_id>/",
        include(
            [
                path("", sitting.attempt_page, name="attempt"),
                path("clock/", sitting.clock, name="clock"),
                path("submit/", sitting.submit, name="submit"),
                path("<int:position>/flag/", sitting.flag, name="flag"),
                path("<int:position>/<str:name>/preview/", sitting.preview, name="preview"),
                path("<int:position>/<str:name>/save/", sitting.save, name="save"),
                path("<int:position>/<str:name>/self-mark/", results.self_mark, name="self_mark"),
                path("result/", results.result, name="result"),
                path("progress/", results.progress, name="progress"),
            ]
        ),
    ),
]
