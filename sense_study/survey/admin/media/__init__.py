"""A study's sounds and pictures."""

from django.urls import path

from sense_study.survey.admin.media import views

app_name = "media"
urlpatterns = [
    path("", views.tab, name="tab"),
    path("upload/", views.upload, name="upload"),
    path("speak/", views.speak, name="speak"),
    path("correct/", views.correct, name="correct"),
    path("spelling/", views.spelling, name="spelling"),
    path("written/", views.written, name="written"),
    path("<int:pk>/", views.item, name="item"),
]
