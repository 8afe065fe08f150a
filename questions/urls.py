from django.urls import path

from questions.views import bank

app_name = "questions"
urlpatterns = [
    path("courses/<int:course_id>/questions/", bank.question_list, name="list"),
    path("courses/<int:course_id>/questions/<str:slug>/", bank.question_detail, name="detail"),
]
