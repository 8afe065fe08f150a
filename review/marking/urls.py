from django.urls import include, path

from review.marking.views import abandoned, adjustments, inbox, late, overview, student_queries, written

urlpatterns = [
    path(
        "courses/<int:course_id>/marking/",
        include(
            [
                path("", overview.overview, name="marking"),
                path("written/<str:slug>/<str:name>/", written.next_answer, name="written"),
                path("written/<str:slug>/<str:name>/<int:answer_id>/", written.mark, name="mark_written"),
                path("written/<str:slug>/<str:name>/undo/<int:grade_id>/", written.undo, name="undo_written"),
                path("queries/", inbox.answered_queries, name="answered_queries"),
                path("queries/<int:query_id>/", inbox.query_detail, name="query"),
                path("late/<int:answer_id>/", late.late_text, name="late_text"),
                path("retry/", overview.retry, name="retry_all"),
                path("<uuid:attempt_id>/close/", abandoned.close, name="close_attempt"),
                path("<uuid:attempt_id>/retry/", overview.retry, name="retry"),
                path("<uuid:attempt_id>/<int:position>/<str:name>/", adjustments.adjust, name="adjust"),
                path("adjustments/<int:adjustment_id>/take-back/", adjustments.take_back, name="take_back"),
                path("grades/<int:grade_id>/withdraw/", adjustments.withdraw, name="withdraw"),
            ]
        ),
    ),
    path("courses/<int:course_id>/queries/", student_queries.own_queries, name="own_queries"),
    path("attempts/<uuid:attempt_id>/<int:position>/<str:name>/ask/", student_queries.ask, name="ask"),
]
