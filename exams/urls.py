from django.urls import include, path

from exams.views import (
    accommodations,
    actions,
    attempt,
    builder,
    courses,
    exams,
    multipliers,
    offers,
    printouts,
    results,
)

app_name = "exams"
urlpatterns = [
    path("courses/new/", courses.new_course, name="new_course"),
    path("courses/<int:course_id>/", exams.exam_list, name="list"),
    path("courses/<int:course_id>/offers/", offers.offers, name="offers"),
    path("courses/<int:course_id>/people/extra-time/", multipliers.multipliers, name="multipliers"),
    path("courses/<int:course_id>/new-exam/", builder.edit_form, name="new"),
    path("courses/<int:course_id>/new-exam/file/", builder.edit_file, name="new_file"),
    path(
        "courses/<int:course_id>/exams/<slug:slug>/",
        include(
            [
                path("", exams.exam_detail, name="detail"),
                path("start/", exams.start, name="start"),
                path("edit/", builder.edit_form, name="edit"),
                path("file/", builder.edit_file, name="file"),
                path("publish/", actions.publish, name="publish"),
                path("unpublish/", actions.unpublish, name="unpublish"),
                path("copy/", actions.copy, name="copy"),
                path("delete/", actions.delete, name="delete"),
                path("extra-time/", accommodations.accommodation_list, name="accommodations"),
                path("print/", printouts.printable, name="print"),
            ]
        ),
    ),
    path(
        "attempts/<uuid:attempt_id>/",
        include(
            [
                path("", attempt.attempt_page, name="attempt"),
                path("clock/", attempt.clock, name="clock"),
                path("saved/", attempt.saved, name="saved"),
                path("submit/", attempt.submit, name="submit"),
                path("<int:position>/flag/", attempt.flag, name="flag"),
                path("<int:position>/<str:name>/preview/", attempt.preview, name="preview"),
                path("<int:position>/<str:name>/save/", attempt.save, name="save"),
                path(
                    "<int:position>/<str:name>/working/preview/",
                    attempt.preview,
                    {"of_working": True},
                    name="preview_working",
                ),
                path("<int:position>/<str:name>/working/save/", attempt.save_working, name="save_working"),
                path("<int:position>/<str:name>/self-mark/", results.self_mark, name="self_mark"),
                path("result/", results.result, name="result"),
                path("progress/", results.progress, name="progress"),
            ]
        ),
    ),
]
