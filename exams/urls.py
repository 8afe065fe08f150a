from django.urls import include, path

from exams.views import accommodations, building, courses, printing, publishing, results, sitting, starting

app_name = "exams"
urlpatterns = [
    path("courses/new/", courses.new_course, name="new_course"),
    path("courses/<int:course_id>/", starting.exam_list, name="list"),
    path("courses/<int:course_id>/new-exam/", building.edit_form, name="new"),
    path("courses/<int:course_id>/new-exam/file/", building.edit_file, name="new_file"),
    path(
        "courses/<int:course_id>/exams/<slug:slug>/",
        include(
            [
                path("", starting.exam_detail, name="detail"),
                path("start/", starting.start, name="start"),
                path("edit/", building.edit_form, name="edit"),
                path("file/", building.edit_file, name="file"),
                path("publish/", publishing.publish, name="publish"),
                path("unpublish/", publishing.unpublish, name="unpublish"),
                path("copy/", publishing.copy, name="copy"),
                path("delete/", publishing.delete, name="delete"),
                path("extra-time/", accommodations.accommodation_list, name="accommodations"),
                path("print/", printing.printable, name="print"),
            ]
        ),
    ),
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
