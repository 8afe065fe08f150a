from django.urls import include, path

from review.results.views import attempt, exam, question, worksheet

exam_patterns = [
    path("", exam.overview, name="exam"),
    path("students/", exam.students, name="students"),
    path("progress/", exam.progress, name="analysis_progress"),
    path("questions/<str:question>/", question.detail, name="question"),
    path("questions/<str:question>/<str:part>/declare/", question.declare, name="declare"),
]
urlpatterns = [
    path("courses/<int:course_id>/results/", exam.exam_list, name="list"),
    path("courses/<int:course_id>/results/<uuid:attempt_id>/", attempt.detail, name="attempt"),
    path("courses/<int:course_id>/worksheets/<uuid:worksheet_id>/", worksheet.detail, name="worksheet"),
    path("courses/<int:course_id>/results/exams/<slug:slug>/", include(exam_patterns)),
]
