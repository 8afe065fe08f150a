from django.urls import path

from review.regrades import views

urlpatterns = [
    path("courses/<int:course_id>/marking/regrade/<str:slug>/", views.question_regrades, name="regrade"),
    path(
        "courses/<int:course_id>/marking/regrades/<int:regrade_id>/",
        views.regrade_detail,
        name="regrade_detail",
    ),
    path(
        "courses/<int:course_id>/marking/regrades/<int:regrade_id>/steer/", views.steer, name="steer_regrade"
    ),
    path(
        "courses/<int:course_id>/marking/regrades/<int:regrade_id>/undo/",
        views.confirm_undo,
        name="undo_regrade",
    ),
]
