from django.urls import include, path

app_name = "review"
urlpatterns = [
    path("", include("review.results.urls")),
    path("", include("review.progress.urls")),
    path("", include("review.marking.urls")),
    path("", include("review.regrades.urls")),
    path("", include("review.exports.urls")),
]
