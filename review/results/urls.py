from django.urls import path

from review.results import views

urlpatterns = [
    path("courses/<int:course_id>/results/", views.result_list, name="list"),
    path("courses/<int:course_id>/results/<uuid:attempt_id>/", views.attempt_detail, name="attempt"),
]
