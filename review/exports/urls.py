from django.urls import include, path

from review.exports import views

urlpatterns = [
    path(
        "courses/<int:course_id>/exams/<slug:slug>/export/",
        include(
            [
                path("", views.export, name="export"),
                path("table/", views.download, name="export_table"),
                path("gradebook/<uuid:upload_id>/", views.gradebook, name="gradebook"),
            ]
        ),
    ),
]
