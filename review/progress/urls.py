from django.urls import include, path

from review.progress import views

progress_patterns = [
    path("mastery/", views.mastery, name="mastery"),
    path("needs-help/", views.needs_help, name="needs_help"),
    path("participation/", views.participation, name="participation"),
    path("students/<int:enrolment_id>/", views.student_detail, name="student"),
    path("wait/", views.wait, name="wait_for_progress"),
]
urlpatterns = [path("courses/<int:course_id>/results/", include(progress_patterns))]
